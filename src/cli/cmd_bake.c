#include <glib/gstdio.h>
#include <math.h>
#include <signal.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/names.h"
#include "animblend/replay/bake_writer.h"
#include "animblend/replay/playback.h"
#include "animblend/service/log.h"
#include "cli/subcommand.h"

#define TAIL_US G_TIME_SPAN_SECOND
#define PROGRESS_US (2 * G_TIME_SPAN_SECOND)
#define MIN_RATE 1
#define MAX_RATE 1000
#define MAX_SECONDS 1e7
#define NOT_GIVEN (-G_MAXDOUBLE)

extern const AbSubcommand ab_subcommand_bake;

typedef struct {
    const char *extension;
    AbBakeWriter *(*new_writer)(const AbBakeOutput *output);
} Format;

static const Format FORMATS[] = {
    {".jsonl", ab_bake_lines_new},
    {".glb", ab_bake_glb_new},
    {".bvh", ab_bake_bvh_new},
};

typedef struct {
    AbSceneOptions scene;
    char *output;
    char *character;
    double rate;
    double seconds;
    gboolean greta_only;
    const Format *format;
} Arguments;

static void arguments_clear(Arguments *arguments) {
    ab_scene_options_clear(&arguments->scene);
    g_free(arguments->output);
    g_free(arguments->character);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

/* --- The command line --- */

static gboolean check_range(const char *option, double value, double low, double high,
                            GError **error) {
    return value == NOT_GIVEN || (value >= low && value <= high) ||
           ab_fail(error, AB_ERROR_USAGE, "%s %g: expected %g to %g", option, value, low, high);
}

static gboolean choose_format(Arguments *arguments, GError **error) {
    for (gsize i = 0; arguments->output && i < G_N_ELEMENTS(FORMATS); i++) {
        if (ab_path_has_extension(arguments->output, FORMATS[i].extension)) {
            arguments->format = &FORMATS[i];
            return TRUE;
        }
    }
    return ab_fail(error, AB_ERROR_USAGE, "expected -o with a name ending in .jsonl, .glb or .bvh");
}

static gboolean parse(Arguments *arguments, int *argc, char ***argv, GError **error) {
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &arguments->output,
         "The file to write: .jsonl, .glb or .bvh", "OUT"},
        {"rate", 0, 0, G_OPTION_ARG_DOUBLE, &arguments->rate,
         "Frames a second (the configuration's)", "HZ"},
        {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &arguments->seconds,
         "How long to run (until a second after the input)", "N"},
        {"greta-only", 0, 0, G_OPTION_ARG_NONE, &arguments->greta_only,
         "Convert GRETA's frames exactly: no other layer, delay, fade or clamp", NULL},
        {"character", 0, 0, G_OPTION_ARG_STRING, &arguments->character,
         "Write only this character, and give .bap and .fap files to it", "NAME"},
        G_OPTION_ENTRY_NULL,
    };
    return ab_subcommand_parse(&ab_subcommand_bake, entries, &arguments->scene, argc, argv,
                               error) &&
           check_range("--rate", arguments->rate, MIN_RATE, MAX_RATE, error) &&
           check_range("--seconds", arguments->seconds, 0, MAX_SECONDS, error) &&
           choose_format(arguments, error);
}

/* --- Loading --- */

static gboolean check_not_output(const char *path, const char *output, GError **error) {
    GStatBuf a;
    GStatBuf b;
    if (path && g_stat(path, &a) == 0 && g_stat(output, &b) == 0 && a.st_dev == b.st_dev &&
        a.st_ino == b.st_ino) {
        return ab_fail(error, AB_ERROR_USAGE, "%s: the output would replace this input", path);
    }
    return TRUE;
}

/* Avatars and clips can have the output's extension. */
static gboolean check_sources(const AbConfig *config, const xmlNode *element, const char *output,
                              GError **error) {
    g_autofree char *path =
        ab_config_path(config, element, ab_xml_is(element, "clips") ? "file" : "avatar");
    gboolean distinct = check_not_output(path, output, error);
    AB_XML_FOR_EACH (child, element) {
        distinct = distinct && check_sources(config, child, output, error);
    }
    return distinct;
}

