#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/import/sound.h"
#include "animblend/link/fml_source.h"
#include "animblend/speech/timings.h"
#include "cli/requester.h"
#include "cli/subcommand.h"

/* Of the blobs in one command, leaving room for its address and id. */
#define MAX_BLOB_BYTES (AB_MAX_OSC_BYTES - 4096)

#define PIECE_BYTES 262144

extern const AbSubcommand ab_subcommand_say;

typedef struct {
    AbDaemonAddress daemon;
    char *character;
    char *id;
    char *text;
    char *language;
    char *timings;
    int pcm_rate, channels;
    gboolean interrupt, wait;
} Arguments;

static void arguments_clear(Arguments *arguments) {
    ab_daemon_address_clear(&arguments->daemon);
    g_free(arguments->character);
    g_free(arguments->id);
    g_free(arguments->text);
    g_free(arguments->timings);
    g_free(arguments->language);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

static gboolean check_usage(const Arguments *arguments, int argc, char **argv, GError **error) {
    if (argc != (arguments->text ? 1 : 2)) {
        return ab_fail(error, AB_ERROR_USAGE,
                       "expected either one FML, BML or sound file, or --text");
    }
    if (arguments->language && !arguments->text) {
        return ab_fail(error, AB_ERROR_USAGE, "--language goes with --text");
    }
    if (arguments->timings && arguments->text) {
        return ab_fail(error, AB_ERROR_USAGE, "--timings goes with a sound");
    }
    if ((arguments->pcm_rate != 0) != (!arguments->text && g_str_equal(argv[1], "-")) ||
        (arguments->channels != 1 && !arguments->pcm_rate)) {
        return ab_fail(error, AB_ERROR_USAGE,
                       "raw samples come from standard input: --pcm RATE [--channels N] -");
    }
    g_autoptr(GError) cause = NULL;
    return !arguments->pcm_rate ||
           ab_sound_check_format(arguments->pcm_rate, arguments->channels, &cause) ||
           ab_fail(error, AB_ERROR_USAGE, "--pcm: %s", cause->message);
}

static gboolean parse(Arguments *arguments, int *argc, char ***argv, GError **error) {
    const GOptionEntry entries[] = {
        {"text", 0, 0, G_OPTION_ARG_STRING, &arguments->text, "Say this, instead of a file",
         "TEXT"},
        {"language", 0, 0, G_OPTION_ARG_STRING, &arguments->language,
         "The language of --text, as GRETA names it (english)", "NAME"},
        {"timings", 0, 0, G_OPTION_ARG_FILENAME, &arguments->timings,
         "The phones, visemes or words of the sound", "FILE"},
        {"pcm", 0, 0, G_OPTION_ARG_INT, &arguments->pcm_rate,
         "Stream 16-bit little-endian samples from standard input, given as -", "RATE"},
        {"channels", 0, 0, G_OPTION_ARG_INT, &arguments->channels, "Of --pcm (1)", "N"},
        {"interrupt", 0, 0, G_OPTION_ARG_NONE, &arguments->interrupt,
         "Stop what is being said, instead of waiting for it", NULL},
        {"character", 0, 0, G_OPTION_ARG_STRING, &arguments->character,
         "Who speaks (the first that can)", "NAME"},
        {"id", 0, 0, G_OPTION_ARG_STRING, &arguments->id, "The request's id in events", "ID"},
        {"wait", 0, 0, G_OPTION_ARG_NONE, &arguments->wait,
         "Return when it has ended; with status 1 unless it finished", NULL},
        AB_DAEMON_ENTRIES(&arguments->daemon),
        G_OPTION_ENTRY_NULL,
    };
    return ab_subcommand_parse(&ab_subcommand_say, entries, NULL, argc, argv, error) &&
           check_usage(arguments, *argc, *argv, error);
}

static AbArgument text_argument(const char *text) {
    return (AbArgument){AB_ARGUMENT_STRING, .data = text ? text : "",
                        .size = text ? strlen(text) : 0};
}

static AbArgument blob_argument(GBytes *bytes) {
    return (AbArgument){AB_ARGUMENT_BLOB, .data = g_bytes_get_data(bytes, NULL),
                        .size = g_bytes_get_size(bytes)};
}

static gboolean connect_to(AbRequester *requester, Arguments *arguments, AbAbility ability,
                           GError **error) {
    return ab_requester_connect(requester, &arguments->daemon, arguments->character, ability,
                                error) &&
           (!arguments->wait || ab_requester_subscribe(requester, error)) &&
           (!arguments->interrupt || ab_requester_call(requester, "stop", NULL, 0, error));
}

/* --- Text and documents --- */

static gboolean say_text(AbRequester *requester, Arguments *arguments, GError **error) {
    const AbArgument values[] = {text_argument(arguments->text), text_argument(arguments->id),
                                 text_argument(arguments->language)};
    return connect_to(requester, arguments, AB_ABILITY_TEXT, error) &&
           ab_requester_begin(requester, "say", values, G_N_ELEMENTS(values), error);
}

static gboolean send_document(AbRequester *requester, Arguments *arguments, AbArgument source,
                              GError **error) {
    if (arguments->timings) {
        return ab_fail(error, AB_ERROR_USAGE, "--timings goes with a sound");
    }
    const AbArgument values[] = {source, text_argument(arguments->id)};
    return connect_to(requester, arguments, AB_ABILITY_FML, error) &&
           ab_requester_begin(requester, "fml", values, G_N_ELEMENTS(values), error);
}

static gboolean check_document(GBytes *file, const char *path, GError **error) {
    g_autoptr(AbFml) fml = ab_fml_read(file, path, error);
    for (guint i = 0; fml && i < fml->warnings->len; i++) {
        g_printerr("animblend: warning: %s\n", (char *)fml->warnings->pdata[i]);
    }
    return fml != NULL;
}

/* --- Sound --- */

/* Leaves `*file` NULL without the option. `sound` is NULL for a stream. */
static gboolean read_timings(const char *path, const AbSound *sound, GBytes **file,
                             GError **error) {
    if (!path || !(*file = ab_file_load(path, MAX_BLOB_BYTES, error))) {
        return !path;
    }
    g_autoptr(AbTimings) timings =
        ab_timings_parse(g_bytes_get_data(*file, NULL), g_bytes_get_size(*file), error);
    if (timings &&
        (!sound || ab_timings_fit(timings, (double)ab_sound_frames(sound) / sound->rate, error))) {
        return TRUE;
    }
    g_prefix_error(error, "%s: ", path);
    return FALSE;
}

static gboolean open_stream(AbRequester *requester, Arguments *arguments, const AbSound *format,
                            GBytes *timings, GError **error) {
    g_autofree char *made_up = g_strdup_printf("stream-%08x", g_random_int());
    const AbArgument values[] = {
        text_argument(arguments->id ? arguments->id : made_up),
        {AB_ARGUMENT_NUMBER, .number = format->rate},
        {AB_ARGUMENT_NUMBER, .number = format->channels},
        timings ? blob_argument(timings) : text_argument(NULL),
    };
    return connect_to(requester, arguments, AB_ABILITY_SOUND, error) &&
           ab_requester_begin(requester, "speak/open", values, G_N_ELEMENTS(values), error);
}

static gboolean write_stream(AbRequester *requester, const char *data, gsize size, GError **error) {
    const AbArgument values[] = {text_argument(requester->id),
                                 {AB_ARGUMENT_BLOB, .data = data, .size = size}};
    return size > 0 ? ab_requester_call(requester, "speak/write", values, 2, error)
                    : ab_requester_call(requester, "speak/close", values, 1, error);
}

static gboolean stream_sound(AbRequester *requester, const AbSound *sound, GError **error) {
    gsize size = 0;
    const char *data = g_bytes_get_data(sound->samples, &size);
    for (gsize at = 0; at < size; at += PIECE_BYTES) {
        if (!write_stream(requester, data + at, MIN(PIECE_BYTES, size - at), error)) {
            return FALSE;
        }
    }
    return write_stream(requester, NULL, 0, error);
}

/* One that is too large for a command goes as a stream. */
static gboolean say_sound(AbRequester *requester, Arguments *arguments, GBytes *file,
                          const char *path, GError **error) {
    g_auto(AbSound) sound = {0};
    g_autoptr(GBytes) timings = NULL;
    if (!ab_sound_decode(file, &sound, error)) {
        g_prefix_error(error, "%s: ", path);
        return FALSE;
    }
    if (!read_timings(arguments->timings, &sound, &timings, error)) {
        return FALSE;
    }
    const AbArgument values[] = {blob_argument(file), text_argument(arguments->id),
                                 timings ? blob_argument(timings) : text_argument(NULL)};
    if (values[0].size + values[2].size > MAX_BLOB_BYTES) {
        return open_stream(requester, arguments, &sound, timings, error) &&
               stream_sound(requester, &sound, error);
    }
    return connect_to(requester, arguments, AB_ABILITY_SOUND, error) &&
           ab_requester_begin(requester, "speak", values, G_N_ELEMENTS(values), error);
}

/* The stream is opened at the first sample, however long its maker takes to start. */
static gboolean say_input(AbRequester *requester, Arguments *arguments, GError **error) {
    const AbSound format = {arguments->pcm_rate, arguments->channels, NULL};
    g_autofree char *piece = g_malloc(PIECE_BYTES);
    g_autoptr(GBytes) timings = NULL;
    if (!read_timings(arguments->timings, NULL, &timings, error)) {
        return FALSE;
    }
    for (gssize size = 1; size > 0;) {
        size = read(STDIN_FILENO, piece, PIECE_BYTES);
        if (size < 0 || (size == 0 && !requester->id)) {
            return ab_fail(error, AB_ERROR_IO, "standard input: %s",
                           size < 0 ? g_strerror(errno) : "it is empty");
        }
        if (!(requester->id || open_stream(requester, arguments, &format, timings, error)) ||
            !write_stream(requester, piece, size, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

/* A file goes whole, so the daemon may be anywhere. It is checked here too, since the daemon would
 * not know its name. */
static gboolean say_file(AbRequester *requester, Arguments *arguments, const char *path,
                         GError **error) {
    if (g_str_has_prefix(path, AB_GRETA_PATH_PREFIX)) {
        return send_document(requester, arguments, text_argument(path), error);
    }
    gboolean is_xml = ab_path_has_extension(path, ".xml") || ab_path_has_extension(path, ".bml") ||
                      ab_path_has_extension(path, ".fml");
    g_autoptr(GBytes) file =
        ab_file_load(path, is_xml ? AB_MAX_FML_BYTES : AB_MAX_SOUND_BYTES, error);
    if (file &&
        (is_xml || ab_fml_is_document(g_bytes_get_data(file, NULL), g_bytes_get_size(file)))) {
        return check_document(file, path, error) &&
               send_document(requester, arguments, blob_argument(file), error);
    }
    return file && say_sound(requester, arguments, file, path, error);
}

static gboolean run(int argc, char **argv, GError **error) {
    g_auto(Arguments) arguments = {.channels = 1};
    g_auto(AbRequester) requester = {0};
    if (!parse(&arguments, &argc, &argv, error)) {
        return FALSE;
    }
    gboolean sent = arguments.text       ? say_text(&requester, &arguments, error)
                    : arguments.pcm_rate ? say_input(&requester, &arguments, error)
                                         : say_file(&requester, &arguments, argv[1], error);
    return sent && (!arguments.wait || ab_requester_await_end(&requester, error));
}

const AbSubcommand ab_subcommand_say = {
    .name = "say",
    .operands = "[FILE]",
    .summary = "Speak a text, a sound, or an FML or BML file",
    .example = "animblend say --text \"Hello\" --wait",
    .run = run,
};
