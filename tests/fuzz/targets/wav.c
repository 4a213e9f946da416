/* The WAV file in one of GRETA's audio messages. */
#include "animblend/import/sound.h"
#include "animblend/wire/writer.h"
#include "fuzz/target.h"

enum {
    INTEGER = 1,
    FLOAT = 3,
    RATE = 16000,
    FORMAT_BYTES = 16,
    DATA_BYTES = 24
};

static gboolean run(GBytes *input, GError **error) {
    AbSound sound;
    if (!ab_sound_decode(input, &sound, error)) {
        return FALSE;
    }
    g_autoptr(GBytes) samples = sound.samples;
    g_assert_cmpuint(g_bytes_get_size(samples) % (sizeof(gint16) * sound.channels), ==, 0);
    g_assert_cmpint(ab_sound_duration_us(&sound), >=, 0);
    return TRUE;
}

static GBytes *file_of(int encoding, int channels, int bits) {
    static const float data[DATA_BYTES / sizeof(float)] = {0, 0.5F, -0.5F, 1, -1, 2};
    GByteArray *out = g_byte_array_new();
    g_byte_array_append(out, (const guint8 *)"RIFF\0\0\0\0WAVEfmt ", 16);
    ab_wire_put_u32(out, FORMAT_BYTES);
    ab_wire_put_u16(out, encoding);
    ab_wire_put_u16(out, channels);
    ab_wire_put_u32(out, RATE);
    ab_wire_put_u32(out, RATE * channels * bits / 8);
    ab_wire_put_u16(out, channels * bits / 8);
    ab_wire_put_u16(out, bits);
    g_byte_array_append(out, (const guint8 *)"LIST\1\0\0\0x\0data", 14);
    ab_wire_put_u32(out, DATA_BYTES);
    g_byte_array_append(out, (const guint8 *)data, DATA_BYTES);
    return g_byte_array_free_to_bytes(out);
}

static void make_seeds(GPtrArray *seeds) {
    g_ptr_array_add(seeds, file_of(INTEGER, 1, 16));
    g_ptr_array_add(seeds, file_of(INTEGER, 2, 8));
    g_ptr_array_add(seeds, file_of(INTEGER, 2, 24));
    g_ptr_array_add(seeds, file_of(FLOAT, 1, 32));
}

const FuzzTarget fuzz_wav = {run, make_seeds, .is_text = FALSE};
