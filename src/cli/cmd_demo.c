#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/control/voice.h"
#include "animblend/link/greta_inlet.h"
#include "animblend/net/osc.h"
#include "animblend/platform/console.h"
#include "animblend/replay/replayer.h"
#include "animblend/service/log.h"
#include "animblend/service/service.h"
#include "cli/demo_room.h"
#include "cli/subcommand.h"

#define RECORDING "config/demo/push-demo.abrec"
#define WALKING_SPEED 1.3
/* A recording cannot say the user's words, so this does if it is installed. */
#define VOICE_PROGRAM "espeak-ng"
#define VOICE VOICE_PROGRAM " --stdin --stdout"
#define LISTEN_INTERVAL_MS 50

extern const AbSubcommand ab_subcommand_demo;

typedef struct {
    char *character;
    gboolean has_room;
    AbInputs *inputs;
    char *host;
    gboolean opens_viewer;
    char *viewer; /* its URL, if it is to be opened */
    AbReplayPorts ports;
    GCancellable *stopping;
    GThread *thread;
    const AbScene *scene;
    guint listener;
    gint has_own_speech; /* atomic */
} Demo;

static void demo_clear(Demo *demo) {
    g_free(demo->character);
    ab_inputs_free(demo->inputs);
    g_free(demo->host);
    g_free(demo->viewer);
    g_clear_object(&demo->stopping);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Demo, demo_clear)

/* The name of the first character that GRETA can push to. */
static char *choose_character(const AbConfig *config, GError **error) {
    AB_XML_FOR_EACH (character, config->root) {
        const xmlNode *greta = ab_xml_child(character, "greta");
        if (greta && !g_str_equal(ab_xml_text(greta, "mode", ""), "pull")) {
            return g_strdup(ab_xml_text(character, "name", ""));
        }
    }
    ab_xml_set_error(error, config->root,
                     "the demo needs a character with a <greta> element, in push mode");
    return NULL;
}

static void open_viewer(const char *url) {
    g_autoptr(GError) error = NULL;
    if (!ab_browser_open(url, &error)) {
        g_warning("cannot open the viewer: %s", error->message);
    }
}

static gpointer play(gpointer data) {
    Demo *demo = data;
    if (demo->viewer) {
        open_viewer(demo->viewer);
    }
    const AbReplayOptions options = {.host = demo->host,
                                     .character_count = 1,
                                     .characters = &demo->ports,
                                     .loop = TRUE,
                                     .cancellable = demo->stopping,
                                     .hush = &demo->has_own_speech};
    g_autoptr(GError) error = NULL;
    ab_replay(demo->inputs, &options, &error);
    if (error && !g_cancellable_is_cancelled(demo->stopping)) {
        g_warning("the demo's recording has stopped: %s", error->message);
    }
    return NULL;
}

/* The recording gives way to other speech, which its next pass would otherwise cut off. */
static gboolean listen_for_speech(gpointer data) {
    Demo *demo = data;
    const AbCharacterView *character = ab_scene_find_character(demo->scene, demo->character);
    g_atomic_int_set(&demo->has_own_speech, character && ab_voice_mouth(character, &(AbMouth){0}));
    return G_SOURCE_CONTINUE;
}

/* In a scene of the user's own making it walks on the spot. */
static void start_walking(AbService *service, const Demo *demo) {
    g_autofree char *name = g_uri_escape_string(demo->character, NULL, FALSE);
    g_autofree char *address = g_strdup_printf("/character/%s/param/speed", name);
    g_autoptr(GBytes) message = demo->has_room ? ab_osc_message(AB_DEMO_CUE, "")
                                               : ab_osc_message(address, "d", WALKING_SPEED);
    g_autoptr(GError) error = NULL;
    if (!ab_service_command(service, message, &error)) {
        g_message("%s will not walk: %s", demo->character, error->message);
    }
}

static char *reachable_host(const AbService *service) {
    g_autoptr(GInetAddress) bound = g_inet_address_new_from_string(ab_service_host(service));
    if (bound && g_inet_address_get_is_any(bound)) {
        g_autoptr(GInetAddress) loopback =
            g_inet_address_new_loopback(g_inet_address_get_family(bound));
        return g_inet_address_to_string(loopback);
    }
    return g_strdup(ab_service_host(service));
}

static void on_ready(AbService *service, gpointer data) {
    Demo *demo = data;
    start_walking(service, demo);
    demo->host = reachable_host(service);
    for (AbGretaStream stream = AB_GRETA_FAP; stream <= AB_GRETA_AUDIO; stream++) {
        g_autofree char *name =
            g_strconcat(demo->character, ".", ab_greta_stream_name(stream), NULL);
        demo->ports.streams[stream] = ab_service_port(service, name);
    }
    int web = ab_service_port(service, "web");
    if (demo->opens_viewer && web != AB_PORT_OFF) {
        demo->viewer = g_uri_join(G_URI_FLAGS_NONE, "http", NULL, demo->host, web, "/", NULL, NULL);
    }
    demo->scene = ab_service_scene(service);
    demo->listener = g_timeout_add(LISTEN_INTERVAL_MS, listen_for_speech, demo);
    demo->stopping = g_cancellable_new();
    demo->thread = g_thread_new("demo", play, demo);
}

static void on_stopping(gpointer data) {
    Demo *demo = data;
    g_source_remove(demo->listener);
    g_cancellable_cancel(demo->stopping);
    g_thread_join(demo->thread);
}

static gboolean run(int argc, char **argv, GError **error) {
    g_auto(AbSceneOptions) scene = {0};
    g_auto(Demo) demo = {0};
    g_autofree char *record = NULL;
    g_autofree char *level = NULL;
    const GOptionEntry entries[] = {
        {"record", 0, 0, G_OPTION_ARG_FILENAME, &record, "Record every input", "FILE"},
        {"open", 0, 0, G_OPTION_ARG_NONE, &demo.opens_viewer, "Open the viewer in a browser", NULL},
        AB_LOG_LEVEL_ENTRY(&level),
        G_OPTION_ENTRY_NULL,
    };
    if (!ab_subcommand_parse(&ab_subcommand_demo, entries, &scene, &argc, &argv, error) ||
        !ab_log_start(level, error)) {
        return FALSE;
    }
    if (argc > 1) {
        return ab_fail(error, AB_ERROR_USAGE, "unexpected operand \"%s\"", argv[1]);
    }
    AbServiceOptions options = {.sources = ab_scene_options_sources(&scene),
                                .record = record,
                                .ready = on_ready,
                                .stopping = on_stopping,
                                .data = &demo};
    g_autofree char *voice_program = g_find_program_in_path(VOICE_PROGRAM);
    options.sources.voice = voice_program ? VOICE : NULL;
    g_autoptr(GBytes) recording = ab_resource_load(RECORDING);
    g_autoptr(AbConfig) config = ab_config_load(&options.sources, error);
    options.demo = demo.character = config ? choose_character(config, error) : NULL;
    demo.has_room = config && ab_demo_room_fits(config);
    options.sources.amend = demo.has_room ? ab_demo_room_add : NULL;
    demo.inputs = demo.character ? ab_inputs_open_bytes(recording, RECORDING, error) : NULL;
    return demo.inputs && ab_service_run(&options, error);
}

const AbSubcommand ab_subcommand_demo = {
    .name = "demo",
    .operands = "",
    .summary = "Run the daemon, with recorded GRETA traffic playing while the character walks",
    .example = "animblend demo --avatar camille.glb",
    .run = run,
};
