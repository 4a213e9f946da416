/* The table of commands, and the way from an address to its row. */
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/names.h"
#include "scene/call.h"

#define MOST_SEGMENTS 7

/* In an address, a segment in capitals is a name: C a character's, L a layer's.
 *
 * A signature has a letter per argument: s a name, d a document, n a number, w a weight, p a speed
 * over the ground, x a speed of play, f a fade. The arguments may stop at any "|". A "," begins
 * another form, for when the first argument is a string. */
typedef struct {
    AbCommandInfo info;
    const char *signature;
    AbHandler *handler;
    AbAction action;
} Row;

static const Row TABLE[] = {
    {{"/character/C/fml", "source [id]"}, "d|s", NULL, AB_ACTION_FML},
    {{"/character/C/stop", "[fade]"}, "|f", ab_do_stop, AB_ACTION_NONE},
    {{"/character/C/layer/L/play", "motion [fade]"}, "s|f", ab_do_play, AB_ACTION_NONE},
    {{"/character/C/layer/L/loop", "motion [fade]"}, "s|f", ab_do_loop, AB_ACTION_NONE},
    {{"/character/C/layer/L/hold", "motion [fade]"}, "s|f", ab_do_hold, AB_ACTION_NONE},
    {{"/character/C/layer/L/then", "motion [fade]"}, "s|f", ab_do_then, AB_ACTION_NONE},
    {{"/character/C/layer/L/seek", "seconds [fade]"}, "n|f", ab_do_seek, AB_ACTION_NONE},
    {{"/character/C/layer/L/stop", "[fade]"}, "|f", ab_do_stop_layer, AB_ACTION_NONE},
    {{"/character/C/layer/L/weight", "weight [fade]"}, "w|f", ab_do_weight, AB_ACTION_NONE},
    {{"/character/C/layer/L/part/PART", "weight [fade]"}, "w|f", ab_do_part, AB_ACTION_NONE},
    {{"/character/C/layer/L/speed", "factor [fade]"}, "x|f", ab_do_speed, AB_ACTION_NONE},
    {{"/character/C/param/NAME", "value [fade]"}, "n|f", ab_do_param, AB_ACTION_NONE},
    {{"/character/C/shape/NAME", "[weight [fade]]"}, "|w|f", ab_do_shape, AB_ACTION_NONE},
    {{"/character/C/look", "[x y z], or name"}, "|nnn,s", ab_do_look, AB_ACTION_NONE},
    {{"/character/C/walk", "x z [speed]"}, "nn|p", ab_do_walk, AB_ACTION_NONE},
    {{"/character/C/halt", "[fade]"}, "|f", ab_do_halt, AB_ACTION_NONE},
    {{"/character/C/place", "x y z [yaw]"}, "nnn|n", ab_do_place, AB_ACTION_NONE},
    {{"/character/C/reset", "[fade]"}, "|f", ab_do_reset, AB_ACTION_NONE},
    {{"/object/ID", "x y z [qx qy qz qw [sx sy sz]]"},
     "nnn|nnnn|nnn",
     ab_do_object,
     AB_ACTION_OBJECT},
    {{"/spawn", "name template"}, "ss", ab_do_spawn, AB_ACTION_NONE},
    {{"/remove", "name"}, "s", ab_do_remove, AB_ACTION_NONE},
    {{"/reload", ""}, "", NULL, AB_ACTION_RELOAD},
    {{"/status", ""}, "", NULL, AB_ACTION_STATUS},
    {{"/subscribe", ""}, "", NULL, AB_ACTION_SUBSCRIBE},
    {{"/unsubscribe", ""}, "", NULL, AB_ACTION_UNSUBSCRIBE},
};

const AbCommandInfo *ab_command_info(int index) {
    return index < (int)G_N_ELEMENTS(TABLE) ? &TABLE[index].info : NULL;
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
            *(*pattern == 'C'   ? &names->character
              : *pattern == 'L' ? &names->layer
                                : &names->other) = *segments;
        } else if (strlen(*segments) != length || strncmp(pattern, *segments, length) != 0) {
            return FALSE;
        }
        pattern += length;
    }
    return !*pattern && !*segments;
}

/* Compares it with each row as that would read with the address's own names in it. */
static void set_unknown_address(const char *address, char *const *segments, GError **error) {
    guint count = g_strv_length((char **)segments);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(g_free);
    for (guint row = 0; row < G_N_ELEMENTS(TABLE); row++) {
        g_auto(GStrv) parts = g_strsplit(TABLE[row].info.address + 1, "/", -1);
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

static gboolean resolve(AbCall *call, const Names *names, GError **error) {
    g_autofree char *character = decode(names->character);
    g_autofree char *layer = decode(names->layer);
    if (character) {
        call->character = ab_scene_need_character(call->scene, character, error);
        if (!call->character) {
            return FALSE;
        }
        call->layer = layer ? ab_plan_find_layer(call->character->plan, layer, error) : 0;
    }
    return call->layer >= 0;
}

static gboolean run_row(const Row *row, const Names *names, AbCall call, gint64 time_us,
                        GError **error) {
    g_autofree char *name = decode(names->other);
    call.name = name;
    if (!resolve(&call, names, error) ||
        !ab_call_check_arguments(&call, row->signature, row->info.arguments, error)) {
        return FALSE;
    }
    call.outcome->action = row->action;
    call.outcome->character = call.character ? &call.character->view : NULL;
    if (!row->handler) {
        return TRUE;
    }
    ab_scene_reach(call.scene, time_us);
    if (call.character) {
        ab_character_wake(call.character);
    }
    return row->handler(&call, error);
}

static gboolean is_face_tracking(const char *address) {
    return g_str_has_prefix(address, "/avatar/parameters/") ||
           g_str_has_prefix(address, "/tracking/eye/");
}

gboolean ab_scene_command(AbScene *scene, gint64 time_us, const AbCommand *command,
                          AbOutcome *outcome, GError **error) {
    *outcome = (AbOutcome){.action = AB_ACTION_NONE};
    const char *address = command->address;
    if (is_face_tracking(address)) {
        outcome->action = AB_ACTION_SILENT;
        outcome->character = ab_scene_configured_character(scene, 0);
        if (outcome->character) {
            ab_face_driver_receive(ab_scene_face(scene, outcome->character), time_us, command);
        }
        return TRUE;
    }
    g_auto(GStrv) segments = g_strsplit(address + (*address == '/'), "/", MOST_SEGMENTS);
    Names names;
    for (guint i = 0; *address == '/' && i < G_N_ELEMENTS(TABLE); i++) {
        if (matches(TABLE[i].info.address, segments, &names)) {
            AbCall call = {.scene = scene,
                           .count = command->argument_count,
                           .arguments = command->arguments,
                           .outcome = outcome};
            return run_row(&TABLE[i], &names, call, time_us, error);
        }
    }
    if (error) {
        set_unknown_address(address, segments, error);
    }
    return FALSE;
}
