#include "link/voice_program.h"

#include <string.h>

#include "animblend/base/error.h"
#include "animblend/import/sound.h"
#include "animblend/platform/child.h"

enum {
    READ_BYTES = 65536,
    QUOTED_BYTES = 300, /* of the end of its standard error */
};

typedef struct {
    AbChild *child;
    GCancellable *abandon; /* of all that is pending */
    int pending;
    GByteArray *sound, *complaint;
    gboolean timed_out, flooded;
} Run;

typedef struct {
    Run *run;
    GByteArray *kept;
} Reader;

/* On Windows only the end of the program ends a read from its pipes. */
static void give_up(Run *run) {
    g_cancellable_cancel(run->abandon);
    ab_child_kill(run->child);
}

static void on_read(GObject *stream, GAsyncResult *result, gpointer data) {
    Reader *reader = data;
    Run *run = reader->run;
    g_autoptr(GBytes) bytes =
        g_input_stream_read_bytes_finish(G_INPUT_STREAM(stream), result, NULL);
    if (!bytes || g_bytes_get_size(bytes) == 0) {
        run->pending--;
        return;
    }
    g_byte_array_append(reader->kept, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    if (run->complaint->len > QUOTED_BYTES) {
        g_byte_array_remove_range(run->complaint, 0, run->complaint->len - QUOTED_BYTES);
    }
    if (run->sound->len > AB_MAX_SOUND_BYTES) {
        run->flooded = TRUE;
        give_up(run);
    }
    g_input_stream_read_bytes_async(G_INPUT_STREAM(stream), READ_BYTES, G_PRIORITY_DEFAULT,
                                    run->abandon, on_read, reader);
}

static void on_exit_of(G_GNUC_UNUSED GObject *process, G_GNUC_UNUSED GAsyncResult *result,
                       gpointer run) {
    ((Run *)run)->pending--;
}

static gboolean on_timeout(gpointer data) {
    Run *run = data;
    run->timed_out = TRUE;
    give_up(run);
    return G_SOURCE_REMOVE;
}

static gboolean on_cancelled(G_GNUC_UNUSED GCancellable *cancellable, gpointer run) {
    give_up(run);
    return G_SOURCE_REMOVE;
}

static void attach(GSource *source, GSourceFunc callback, Run *run, GMainContext *context) {
    g_source_set_callback(source, callback, run, NULL);
    g_source_attach(source, context);
    g_source_unref(source);
}

static void await(Run *run, GSubprocess *process, gint64 timeout_us, GCancellable *cancellable) {
    g_autoptr(GMainContext) context = g_main_context_new();
    g_main_context_push_thread_default(context);
    attach(g_timeout_source_new(timeout_us / G_TIME_SPAN_MILLISECOND), on_timeout, run, context);
    attach(g_cancellable_source_new(cancellable), G_SOURCE_FUNC(on_cancelled), run, context);
    Reader readers[] = {{run, run->sound}, {run, run->complaint}};
    GInputStream *pipes[] = {g_subprocess_get_stdout_pipe(process),
                             g_subprocess_get_stderr_pipe(process)};
    for (gsize i = 0; i < G_N_ELEMENTS(pipes); i++) {
        g_input_stream_read_bytes_async(pipes[i], READ_BYTES, G_PRIORITY_DEFAULT, run->abandon,
                                        on_read, &readers[i]);
    }
    g_subprocess_wait_async(process, run->abandon, on_exit_of, run);
    for (run->pending = G_N_ELEMENTS(pipes) + 1; run->pending > 0;) {
        g_main_context_iteration(context, TRUE);
    }
    g_main_context_pop_thread_default(context);
}

static gboolean judge(const Run *run, GSubprocess *process, gint64 timeout_us, GError **error) {
    if (run->flooded) {
        return ab_fail(error, AB_ERROR_LIMIT, "it wrote more than the limit of %zu MiB",
                       AB_MAX_SOUND_BYTES / AB_MIB);
    }
    if (g_cancellable_is_cancelled(run->abandon)) {
        return run->timed_out
                   ? ab_fail(error, AB_ERROR_LIMIT, "it did not finish within its timeout of %g s",
                             (double)timeout_us / G_USEC_PER_SEC)
                   : ab_fail(error, AB_ERROR_IO, "it was stopped");
    }
    g_autoptr(GError) cause = NULL;
    if (g_spawn_check_wait_status(g_subprocess_get_status(process), &cause) &&
        run->sound->len > 0) {
        return TRUE;
    }
    g_autofree char *complaint = g_strndup((const char *)run->complaint->data, run->complaint->len);
    const char *said = complaint ? g_strstrip(g_strdelimit(complaint, "\r\n", ' ')) : "";
    return ab_fail(error, AB_ERROR_IO, "%s%s%s",
                   cause ? cause->message : "it wrote no sound to its standard output",
                   *said ? ": " : "", said);
}

GBytes *ab_voice_program_run(const AbVoiceProgram *program, const char *text,
                             GCancellable *cancellable, GError **error) {
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    g_autoptr(AbChild) child =
        ab_child_start((const char *const *)program->command, program->folder, line, error);
    if (!child) {
        return NULL;
    }
    GSubprocess *process = ab_child_process(child);
    g_autoptr(GCancellable) abandon = g_cancellable_new();
    g_autoptr(GByteArray) sound = g_byte_array_new();
    g_autoptr(GByteArray) complaint = g_byte_array_new();
    Run run = {child, abandon, .sound = sound, .complaint = complaint};
    await(&run, process, program->timeout_us, cancellable);
    return judge(&run, process, program->timeout_us, error)
               ? g_byte_array_free_to_bytes(g_steal_pointer(&sound))
               : NULL;
}
