/* Reading scripts, and keeping their time. */
#include "animblend/scene/script_run.h"
#include "support/data.h"

#define SECOND G_TIME_SPAN_SECOND

static AbScript *parse(const char *text, GError **error) {
    return ab_script_parse(text, &(AbScriptPlace){"s.txt", 1, "/study"}, error);
}

static void test_as_people_type_it(void) {
    g_autoptr(GError) error = NULL;
    g_autoptr(AbScript) script = parse("# A comment\r\n"
                                       "\r\n"
                                       "\t1.5\t/mark “good morning”  # another\r"
                                       "+.25\u00A0/spawn 01 \"say \"\"#a\"\"\"\n"
                                       "After walk arrived ana /character/ana/place -1 0 2e0\n"
                                       "0 /character/ana/fml ..\\in\\a.xml 7",
                                       &error);
    g_assert_no_error(error);
    g_assert_cmpint(script->lines->len, ==, 4);
    const AbScriptLine *line = ab_script_line(script, 0);
    g_assert_true(line->number == 3 && line->timing == AB_SCRIPT_AT && line->time_us == 1500000);
    g_assert_cmpstr(line->command.arguments[0].data, ==, "good morning");
    line++;
    g_assert_true(line->number == 4 && line->timing == AB_SCRIPT_LATER && line->time_us == 250000);
    g_assert_cmpstr(line->command.arguments[0].data, ==, "01");
    g_assert_cmpstr(line->command.arguments[1].data, ==, "say \"#a\"");
    line++;
    g_assert_cmpstr(line->whose, ==, "ana");
    g_assert_true(line->command.arguments[0].number == -1 &&
                  line->command.arguments[2].number == 2);
    line++;
    g_assert_cmpstr(line->command.arguments[0].data, ==,
                    G_DIR_SEPARATOR_S "in" G_DIR_SEPARATOR_S "a.xml");
    g_assert_cmpstr(line->command.arguments[1].data, ==, "7");
}

