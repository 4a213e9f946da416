#include "animblend/base/error.h"
#include "animblend/greta/settings.h"
#include "animblend/replay/replayer.h"
#include "cli/subcommand.h"
#include "cli/target.h"

extern const AbSubcommand ab_subcommand_replay;

typedef struct {
    AbDaemonAddress target;
    char *character;
    AbReplayPorts ports; /* 0 where not given */
    gboolean loop;
} Arguments;

static void arguments_clear(Arguments *arguments) {
    ab_target_clear(&arguments->target);
    g_free(arguments->character);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

static gboolean parse(Arguments *arguments, int *argc, char ***argv, GError **error) {
    int *streams = arguments->ports.streams;
    const GOptionEntry entries[] = {
        {"loop", 0, 0, G_OPTION_ARG_NONE, &arguments->loop, "Play until interrupted", NULL},
        {"character", 0, 0, G_OPTION_ARG_STRING, &arguments->character,
         "Give the first character's frames and audio to this one of --config", "NAME"},
        AB_TARGET_ENTRIES(&arguments->target),
        {"fap", 0, 0, G_OPTION_ARG_INT, &streams[AB_GRETA_FAP], "Its FAP port", "PORT"},
        {"bap", 0, 0, G_OPTION_ARG_INT, &streams[AB_GRETA_BAP], "Its BAP port", "PORT"},
        {"audio", 0, 0, G_OPTION_ARG_INT, &streams[AB_GRETA_AUDIO], "Its audio port", "PORT"},
        {"face", 0, 0, G_OPTION_ARG_INT, &arguments->ports.face, "Its face port", "PORT"},
        G_OPTION_ENTRY_NULL,
    };
    if (!ab_subcommand_parse(&ab_subcommand_replay, entries, NULL, argc, argv, error)) {
        return FALSE;
    }
    return *argc > 1 ||
           ab_fail(error, AB_ERROR_USAGE, "expected a recording, or .bap and .fap files");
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

/* An AbReplayPorts for each character of the configuration, or for the one that is named. */
static GArray *read_characters(const Arguments *arguments, GError **error) {
    g_autoptr(AbConfig) config =
        ab_config_load(&(AbConfigSources){.config = arguments->target.config}, error);
    if (!config) {
        return NULL;
    }
    g_autoptr(GArray) characters = g_array_new(FALSE, FALSE, sizeof(AbReplayPorts));
    AB_XML_FOR_EACH (element, config->root) {
        const char *name = ab_xml_text(element, "name", "");
        if (!ab_xml_is(element, "character") ||
            (arguments->character && !g_str_equal(name, arguments->character))) {
            continue;
        }
        AbReplayPorts ports = {0};
        if (!read_ports(config, element, &ports, error)) {
            return NULL;
        }
        g_array_append_val(characters, ports);
    }
    if (characters->len == 0) {
        ab_error_set(error, AB_ERROR_UNKNOWN, "the configuration has no character \"%s\"",
                     arguments->character ? arguments->character : "");
        return NULL;
    }
    return g_steal_pointer(&characters);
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

static gboolean run(int argc, char **argv, GError **error) {
    g_auto(Arguments) arguments = {0};
    if (!parse(&arguments, &argc, &argv, error)) {
        return FALSE;
    }
    g_autoptr(AbInputs) inputs = ab_inputs_open((const char *const *)argv + 1, 0, error);
    g_autoptr(GArray) characters = inputs ? read_characters(&arguments, error) : NULL;
    if (!characters ||
        !override_ports((AbReplayPorts *)characters->data, &arguments.ports, error)) {
        return FALSE;
    }
    /* The OSC port may be off, or not known, as long as the inputs do not need it. */
    gboolean needs_osc = ab_inputs_summary(inputs)->has_osc;
    g_autoptr(GError) cause = NULL;
    if (!ab_target_resolve(&arguments.target, "osc", AB_OSC_DEFAULT_PORT, &cause) &&
        (needs_osc || !arguments.target.host)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    const AbReplayOptions options = {.host = arguments.target.host,
                                     .osc_port = arguments.target.port,
                                     .character_count = (int)characters->len,
                                     .characters = (AbReplayPorts *)characters->data,
                                     .loop = arguments.loop};
    return ab_replay(inputs, &options, error);
}

const AbSubcommand ab_subcommand_replay = {
    .name = "replay",
    .operands = "FILE...",
    .summary = "Play a recording, or .bap and .fap files, into a running daemon",
    .example = "animblend replay session.abrec --loop",
    .run = run,
};
