#include "net/recorded_settings.h"

#include <string.h>

#include "animblend/net/osc.h"

#define CHARACTER_ROW "/character/C/"

/* A command that sets something, by its row. A later one of the same `slot` and name replaces it.
 */
typedef struct {
    const char *row;
    const char *slot;
    const char *again; /* the verb that has the same result at once; NULL for its own */
    int fade;          /* the place of that argument, or -1 */
} Kind;

static const Kind KINDS[] = {
    {"layer/L/loop", "motion", NULL, 1},
    {"layer/L/then", "motion", "loop", 1},
    {"layer/L/hold", "motion", NULL, 1},
    {"layer/L/play", "motion", "stop", 0},
    {"layer/L/stop", "motion", NULL, 0},
    {"layer/L/state", "motion", NULL, 1},
    {"layer/L/weight", "weight", NULL, 1},
    {"layer/L/speed", "speed", NULL, 1},
    {"layer/L/part/PART", "part", NULL, 1},
    {"param/NAME", "param", NULL, 1},
    {"shape/NAME", "shape", NULL, 1},
    {"alive", "alive", NULL, 1},
    {"look", "look", NULL, -1},
    {"home", "home", NULL, -1},
    {"reach/HAND", "hand", NULL, -1},
    {"point/HAND", "hand", NULL, -1},
};

typedef struct {
    char *key;
    GBytes *message;
} Setting;

struct AbSettings {
    GHashTable *characters; /* by name: an array of Setting, the oldest first */
};

static void clear_setting(gpointer data) {
    Setting *setting = data;
    g_free(setting->key);
    g_bytes_unref(setting->message);
}

AbSettings *ab_settings_new(void) {
    AbSettings *settings = g_new(AbSettings, 1);
    settings->characters =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    return settings;
}

void ab_settings_free(AbSettings *settings) {
    g_hash_table_unref(settings->characters);
    g_free(settings);
}

/* --- Noting --- */

static GArray *settings_of(AbSettings *settings, const char *character) {
    GArray *list = g_hash_table_lookup(settings->characters, character);
    if (!list) {
        list = g_array_new(FALSE, FALSE, sizeof(Setting));
        g_array_set_clear_func(list, clear_setting);
        g_hash_table_insert(settings->characters, g_strdup(character), list);
    }
    return list;
}

/* The slot, and the names that the address has after the character's. */
static char *key_of(const Kind *kind, const char *address) {
    g_auto(GStrv) row = g_strsplit(kind->row, "/", -1);
    g_auto(GStrv) steps = g_strsplit(address, "/", -1);
    char **own = steps + g_strv_length(steps) - g_strv_length(row);
    GString *key = g_string_new(kind->slot);
    for (int i = 0; row[i]; i++) {
        g_string_append_printf(key, "/%s", g_ascii_isupper(*row[i]) ? own[i] : "");
    }
    return g_string_free(key, FALSE);
}

static GBytes *encode_at_once(const Kind *kind, const AbCommand *command) {
    g_autofree char *stem = g_path_get_dirname(command->address);
    g_autofree char *address =
        kind->again ? g_strconcat(stem, "/", kind->again, NULL) : g_strdup(command->address);
    if (kind->fade < 0 || command->argument_count < kind->fade) {
        return ab_osc_encode(command);
    }
    AbArgument arguments[] = {{AB_ARGUMENT_NUMBER, .number = 0}, {AB_ARGUMENT_NUMBER, .number = 0}};
    if (kind->fade > 0) {
        arguments[0] = command->arguments[0];
    }
    return ab_osc_encode(&(AbCommand){address, kind->fade + 1, arguments});
}

static void note(GArray *list, const char *row, const AbCommand *command) {
    const Kind *kind = KINDS;
    while (kind < KINDS + G_N_ELEMENTS(KINDS) && !g_str_equal(kind->row, row)) {
        kind++;
    }
    if (kind == KINDS + G_N_ELEMENTS(KINDS)) {
        return;
    }
    const Setting setting = {key_of(kind, command->address), encode_at_once(kind, command)};
    for (guint i = list->len; i-- > 0;) {
        if (g_str_equal(g_array_index(list, Setting, i).key, setting.key)) {
            g_array_remove_index(list, i);
        }
    }
    g_array_append_val(list, setting);
}

