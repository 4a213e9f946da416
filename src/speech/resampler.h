/* Any sound to the one channel and rate that the features need. It works in blocks of its own, so
 * the result does not depend on how the sound is cut. */
#pragma once

#include <glib.h>

typedef struct AbResampler AbResampler;

/* Receives samples at AB_FEATURE_RATE. The first is at the time of the sound's first. */
typedef void (*AbResampled)(gpointer data, const float *samples, int count);

AbResampler *ab_resampler_new(int rate, int channels, AbResampled receive, gpointer data);
void ab_resampler_free(AbResampler *resampler);

/* `samples` is interleaved, or NULL for silence. The last few milliseconds stay inside. */
void ab_resampler_write(AbResampler *resampler, const gint16 *samples, gsize frames);
