#include "animblend/net/recording.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/import/json.h"
#include "animblend/platform/files.h"

#define VERSION 1
#define MAX_TIME_US (3660 * G_TIME_SPAN_DAY)
#define CHUNK_BYTES 65536

static const guint8 MAGIC[] = {'A', 'B', 'R', 'E', 'C', 0};

/* The sizes of the numbers in front of a file, and of a record. */
enum {
    VERSION_BYTES = 2,
    TIME_BYTES = 8,
    CHANNEL_BYTES = 1,
    CHARACTER_BYTES = 2,
    LENGTH_BYTES = 4,
    HEAD_BYTES = TIME_BYTES + CHANNEL_BYTES + CHARACTER_BYTES + LENGTH_BYTES,
};

struct AbRecording {
    char *name;
    gzFile file;
    AbRecord record;
    guint64 count;   /* of records read */
    gint64 whole_us; /* the time of the last whole one */
    gboolean live;   /* a daemon was writing it when it was opened */
    gboolean cut;
    char *ending; /* the text of AB_RECORD_END, once read */
    gboolean warned_of_order;
};

/* FALSE with no error if the file ends first. */
static gboolean read_exactly(AbRecording *recording, guint8 *buffer, gsize size, GError **error) {
    int count = gzread(recording->file, buffer, size);
    if (count == (int)size) {
        return TRUE;
    }
    int code = Z_OK;
    gzerror(recording->file, &code);
    recording->cut = count > 0 || code == Z_BUF_ERROR;
    return count < 0 && ab_fail(error, AB_ERROR_IO, "%s",
                                code == Z_ERRNO ? g_strerror(errno) : "the gzip data is damaged");
}

static guint64 take_number(const guint8 **bytes, int size) {
    guint64 number = 0;
    memcpy(&number, *bytes, size);
    *bytes += size;
    return GUINT64_FROM_LE(number);
}

static void put_number(GByteArray *out, guint64 number, int size) {
    number = GUINT64_TO_LE(number);
    g_byte_array_append(out, (const guint8 *)&number, size);
}

static gboolean read_header(AbRecording *recording, GError **error) {
    guint8 header[sizeof MAGIC + VERSION_BYTES] = {0};
    g_autoptr(GError) cause = NULL;
    if (!read_exactly(recording, header, sizeof header, &cause) ||
        memcmp(header, MAGIC, sizeof MAGIC) != 0) {
        return ab_fail(error, AB_ERROR_INVALID, "not a recording: %s",
                       cause ? cause->message : "expected it to begin with ABREC");
    }
    const guint8 *rest = header + sizeof MAGIC;
    int version = (int)take_number(&rest, VERSION_BYTES);
    if (version != VERSION) {
        return ab_fail(error, AB_ERROR_UNSUPPORTED, "a recording of version %d; expected %d",
                       version, VERSION);
    }
    return TRUE;
}

/* Takes the file, which is NULL with errno set if it could not be opened. */
static AbRecording *begin(gzFile file, const char *name, gboolean live, GError **error) {
    if (!file) {
        ab_error_set(error, AB_ERROR_IO, "%s: %s", name, g_strerror(errno));
        return NULL;
    }
    gzbuffer(file, CHUNK_BYTES);
    g_autoptr(AbRecording) recording = g_new(AbRecording, 1);
    *recording = (AbRecording){.name = g_filename_display_name(name), .file = file, .live = live};
    if (!read_header(recording, error)) {
        g_prefix_error(error, "%s: ", recording->name);
        return NULL;
    }
    return g_steal_pointer(&recording);
}

AbRecording *ab_recording_open(const char *path, GError **error) {
    gboolean live = g_file_test(path, G_FILE_TEST_IS_REGULAR) && ab_file_is_locked(path);
    return begin(gzopen(path, "rbe"), path, live, error);
}

AbRecording *ab_recording_open_bytes(GBytes *bytes, const char *name, GError **error) {
    gsize size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    FILE *copy = tmpfile(); /* zlib reads only files */
    gboolean copied = copy && (size == 0 || fwrite(data, size, 1, copy) == 1) &&
                      fflush(copy) == 0 && lseek(fileno(copy), 0, SEEK_SET) == 0;
    AbRecording *recording =
        begin(copied ? gzdopen(dup(fileno(copy)), "rb") : NULL, name, FALSE, error);
    g_clear_pointer(&copy, fclose);
    return recording;
}

