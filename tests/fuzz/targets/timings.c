/* A speech's timings, and the lips that they give to a little silence. */
#include "animblend/speech/analyser.h"
#include "fuzz/target.h"

#define RATE 16000

static gboolean run(GBytes *input, GError **error) {
    g_autoptr(AbTimings) timings =
        ab_timings_parse(g_bytes_get_data(input, NULL), g_bytes_get_size(input), error);
    if (!timings) {
        return FALSE;
    }
    static const gint16 SILENCE[RATE / 50];
    g_autoptr(AbAnalyser) analyser = ab_analyser_new(RATE, 1, timings, NULL);
    g_autoptr(GArray) mouths = g_array_new(FALSE, FALSE, sizeof(AbMouth));
    ab_analyser_write(analyser, SILENCE, G_N_ELEMENTS(SILENCE), mouths);
    ab_analyser_finish(analyser, mouths);
    for (int viseme = 0; viseme < AB_VISEME_COUNT; viseme++) {
        g_assert_cmpfloat_with_epsilon(g_array_index(mouths, AbMouth, 1).visemes[viseme], 0.5,
                                       0.501);
    }
    return TRUE;
}

static void make_seeds(GPtrArray *seeds) {
    static const char *const TEXTS[] = {
        "0\t0.01\tB\n0.01\t0.2\tAW1\n",
        "0.00\tX\n0.01\tA\n",
        "\"ooTextFile\" \"TextGrid\" 0 1 <exists> 1 \"IntervalTier\" \"phones\" 0 1 1 0 1 \"tʃ\"",
        "[{\"AudioOffset\": 0, \"VisemeId\": 21}]",
        "{\"time\":0,\"type\":\"word\",\"value\":\"a\"}\n{\"mouthCues\":[]}",
        "{\"characters\": [\"a\"], \"character_start_times_seconds\": [0]}",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(TEXTS); i++) {
        g_ptr_array_add(seeds, g_bytes_new_static(TEXTS[i], strlen(TEXTS[i])));
    }
}

const FuzzTarget fuzz_timings = {run, make_seeds, .is_text = TRUE};
