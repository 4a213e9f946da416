/* A script, read and then run to its end. */
#include "animblend/base/text.h"
#include "animblend/scene/script_run.h"
#include "fuzz/target.h"

static gboolean run(GBytes *input, GError **error) {
    g_autoptr(GBytes) text = ab_text_decode(input, "input.txt", error);
    if (!text) {
        return FALSE;
    }
    const char *data = g_bytes_get_size(text) > 0 ? g_bytes_get_data(text, NULL) : "";
    g_autoptr(AbScript) script =
        ab_script_parse(data, &(AbScriptPlace){"input.txt", 1, "/"}, error);
    g_autoptr(AbScriptRun) running = script ? ab_script_run_new(script, 0) : NULL;
    for (guint taken = 0; running && !ab_script_run_is_finished(running, NULL); taken++) {
        for (guint i = 0; ab_script_run_due_us(running) == G_MAXINT64; i++) {
            const AbScriptLine *line = ab_script_line(script, i);
            if (line->event) {
                ab_script_run_see(running,
                                  &(AbEvent){&(AbCharacterView){.name = ""}, line->event,
                                             line->whose ? line->whose : "", line->state, "", 0});
            }
        }
        g_assert_nonnull(ab_script_run_take(running, ab_script_run_due_us(running)));
        g_assert_cmpuint(taken, <, script->lines->len);
    }
    return script != NULL;
}

static void make_seeds(GPtrArray *seeds) {
    static const char SEED[] = "# A comment\r\n"
                               "0 /character/a/walk 1 -2.5\n"
                               "after walk arrived a /mark “it is \"\"here\"\"”\n"
                               "+0.5 /character/a/speak \"a b.wav\" 7\n";
    g_ptr_array_add(seeds, g_bytes_new_static(SEED, sizeof SEED - 1));
}

const FuzzTarget fuzz_script = {run, make_seeds, .is_text = TRUE};
