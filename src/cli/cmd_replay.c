#include "animblend/base/error.h"
#include "animblend/base/names.h"
#include "animblend/greta/settings.h"
#include "animblend/import/json.h"
#include "animblend/link/greta_inlet.h"
#include "animblend/replay/replayer.h"
#include "cli/daemon_address.h"
#include "cli/offline.h"

extern const AbSubcommand ab_subcommand_replay;

typedef struct {
    AbDaemonAddress daemon;
    char *character;
    char *timings;
    AbReplayPorts ports; /* 0 where not given */
    gboolean loop;
} Arguments;

static void arguments_clear(Arguments *arguments) {
    ab_daemon_address_clear(&arguments->daemon);
    g_free(arguments->character);
    g_free(arguments->timings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

static gboolean parse(Arguments *arguments, int *argc, char ***argv, GError **error) {
    int *streams = arguments->ports.streams;
    const GOptionEntry entries[] = {
        {"loop", 0, 0, G_OPTION_ARG_NONE, &arguments->loop, "Play until interrupted", NULL},
        {"character", 0, 0, G_OPTION_ARG_STRING, &arguments->character,
         "Give the first character's frames, and sound files, to this one", "NAME"},
        AB_TIMINGS_ENTRY(&arguments->timings),
        AB_DAEMON_ENTRIES(&arguments->daemon),
        {"fap", 0, 0, G_OPTION_ARG_INT, &streams[AB_GRETA_FAP], "Its FAP port", "PORT"},
        {"bap", 0, 0, G_OPTION_ARG_INT, &streams[AB_GRETA_BAP], "Its BAP port", "PORT"},
        {"audio", 0, 0, G_OPTION_ARG_INT, &streams[AB_GRETA_AUDIO], "Its audio port", "PORT"},
        {"face", 0, 0, G_OPTION_ARG_INT, &arguments->ports.face, "Its face port", "PORT"},
        G_OPTION_ENTRY_NULL,
    };
    if (!ab_subcommand_parse(&ab_subcommand_replay, entries, NULL, argc, argv, error)) {
        return FALSE;
    }
    return *argc > 1 || ab_fail(error, AB_ERROR_USAGE,
                                "expected a recording, a script, a sound, or .bap and .fap files");
}

static gboolean read_ports(const AbConfig *config, const xmlNode *character, AbReplayPorts *ports,
                           GError **error) {
    const xmlNode *element = ab_xml_child(character, "greta");
    g_autoptr(AbGretaSettings) greta = ab_greta_settings_read(element, config->folder, error);
    if (!greta) {
        return FALSE;
    }
    for (int stream = AB_GRETA_FAP; stream <= AB_GRETA_AUDIO; stream++) {
        ports->streams[stream] =
            element && !greta->pull ? greta->stream_ports[stream] : AB_PORT_OFF;
    }
    const xmlNode *face = ab_xml_child(character, "face");
    ports->face = face ? AB_FACE_DEFAULT_PORT : AB_PORT_OFF;
    return ab_xml_port(face, "port", &ports->face, error);
}

static gboolean read_configured(const char *path, GArray *characters, GError **error) {
    g_autoptr(AbConfig) config = ab_config_load(&(AbConfigSources){.config = path}, error);
    AB_XML_FOR_EACH (element, config ? config->root : NULL) {
        if (!ab_xml_is(element, "character")) {
            continue;
        }
        AbReplayPorts ports = {0};
        if (!read_ports(config, element, &ports, error)) {
            return FALSE;
        }
        ports.name = g_strdup(ab_xml_text(element, "name", ""));
        g_array_append_val(characters, ports);
    }
    return config != NULL;
}

static int port_in_status(JsonNode *status, const char *character, const char *kind) {
    g_autofree char *name = g_strconcat(character, ".", kind, NULL);
    return (int)ab_json_size(ab_json_get(status, "ports", name), AB_PORT_OFF);
}

static gboolean ask_daemon(AbDaemonAddress *daemon, GArray *characters, GError **error) {
    g_autoptr(AbOscClient) client = ab_daemon_address_connect(daemon, error);
    g_autoptr(JsonNode) status = client ? ab_replay_fetch_status(client, error) : NULL;
    JsonNode *listed = ab_json_get(status, "characters");
    for (int i = 0; i < ab_json_length(listed); i++) {
        const char *name = ab_json_text(ab_json_get(ab_json_at(listed, i), "name"), "");
        AbReplayPorts ports = {.face = port_in_status(status, name, "face"),
                               .name = g_strdup(name)};
        for (AbGretaStream stream = AB_GRETA_FAP; stream <= AB_GRETA_AUDIO; stream++) {
            ports.streams[stream] = port_in_status(status, name, ab_greta_stream_name(stream));
        }
        g_array_append_val(characters, ports);
    }
    return status != NULL;
}

/* The first, if `name` is NULL. */
static AbReplayPorts *find_character(const GArray *characters, const char *name, GError **error) {
    g_autofree const char **names = g_new(const char *, characters->len);
    for (guint i = 0; i < characters->len; i++) {
        names[i] = g_array_index(characters, AbReplayPorts, i).name;
        if (!name || g_str_equal(names[i], name)) {
            return &g_array_index(characters, AbReplayPorts, i);
        }
    }
    ab_error_set_unknown(error, "character", name ? name : "", names, (int)characters->len);
    return NULL;
}

/* Checks that the recorded characters are there, and gives the first of them. */
static AbReplayPorts *find_recorded(const GArray *characters, const GPtrArray *scenes,
                                    GError **error) {
    AbReplayPorts *first = NULL;
    for (guint i = 0; i < scenes->len; i++) {
        const GPtrArray *names = ((AbRecordedScene *)scenes->pdata[i])->names;
        for (guint n = 0; names && n < names->len; n++) {
            AbReplayPorts *found = find_character(characters, names->pdata[n], error);
            if (!found) {
                g_prefix_error(
                    error,
                    "the recording is of another scene than the daemon's (see --character): ");
                return NULL;
            }
            first = first ? first : found;
        }
    }
    return first ? first : find_character(characters, NULL, error);
}

static gboolean override_port(int *port, int given, GError **error) {
    if (given < 0 || given > G_MAXUINT16) {
        return ab_fail(error, AB_ERROR_USAGE, "port %d: expected 1 to 65535", given);
    }
    *port = given ? given : *port;
    return TRUE;
}

static gboolean override_ports(AbReplayPorts *ports, const AbReplayPorts *given, GError **error) {
    for (int stream = AB_GRETA_FAP; stream <= AB_GRETA_AUDIO; stream++) {
        if (!override_port(&ports->streams[stream], given->streams[stream], error)) {
            return FALSE;
        }
    }
    return override_port(&ports->face, given->face, error);
}

static void clear_ports(gpointer ports) {
    g_free(((AbReplayPorts *)ports)->name);
}

/* Inputs that name characters need the daemon's names. Others need only the stock ports. */
static gboolean list_characters(Arguments *arguments, const AbInputsSummary *inputs,
                                GArray *characters, GError **error) {
    return !arguments->daemon.config && (inputs->scenes->len > 0 || inputs->has_sounds)
               ? ask_daemon(&arguments->daemon, characters, error)
               : read_configured(arguments->daemon.config, characters, error);
}

/* The OSC port may be off, or not known, as long as the inputs do not need it. */
static gboolean resolve(AbDaemonAddress *daemon, gboolean needs_osc, GError **error) {
    g_autoptr(GError) cause = NULL;
    if (!ab_daemon_address_resolve(daemon, "osc", AB_OSC_DEFAULT_PORT, &cause) &&
        (needs_osc || !daemon->host)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    return TRUE;
}

static gboolean run(int argc, char **argv, GError **error) {
    g_auto(Arguments) arguments = {0};
    g_autoptr(AbInputs) inputs = parse(&arguments, &argc, &argv, error)
                                     ? ab_inputs_open((const char *const *)argv + 1, 0, error)
                                     : NULL;
    const AbInputsSummary *summary = inputs ? ab_inputs_summary(inputs) : NULL;
    g_autoptr(GArray) characters = g_array_new(FALSE, FALSE, sizeof(AbReplayPorts));
    g_array_set_clear_func(characters, clear_ports);
    if (!inputs || !list_characters(&arguments, summary, characters, error)) {
        return FALSE;
    }
    AbReplayPorts *first = arguments.character
                               ? find_character(characters, arguments.character, error)
                               : find_recorded(characters, summary->scenes, error);
    if (!first || !override_ports(first, &arguments.ports, error) ||
        !ab_inputs_give_files(inputs, first->name, arguments.timings, error) ||
        !resolve(&arguments.daemon, summary->has_osc, error)) {
        return FALSE;
    }
    AbReplayPorts chosen = *first;
    chosen.name = NULL;
    const AbReplayOptions options = {
        .host = arguments.daemon.host,
        .osc_port = arguments.daemon.port,
        .character_count = arguments.character ? 1 : (int)characters->len,
        .characters = arguments.character ? &chosen : (AbReplayPorts *)characters->data,
        .loop = arguments.loop,
    };
    return ab_replay(inputs, &options, error);
}

const AbSubcommand ab_subcommand_replay = {
    .name = "replay",
    .operands = "FILE...",
    .summary = "Play recordings, scripts, sounds, or .bap and .fap files into a running daemon",
    .example = "animblend replay session.abrec --loop",
    .run = run,
};
