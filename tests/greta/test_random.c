/* Whatever GRETA and the host do, every request has one ending, and everything comes to rest. */
#include <string.h>

#include "support/greta_stage.h"

enum {
    ACTIONS = 60,
    SEEDS = 25,
};

static int count(const char *text, const char *word) {
    int found = 0;
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word)) {
        found++;
    }
    return found;
}

static double now(const Stage *stage) {
    return (double)stage_now_us(stage) / G_USEC_PER_SEC;
}

static double maybe(GRand *random, double least, double most) {
    return g_rand_boolean(random) ? g_rand_double_range(random, least, most) : 0;
}

static void perform(Stage *stage, GRand *random, const char *name) {
    StageRequest request = {name, g_rand_int_range(random, 0, 2), .start = now(stage)};
    request.start += maybe(random, 0, 2);
    request.late = g_rand_double_range(random, now(stage) - request.start, 0.6);
    request.gesture = maybe(random, 0, 2);
    request.angle = g_str_hash(name) * 7 % 20 / 10.0; /* steady within a request */
    request.speech = maybe(random, 0, 2);
    request.audio_late = maybe(random, 0, 1);
    request.cut = maybe(random, request.start, request.start + 2);
    stage_perform(stage, request);
}

/* Returns whether it submitted a request. */
static gboolean act(Stage *stage, GRand *random, int submitted) {
    static const AbGretaNoticeKind NOTICES[] = {
        AB_NOTICE_STREAM_OPENED, AB_NOTICE_STREAM_CLOSED, AB_NOTICE_COMMAND_UP,
        AB_NOTICE_COMMAND_UP,    AB_NOTICE_COMMAND_DOWN,  AB_NOTICE_REPLIED,
        AB_NOTICE_REPLIED,       AB_NOTICE_EXCEPTION,     AB_NOTICE_FAILED,
        AB_NOTICE_UNSENT,
    };
    int choice = g_rand_int_range(random, 0, 16);
    g_autofree char *name = g_strdup_printf("r%d", choice < 3 ? submitted : submitted - 1);
    if (choice < 3) {
        AbComposition composition = g_rand_int_range(random, 0, AB_COMPOSITION_APPEND + 1);
        stage_submit(stage, name, composition, g_rand_int_range(random, 0, AB_CONTENT_SPEECH + 1));
    } else if (choice < 7) {
        perform(stage, random, choice < 6 ? name : "foreign");
    } else if (choice < 13) {
        stage_notify(stage, NOTICES[g_rand_int_range(random, 0, G_N_ELEMENTS(NOTICES))]);
    } else if (choice == 13) {
        stage_express(stage, "AU Interpolation_1", now(stage) + 0.2, 0.5, STAGE_BROW_FAP, 100);
    } else if (choice == 14) {
        stage_command(stage, g_rand_boolean(random) ? "stop" : "reset");
    } else {
        stage->clock = g_rand_double_range(random, 0, 100) * g_rand_boolean(random) - now(stage);
    }
    return choice < 3;
}

static void run_seed(guint32 seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Stage) stage = stage_new(seed % 4 ? "" : "delay='0.1'", NULL);
    int submitted = 0;
    for (int i = 0; i < ACTIONS; i++) {
        submitted += act(stage, random, submitted);
        stage_run(stage, now(stage) + maybe(random, 0, 0.5));
    }
    stage_notify(stage, AB_NOTICE_UNSENT);
    while (stage->script.length > 0 || !AB_GRETA_CONTROLLER.is_quiet(stage->driver)) {
        g_assert_cmpfloat(now(stage), <, 200); /* audio waits out a clock that went back */
        stage_run(stage, now(stage) + 1);
    }
    stage_run(stage, now(stage) + AB_DEFAULT_FADE);
    const char *story = stage->story->str;
    g_assert_cmpint(count(story, ":accepted"), >=, submitted);
    g_assert_cmpint(count(story, ":finished") + count(story, ":interrupted") +
                        count(story, ":failed"),
                    ==, count(story, ":accepted"));
    g_assert_cmpint(count(stage->orders->str, "forget:"), ==, submitted);
    g_assert_true(stage_elbow_rests(stage, now(stage) - STAGE_TICK));

    /* A cut across the 2 rad that the elbow may be from rest would be 7,200. */
    g_assert_cmpfloat(stage_elbow_jolt(stage, 0.1, now(stage) - 0.1), <, 200);
}

static void test_random(void) {
    for (guint32 seed = 0; seed < (g_test_slow() ? 50 * SEEDS : SEEDS); seed++) {
        g_test_message("seed %u", seed);
        run_seed(seed);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/random/endings", test_random);
    return g_test_run();
}
