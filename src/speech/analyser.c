/* Resampler, features, net and articulator in a row. Frame k is centred on sample k * hop. */
#include "animblend/speech/analyser.h"

#include <string.h>

#include "animblend/import/sound.h"
#include "speech/articulator.h"
#include "speech/resampler.h"

struct AbAnalyser {
    int rate;
    gint64 written; /* frames of samples */
    AbResampler *resampler;
    float window[AB_FEATURE_WINDOW];
    int filled;

    gint64 frames; /* that have been measured */
    AbFeatureHistory history;
    const float *weights;
    AbNetMemory memory;
    const GArray *timed; /* of AbTimedViseme, or NULL */
    guint next_timed;    /* the first that has not ended */
    AbArticulator articulator;

    GArray *mouths;     /* the caller's, during a call */
    gint64 mouth_count; /* how many there will be; G_MAXINT64 until the sound has ended */
};

static const AbTimedViseme *timed_at(const AbAnalyser *analyser, guint index) {
    const GArray *timed = analyser->timed;
    return timed && index < timed->len ? &g_array_index(timed, AbTimedViseme, index) : NULL;
}

static gboolean rounds_by(const AbAnalyser *analyser, double time) {
    const AbTimedViseme *next = NULL;
    for (guint i = analyser->next_timed; (next = timed_at(analyser, i)) && next->start <= time;
         i++) {
        if (next->viseme == AB_VISEME_O || next->viseme == AB_VISEME_U) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Replaces the guess by what the timings say of that frame, if they do. Each viseme counts by its
 * share of the frame, so that none is too short to show. */
static void follow_timings(AbAnalyser *analyser, gint64 frame, AbGuess *guess) {
    double start = ((double)frame - 0.5) / AB_MOUTH_RATE;
    double end = ((double)frame + 0.5) / AB_MOUTH_RATE;
    const AbTimedViseme *timed = NULL;
    while ((timed = timed_at(analyser, analyser->next_timed)) && timed->end <= start) {
        analyser->next_timed++;
    }
    if (!timed || (timed->viseme == AB_VISEME_UNTOLD && timed->start < end)) {
        return;
    }
    *guess = (AbGuess){.chances[AB_VISEME_SILENCE] = 1};
    guess->rounds_soon = (float)rounds_by(analyser, start + (double)AB_NET_DELAY / AB_MOUTH_RATE);
    for (guint i = analyser->next_timed; (timed = timed_at(analyser, i)) && timed->start < end;
         i++) {
        float share = (float)((MIN(timed->end, end) - MAX(timed->start, start)) * AB_MOUTH_RATE);
        if (timed->viseme != AB_VISEME_UNTOLD) {
            guess->chances[AB_VISEME_SILENCE] -= share;
            guess->chances[timed->viseme] += share;
        }
    }
}

static void analyse_window(AbAnalyser *analyser) {
    AbFeatures features;
    AbGuess guess;
    ab_features_measure(&analyser->history, analyser->window, &features);
    ab_net_guess(analyser->weights, &analyser->memory, &features, &guess);
    gint64 guessed = analyser->frames++ - AB_NET_DELAY;
    if (guessed < 0) {
        return;
    }
    follow_timings(analyser, guessed, &guess);
    AbMouth mouth = ab_articulator_step(&analyser->articulator, &guess, features.emphasis_db);
    gint64 number = guessed - AB_ARTICULATOR_DELAY;
    if (number >= 0 && number < analyser->mouth_count) {
        g_array_append_val(analyser->mouths, mouth);
    }
}

static void receive(gpointer data, const float *samples, int count) {
    AbAnalyser *analyser = data;
    for (int i = 0; i < count; i++) {
        analyser->window[analyser->filled++] = samples[i];
        if (analyser->filled == AB_FEATURE_WINDOW) {
            analyse_window(analyser);
            analyser->filled -= AB_FEATURE_HOP;
            memmove(analyser->window, analyser->window + AB_FEATURE_HOP,
                    analyser->filled * sizeof(float));
        }
    }
}

AbAnalyser *ab_analyser_new(int rate, int channels, const AbTimings *timings, GError **error) {
    if (!ab_sound_check_format(rate, channels, error)) {
        return NULL;
    }
    AbAnalyser *analyser = g_new0(AbAnalyser, 1);
    analyser->rate = rate;
    analyser->resampler = ab_resampler_new(rate, channels, receive, analyser);
    analyser->filled = AB_FEATURE_WINDOW / 2;
    analyser->weights = ab_net_weights();
    analyser->timed = timings ? timings->visemes : NULL;
    analyser->mouth_count = G_MAXINT64;
    ab_articulator_init(&analyser->articulator);
    return analyser;
}

void ab_analyser_free(AbAnalyser *analyser) {
    if (analyser) {
        ab_resampler_free(analyser->resampler);
        g_free(analyser);
    }
}

void ab_analyser_write(AbAnalyser *analyser, const gint16 *samples, gsize frames, GArray *mouths) {
    g_assert(analyser->mouth_count == G_MAXINT64);
    g_assert(g_array_get_element_size(mouths) == sizeof(AbMouth));
    analyser->mouths = mouths;
    analyser->written += (gint64)frames;
    ab_resampler_write(analyser->resampler, samples, frames);
}

void ab_analyser_finish(AbAnalyser *analyser, GArray *mouths) {
    g_assert(analyser->mouth_count == G_MAXINT64);
    analyser->mouths = mouths;
    gint64 rate = analyser->rate;
    analyser->mouth_count = (analyser->written * AB_MOUTH_RATE + rate - 1) / rate + 1;
    while (analyser->frames < analyser->mouth_count + AB_NET_DELAY + AB_ARTICULATOR_DELAY) {
        ab_resampler_write(analyser->resampler, NULL, rate / AB_MOUTH_RATE);
    }
}
