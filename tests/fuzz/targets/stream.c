/* What the daemon sends, as a client decodes it and `watch` prints it. */
#include "animblend/base/file.h"
#include "animblend/import/json.h"
#include "animblend/wire/json_lines.h"
#include "fuzz/target.h"

static gboolean run(GBytes *input, GError **error) {
    g_autoptr(AbWireDecoder) decoder = ab_wire_decoder_new();
    g_autoptr(GByteArray) bytes = g_bytes_unref_to_array(g_bytes_ref(input));
    g_autoptr(GString) lines = g_string_new(NULL);
    gboolean ok = ab_json_lines_convert(lines, decoder, bytes, error);
    g_assert_true(g_utf8_validate_len(lines->str, lines->len, NULL));
    return ok && ab_wire_decoder_finish(decoder, error);
}

static GBytes *from_hex(const char *hex) {
    gsize size = strlen(hex) / 2;
    guint8 *bytes = g_malloc(size);
    for (gsize i = 0; i < size; i++) {
        bytes[i] = g_ascii_xdigit_value(hex[2 * i]) * 16 + g_ascii_xdigit_value(hex[2 * i + 1]);
    }
    return g_bytes_new_take(bytes, size);
}

/* The valid ones among the vectors that every client is tested with. */
static void make_seeds(GPtrArray *seeds) {
    g_autoptr(GBytes) file = ab_file_load(AB_SOURCE_DIR "/tests/wire/vectors.json", AB_MIB, NULL);
    g_autoptr(JsonNode) root =
        ab_json_parse(g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL);
    JsonNode *vectors = ab_json_get(root, "vectors");
    for (int i = 0; i < ab_json_length(vectors); i++) {
        JsonNode *vector = ab_json_at(vectors, i);
        if (!ab_json_get(vector, "error")) {
            g_ptr_array_add(seeds, from_hex(ab_json_text(ab_json_get(vector, "hex"), "")));
        }
    }
}

const FuzzTarget fuzz_stream = {run, make_seeds, .is_text = FALSE};
