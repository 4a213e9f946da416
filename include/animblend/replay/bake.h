/* Runs the engine offline and hands what it makes to a writer.
 *
 * The engine runs at the configuration's rate, whatever the output's, so that events and speech
 * have the times that they would have live. Frames are every so many of its ticks. For a rate that
 * does not divide the engine's, they come from a second scene that follows the first. */
#pragma once

#include <signal.h>

#include "animblend/replay/bake_writer.h"
#include "animblend/replay/rerun.h"

#define AB_BAKE_TO_END (-1)

typedef struct {
    double rate; /* frames a second */
    gint64 from_us;
    gint64 until_us; /* or AB_BAKE_TO_END */
    gboolean no_frames;
    const volatile sig_atomic_t *interrupted;
} AbBakeOptions;

/* Starts the rerun, which afterwards may only be asked for its losses, and freed. */
gboolean ab_bake(AbRerun *rerun, AbBakeWriter *writer, const AbBakeOptions *options,
                 GError **error);
