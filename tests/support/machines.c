#include "support/machines.h"

#include <string.h>

#include "support/data.h"

char *test_stage_list_events(const TestStage *stage, const char *name) {
    GString *list = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(stage->events->str, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", 5);
        if (strcmp(words[0], name) == 0) {
            g_string_append_printf(list, "%s%s", list->len ? " " : "", words[4]);
        }
    }
    g_string_replace(list, " @", "@", 0);
    return g_string_free(list, FALSE);
}

float test_stage_head_turn(const TestStage *stage) {
    return ab_quat_twist(test_stage_local(stage, AB_ROLE_HEAD).r, AB_VEC3_Y);
}

const char *test_write_asset(const char *name, const char *objects) {
    g_autoptr(GString) text = g_string_new("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n");
    g_auto(GStrv) lines = g_strsplit(objects, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", 3);
        g_string_append_printf(text, "--- !u!%s &%s\nObject: {%s}\n", words[0], words[1], words[2]);
    }
    g_autofree char *relative = g_build_filename("Assets", name, NULL);
    g_autofree char *meta_name = g_strconcat(relative, ".meta", NULL);
    g_autofree char *guid = g_path_get_basename(name);
    g_autofree char *meta = g_strdup_printf("fileFormatVersion: 2\nguid: %s\n", guid);
    g_free(test_write_file(meta_name, meta, -1));
    g_autofree char *path = test_write_file(relative, text->str, -1);
    return g_intern_string(path);
}
