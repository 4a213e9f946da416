#include "animblend/speech/timings.h"
#include "support/data.h"

#define GRID_HEAD "File type = \"ooTextFile\"\nObject class = \"TextGrid\"\n\n"

static const char LONG_GRID[] = GRID_HEAD
    "xmin = 0 \nxmax = 1 \ntiers? <exists> \nsize = 3 \nitem []: \n"
    "  item [1]:\n class = \"IntervalTier\" \n name = \"ana 2 - words\" \n xmin = 0\n xmax = 1\n"
    "  intervals: size = 2\n"
    "  intervals [1]:\n xmin = 0\n xmax = 0.1\n text = \"\"\n"
    "  intervals [2]:\n xmin = 0.1\n xmax = 1\n text = \"m\"\"où\"\n"
    "  item [2]:\n class = \"TextTier\" \n name = \"tones\" \n xmin = 0\n xmax = 1\n"
    "  points: size = 1\n points [1]:\n number = 0.5\n mark = \"H*\"\n"
    "  item [3]:\n class = \"IntervalTier\" \n name = \"ana 2 - phones\" \n xmin = 0\n xmax = 1\n"
    "  intervals: size = 3\n"
    "  intervals [1]:\n xmin = 0\n xmax = 0.1\n text = \"\"\n"
    "  intervals [2]:\n xmin = 0.1\n xmax = 0.3\n text = \"mʲ\"\n"
    "  intervals [3]:\n xmin = 0.3\n xmax = 1\n text = \"ˈuː\"\n";
#define LONG_GRID_SAYS "0-0.1 sil, 0.1-0.3 PP, 0.3-1 U, 0.1 m\"où, "

#define SHORT_TIER(name, label) "\"IntervalTier\"\n\"" name "\"\n0\n1\n1\n0\n1\n\"" label "\"\n"
#define SHORT_GRID(count, tiers) GRID_HEAD "0\n1\n<exists>\n" #count " ! 9 \"tiers\"\n" tiers

static const char *const SAMPLES[][2] = {
    {"0\t0.1\tSIL\n0.1\t0.2\tB\n0.25\t0.5\tAA1\tbob\n", "0-0.1 sil, 0.1-0.2 PP, 0.25-0.5 aa, "},
    {"Take one\nstart\tend\tphone\r\n\r\n0,5\t1,5\t\"aw\"\t\r\n# done", "0.5-1.2 aa, 1.2-1.5 O, "},
    {"0,0.305,f\r0.3,1,y\r1,2,", "0-0.3 FF, 0.3-1 I, 1-2 sil, "},
    {"0 1 t͡ʃ\n1 2 y\n2 3 ɔ̃\n3 4 ej˥˩\n4 5 spn", "0-1 CH, 1-2 U, 2-3 O, 3-4 E, 4-5 ?, "},
    {"Phone;End (s);Start (s)\nM;0,5;0\n;1;0,5", "0-0.5 PP, 0.5-1 sil, "},
    {"Begin,End,Label,Type,Speaker\n0,1,me,words,a\n0,0.5,M,phones,a\n0.5,1,IY1,phones,a",
     "0-0.5 PP, 0.5-1 I, 0 me, "},
    {LONG_GRID, LONG_GRID_SAYS},
    {SHORT_GRID(2, SHORT_TIER("words", "oh") SHORT_TIER("phones", "OW1")), "0-1 O, 0 oh, "},
    {"0.00\tX\n0.05\tA\n0.27\tG\n0.47\tX\n",
     "0-0.05 sil, 0.05-0.27 PP, 0.27-0.47 FF, 0.47-0.57 sil, "},
    {"{\"metadata\": {\"soundFile\": \"a.wav\"},\n\"mouthCues\": [\n"
     "{\"start\": 0.00, \"end\": 0.05, \"value\": \"D\"},\n"
     "{\"start\": 0.05, \"end\": 0.27, \"value\": \"F\"}]}",
     "0-0.05 aa, 0.05-0.27 U, "},
    {"[{\"AudioOffset\": 500000, \"VisemeId\": 21}, {\"audioOffset\": 500000, \"text\": \"Me\"},\n"
     "{\"audio_offset\": 2000000, \"viseme_id\": 6}, {\"AudioOffset\": 3e6, \"Text\": \".\"}]",
     "0.05-0.2 PP, 0.2-0.3 I, 0.05 Me, "},
    {"{\"time\":0,\"type\":\"sentence\",\"start\":0,\"end\":4,\"value\":\"Mary\"}\r\n"
     "{\"time\":6,\"type\":\"word\",\"start\":0,\"end\":4,\"value\":\"Mary\"}\r\n"
     "{\"time\":6,\"type\":\"viseme\",\"value\":\"p\"}\r\n"
     "{\"time\":73,\"type\":\"viseme\",\"value\":\"E\"}\r\n"
     "{\"time\":180,\"type\":\"viseme\",\"value\":\"sil\"}\r\n",
     "0.006-0.073 PP, 0.073-0.18 E, 0.18-0.28 sil, 0.006 Mary, "},
    {"{\"audio_base64\": \"AA//\", \"alignment\": {\"characters\": [\"H\",\"é\",\",\",\" \",\"I\"],"
     "\"character_start_times_seconds\": [0.1, 0.2, 0.3, 0.4, 0.5]}}",
     "0.1 Hé, 0.5 I, "},
    {"{\"normalized_alignment\": {\"characters\": [\"你\", \"好\", \"。\"],"
     "\"character_start_times_seconds\": [0, 1, 2]}}",
     "0 你, 1 好, "},
};