void ab_recording_free(AbRecording *recording) {
    if (recording) {
        g_free(recording->name);
        gzclose(recording->file);
        g_free(recording->ending);
        g_clear_pointer(&recording->record.bytes, g_bytes_unref);
        g_free(recording);
    }
}

char *ab_record_text(const AbRecord *record) {
    gsize size = 0;
    const char *data = g_bytes_get_data(record->bytes, &size);
    return g_utf8_make_valid(size > 0 ? data : "", (gssize)size);
}

JsonNode *ab_record_json(const AbRecord *record, GError **error) {
    gsize size = 0;
    const char *data = g_bytes_get_data(record->bytes, &size);
    return ab_json_parse(size > 0 ? data : "", size, error);
}

static void set_time(AbRecording *recording, gint64 time_us) {
    if (time_us < recording->record.time_us && !recording->warned_of_order) {
        g_message("%s: record %" G_GUINT64_FORMAT " is out of time order; such records are played "
                  "straight after the one before",
                  recording->name, recording->count);
        recording->warned_of_order = TRUE;
    }
    recording->record.time_us = MAX(recording->record.time_us, time_us);
}

static gboolean read_record(AbRecording *recording, GError **error) {
    guint8 head[HEAD_BYTES];
    if (!read_exactly(recording, head, sizeof head, error)) {
        return FALSE;
    }
    const guint8 *rest = head;
    guint64 time_us = take_number(&rest, TIME_BYTES);
    recording->record.channel = (int)take_number(&rest, CHANNEL_BYTES);
    recording->record.character = (int)take_number(&rest, CHARACTER_BYTES);
    gsize size = take_number(&rest, LENGTH_BYTES);
    /* An hour of speech has its mouths beside its samples. */
    gsize most = AB_MAX_THRIFT_BYTES * (recording->record.channel == AB_RECORD_SPEECH ? 2 : 1);
    if (size > most) {
        return ab_fail(error, AB_ERROR_LIMIT, "larger than the limit of %d MiB",
                       (int)(most / AB_MIB));
    }
    if (time_us > MAX_TIME_US) {
        return ab_fail(error, AB_ERROR_LIMIT,
                       "dated past the limit of ten years; expected microseconds since the start");
    }
    guint8 *data = g_malloc(size);
    recording->record.bytes = g_bytes_new_take(data, size);
    set_time(recording, (gint64)time_us);
    recording->cut = !read_exactly(recording, data, size, error);
    return !recording->cut;
}

const AbRecord *ab_recording_next(AbRecording *recording, GError **error) {
    g_clear_pointer(&recording->record.bytes, g_bytes_unref);
    recording->count++;
    if (!read_record(recording, error)) {
        g_prefix_error(error, "%s: record %" G_GUINT64_FORMAT ": ", recording->name,
                       recording->count);
        return NULL;
    }
    recording->whole_us = recording->record.time_us;
    if (recording->record.channel == AB_RECORD_END && !recording->ending) {
        recording->ending = ab_record_text(&recording->record);
    }
    return &recording->record;
}

char *ab_recording_describe_loss(const AbRecording *recording, gboolean by_daemon) {
    const char *cause = recording->ending;
    if (!cause && !recording->live && recording->cut) {
        cause = "the file is cut off";
    } else if (!cause && !recording->live && by_daemon) {
        cause = "the file is cut off, or the daemon was killed";
    }
    return cause && *cause
               ? g_strdup_printf("%s: whatever came after %.3f s is lost: %s", recording->name,
                                 (double)recording->whole_us / G_USEC_PER_SEC, cause)
               : NULL;
}

void ab_recording_put_header(GByteArray *out) {
    g_byte_array_append(out, MAGIC, sizeof MAGIC);
    put_number(out, VERSION, VERSION_BYTES);
}

void ab_recording_put_record(GByteArray *out, const AbRecord *record) {
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(record->bytes, &size);
    put_number(out, record->time_us, TIME_BYTES);
    put_number(out, record->channel, CHANNEL_BYTES);
    put_number(out, record->character, CHARACTER_BYTES);
    put_number(out, size, LENGTH_BYTES);
    g_byte_array_append(out, data, size);
}
