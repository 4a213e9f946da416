/* A real controller against the timings in its project's expected.tsv. */
#include <json-glib/json-glib.h>

#include "support/data.h"
#include "support/stage.h"

#define RATE 60
#define SLACK 0.05 /* seconds */

enum {
    PATH,
    WHAT,
    EXPECTED
};

/* A layer's doings: "Head: fade to Nod", and then "Head: in Nod". */
typedef struct {
    double time;
    char *text;
} Change;

static void clear_change(gpointer change) {
    g_free(((Change *)change)->text);
}

/* `before` has each layer's last text. */
static void note_changes(const TestStage *stage, GHashTable *before, GArray *changes) {
    g_autofree char *status = test_stage_status(stage);
    g_autoptr(JsonNode) root = json_from_string(status, NULL);
    JsonArray *layers = json_object_get_array_member(json_node_get_object(root), "layers");
    for (guint i = 0; i < json_array_get_length(layers); i++) {
        JsonObject *layer = json_array_get_object_element(layers, i);
        const char *name = json_object_get_string_member(layer, "name");
        gboolean fading = json_object_get_boolean_member_with_default(layer, "fading", FALSE);
        char *text =
            g_strdup_printf("%s: %s %s", name, fading ? "fade to" : "in",
                            json_object_get_string_member_with_default(layer, "state", ""));
        const char *last = g_hash_table_lookup(before, name);
        if (last && !g_str_equal(last, text)) {
            Change change = {(double)stage->tick / RATE, g_strdup(text)};
            g_array_append_val(changes, change);
        }
        g_hash_table_insert(before, g_strdup(name), text);
    }
}

/* `what` reads "0.1 s Wave=1, 2 s Wave=1; until 6 s". */
static GArray *play(TestStage *stage, const char *what) {
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(Change));
    g_array_set_clear_func(changes, clear_change);
    g_autoptr(GHashTable) before = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(GStrv) words = g_regex_split_simple(" s ?|=1, |=1; until ", what, 0, 0);
    for (char **word = words; word[0] && *word[0]; word += 2) {
        while (stage->tick + 1 < llround(g_ascii_strtod(word[0], NULL) * RATE)) {
            test_stage_step(stage);
            note_changes(stage, before, changes);
        }
        if (!word[1] || !*word[1]) {
            break;
        }
        test_stage_send(stage, "trigger/%s", word[1]);
    }
    return changes;
}

static void assert_changes(const GArray *changes, const char *expected) {
    g_auto(GStrv) wanted = g_strsplit(g_str_equal(expected, "no change") ? "" : expected, "; ", 0);
    g_assert_cmpuint(changes->len, ==, g_strv_length(wanted));
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        char *text = NULL;
        g_assert_cmpfloat_with_epsilon(change->time, g_ascii_strtod(wanted[i], &text), SLACK);
        g_assert_cmpstr(change->text, ==, text + 1);
    }
}

static void test_fades_begin_and_end_in_time(void) {
    g_autofree char *folder = test_data_path("unity-projects");
    if (!folder) {
        return;
    }
    g_autofree char *table_path = g_build_filename(folder, "expected.tsv", NULL);
    g_autofree char *table = NULL;
    g_assert_true(g_file_get_contents(table_path, &table, NULL, NULL));
    g_auto(GStrv) rows = g_strsplit(table, "\n", 0);
    int played = 0;
    for (char **row = rows; *row; row++) {
        g_auto(GStrv) cells = g_strsplit(*row, "\t", 0);
        if (strstr(*row, "; until")) {
            g_autofree char *xml =
                g_strdup_printf("<controller file='%s/%s'/>", folder, cells[PATH]);
            g_autoptr(TestStage) stage = test_stage_new(NULL, xml);
            g_autoptr(GArray) changes = play(stage, cells[WHAT]);
            assert_changes(changes, cells[EXPECTED]);
            played++;
        }
    }
    g_assert_cmpint(played, >, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/timing/fades", test_fades_begin_and_end_in_time);
    return g_test_run();
}