static char *describe(const void *data, gsize size) {
    static const char *const NAMES[] = {"sil", "PP", "FF", "TH", "DD", "kk", "CH", "SS",
                                        "nn",  "RR", "aa", "E",  "I",  "O",  "U",  "?"};
    g_autoptr(GError) error = NULL;
    g_autoptr(AbTimings) timings = ab_timings_parse(data, size, &error);
    g_assert_no_error(error);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < timings->visemes->len; i++) {
        AbTimedViseme timed = g_array_index(timings->visemes, AbTimedViseme, i);
        g_string_append_printf(text, "%g-%g %s, ", timed.start, timed.end, NAMES[timed.viseme]);
    }
    for (guint i = 0; i < timings->words->len; i++) {
        AbTimedWord word = g_array_index(timings->words, AbTimedWord, i);
        g_string_append_printf(text, "%g %s, ", word.start, word.text);
    }
    return g_string_free(text, FALSE);
}

static void test_every_format(void) {
    for (gsize i = 0; i < G_N_ELEMENTS(SAMPLES); i++) {
        g_autofree char *found = describe(SAMPLES[i][0], strlen(SAMPLES[i][0]));
        g_assert_cmpstr(found, ==, SAMPLES[i][1]);
    }
}

static void test_utf16(void) {
    gsize size = 0;
    g_autofree char *wide = g_convert(LONG_GRID, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    g_autofree char *found = describe(wide, size);
    g_assert_cmpstr(found, ==, LONG_GRID_SAYS);
}

static void test_faults_are_named(void) {
    static const char *const FAULTS[][2] = {
        {"", "no line has times and a phone"},
        {"0 1\n1 2", "no line has times and a phone"},
        {"[]", "no phone, viseme or word"},
        {"n/a 1 AA\n1 2 P", "line 1: its start is not"},
        {",1,B\n1,2,P", "line 1: its start is not"},
        {"\t1\tB\n1\t2\tP", "line 2: the first row has one time"},
        {"0 1 B\n1 F", "line 2: it has one time"},
        {"0 1 AA\n2", "line 2: expected a start"},
        {"{\"time\":9,\"type\":\"Viseme\"}", "not a type of speech mark"},
        {"Dear sir,\nthis is a letter", "no TextGrid and no JSON"},
        {"0 1 AA\n1 2 hello", "line 2: \"hello\" is not a phone"},
        {"0 1 AA\r\n0.5 2 P", "line 2: it starts at 0.5 s"},
        {"1 0.5 AA", "line 1: its end is not"},
        {"0 inf AA", "line 1: its end is not"},
        {"-1 1 AA", "line 1: its start is not"},
        {"0 Z", "line 1: \"Z\" is not one of Rhubarb's"},
        {"0 1 caf\xe9", "UTF-8"},
        {SHORT_GRID(2, SHORT_TIER("phones", "a")), "cut off"},
        {SHORT_GRID(1, SHORT_TIER("notes", "a")), "no interval tier named"},
        {SHORT_GRID(2, SHORT_TIER("a - phones", "a") SHORT_TIER("b - phones", "a")), "one speaker"},
        {SHORT_GRID(1, SHORT_TIER("phones", "@@")), "line 15: \"@@\" is not a phone"},
        {"{\"mouthCues\": [", "JSON"},
        {"{\"mouthCues\": [{\"start\": 0, \"value\": \"A\"}]}", "cue 1: its end is not"},
        {"{\"phones\": []}", "expected Rhubarb's"},
        {"[{\"AudioOffset\": 0, \"VisemeId\": 22}]", "entry 1: it has no \"VisemeId\""},
        {"{\"time\":9,\"type\":\"viseme\",\"value\":\"p\"}\n"
         "{\"time\":9,\"type\":\"viseme\",\"value\":\"?\"}",
         "line 2: \"?\" is not one of Polly's"},
        {"{\"characters\": [\"a\"]}", "1 \"characters\" but 0"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(FAULTS); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(ab_timings_parse(FAULTS[i][0], strlen(FAULTS[i][0]), &error));
        assert_error_says(error, FAULTS[i][1]);
    }
}

static void test_timings_must_fit_the_sound(void) {
    static const char TEXT[] = "0 2 AA\n2 9 SIL";
    g_autoptr(AbTimings) timings = ab_timings_parse(TEXT, strlen(TEXT), NULL);
    g_assert_true(ab_timings_fit(timings, 1.9, NULL));
    g_autoptr(GError) error = NULL;
    g_assert_false(ab_timings_fit(timings, 1.5, &error));
    assert_error_says(error, "go on to 2 s, and it lasts 1.50 s");
}

static void assert_sound_or_refused(const char *data, gsize size) {
    g_autoptr(GError) error = NULL;
    g_autoptr(AbTimings) timings = ab_timings_parse(data, size, &error);
    g_assert_true(!timings != !error);
    double time = 0;
    for (guint i = 0; timings && i < timings->visemes->len; i++) {
        AbTimedViseme timed = g_array_index(timings->visemes, AbTimedViseme, i);
        g_assert_true(time <= timed.start && timed.start <= timed.end && timed.end < G_MAXDOUBLE);
        time = timed.end;
    }
}

static void test_cut_and_changed_files(void) {
    static const char BYTES[] = "0.9-e\"[]{},\t\n!";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (gsize i = 0; i < G_N_ELEMENTS(SAMPLES); i++) {
        gsize size = strlen(SAMPLES[i][0]);
        for (gsize place = 0; place < size; place++) {
            g_autofree char *copy = g_strdup(SAMPLES[i][0]);
            assert_sound_or_refused(copy, place);
            copy[place] = BYTES[g_rand_int_range(random, 0, sizeof BYTES)];
            assert_sound_or_refused(copy, size);
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/timings/formats", test_every_format);
    g_test_add_func("/timings/utf-16", test_utf16);
    g_test_add_func("/timings/faults", test_faults_are_named);
    g_test_add_func("/timings/fit", test_timings_must_fit_the_sound);
    g_test_add_func("/timings/damage", test_cut_and_changed_files);
    return g_test_run();
}
