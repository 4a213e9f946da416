#include "net/record_writer.h"

#include <errno.h>
#include <string.h>
#include <zlib.h>

#include "animblend/base/destination.h"
#include "animblend/base/file.h"
#include "animblend/base/json.h"
#include "animblend/base/limits.h"

#define MAX_BACKLOG_BYTES (4 * AB_MAX_THRIFT_BYTES)

struct AbRecordWriter {
    char *path;
    gzFile file;
    GThread *thread;

    GMutex lock; /* guards the rest */
    GCond changed;
    GByteArray *backlog;
    guint64 written_bytes; /* before compression */
    const char *failure;   /* why the recording has stopped */
    gboolean closing;
};

/* Under the lock. `cause` is static. */
static void stop(AbRecordWriter *writer, const char *cause) {
    if (!writer->failure) {
        writer->failure = cause;
        g_warning("%s: the recording has stopped: %s", writer->path, cause);
    }
}

/* Under the lock. */
static void put_end(AbRecordWriter *writer, gint64 time_us, const char *cause) {
    g_autoptr(GBytes) text = g_bytes_new_static(cause, strlen(cause));
    ab_recording_put_record(writer->backlog, &(AbRecord){time_us, AB_RECORD_END, 0, text});
}

/* NULL once the writer is closing and all is written. */
static GByteArray *await_backlog(AbRecordWriter *writer) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&writer->lock);
    while (writer->backlog->len == 0) {
        if (writer->closing) {
            return NULL;
        }
        g_cond_wait(&writer->changed, &writer->lock);
    }
    GByteArray *batch = writer->backlog;
    writer->backlog = g_byte_array_new();
    return batch;
}

/* Each batch is flushed, so that a daemon that is killed leaves all but its last moment. */
static gboolean write_until_closed(AbRecordWriter *writer) {
    for (;;) {
        g_autoptr(GByteArray) batch = await_backlog(writer);
        if (!batch) {
            return gzclose(g_steal_pointer(&writer->file)) == Z_OK;
        }
        if (gzwrite(writer->file, batch->data, batch->len) == 0 ||
            gzflush(writer->file, Z_SYNC_FLUSH) != Z_OK) {
            return FALSE;
        }
        g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&writer->lock);
        writer->written_bytes += batch->len;
    }
}

static gpointer run(gpointer data) {
    AbRecordWriter *writer = data;
    if (!write_until_closed(writer)) {
        const char *cause = g_strerror(errno);
        g_clear_pointer(&writer->file, gzclose); /* so that readers know that no more will come */
        g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&writer->lock);
        stop(writer, cause);
    }
    return NULL;
}

AbRecordWriter *ab_record_writer_open(const char *path, GError **error) {
    g_autofree char *aside = NULL;
    int descriptor = ab_file_claim(path, AB_MODE_PRIVATE, &aside, error);
    if (descriptor < 0) {
        return NULL;
    }
    if (aside) {
        g_message("%s was already there, and is now %s", path, aside);
    }
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        ab_file_make_private(descriptor, path); /* an empty file may have been there */
    }
    AbRecordWriter *writer = g_new(AbRecordWriter, 1);
    *writer = (AbRecordWriter){
        .path = g_strdup(path),
        .file = gzdopen(descriptor, ab_path_has_extension(path, ".gz") ? "wb" : "wbT"),
        .backlog = g_byte_array_new(),
    };
    g_mutex_init(&writer->lock);
    g_cond_init(&writer->changed);
    ab_recording_put_header(writer->backlog);
    writer->thread = g_thread_new("recorder", run, writer);
    return writer;
}

gboolean ab_record_writer_close(AbRecordWriter *writer, gint64 time_us) {
    g_mutex_lock(&writer->lock);
    if (!writer->failure) {
        put_end(writer, time_us, "");
    }
    writer->closing = TRUE;
    g_cond_signal(&writer->changed);
    g_mutex_unlock(&writer->lock);
    g_thread_join(writer->thread);
    gboolean whole = writer->failure == NULL;
    g_byte_array_unref(writer->backlog);
    g_cond_clear(&writer->changed);
    g_mutex_clear(&writer->lock);
    g_free(writer->path);
    g_free(writer);
    return whole;
}

void ab_record_writer_add(AbRecordWriter *writer, const AbRecord *record) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&writer->lock);
    if (writer->failure) {
        return;
    }
    if (writer->backlog->len + g_bytes_get_size(record->bytes) > MAX_BACKLOG_BYTES) {
        stop(writer, "the disk could not keep up");
        put_end(writer, record->time_us, writer->failure);
    } else {
        ab_recording_put_record(writer->backlog, record);
    }
    g_cond_signal(&writer->changed);
}

const char *ab_record_writer_path(const AbRecordWriter *writer) {
    return writer->path;
}

gboolean ab_record_writer_has_failed(AbRecordWriter *writer) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&writer->lock);
    return writer->failure != NULL;
}

void ab_record_writer_describe(AbRecordWriter *writer, JsonBuilder *json) {
    g_autofree char *name = g_filename_display_name(writer->path);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&writer->lock);
    ab_json_add_string(json, "file", name);
    ab_json_add_int(json, "bytes", (gint64)writer->written_bytes);
    if (writer->failure) {
        ab_json_add_string(json, "stopped", writer->failure);
    }
}
