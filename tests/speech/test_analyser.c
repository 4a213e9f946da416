#include <math.h>
#include <samplerate.h>

#include "animblend/import/sound.h"
#include "animblend/speech/analyser.h"
#include "support/data.h"

#define RATE 16000

/* Sounds of "Bob may move the map", in seconds. */
static const double BILABIALS[] = {0.18, 0.43, 0.47, 0.66, 1.05, 1.3};
static const double OPEN_VOWELS[] = {0.29, 1.18};
#define A_OF_MAP_BEGINS 1.12
#define U_OF_MOVE 0.79
#define V_OF_MOVE 0.89

static GArray *load_bob(void) {
    g_autofree char *path = test_source_path("tests/speech/bob.flac");
    AbSound sound = {0};
    g_assert_true(ab_sound_load(path, &sound, NULL));
    GArray *samples = g_array_new(FALSE, TRUE, sizeof(gint16));
    g_array_append_vals(samples, g_bytes_get_data(sound.samples, NULL),
                        g_bytes_get_size(sound.samples) / sizeof(gint16));
    ab_sound_clear(&sound);
    return samples;
}

static gint16 *sample(const GArray *samples, gsize index) {
    return &g_array_index(samples, gint16, index);
}

static GArray *analyse(const GArray *samples, int rate, int channels, const char *timings_text) {
    g_autoptr(AbTimings) timings =
        timings_text ? ab_timings_parse(timings_text, strlen(timings_text), NULL) : NULL;
    g_assert_true(timings || !timings_text);
    g_autoptr(AbAnalyser) analyser = ab_analyser_new(rate, channels, timings, NULL);
    GArray *mouths = g_array_new(FALSE, FALSE, sizeof(AbMouth));
    ab_analyser_write(analyser, (const gint16 *)samples->data, samples->len / channels, mouths);
    ab_analyser_finish(analyser, mouths);
    return mouths;
}

static AbMouth at(const GArray *mouths, double seconds) {
    return ab_mouth_at((const AbMouth *)mouths->data, mouths->len, seconds);
}

static float shown(AbMouth mouth) {
    float sum = 0;
    for (int v = 0; v < AB_VISEME_COUNT; v++) {
        g_assert_cmpfloat(mouth.visemes[v], >=, 0);
        sum += mouth.visemes[v];
    }
    g_assert_cmpfloat(sum, <=, 1.0001);
    return sum;
}

static void assert_says_bob(const GArray *mouths) {
    for (gsize i = 0; i < G_N_ELEMENTS(BILABIALS); i++) {
        g_assert_cmpfloat(at(mouths, BILABIALS[i]).visemes[AB_VISEME_PP], >, 0.7);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(OPEN_VOWELS); i++) {
        AbMouth mouth = at(mouths, OPEN_VOWELS[i]);
        g_assert_cmpfloat(mouth.visemes[AB_VISEME_AA] + mouth.visemes[AB_VISEME_O], >, 0.5);
    }
    g_assert_cmpfloat(at(mouths, U_OF_MOVE).visemes[AB_VISEME_U], >, 0.4);
    g_assert_cmpfloat(shown(at(mouths, 0.03)), <, 0.1);
    g_assert_cmpfloat(shown(at(mouths, 1.58)), <, 0.1);
}

/* The mean over the mouths of the visemes' summed differences. */
static double distance(const GArray *a, const GArray *b) {
    double sum = 0;
    for (guint i = 0; i < MIN(a->len, b->len); i++) {
        for (int v = 0; v < AB_VISEME_COUNT; v++) {
            sum += fabsf(g_array_index(a, AbMouth, i).visemes[v] -
                         g_array_index(b, AbMouth, i).visemes[v]);
        }
    }
    return sum / a->len;
}

static void test_lips_follow_the_sound(void) {
    g_autoptr(GArray) samples = load_bob();
    g_autoptr(GArray) mouths = analyse(samples, RATE, 1, NULL);
    g_assert_cmpfloat_with_epsilon(mouths->len, (double)samples->len / RATE * AB_MOUTH_RATE + 1, 1);
    assert_says_bob(mouths);
    g_assert_cmpfloat(at(mouths, V_OF_MOVE).visemes[AB_VISEME_FF], >, 0.25);
    g_assert_cmpfloat(at(mouths, OPEN_VOWELS[0]).speaking, ==, 1);
    g_assert_cmpfloat(shown(at(mouths, -0.02)) + shown(at(mouths, 100)), ==, 0);
}

static void test_level_does_not_matter(void) {
    g_autoptr(GArray) samples = load_bob();
    g_autoptr(GArray) loud = analyse(samples, RATE, 1, NULL);
    for (guint i = 0; i < samples->len; i++) {
        *sample(samples, i) = (gint16)lround(*sample(samples, i) / 20.);
    }
    g_autoptr(GArray) quiet = analyse(samples, RATE, 1, NULL);
    assert_says_bob(quiet);
    g_assert_cmpfloat(distance(loud, quiet), <, 0.08);
}