static void test_refusals(void) {
    static const char *const CASES[][2] = {
        {"\n0,5 /mark a", "s.txt:2: \"0,5\" is not a time"},
        {"-1 /mark a", "is not a time"},
        {"/mark a", "is not a time"},
        {"1", "expected an address"},
        {"1 mark a", "expected an address"},
        {"after walk /mark a", "expected an event and its state"},
        {"after wlak arrived /mark a", "did you mean \"walk\""},
        {"after walk arived /mark a", "did you mean \"arrived\""},
        {"0 /character/a/wlak 1 2", "did you mean \"/character/a/walk\""},
        {"0 /character/a/place 1,5 0 0", "argument 1 is not a number"},
        {"0 /character/a/walk 1,5 2", "\"1,5\" is not a number"},
        {"0 /character/a/walk –1 2", "is not a number"},
        {"0 /character/a/turn 90°", "is not a number"},
        {"0 /mark trial 3", "got 2 arguments; expected: text; put double quotes round"},
        {"0 /mark trial #3", "\"#3\" would be a comment"},
        {"0 /character/a/say Hello there", "\"there\" would be the id"},
        {"0 /character/a/say Question 2", "put double quotes round the text"},
        {"0 /character/a/speak a.wav a.TextGrid", "timings come after an id"},
        {"0 /mark \"trial", "not closed"},
        {"0 /mark \"a\"b", "a space after"},
        {"0 /mark 'a b'", "double quotes"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(parse(CASES[i][0], &error));
        assert_error_says(error, CASES[i][1]);
    }
}

static void test_what_is_clear_needs_no_quotes(void) {
    g_autoptr(GError) error = NULL;
    g_autoptr(AbScript) script = parse("#1\n"
                                       "0 /mark 1,5 # 3\n"
                                       "0 /character/a/walk 1 2 #2nd\n"
                                       "0 /character/a/walk 2b\n"
                                       "0 /character/a/say Hello q1\n"
                                       "0 /character/a/say \"Hello\" greeting\n"
                                       "0 /character/a/speak a.wav \"\" a.tsv",
                                       &error);
    g_assert_no_error(error);
    g_assert_cmpint(script->lines->len, ==, 6);
}

static AbScriptRun *start(const char *text) {
    g_autoptr(AbScript) script = parse(text, NULL);
    return ab_script_run_new(script, 0);
}

/* The number of the line that is due, or 0. */
static int take(AbScriptRun *run, gint64 now_us) {
    const AbScriptLine *line = ab_script_run_take(run, now_us);
    return line ? line->number : 0;
}

/* "CHARACTER NAME STATE [ID]". */
static void see(AbScriptRun *run, gint64 time_us, const char *words) {
    g_auto(GStrv) word = g_strsplit(words, " ", -1);
    ab_script_run_see(run, &(AbEvent){&(AbCharacterView){.name = word[0]}, word[1],
                                      word[3] ? word[3] : "", word[2], "", time_us});
}

static void test_a_time_from_the_start_waits_for_nothing(void) {
    g_autoptr(AbScriptRun) run = start("2 /mark a\n"
                                       "after walk arrived bob /mark b\n"
                                       "+1 /mark c\n"
                                       "3 /mark d\n"
                                       "1 /mark e");
    see(run, 0, "bob walk arrived");
    g_assert_cmpint(take(run, SECOND - 1), ==, 0);
    g_assert_cmpint(take(run, 3 * SECOND), ==, 5);
    g_assert_cmpint(take(run, 3 * SECOND), ==, 1);
    g_assert_cmpint(take(run, 3 * SECOND), ==, 4);
    see(run, 4 * SECOND, "ana walk arrived");
    g_assert_cmpint(take(run, 4 * SECOND), ==, 0);
    see(run, 5 * SECOND, "bob walk arrived");
    g_assert_cmpint(take(run, 5 * SECOND + 99), ==, 2);
    g_assert_cmpint(ab_script_run_due_us(run), ==, 6 * SECOND);
    g_assert_cmpint(take(run, 6 * SECOND), ==, 3);
    g_assert_true(ab_script_run_is_finished(run, NULL));
}

static void test_two_events_in_one_tick(void) {
    const char *const between[] = {"/mark a", "/character/ana/fml next.xml"};
    for (int own = 0; own < 2; own++) {
        g_autofree char *text =
            g_strdup_printf("after speech ended %s\nafter request finished /mark b", between[own]);
        g_autoptr(AbScriptRun) run = start(text);
        see(run, SECOND, "ana speech ended");
        see(run, SECOND, "ana request finished");
        g_assert_cmpint(take(run, SECOND), ==, 1);
        g_assert_cmpint(take(run, SECOND), ==, own ? 0 : 2);
    }
}

static void test_only_its_own_bad_end_fails_it(void) {
    g_autoptr(AbScriptRun) run =
        start("0 /character/ana/layer/action/play wave\nafter motion finished /mark a");
    take(run, 0);
    see(run, 0, "ana motion interrupted action");
    see(run, SECOND, "bob motion interrupted action");
    see(run, SECOND, "ana motion interrupted base");
    see(run, SECOND, "ana walk interrupted");
    g_assert_true(ab_script_run_check(run, SECOND, TRUE, NULL));
    see(run, SECOND, "ana motion interrupted action");
    see(run, SECOND, "ana motion finished action");
    g_autoptr(GError) error = NULL;
    g_assert_cmpint(take(run, SECOND), ==, 0);
    g_assert_false(ab_script_run_check(run, SECOND, TRUE, &error));
    assert_error_says(error, "s.txt:2: \"motion finished\" can no longer happen");
}

static void test_patience(void) {
    g_autoptr(AbScriptRun) walk = start("after walk arrived /mark a");
    g_assert_true(ab_script_run_check(walk, 100 * SECOND, TRUE, NULL));
    g_assert_true(ab_script_run_check(walk, 102 * SECOND - 1, FALSE, NULL));
    g_assert_false(ab_script_run_check(walk, 102 * SECOND, FALSE, NULL));
    g_autoptr(AbScriptRun) mark = start("after mark set /mark a");
    g_assert_true(ab_script_run_check(mark, G_TIME_SPAN_DAY, FALSE, NULL));
    g_assert_false(ab_script_run_goes_on(mark));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/script/as-people-type-it", test_as_people_type_it);
    g_test_add_func("/script/refusals", test_refusals);
    g_test_add_func("/script/clear-without-quotes", test_what_is_clear_needs_no_quotes);
    g_test_add_func("/script/time-from-the-start", test_a_time_from_the_start_waits_for_nothing);
    g_test_add_func("/script/two-events-in-one-tick", test_two_events_in_one_tick);
    g_test_add_func("/script/own-bad-end", test_only_its_own_bad_end_fails_it);
    g_test_add_func("/script/patience", test_patience);
    return g_test_run();
}
