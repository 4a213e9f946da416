#include <glib/gstdio.h>
#include <math.h>
#include <sndfile.h>
#include <string.h>

#include "animblend/base/file.h"
#include "animblend/import/sound.h"
#include "support/data.h"

static void put(GByteArray *file, guint32 value, int bytes) {
    value = GUINT32_TO_LE(value);
    g_byte_array_append(file, (const guint8 *)&value, bytes);
}

static void put_text(GByteArray *file, const char *text) {
    g_byte_array_append(file, (const guint8 *)text, strlen(text));
}

/* Stereo at 8 kHz, with a chunk of odd size before the data. */
static GBytes *make_wav(int encoding, int bits, const char *data, guint size, guint32 stated_size) {
    GByteArray *file = g_byte_array_new();
    put_text(file, "RIFFsizeWAVEfmt ");
    put(file, 16, 4);
    put(file, encoding, 2);
    put(file, 2, 2);
    put(file, 8000, 4);
    put(file, 8000 * bits / 4, 4);
    put(file, bits / 4, 2);
    put(file, bits, 2);
    put_text(file, "LIST");
    put(file, 3, 4);
    put_text(file, "odd.data");
    put(file, stated_size, 4);
    return g_byte_array_free_to_bytes(g_byte_array_append(file, (const guint8 *)data, size));
}

static void test_formats(void) {
    static const struct {
        int encoding, bits;
        const char *data;
        guint size;
        guint32 stated_size;
    } CASES[] = {
        {1, 8, "\xc0\x40", 2, 2},
        {1, 16, "\x00\x40\x00\xc0", 4, 4},
        {1, 16, "\x00\x40\x00\xc0tail", 8, 4},
        {1, 16, "\x00\x40\x00\xc0", 4, 0},
        {1, 16, "\x00\x40\x00\xc0\x01\x02", 6, G_MAXUINT32},
        {1, 24, "\x7f\x00\x40\x7f\x00\xc0", 6, 6},
        {3, 32, "\x00\x00\x00\x3f\x00\x00\x00\xbf", 8, 8},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GBytes) file = make_wav(CASES[i].encoding, CASES[i].bits, CASES[i].data,
                                          CASES[i].size, CASES[i].stated_size);
        AbSound sound = {0};
        g_assert_true(ab_sound_decode(file, &sound, NULL));
        g_autoptr(GBytes) samples = sound.samples;
        g_assert_cmpint(sound.rate, ==, 8000);
        g_assert_cmpint(sound.channels, ==, 2);
        g_assert_cmpint(ab_sound_duration_us(&sound), ==, 125);
        g_assert_cmpmem(g_bytes_get_data(samples, NULL), g_bytes_get_size(samples),
                        "\x00\x40\x00\xc0", 4);
    }
}

static void test_floats_are_clipped(void) {
    static const float DATA[] = {2, -2, NAN, 0.25F};
    g_autoptr(GBytes) file = make_wav(3, 32, (const char *)DATA, sizeof DATA, sizeof DATA);
    g_auto(AbSound) sound = {0};
    g_assert_true(ab_sound_decode(file, &sound, NULL));
    g_assert_cmpmem(g_bytes_get_data(sound.samples, NULL), g_bytes_get_size(sound.samples),
                    "\xff\x7f\x00\x80\x00\x00\x00\x20", 8);
}

static void test_bad_files(void) {
    g_autoptr(GBytes) text = g_bytes_new_static("Good morning, everyone.", 23);
    g_autoptr(GError) error = NULL;
    AbSound sound = {0};
    g_assert_false(ab_sound_decode(text, &sound, &error));
    assert_error_says(error, "not a sound file");

    g_autoptr(GBytes) whole = make_wav(1, 16, "", 0, 0);
    for (gsize size = 0; size < g_bytes_get_size(whole) - sizeof(guint32); size++) {
        g_autoptr(GBytes) cut = g_bytes_new(g_bytes_get_data(whole, NULL), size);
        g_assert_false(ab_sound_decode(cut, &sound, NULL));
    }
}

static void test_a_cut_flac_is_refused(void) {
    static short noise[20000];
    for (gsize i = 0; i < G_N_ELEMENTS(noise); i++) {
        noise[i] = (short)(i * i);
    }
    g_autofree char *path = NULL;
    SF_INFO info = {.samplerate = 8000, .channels = 1, .format = SF_FORMAT_FLAC | SF_FORMAT_PCM_16};
    SNDFILE *writer = sf_open_fd(g_file_open_tmp(NULL, &path, NULL), SFM_WRITE, &info, TRUE);
    sf_write_short(writer, noise, G_N_ELEMENTS(noise));
    sf_close(writer);
    g_autoptr(GBytes) whole = ab_file_load(path, AB_MAX_SOUND_BYTES, NULL);
    g_remove(path);

    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(whole, 0, g_bytes_get_size(whole) / 2);
    g_autoptr(GError) error = NULL;
    g_auto(AbSound) sound = {0};
    g_assert_false(ab_sound_decode(cut, &sound, &error));
    assert_error_says(error, "the rest is missing");
    g_assert_true(ab_sound_decode(whole, &sound, NULL));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sound/formats", test_formats);
    g_test_add_func("/sound/floats-are-clipped", test_floats_are_clipped);
    g_test_add_func("/sound/bad-files", test_bad_files);
    g_test_add_func("/sound/cut-flac", test_a_cut_flac_is_refused);
    return g_test_run();
}
