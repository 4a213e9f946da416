/* Commands, one to a line, with a few ticks after each. No series of them may spoil a pose. */
#include "fuzz/scene.h"
#include "fuzz/target.h"

enum {
    TICKS_PER_LINE = 3
};

static gboolean run(GBytes *input, GError **error) {
    g_autoptr(GString) text =
        g_string_new_len(g_bytes_get_data(input, NULL), (gssize)g_bytes_get_size(input));
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    g_autoptr(TestStage) stage = fuzz_stage_new();
    for (char **line = lines; *line; line++) {
        if (**line) {
            test_stage_try(stage, *line, *error ? NULL : error);
        }
        for (int tick = 0; tick < TICKS_PER_LINE; tick++) {
            test_stage_step(stage);
            fuzz_assert_poses(stage->scene);
        }
    }
    return *error == NULL;
}

const FuzzTarget fuzz_commands = {run, NULL, .is_text = TRUE};
