#include "animblend/net/recording.h"

#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/limits.h"

#define VERSION 1
#define MAX_TIME_US (3660 * G_TIME_SPAN_DAY)
#define CHUNK_BYTES 65536

static const guint8 MAGIC[] = {'A', 'B', 'R', 'E', 'C', 0};
static const guint8 GZIP_MAGIC[] = {0x1f, 0x8b};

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
    GBufferedInputStream *file;
    GConverter *gzip; /* NULL for a plain file */
    AbRecord record;
    guint64 count; /* of records read */
    gboolean warned_of_order;
};

/* Like g_input_stream_read(). GConverterInputStream would stop at the end of a file's first gzip
 * member, and silently lose what was appended to it. */
static gssize read_gzip(AbRecording *recording, guint8 *buffer, gsize size, GError **error) {
    gsize written = 0;
    while (written == 0) {
        if (g_buffered_input_stream_get_available(recording->file) == 0 &&
            g_buffered_input_stream_fill(recording->file, -1, NULL, error) < 0) {
            return -1;
        }
        gsize available = 0;
        gsize used = 0;
        const void *input = g_buffered_input_stream_peek_buffer(recording->file, &available);
        g_autoptr(GError) cause = NULL;
        GConverterResult result =
            g_converter_convert(recording->gzip, input, available, buffer, size,
                                G_CONVERTER_NO_FLAGS, &used, &written, &cause);
        if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT)) {
            return 0;
        }
        if (result == G_CONVERTER_ERROR) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return -1;
        }
        if (result == G_CONVERTER_FINISHED) {
            g_converter_reset(recording->gzip);
        }
        g_input_stream_skip(G_INPUT_STREAM(recording->file), used, NULL, NULL);
    }
    return (gssize)written;
}

/* FALSE with no error if the file ends first. */
static gboolean read_exactly(AbRecording *recording, guint8 *buffer, gsize size, GError **error) {
    for (gsize done = 0; done < size;) {
        gssize count = recording->gzip
                           ? read_gzip(recording, buffer + done, size - done, error)
                           : g_input_stream_read(G_INPUT_STREAM(recording->file), buffer + done,
                                                 size - done, NULL, error);
        if (count <= 0) {
            return FALSE;
        }
        done += count;
    }
    return TRUE;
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
    if (g_buffered_input_stream_fill(recording->file, -1, NULL, error) < 0) {
        return FALSE;
    }
    guint8 header[sizeof MAGIC + VERSION_BYTES] = {0};
    g_buffered_input_stream_peek(recording->file, header, 0, sizeof GZIP_MAGIC);
    if (memcmp(header, GZIP_MAGIC, sizeof GZIP_MAGIC) == 0) {
        recording->gzip = G_CONVERTER(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP));
    }
    if (!read_exactly(recording, header, sizeof header, NULL) ||
        memcmp(header, MAGIC, sizeof MAGIC) != 0) {
        return ab_fail(error, AB_ERROR_INVALID, "not a recording: expected it to begin with ABREC");
    }
    const guint8 *rest = header + sizeof MAGIC;
    int version = (int)take_number(&rest, VERSION_BYTES);
    if (version != VERSION) {
        return ab_fail(error, AB_ERROR_UNSUPPORTED, "a recording of version %d; expected %d",
                       version, VERSION);
    }
    return TRUE;
}

static AbRecording *open_stream(GInputStream *stream, const char *name, GError **error) {
    g_autoptr(AbRecording) recording = g_new0(AbRecording, 1);
    recording->name = g_filename_display_name(name);
    recording->file =
        G_BUFFERED_INPUT_STREAM(g_buffered_input_stream_new_sized(stream, CHUNK_BYTES));
    if (!read_header(recording, error)) {
        g_prefix_error(error, "%s: ", recording->name);
        return NULL;
    }
    return g_steal_pointer(&recording);
}

AbRecording *ab_recording_open(const char *path, GError **error) {
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, error);
    return stream ? open_stream(G_INPUT_STREAM(stream), path, error) : NULL;
}

AbRecording *ab_recording_open_bytes(GBytes *bytes, const char *name, GError **error) {
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(bytes);
    return open_stream(stream, name, error);
}

void ab_recording_free(AbRecording *recording) {
    if (recording) {
        g_free(recording->name);
        g_object_unref(recording->file);
        g_clear_object(&recording->gzip);
        g_clear_pointer(&recording->record.bytes, g_bytes_unref);
        g_free(recording);
    }
}

const char *ab_recording_name(const AbRecording *recording) {
    return recording->name;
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
    if (size > AB_MAX_THRIFT_BYTES) {
        return ab_fail(error, AB_ERROR_LIMIT, "larger than the limit of %d MiB",
                       (int)(AB_MAX_THRIFT_BYTES / AB_MIB));
    }
    if (time_us > MAX_TIME_US) {
        return ab_fail(error, AB_ERROR_LIMIT,
                       "dated past the limit of ten years; expected microseconds since the start");
    }
    guint8 *data = g_malloc(size);
    recording->record.bytes = g_bytes_new_take(data, size);
    set_time(recording, (gint64)time_us);
    return read_exactly(recording, data, size, error);
}

const AbRecord *ab_recording_next(AbRecording *recording, GError **error) {
    g_clear_pointer(&recording->record.bytes, g_bytes_unref);
    recording->count++;
    if (!read_record(recording, error)) {
        g_prefix_error(error, "%s: record %" G_GUINT64_FORMAT ": ", recording->name,
                       recording->count);
        return NULL;
    }
    return &recording->record;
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