static AbBlueprint *load_blueprint(const Arguments *arguments, GError **error) {
    AbConfigSources sources = ab_scene_options_sources(&arguments->scene);
    g_autoptr(AbConfig) config = ab_config_load(&sources, error);
    if (!config || !check_sources(config, config->root, arguments->output, error)) {
        return NULL;
    }
    if (arguments->rate != NOT_GIVEN) {
        config->rate = arguments->rate;
    }
    AbBlueprint *blueprint =
        ab_blueprint_new(g_steal_pointer(&config),
                         &(AbBlueprintOptions){.greta_only = arguments->greta_only}, error);
    const GPtrArray *warnings = blueprint ? ab_blueprint_warnings(blueprint) : NULL;
    for (guint i = 0; warnings && i < warnings->len; i++) {
        g_warning("%s", (char *)warnings->pdata[i]);
    }
    return blueprint;
}

/* The index of the chosen character, else 0; -1 with an error. */
static int find_character(const AbBlueprint *blueprint, const char *name, GError **error) {
    int count = ab_blueprint_character_count(blueprint);
    g_autofree const char **names = g_new(const char *, count);
    for (int i = 0; i < count; i++) {
        names[i] = ab_blueprint_character(blueprint, i)->name;
        if (!name || g_str_equal(names[i], name)) {
            return i;
        }
    }
    ab_error_set_unknown(error, "character", name ? name : "", names, count);
    return -1;
}

/* --- Running --- */

static volatile sig_atomic_t interrupted;

static void on_signal(int number G_GNUC_UNUSED) {
    interrupted = 1;
}

static void show_progress(gint64 *due_us, gint64 time_us, gint64 end_us) {
    if (g_get_monotonic_time() >= *due_us) {
        *due_us = g_get_monotonic_time() + PROGRESS_US;
        g_printerr("animblend: baked %.0f of %.0f s\n", (double)time_us / G_USEC_PER_SEC,
                   (double)end_us / G_USEC_PER_SEC);
    }
}

static gboolean run_ticks(AbScene *scene, AbPlayback *playback, AbBakeWriter *writer, gint64 end_us,
                          GError **error) {
    gint64 progress_due_us = g_get_monotonic_time() + PROGRESS_US;
    for (gint64 tick = 0; ab_scene_tick_time_us(scene, tick) <= end_us; tick++) {
        gint64 time_us = ab_scene_tick_time_us(scene, tick);
        if (interrupted) {
            return ab_fail(error, AB_ERROR_IO, "interrupted; nothing was written");
        }
        if (!ab_playback_feed(playback, time_us, error)) {
            return FALSE;
        }
        ab_scene_step(scene, tick);
        if (!writer->add_tick(writer, scene, tick, error)) {
            return FALSE;
        }
        show_progress(&progress_due_us, time_us, end_us);
    }
    return !writer->finish || writer->finish(writer, error);
}

static gboolean bake(const Arguments *arguments, AbInputs *inputs, const AbBakeOutput *output,
                     GError **error) {
    g_autoptr(AbBakeWriter) writer = arguments->format->new_writer(output);
    g_autoptr(AbScene) scene = ab_scene_new(output->blueprint, &writer->listener);
    g_autoptr(AbPlayback) playback = ab_playback_new(scene, inputs);
    gint64 input_end_us = ab_inputs_summary(inputs)->end_us;
    if (arguments->greta_only && !ab_playback_feed_exact(playback, &input_end_us, error)) {
        return FALSE;
    }
    gint64 end_us = arguments->seconds == NOT_GIVEN ? input_end_us + TAIL_US
                                                    : llround(arguments->seconds * G_USEC_PER_SEC);
    return run_ticks(scene, playback, writer, end_us, error);
}

static gboolean run(int argc, char **argv, GError **error) {
    g_auto(Arguments) arguments = {.rate = NOT_GIVEN, .seconds = NOT_GIVEN};
    if (!parse(&arguments, &argc, &argv, error) || !ab_log_start(NULL, error)) {
        return FALSE;
    }
    g_autoptr(AbBlueprint) blueprint = load_blueprint(&arguments, error);
    int character = blueprint ? find_character(blueprint, arguments.character, error) : -1;
    g_autoptr(AbInputs) inputs =
        character >= 0 ? ab_inputs_open((const char *const *)argv + 1, character, error) : NULL;
    if (!inputs) {
        return FALSE;
    }
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    g_autoptr(AbOutputFile) file = ab_output_file_new(arguments.output, error);
    const AbBakeOutput output = {
        file, blueprint, arguments.character ? ab_blueprint_character(blueprint, character) : NULL};
    return file && bake(&arguments, inputs, &output, error) && ab_output_file_commit(file, error);
}

const AbSubcommand ab_subcommand_bake = {
    .name = "bake",
    .operands = "[INPUT]... -o OUT",
    .summary = "Run the engine offline, on a recording or on .bap and .fap files",
    .example = "animblend bake session.abrec --rate 30 -o session.glb",
    .run = run,
};
