#include <math.h>

#include "animblend/base/error.h"
#include "animblend/replay/bake.h"
#include "animblend/service/log.h"
#include "cli/offline.h"

#define MIN_RATE 1
#define MAX_RATE 1000
#define MAX_SECONDS 1e7
#define NOT_GIVEN (-G_MAXDOUBLE)
#define ENDINGS ".jsonl, .csv, .wav, .glb or .bvh"

extern const AbSubcommand ab_subcommand_bake;

typedef struct {
    const char *extension;
    AbBakeWriter *(*new_writer)(const AbBakeOutput *output);
    enum {
        FRAMES_NEEDED,
        FRAMES_OPTIONAL,
        FRAMES_UNUSED
    } frames;
} Format;

static const Format FORMATS[] = {
    {".jsonl", ab_bake_lines_new, FRAMES_OPTIONAL}, {".csv", ab_bake_csv_new, FRAMES_NEEDED},
    {".wav", ab_bake_wav_new, FRAMES_UNUSED},       {".glb", ab_bake_glb_new, FRAMES_NEEDED},
    {".bvh", ab_bake_bvh_new, FRAMES_NEEDED},
};

typedef struct {
    AbSceneOptions scene;
    char *output;
    char *character;
    char *timings;
    double rate;
    double from;
    double seconds;
    gboolean no_frames;
    gboolean greta_only;
    const Format *format;
} Arguments;

static void arguments_clear(Arguments *arguments) {
    ab_scene_options_clear(&arguments->scene);
    g_free(arguments->output);
    g_free(arguments->character);
    g_free(arguments->timings);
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
            return !arguments->no_frames || FORMATS[i].frames != FRAMES_NEEDED ||
                   ab_fail(error, AB_ERROR_USAGE,
                           "--no-frames would leave a %s empty; it is for .jsonl, and `animblend "
                           "log` makes a table of events",
                           FORMATS[i].extension);
        }
    }
    return ab_fail(error, AB_ERROR_USAGE, "expected -o with a name ending in " ENDINGS);
}

static gboolean parse(Arguments *arguments, int *argc, char ***argv, GError **error) {
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &arguments->output, "The file to write: " ENDINGS,
         "OUT"},
        {"rate", 0, 0, G_OPTION_ARG_DOUBLE, &arguments->rate,
         "Frames a second (the configuration's)", "HZ"},
        {"from", 0, 0, G_OPTION_ARG_DOUBLE, &arguments->from, "Leave out what is before this time",
         "S"},
        {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &arguments->seconds,
         "The time to end at (a second after all has ended)", "N"},
        {"no-frames", 0, 0, G_OPTION_ARG_NONE, &arguments->no_frames, "Leave the frames out", NULL},
        {"greta-only", 0, 0, G_OPTION_ARG_NONE, &arguments->greta_only,
         "Convert GRETA's frames exactly: no other layer, delay, fade or clamp", NULL},
        {"character", 0, 0, G_OPTION_ARG_STRING, &arguments->character,
         "Write only this character, and give .bap, .fap and sound files to it", "NAME"},
        AB_TIMINGS_ENTRY(&arguments->timings),
        G_OPTION_ENTRY_NULL,
    };
    return ab_subcommand_parse(&ab_subcommand_bake, entries, &arguments->scene, argc, argv,
                               error) &&
           check_range("--rate", arguments->rate, MIN_RATE, MAX_RATE, error) &&
           check_range("--seconds", arguments->seconds, 0, MAX_SECONDS, error) &&
           check_range("--from", arguments->from, 0,
                       arguments->seconds == NOT_GIVEN ? MAX_SECONDS : arguments->seconds, error) &&
           choose_format(arguments, error);
}

/* --- Running --- */

static gint64 to_us(double seconds) {
    return llround(seconds * G_USEC_PER_SEC);
}

static gboolean bake(const Arguments *arguments, AbRerun *rerun, AbOutputFile *file,
                     GError **error) {
    AbBlueprint *blueprint = ab_rerun_blueprint(rerun);
    const AbBakeOptions options = {
        .rate =
            arguments->rate == NOT_GIVEN ? ab_blueprint_config(blueprint)->rate : arguments->rate,
        .from_us = to_us(arguments->from),
        .until_us = arguments->seconds == NOT_GIVEN ? AB_BAKE_TO_END : to_us(arguments->seconds),
        .no_frames = arguments->no_frames || arguments->format->frames == FRAMES_UNUSED,
        .interrupted = ab_signal_catch_stop(),
    };
    const AbBakeOutput output = {
        .file = file,
        .blueprint = blueprint,
        .character = arguments->character ? ab_rerun_character(rerun) : NULL,
        .rate = options.rate,
        .from_us = options.from_us,
        .no_frames = options.no_frames,
    };
    g_autoptr(AbBakeWriter) writer = arguments->format->new_writer(&output);
    return ab_bake(rerun, writer, &options, error) &&
           ab_offline_finish(file, ab_rerun_count_losses(rerun, options.until_us == AB_BAKE_TO_END),
                             error);
}

static gboolean run(int argc, char **argv, GError **error) {
    g_auto(Arguments) arguments = {.rate = NOT_GIVEN, .seconds = NOT_GIVEN};
    if (!parse(&arguments, &argc, &argv, error) || !ab_log_start(NULL, error)) {
        return FALSE;
    }
    const AbRerunOptions options = {ab_scene_options_sources(&arguments.scene),
                                    (const char *const *)argv + 1, arguments.character,
                                    arguments.timings, arguments.greta_only};
    g_autoptr(AbRerun) rerun = ab_offline_check_output(&options, arguments.output, error)
                                   ? ab_rerun_load(&options, error)
                                   : NULL;
    if (rerun && arguments.greta_only &&
        ab_inputs_summary(ab_rerun_inputs(rerun))->scripts->len > 0) {
        return ab_fail(error, AB_ERROR_USAGE, "--greta-only would leave out scripts and sounds");
    }
    g_autoptr(AbOutputFile) file =
        rerun ? ab_offline_open_output(rerun, arguments.output, "bake", error) : NULL;
    return file && bake(&arguments, rerun, file, error);
}

const AbSubcommand ab_subcommand_bake = {
    .name = "bake",
    .operands = "[INPUT]... -o OUT",
    .summary = "Run the engine offline, on recordings, scripts, sounds, or .bap and .fap files",
    .example = "animblend bake session.abrec --rate 30 -o session.glb",
    .run = run,
};
