#include "service/port_groups.h"

/* The only list of groups. The servers are first, so that they outlive every connection. */
#define GROUPS(GROUP)                                                                              \
    GROUP(ab_servers_group)                                                                        \
    GROUP(ab_event_log_group)                                                                      \
    GROUP(ab_cue_lines_group)                                                                      \
    GROUP(ab_recording_group)                                                                      \
    GROUP(ab_speech_group)                                                                         \
    GROUP(ab_greta_group)                                                                          \
    GROUP(ab_face_group)                                                                           \
    GROUP(ab_vmc_group)

#define DECLARE(name) extern const AbPortGroupClass name;
#define ADDRESS_OF(name) &(name),
GROUPS(DECLARE)
static const AbPortGroupClass *const CLASSES[] = {GROUPS(ADDRESS_OF)};
#define COUNT ((int)G_N_ELEMENTS(CLASSES))

struct AbPortGroups {
    gpointer selves[COUNT];
    gboolean is_prepared;  /* between prepare and commit */
    gboolean is_listening; /* from the first commit until stopped */
};

/* Loops over the index of each group that has the hook. */
// NOLINTBEGIN(bugprone-macro-parentheses): `i` is declared here
#define FOR_EACH_WITH(i, hook)                                                                     \
    for (int i = 0; i < COUNT; i++)                                                                \
        if (CLASSES[i]->hook)
// NOLINTEND(bugprone-macro-parentheses)