static void reset(GArray *list) {
    for (guint i = list->len; i-- > 0;) {
        if (!g_str_has_prefix(g_array_index(list, Setting, i).key, "home")) {
            g_array_remove_index(list, i);
        }
    }
}

void ab_settings_see_command(AbSettings *settings, const AbCommand *command,
                             const AbOutcome *outcome) {
    const char *row = outcome->row ? outcome->row->address : "";
    if (g_str_equal(row, "/remove")) {
        g_hash_table_remove(settings->characters, ab_osc_text(command, 0));
    } else if (g_str_equal(row, CHARACTER_ROW "reset")) {
        reset(settings_of(settings, outcome->character->name));
    } else if (g_str_has_prefix(row, CHARACTER_ROW)) {
        note(settings_of(settings, outcome->character->name), row + strlen(CHARACTER_ROW), command);
    }
}

static char *address_of(const char *character, const char *rest) {
    g_autofree char *name = g_uri_escape_string(character, NULL, TRUE);
    return g_strconcat("/character/", name, "/", rest, NULL);
}

void ab_settings_see_event(AbSettings *settings, const AbEvent *event) {
    if (g_str_equal(event->name, "state")) {
        g_autofree char *layer = g_uri_escape_string(event->id, NULL, TRUE);
        g_autofree char *rest = g_strconcat("layer/", layer, "/state", NULL);
        g_autofree char *address = address_of(event->character->name, rest);
        const AbArgument state = {AB_ARGUMENT_STRING, 0, event->detail, strlen(event->detail)};
        note(settings_of(settings, event->character->name), "layer/L/state",
             &(AbCommand){address, 1, &state});
    }
}

/* --- Restoring --- */

static const char *const PLACE[] = {"x", "y", "z", "yaw", "seat"};

static gboolean has_moved(const xmlNode *standing, const xmlNode *configured) {
    gboolean moved = FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(PLACE); i++) {
        moved |= !g_str_equal(ab_xml_text(standing, PLACE[i], ""),
                              ab_xml_text(configured, PLACE[i], ""));
    }
    return moved;
}

static GBytes *place_as(const xmlNode *element, const char *character, const char *verb) {
    g_autofree char *address = address_of(character, verb);
    return ab_osc_message(address, "dddd", ab_xml_number(element, "x", 0),
                          ab_xml_number(element, "y", 0), ab_xml_number(element, "z", 0),
                          ab_xml_number(element, "yaw", 0));
}

/* No command seats a character at once, so one that sits stays so, and is told its home. */
static GBytes *restore_place(xmlNode *standing, const AbCharacterView *character) {
    const xmlNode *configured = character->info->element;
    if (ab_xml_text(standing, "seat", NULL)) {
        return place_as(configured, character->name, "home");
    }
    GBytes *message = place_as(standing, character->name, "place");
    for (gsize i = 0; i < G_N_ELEMENTS(PLACE); i++) {
        const xmlChar *value = (const xmlChar *)ab_xml_text(configured, PLACE[i], NULL);
        xmlUnsetProp(standing, (const xmlChar *)PLACE[i]);
        if (value) {
            xmlSetProp(standing, (const xmlChar *)PLACE[i], value);
        }
    }
    return message;
}

GPtrArray *ab_settings_restore(const AbSettings *settings, const AbScene *scene,
                               AbConfig *standing) {
    GPtrArray *messages = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    AB_XML_FOR_EACH (element, standing->root) {
        const char *name = ab_xml_text(element, "name", "");
        const AbCharacterView *character =
            ab_xml_is(element, "character") ? ab_scene_find_character(scene, name) : NULL;
        if (character && has_moved(element, character->info->element)) {
            g_ptr_array_add(messages, restore_place(element, character));
        }
        const GArray *list = character ? g_hash_table_lookup(settings->characters, name) : NULL;
        for (guint i = 0; list && i < list->len; i++) {
            g_ptr_array_add(messages, g_bytes_ref(g_array_index(list, Setting, i).message));
        }
    }
    return messages;
}
