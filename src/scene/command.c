/* The way from an address to its row. */
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/names.h"
#include "scene/call.h"
#include "scene/controllers.h"

#define MOST_SEGMENTS 7

static const AbCommandRow *const OWN_TABLES[] = {
    AB_CHARACTER_COMMANDS, AB_LAYER_COMMANDS, AB_OBJECT_COMMANDS,
    AB_SCENE_COMMANDS,     AB_CUE_COMMANDS,   AB_HOST_COMMANDS,
};

/* Goes through the scene's own rows, and then through each class's. */
typedef struct {
    const AbControllerClass *const *classes; /* those still to come */
    guint own_tables_done;
    const AbCommandRow *row;
    const AbControllerClass *class; /* of the row; NULL for the scene's own */
} Rows;

static gboolean next_row(Rows *rows) {
    rows->row = rows->row ? rows->row + 1 : NULL;
    while (!rows->row || !rows->row->info.address) {
        if (rows->own_tables_done < G_N_ELEMENTS(OWN_TABLES)) {
            rows->row = OWN_TABLES[rows->own_tables_done++];
        } else if (*rows->classes) {
            rows->class = *rows->classes++;
            rows->row = rows->class->commands;
        } else {
            return FALSE;
        }
    }
    return TRUE;
}

const AbCommandInfo *ab_command_info(int index) {
    for (Rows rows = {.classes = AB_CONTROLLERS}; next_row(&rows);) {
        if (index-- == 0) {
            return &rows.row->info;
        }
    }
    return NULL;
}

/* An address's names, not yet decoded. */
typedef struct {
    const char *character, *layer, *other;
} Names;

static gboolean matches(const char *pattern, char *const *segments, Names *names) {
    *names = (Names){0};
    for (; *pattern && *segments; segments++) {
        gsize length = strcspn(++pattern, "/");
        if (g_ascii_isupper(*pattern) && **segments) {
            *(length > 1        ? &names->other
              : *pattern == 'C' ? &names->character
                                : &names->layer) = *segments;
        } else if (strlen(*segments) != length || strncmp(pattern, *segments, length) != 0) {
            return FALSE;
        }
        pattern += length;
    }
    return !*pattern && !*segments;
}

static char **split(const char *address) {
    return g_strsplit(address + (*address == '/'), "/", MOST_SEGMENTS);
}

static gboolean find_row(Rows *rows, const char *address, char *const *segments, Names *names) {
    while (*address == '/' && next_row(rows)) {
        if (matches(rows->row->info.address, segments, names)) {
            return TRUE;
        }
    }
    return FALSE;
}

const AbCommandRow *ab_command_row(const char *address) {
    g_auto(GStrv) segments = split(address);
    Rows rows = {.classes = AB_CONTROLLERS};
    return find_row(&rows, address, segments, &(Names){0}) ? rows.row : NULL;
}

/* Compares it with each row as that would read with the address's own names in it. */
static void set_unknown_address(Rows rows, const char *address, char *const *segments,
                                GError **error) {
    guint count = g_strv_length((char **)segments);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(g_free);
    while (next_row(&rows)) {
        g_auto(GStrv) parts = g_strsplit(rows.row->info.address + 1, "/", -1);
        GString *candidate = g_string_new(NULL);
        for (guint i = 0; parts[i]; i++) {
            gboolean named = g_ascii_isupper(*parts[i]) && i < count && *segments[i];
            g_string_append_printf(candidate, "/%.64s", named ? segments[i] : parts[i]);
        }
        g_ptr_array_add(candidates, g_string_free(candidate, FALSE));
    }
    ab_error_set_unknown(error, "address", address, (const char *const *)candidates->pdata,
                         (int)candidates->len);
}

/* A name that is not validly encoded, such as "100%", stands for itself. */
static char *decode(const char *segment) {
    char *name = g_uri_unescape_string(segment, NULL);
    return name ? name : g_strdup(segment);
}

static gboolean resolve(AbAddressee *to, AbCall *call, const Names *names, GError **error) {
    g_autofree char *character = decode(names->character);
    g_autofree char *layer = decode(names->layer);
    if (character) {
        to->character = ab_scene_need_character(to->scene, character, error);
        if (!to->character) {
            return FALSE;
        }
        call->layer = layer ? ab_spec_find_layer(&to->character->plan->mixer, layer, error) : 0;
    }
    return call->layer >= 0;
}

static gboolean run_row(AbScene *scene, gint64 time_us, const Rows *found, const Names *names,
                        AbCall call, GError **error) {
    const AbCommandRow *row = found->row;
    AbAddressee to = {.scene = scene};
    g_autofree char *name = decode(names->other);
    call.name = name;
    if (!resolve(&to, &call, names, error) || !ab_call_check_arguments(&call, row, error)) {
        return FALSE;
    }
    *call.outcome = (AbOutcome){.action = call.is_release ? AB_ACTION_NONE : row->action,
                                .row = &row->info,
                                .character = to.character ? &to.character->view : NULL};
    if (!row->run || call.is_release) {
        return TRUE;
    }
    ab_scene_reach(scene, time_us);
    if (to.character) {
        ab_character_wake(scene, to.character);
    }
    g_assert(to.character || !found->class);
    return row->run(found->class ? ab_character_need(scene, to.character, found->class) : &to,
                    &call, error);
}

/* The class that takes such an address as a stream of messages, or NULL. */
static const AbControllerClass *find_receiver(const AbControllerClass *const *classes,
                                              const char *address) {
    for (; *classes; classes++) {
        for (const char *const *prefix = (*classes)->streamed_prefixes; prefix && *prefix;
             prefix++) {
            if (g_str_has_prefix(address, *prefix)) {
                return *classes;
            }
        }
    }
    return NULL;
}

gboolean ab_command_check(const AbCommand *command, GError **error) {
    g_auto(GStrv) segments = split(command->address);
    Rows rows = {.classes = AB_CONTROLLERS};
    if (find_receiver(AB_CONTROLLERS, command->address)) {
        return TRUE;
    }
    if (!find_row(&rows, command->address, segments, &(Names){0})) {
        set_unknown_address((Rows){.classes = AB_CONTROLLERS}, command->address, segments, error);
        return FALSE;
    }
    AbCall call = {.count = command->argument_count, .arguments = command->arguments};
    return ab_call_check_arguments(&call, rows.row, error);
}

gboolean ab_scene_command(AbScene *scene, gint64 time_us, const AbCommand *command,
                          AbOutcome *outcome, GError **error) {
    const AbControllerClass *const *classes = ab_blueprint_classes(scene->blueprint);
    const AbControllerClass *receiver = find_receiver(classes, command->address);
    *outcome = (AbOutcome){.action = receiver ? AB_ACTION_SILENT : AB_ACTION_NONE};
    if (receiver) {
        outcome->character = ab_scene_configured_character(scene, 0);
        if (outcome->character) {
            receiver->receive(ab_scene_controller(scene, outcome->character, receiver), time_us,
                              command);
        }
        return TRUE;
    }
    g_auto(GStrv) segments = split(command->address);
    Rows rows = {.classes = classes};
    Names names;
    if (find_row(&rows, command->address, segments, &names)) {
        AbCall call = {
            .count = command->argument_count, .arguments = command->arguments, .outcome = outcome};
        return run_row(scene, time_us, &rows, &names, call, error);
    }
    if (error) {
        set_unknown_address((Rows){.classes = classes}, command->address, segments, error);
    }
    return FALSE;
}
