#include "animblend/replay/bake.h"

#include <math.h>

#include "animblend/base/error.h"

#define PROGRESS_US (2 * G_TIME_SPAN_SECOND)
#define RATE_TOLERANCE 1e-9

typedef struct {
    const AbBakeOptions *options;
    AbBakeWriter *writer;
    AbRerun *leader; /* gives events and speech */
    AbRerun *poser;  /* gives frames: the leader, or its follower */
    gint64 ticks_per_frame;
    gboolean has_begun; /* the output has a frame */
    gint64 progress_due_us;
} Bake;

/* --- What reaches the writer --- */

static void on_added(const AbCharacterView *character, gpointer data) {
    const Bake *bake = data;
    const AbSceneListener *to = &bake->writer->listener;
    if (to->character_added && (bake->has_begun || bake->options->from_us == 0)) {
        to->character_added(character, to->data);
    }
}

static void on_removed(const AbCharacterView *character, gpointer data) {
    const AbSceneListener *to = &((Bake *)data)->writer->listener;
    if (to->character_removed) {
        to->character_removed(character, to->data);
    }
}

static void on_event(const AbEvent *event, gpointer data) {
    const Bake *bake = data;
    const AbSceneListener *to = &bake->writer->listener;
    if (to->event && event->time_us >= bake->options->from_us) {
        to->event(event, to->data);
    }
}

static void on_audio(const AbAudio *audio, gpointer data) {
    const AbSceneListener *to = &((Bake *)data)->writer->listener;
    if (to->audio) {
        to->audio(audio, to->data);
    }
}

static void on_audio_cancelled(const AbCharacterView *character, const char *id, gint64 time_us,
                               gpointer data) {
    const AbSceneListener *to = &((Bake *)data)->writer->listener;
    if (to->audio_cancelled) {
        to->audio_cancelled(character, id, time_us, to->data);
    }
}

static gboolean start(Bake *bake, GError **error) {
    const AbSceneListener poses = {on_added, on_removed, .data = bake};
    AbSceneListener happenings = bake->poser == bake->leader ? poses : (AbSceneListener){0};
    happenings.event = on_event;
    happenings.audio = on_audio;
    happenings.audio_cancelled = on_audio_cancelled;
    happenings.data = bake;
    return (bake->poser == bake->leader ||
            ab_rerun_start(bake->poser, &(AbRerunObserver){.listener = poses}, error)) &&
           ab_rerun_start(bake->leader, &(AbRerunObserver){.listener = happenings}, error);
}

/* --- Running --- */

static gint64 end_us(const Bake *bake) {
    gint64 until_us = bake->options->until_us;
    return until_us == AB_BAKE_TO_END ? ab_rerun_end_us(bake->leader) : until_us;
}

static void show_progress(Bake *bake, gint64 time_us) {
    if (g_get_monotonic_time() >= bake->progress_due_us) {
        bake->progress_due_us = g_get_monotonic_time() + PROGRESS_US;
        g_printerr("animblend: baked %.0f of %.0f s\n", (double)time_us / G_USEC_PER_SEC,
                   (double)end_us(bake) / G_USEC_PER_SEC);
    }
}

static gboolean add_frame(Bake *bake, const AbBakeFrame *frame, GError **error) {
    gboolean lacks_rigs = !bake->has_begun && bake->options->from_us > 0;
    bake->has_begun = TRUE;
    for (int i = 0; lacks_rigs && i < ab_scene_character_count(frame->scene); i++) {
        on_added(ab_scene_character(frame->scene, i), bake);
    }
    return bake->writer->add_frame(bake->writer, frame, error);
}

static gboolean step(Bake *bake, AbRerun *rerun, GError **error) {
    gint64 tick = ab_rerun_tick(rerun);
    const AbBakeFrame frame = {ab_rerun_scene(rerun), tick / bake->ticks_per_frame,
                               ab_rerun_time_us(rerun)};
    gboolean is_frame = rerun == bake->poser && tick % bake->ticks_per_frame == 0 &&
                        frame.time_us >= bake->options->from_us;
    show_progress(bake, frame.time_us);
    return ab_rerun_step(rerun, error) && (!is_frame || add_frame(bake, &frame, error));
}

static AbRerun *next_to_step(const Bake *bake) {
    return ab_rerun_time_us(bake->poser) < ab_rerun_time_us(bake->leader) ? bake->poser
                                                                          : bake->leader;
}

static gboolean run(Bake *bake, GError **error) {
    AbBakeWriter *writer = bake->writer;
    double seconds = (double)MAX(end_us(bake) - bake->options->from_us, 0) / G_USEC_PER_SEC;
    if (writer->check_length && !writer->check_length(writer, seconds, error)) {
        return FALSE;
    }
    while (ab_rerun_time_us(next_to_step(bake)) <= end_us(bake)) {
        if (*bake->options->interrupted) {
            return ab_fail(error, AB_ERROR_IO, "interrupted; nothing was written");
        }
        if (!step(bake, next_to_step(bake), error)) {
            return FALSE;
        }
    }
    if (!bake->has_begun) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "the run ends at %.3f s, with no frame after --from",
                       (double)end_us(bake) / G_USEC_PER_SEC);
    }
    return !writer->finish || writer->finish(writer, error);
}

gboolean ab_bake(AbRerun *rerun, AbBakeWriter *writer, const AbBakeOptions *options,
                 GError **error) {
    double own_rate = ab_blueprint_config(ab_rerun_blueprint(rerun))->rate;
    double ticks = options->no_frames ? 1 : own_rate / options->rate;
    Bake bake = {.options = options,
                 .writer = writer,
                 .leader = rerun,
                 .poser = rerun,
                 .ticks_per_frame = (gint64)ceil(ticks - RATE_TOLERANCE),
                 .progress_due_us = g_get_monotonic_time() + PROGRESS_US};
    g_autoptr(AbRerun) follower = NULL;
    if (fabs(ticks - (double)bake.ticks_per_frame) > RATE_TOLERANCE) {
        bake.poser = follower =
            ab_rerun_load_follower(rerun, options->rate * (double)bake.ticks_per_frame, error);
    }
    return bake.poser && start(&bake, error) && run(&bake, error);
}
