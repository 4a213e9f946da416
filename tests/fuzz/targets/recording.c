/* A recording, plain or compressed, and the notices in it. */
#include "animblend/net/recording.h"
#include "animblend/greta/notice.h"
#include "animblend/import/json.h"
#include "fuzz/target.h"

static void read_notice(GBytes *bytes) {
    gsize size;
    const char *text = g_bytes_get_data(bytes, &size);
    g_autoptr(JsonNode) root = ab_json_parse(text, size, NULL);
    AbGretaNotice notice;
    if (root && JSON_NODE_HOLDS_OBJECT(root)) {
        ab_greta_notice_read(json_node_get_object(root), &notice);
    }
}

static gboolean run(GBytes *input, GError **error) {
    g_autoptr(AbRecording) recording = ab_recording_open_bytes(input, "input.abrec", error);
    if (!recording) {
        return FALSE;
    }
    gint64 time_us = 0;
    for (const AbRecord *record; (record = ab_recording_next(recording, error));) {
        g_assert_cmpint(record->time_us, >=, time_us);
        time_us = record->time_us;
        if (record->channel == AB_RECORD_JSON) {
            read_notice(record->bytes);
        }
    }
    return *error == NULL;
}

static GBytes *compress(const GByteArray *plain) {
    g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
    guint8 packed[1024];
    gsize taken;
    gsize size;
    g_assert_cmpint(g_converter_convert(G_CONVERTER(gzip), plain->data, plain->len, packed,
                                        sizeof packed, G_CONVERTER_INPUT_AT_END, &taken, &size,
                                        NULL),
                    ==, G_CONVERTER_FINISHED);
    return g_bytes_new(packed, size);
}

static GBytes *notice_bytes(void) {
    AbGretaNotice notice = {
        AB_NOTICE_SUBMITTED, "id", "name", "detail",
        .outline = {AB_COMPOSITION_BLEND, AB_CONTENT_SPEECH, .first_ms = 10, .last_ms = 2000}};
    g_autoptr(JsonBuilder) json = json_builder_new();
    ab_greta_notice_write(&notice, json_builder_begin_object(json));
    g_autoptr(JsonNode) root = json_builder_get_root(json_builder_end_object(json));
    char *text = json_to_string(root, FALSE);
    return g_bytes_new_take(text, strlen(text));
}

static void make_seeds(GPtrArray *seeds) {
    g_autoptr(GBytes) notice = notice_bytes();
    g_autoptr(GBytes) status = g_bytes_new_static("/status\0,\0\0", 12);
    GByteArray *plain = g_byte_array_new();
    ab_recording_put_header(plain);
    ab_recording_put_record(plain, &(AbRecord){1000, AB_RECORD_OSC, 0, status});
    ab_recording_put_record(plain, &(AbRecord){2000, AB_RECORD_JSON, 1, notice});
    g_ptr_array_add(seeds, compress(plain));
    g_ptr_array_add(seeds, g_byte_array_free_to_bytes(plain));
}

const FuzzTarget fuzz_recording = {run, make_seeds, .is_text = FALSE};