gboolean ab_port_groups_check(const AbBlueprint *blueprint, GError **error) {
    FOR_EACH_WITH (i, check) {
        if (!CLASSES[i]->check(blueprint, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

gpointer *ab_port_groups_load(const AbBlueprint *blueprint, GError **error) {
    if (!ab_port_groups_check(blueprint, error)) {
        return NULL;
    }
    gpointer *loaded = g_new0(gpointer, COUNT);
    FOR_EACH_WITH (i, load) {
        loaded[i] = CLASSES[i]->load(blueprint, error);
        if (!loaded[i]) {
            ab_port_groups_unload(loaded);
            return NULL;
        }
    }
    return loaded;
}

void ab_port_groups_unload(gpointer *loaded) {
    FOR_EACH_WITH (i, unload) {
        g_clear_pointer(&loaded[i], CLASSES[i]->unload);
    }
    g_free(loaded);
}

AbPortGroups *ab_port_groups_new(AbHost *host) {
    AbPortGroups *groups = g_new0(AbPortGroups, 1);
    for (int i = 0; i < COUNT; i++) {
        g_assert(CLASSES[i]->create);
        g_assert(!CLASSES[i]->load == !CLASSES[i]->unload);
        groups->selves[i] = CLASSES[i]->create(host);
    }
    return groups;
}

void ab_port_groups_stop(AbPortGroups *groups) {
    groups->is_listening = FALSE;
    for (int i = COUNT - 1; i >= 0; i--) {
        if (CLASSES[i]->stop) {
            CLASSES[i]->stop(groups->selves[i]);
        }
    }
}

void ab_port_groups_free(AbPortGroups *groups) {
    g_assert(!groups->is_listening);
    for (int i = COUNT - 1; i >= 0; i--) {
        if (CLASSES[i]->free) {
            CLASSES[i]->free(groups->selves[i]);
        }
    }
    g_free(groups);
}

static void cancel_up_to(AbPortGroups *groups, int last) {
    for (int i = last; i >= 0; i--) {
        if (CLASSES[i]->cancel) {
            CLASSES[i]->cancel(groups->selves[i]);
        }
    }
}

gboolean ab_port_groups_prepare(AbPortGroups *groups, AbBlueprint *blueprint, gpointer *loaded,
                                GError **error) {
    g_assert(!groups->is_prepared);
    FOR_EACH_WITH (i, prepare) {
        if (!CLASSES[i]->prepare(groups->selves[i], blueprint, loaded[i], error)) {
            cancel_up_to(groups, i);
            return FALSE;
        }
    }
    groups->is_prepared = TRUE;
    return TRUE;
}

void ab_port_groups_commit(AbPortGroups *groups, gint64 time_us) {
    g_assert(groups->is_prepared);
    FOR_EACH_WITH (i, commit) {
        CLASSES[i]->commit(groups->selves[i], time_us);
    }
    groups->is_prepared = FALSE;
    groups->is_listening = TRUE;
}

gboolean ab_port_groups_start(AbPortGroups *groups, GError **error) {
    g_assert(groups->is_listening);
    FOR_EACH_WITH (i, start) {
        if (!CLASSES[i]->start(groups->selves[i], error)) {
            return FALSE;
        }
    }
    return TRUE;
}

gboolean ab_port_groups_serve(AbPortGroups *groups, const AbHostCall *call, AbReply *reply) {
    FOR_EACH_WITH (i, serve) {
        if (CLASSES[i]->serve(groups->selves[i], call, reply)) {
            return TRUE;
        }
    }
    return FALSE;
}

void ab_port_groups_record_state(AbPortGroups *groups, gint64 time_us) {
    FOR_EACH_WITH (i, record_state) {
        CLASSES[i]->record_state(groups->selves[i], time_us);
    }
}

AbTickNeed ab_port_groups_need_ticks(const AbPortGroups *groups) {
    AbTickNeed most = AB_TICKS_NONE;
    FOR_EACH_WITH (i, need_ticks) {
        AbTickNeed need = CLASSES[i]->need_ticks(groups->selves[i]);
        most = MAX(most, need);
    }
    return most;
}

void ab_port_groups_after_tick(AbPortGroups *groups, gint64 time_us) {
    FOR_EACH_WITH (i, after_tick) {
        CLASSES[i]->after_tick(groups->selves[i], time_us);
    }
}

void ab_port_groups_describe(AbPortGroups *groups, JsonBuilder *json) {
    FOR_EACH_WITH (i, describe) {
        CLASSES[i]->describe(groups->selves[i], json);
    }
}

/* --- The scene's listener. Its data is where the groups are, or will be once they exist. --- */

#define TELL(place, hook, ...)                                                                     \
    const AbPortGroups *groups = *(AbPortGroups *const *)(place);                                  \
    FOR_EACH_WITH (i, listener.hook) {                                                             \
        if (groups && groups->is_listening) {                                                      \
            CLASSES[i]->listener.hook(__VA_ARGS__, groups->selves[i]);                             \
        }                                                                                          \
    }

static void on_character_added(const AbCharacterView *character, gpointer data) {
    TELL(data, character_added, character)
}

static void on_character_removed(const AbCharacterView *character, gpointer data) {
    TELL(data, character_removed, character)
}

static void on_event(const AbEvent *event, gpointer data) {
    TELL(data, event, event)
}

static void on_audio(const AbAudio *audio, gpointer data) {
    TELL(data, audio, audio)
}

static void on_audio_cancelled(const AbCharacterView *character, const char *id, gint64 time_us,
                               gpointer data) {
    TELL(data, audio_cancelled, character, id, time_us)
}

static void on_greta_order(const AbCharacterView *character, const AbGretaOrder *order,
                           gpointer data) {
    TELL(data, greta_order, character, order)
}

static void on_cue_command(const AbCued *cued, gpointer data){TELL(data, cue_command, cued)}

AbSceneListener ab_port_groups_listener(AbPortGroups **groups) {
    return (AbSceneListener){.character_added = on_character_added,
                             .character_removed = on_character_removed,
                             .event = on_event,
                             .audio = on_audio,
                             .audio_cancelled = on_audio_cancelled,
                             .greta_order = on_greta_order,
                             .cue_command = on_cue_command,
                             .data = groups};
}

/* --- Ports --- */

/* A character's name is percent-encoded, so that it holds no space. */
void ab_ports_add(GArray *ports, const AbCharacterInfo *character, const char *purpose,
                  int number) {
    if (number == AB_PORT_OFF) {
        return;
    }
    g_autofree char *prefix = character ? g_uri_escape_string(character->name, NULL, TRUE) : NULL;
    AbPort port = {prefix ? g_strconcat(prefix, ".", purpose, NULL) : g_strdup(purpose), number};
    g_array_append_val(ports, port);
}

static void clear_port(gpointer port) {
    g_free(((AbPort *)port)->name);
}

static void list_ports_of(const AbPortGroups *groups, const AbCharacterInfo *character,
                          GArray *ports) {
    FOR_EACH_WITH (i, list_ports) {
        CLASSES[i]->list_ports(groups->selves[i], character, ports);
    }
}

GArray *ab_port_groups_list_ports(const AbPortGroups *groups, const AbBlueprint *blueprint) {
    GArray *ports = g_array_new(FALSE, FALSE, sizeof(AbPort));
    g_array_set_clear_func(ports, clear_port);
    list_ports_of(groups, NULL, ports);
    for (int i = 0; i < ab_blueprint_character_count(blueprint); i++) {
        list_ports_of(groups, ab_blueprint_character(blueprint, i), ports);
    }
    return ports;
}