static GArray *resample(const GArray *samples, int rate) {
    double ratio = (double)rate / RATE;
    long room = lround(samples->len * ratio);
    g_autofree float *in = g_new(float, samples->len);
    g_autofree float *out = g_new(float, room);
    src_short_to_float_array(sample(samples, 0), in, (int)samples->len);
    SRC_DATA job = {in, out, samples->len, room, .src_ratio = ratio};
    g_assert_cmpint(src_simple(&job, SRC_SINC_MEDIUM_QUALITY, 1), ==, 0);
    GArray *resampled = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(gint16)), room);
    src_float_to_short_array(out, sample(resampled, 0), (int)job.output_frames_gen);
    return g_array_set_size(resampled, job.output_frames_gen);
}

static void test_rate_does_not_matter(void) {
    static const int RATES[] = {8000, 22050, 44100, 96000};
    g_autoptr(GArray) samples = load_bob();
    g_autoptr(GArray) expected = analyse(samples, RATE, 1, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(RATES); i++) {
        g_autoptr(GArray) resampled = resample(samples, RATES[i]);
        g_autoptr(GArray) mouths = analyse(resampled, RATES[i], 1, NULL);
        assert_says_bob(mouths);
        if (RATES[i] > RATE) { /* a lower one has lost some of the sound */
            g_assert_cmpfloat(distance(expected, mouths), <, 0.02);
        }
    }
}

static void test_channels_do_not_matter(void) {
    static const int GAINS[][2] = {{1, 1}, {0, 1}, {1, 0}, {1, -1}};
    g_autoptr(GArray) mono = load_bob();
    g_autoptr(GArray) expected = analyse(mono, RATE, 1, NULL);
    for (gsize g = 0; g < G_N_ELEMENTS(GAINS); g++) {
        g_autoptr(GArray) stereo = g_array_new(FALSE, FALSE, sizeof(gint16));
        for (guint i = 0; i < 2 * mono->len; i++) {
            gint16 value = (gint16)(GAINS[g][i % 2] * *sample(mono, i / 2));
            g_array_append_val(stereo, value);
        }
        g_autoptr(GArray) mouths = analyse(stereo, RATE, 2, NULL);
        g_assert_cmpfloat(distance(expected, mouths), <, 0.001);
    }
}

static void add_noise(GArray *samples, int amplitude) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint i = 0; i < samples->len; i++) {
        int noise = g_rand_int_range(random, -amplitude, amplitude + 1);
        *sample(samples, i) = (gint16)(*sample(samples, i) + noise);
    }
}

static void test_speech_shows_through_noise(void) {
    g_autoptr(GArray) samples = load_bob();
    add_noise(samples, 200);
    g_autoptr(GArray) mouths = analyse(samples, RATE, 1, NULL);
    assert_says_bob(mouths);
}

static void test_silence_and_noise_rest(void) {
    for (int amplitude = 0; amplitude <= 3000; amplitude = 30 * amplitude + 2) {
        g_autoptr(GArray) samples = g_array_new(FALSE, TRUE, sizeof(gint16));
        add_noise(g_array_set_size(samples, 2 * RATE), amplitude);
        g_autoptr(GArray) mouths = analyse(samples, RATE, 1, NULL);
        for (guint i = amplitude ? AB_MOUTH_RATE / 4 : 0; i < mouths->len; i++) {
            g_assert_cmpfloat(shown(g_array_index(mouths, AbMouth, i)), <, 0.05);
        }
    }
}

static void test_a_stream_keeps_up_and_gives_the_same(void) {
    static const int RATES[] = {4000, RATE, 44100};
    g_autoptr(GArray) bob = load_bob();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (gsize i = 0; i < G_N_ELEMENTS(RATES); i++) {
        g_autoptr(GArray) samples = resample(bob, RATES[i]);
        g_autoptr(GArray) whole = analyse(samples, RATES[i], 1, NULL);
        g_autoptr(GArray) mouths = g_array_new(FALSE, FALSE, sizeof(AbMouth));
        g_autoptr(AbAnalyser) analyser = ab_analyser_new(RATES[i], 1, NULL, NULL);
        for (guint done = 0; done < samples->len;) {
            guint count = g_rand_int_range(random, 0, 60);
            count = MIN(count, samples->len - done);
            ab_analyser_write(analyser, sample(samples, done), count, mouths);
            done += count;
            double lag = (double)done / RATES[i] - (mouths->len - 1.) / AB_MOUTH_RATE;
            g_assert_cmpfloat(lag * G_USEC_PER_SEC, <=, AB_ANALYSER_LOOKAHEAD_US);
        }
        ab_analyser_finish(analyser, mouths);
        g_assert_cmpmem(mouths->data, mouths->len * sizeof(AbMouth), whole->data,
                        whole->len * sizeof(AbMouth));
    }
}

