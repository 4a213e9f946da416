#include "animblend/net/recorder.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/json.h"
#include "animblend/base/limits.h"

#define MAX_BACKLOG_BYTES (4 * AB_MAX_THRIFT_BYTES)

struct AbRecorder {
    char *name;
    GOutputStream *out;
    GThread *writer;

    GMutex lock; /* guards the rest */
    GCond changed;
    GByteArray *backlog;
    guint64 written_bytes; /* before compression */
    char *failure;         /* why the recording has stopped */
    gboolean closing;
};

/* Under the lock. */
static void stop(AbRecorder *recorder, const char *cause) {
    if (!recorder->failure) {
        recorder->failure = g_strdup(cause);
        g_warning("%s: the recording has stopped: %s", recorder->name, cause);
    }
}

/* NULL once the recorder is closing and all is written. */
static GByteArray *await_backlog(AbRecorder *recorder) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&recorder->lock);
    while (recorder->backlog->len == 0) {
        if (recorder->closing) {
            return NULL;
        }
        g_cond_wait(&recorder->changed, &recorder->lock);
    }
    GByteArray *batch = recorder->backlog;
    recorder->backlog = g_byte_array_new();
    return batch;
}

/* Each batch is flushed, so that a daemon that is killed leaves all but its last moment. */
static gboolean write_until_closed(AbRecorder *recorder, GError **error) {
    for (;;) {
        g_autoptr(GByteArray) batch = await_backlog(recorder);
        if (!batch) {
            return g_output_stream_close(recorder->out, NULL, error);
        }
        if (!g_output_stream_write_all(recorder->out, batch->data, batch->len, NULL, NULL, error) ||
            !g_output_stream_flush(recorder->out, NULL, error)) {
            return FALSE;
        }
        g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&recorder->lock);
        recorder->written_bytes += batch->len;
    }
}

static gpointer run_writer(gpointer data) {
    AbRecorder *recorder = data;
    g_autoptr(GError) error = NULL;
    if (!write_until_closed(recorder, &error)) {
        g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&recorder->lock);
        stop(recorder, error->message);
    }
    return NULL;
}

/* A session cannot be recorded twice, so restarting a daemon must not overwrite one. */
static gboolean set_aside(const char *path, GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) {
        return TRUE;
    }
    for (int number = 1;; number++) {
        g_autofree char *other = g_strdup_printf("%s.%d", path, number);
        if (g_file_test(other, G_FILE_TEST_EXISTS)) {
            continue;
        }
        if (g_rename(path, other) != 0) {
            return ab_fail(error, AB_ERROR_IO, "%s exists, and cannot be moved to %s: %s", path,
                           other, g_strerror(errno));
        }
        g_message("%s was already there, and is now %s", path, other);
        return TRUE;
    }
}

static GOutputStream *create_stream(const char *path, GError **error) {
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    g_autoptr(GOutputStream) out =
        G_OUTPUT_STREAM(g_file_append_to(file, G_FILE_CREATE_NONE, NULL, error));
    if (!out || !ab_path_has_extension(path, ".gz")) {
        return g_steal_pointer(&out);
    }
    g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
    return g_converter_output_stream_new(out, G_CONVERTER(gzip));
}

static JsonBuilder *begin_json(void) {
    return json_builder_begin_object(json_builder_new());
}

static void add_json(AbRecorder *recorder, gint64 time_us, int character, JsonBuilder *json) {
    g_autoptr(JsonNode) root = json_builder_get_root(json_builder_end_object(json));
    g_autofree char *text = json_to_string(root, FALSE);
    ab_recorder_add(recorder, time_us, AB_RECORD_JSON, character, text, strlen(text));
}

AbRecorder *ab_recorder_open(const char *path, GError **error) {
    GOutputStream *out = set_aside(path, error) ? create_stream(path, error) : NULL;
    if (!out) {
        return NULL;
    }
#ifdef SIGXFSZ
    /* A limit on file sizes then fails a write, as a full disk does, instead of killing us. */
    signal(SIGXFSZ, SIG_IGN);
#endif
    AbRecorder *recorder = g_new(AbRecorder, 1);
    *recorder = (AbRecorder){
        .name = g_filename_display_name(path), .out = out, .backlog = g_byte_array_new()};
    g_mutex_init(&recorder->lock);
    g_cond_init(&recorder->changed);
    ab_recording_put_header(recorder->backlog);
    g_autoptr(JsonBuilder) json = begin_json();
    ab_json_add_string(json, "animblend", AB_VERSION);
    add_json(recorder, 0, 0, json);
    recorder->writer = g_thread_new("recorder", run_writer, recorder);
    return recorder;
}

void ab_recorder_free(AbRecorder *recorder) {
    if (!recorder) {
        return;
    }
    g_mutex_lock(&recorder->lock);
    recorder->closing = TRUE;
    g_cond_signal(&recorder->changed);
    g_mutex_unlock(&recorder->lock);
    g_thread_join(recorder->writer);
    g_object_unref(recorder->out);
    g_byte_array_unref(recorder->backlog);
    g_cond_clear(&recorder->changed);
    g_mutex_clear(&recorder->lock);
    g_free(recorder->failure);
    g_free(recorder->name);
    g_free(recorder);
}

void ab_recorder_add(AbRecorder *recorder, gint64 time_us, int channel, int character,
                     const void *data, gsize size) {
    if (!recorder) {
        return;
    }
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&recorder->lock);
    if (recorder->backlog->len + size > MAX_BACKLOG_BYTES) {
        stop(recorder, "the disk cannot keep up");
    }
    if (!recorder->failure) {
        g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
        ab_recording_put_record(recorder->backlog, &(AbRecord){time_us, channel, character, bytes});
        g_cond_signal(&recorder->changed);
    }
}

void ab_recorder_add_notice(AbRecorder *recorder, gint64 time_us, int character,
                            const AbGretaNotice *notice) {
    if (recorder) {
        g_autoptr(JsonBuilder) json = begin_json();
        ab_greta_notice_write(notice, json);
        add_json(recorder, time_us, character, json);
    }
}

void ab_recorder_add_reload(AbRecorder *recorder, gint64 time_us, const AbConfig *config) {
    if (!recorder) {
        return;
    }
    xmlChar *text = NULL;
    int size = 0;
    xmlDocDumpMemoryEnc(config->document, &text, &size, "UTF-8");
    g_autofree char *folder = g_filename_display_name(config->folder);
    g_autoptr(JsonBuilder) json = begin_json();
    ab_json_add_string(json, "reload", (const char *)text);
    ab_json_add_string(json, "folder", folder);
    add_json(recorder, time_us, 0, json);
    xmlFree(text);
}

void ab_recorder_describe(AbRecorder *recorder, JsonBuilder *json) {
    if (!recorder) {
        return;
    }
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&recorder->lock);
    ab_json_begin_object(json, "recording");
    ab_json_add_string(json, "file", recorder->name);
    ab_json_add_int(json, "bytes", (gint64)recorder->written_bytes);
    if (recorder->failure) {
        ab_json_add_string(json, "stopped", recorder->failure);
    }
    json_builder_end_object(json);
}