static void test_any_rate_and_length_end(void) {
    static const int RATES[] = {AB_MIN_SOUND_RATE, 4399, 11025, 16001, AB_MAX_SOUND_RATE};
    for (gsize i = 0; i < G_N_ELEMENTS(RATES); i++) {
        for (guint length = 0; length < 2; length++) {
            g_autoptr(GArray) samples = g_array_new(FALSE, TRUE, sizeof(gint16));
            g_array_set_size(samples, length * AB_MAX_SOUND_CHANNELS);
            g_autoptr(GArray) mouths = analyse(samples, RATES[i], AB_MAX_SOUND_CHANNELS, NULL);
            g_assert_cmpuint(mouths->len, ==, 1 + length);
        }
    }
    g_autoptr(GError) slow = NULL;
    g_assert_null(ab_analyser_new(AB_MIN_SOUND_RATE - 1, 1, NULL, &slow));
    assert_error_says(slow, "999");
    g_autoptr(GError) wide = NULL;
    g_assert_null(ab_analyser_new(RATE, AB_MAX_SOUND_CHANNELS + 1, NULL, &wide));
    assert_error_says(wide, "channels");
}

static void test_timings_win_over_the_sound(void) {
    g_autoptr(GArray) samples = load_bob();
    g_autoptr(GArray) mouths =
        analyse(samples, RATE, 1, "0.1 0.2 AA\n0.2 0.23 P\n0.23 0.4 S\n0.4 0.5 UW\n0.6 0.7 F");
    g_assert_cmpfloat_with_epsilon(at(mouths, 0.1).speaking, 0.25, 0.01);
    g_assert_cmpfloat_with_epsilon(at(mouths, 0.15).visemes[AB_VISEME_AA], 1, 1e-5);
    g_assert_cmpfloat_with_epsilon(at(mouths, 0.215).visemes[AB_VISEME_PP], 1, 1e-5);
    g_assert_cmpfloat(at(mouths, 0.3).visemes[AB_VISEME_U], ==, 0);
    g_assert_cmpfloat(at(mouths, 0.37).visemes[AB_VISEME_U], >, 0.35); /* ahead of the vowel */
    g_assert_cmpfloat(shown(at(mouths, 0.55)), ==, 0);
    g_assert_cmpfloat_with_epsilon(at(mouths, 0.65).visemes[AB_VISEME_FF], 1, 1e-5);
}

static void test_the_sound_fills_in_what_timings_leave(void) {
    static const char *const TIMINGS[] = {"0 0.1 sil", "0 0.1 sil\n0.1 1.5 spn\n1.5 1.6 sil",
                                          "{\"time\":150,\"type\":\"word\",\"value\":\"Bob\"}"};
    g_autoptr(GArray) samples = load_bob();
    for (gsize i = 0; i < G_N_ELEMENTS(TIMINGS); i++) {
        g_autoptr(GArray) mouths = analyse(samples, RATE, 1, TIMINGS[i]);
        assert_says_bob(mouths);
    }
}

static void test_stress_marks_the_louder_vowel(void) {
    for (gsize loud = 0; loud < 2; loud++) {
        g_autoptr(GArray) samples = load_bob();
        for (guint i = 0; i < samples->len; i++) {
            gboolean in_map = i > 1.05 * RATE;
            *sample(samples, i) =
                (gint16)(*sample(samples, i) / (in_map == (gboolean)loud ? 1 : 3));
        }
        g_autoptr(GArray) mouths = analyse(samples, RATE, 1, NULL);
        g_assert_cmpfloat_with_epsilon(at(mouths, A_OF_MAP_BEGINS).stress, loud, 0.3);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/analyser/sound", test_lips_follow_the_sound);
    g_test_add_func("/analyser/level", test_level_does_not_matter);
    g_test_add_func("/analyser/rate", test_rate_does_not_matter);
    g_test_add_func("/analyser/channels", test_channels_do_not_matter);
    g_test_add_func("/analyser/noise", test_speech_shows_through_noise);
    g_test_add_func("/analyser/rest", test_silence_and_noise_rest);
    g_test_add_func("/analyser/stream", test_a_stream_keeps_up_and_gives_the_same);
    g_test_add_func("/analyser/limits", test_any_rate_and_length_end);
    g_test_add_func("/analyser/timings", test_timings_win_over_the_sound);
    g_test_add_func("/analyser/untold", test_the_sound_fills_in_what_timings_leave);
    g_test_add_func("/analyser/stress", test_stress_marks_the_louder_vowel);
    return g_test_run();
}
