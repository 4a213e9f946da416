#include "link/speech_job.h"

#include "animblend/base/error.h"
#include "animblend/speech/analyser.h"
#include "link/confined_file.h"

struct AbSpeechJob {
    AbSpeechSource source;
    GCancellable *cancellable;

    /* The working thread's. */
    AbSound whole; /* of a file, until the first piece has carried it */
    AbTimings *timings;
    AbAnalyser *analyser;
    gboolean is_stream, has_begun;
    gint64 frames; /* analysed */

    GMutex lock;   /* guards the rest */
    GQueue slices; /* of GBytes, each a second at most; NULL for the end */
    gboolean awake;
};

AbSpeechJob *ab_speech_job_new(const AbSpeechSource *source) {
    AbSpeechJob *job = g_atomic_rc_box_new(AbSpeechJob);
    *job =
        (AbSpeechJob){*source, g_cancellable_new(), .is_stream = source->rate > 0, .awake = TRUE};
    g_mutex_init(&job->lock);
    return job;
}

AbSpeechJob *ab_speech_job_ref(AbSpeechJob *job) {
    return g_atomic_rc_box_acquire(job);
}

static void clear_file(AbFileSource *file) {
    g_clear_pointer(&file->bytes, g_bytes_unref);
    g_clear_pointer(&file->path, g_free);
}

static void clear(gpointer data) {
    AbSpeechJob *job = data;
    clear_file(&job->source.sound);
    clear_file(&job->source.timings);
    g_strfreev(job->source.folders);
    g_strfreev(job->source.program.command);
    g_free(job->source.program.folder);
    g_free(job->source.text);
    g_object_unref(job->cancellable);
    ab_sound_clear(&job->whole);
    g_clear_pointer(&job->analyser, ab_analyser_free);
    g_clear_pointer(&job->timings, ab_timings_free);
    g_queue_clear_full(&job->slices, (GDestroyNotify)g_bytes_unref);
    g_mutex_clear(&job->lock);
}

void ab_speech_job_unref(AbSpeechJob *job) {
    g_atomic_rc_box_release_full(job, clear);
}

void ab_speech_job_cancel(AbSpeechJob *job) {
    g_cancellable_cancel(job->cancellable);
}

static gsize frame_bytes(const AbSpeechJob *job) {
    return job->source.channels * sizeof(gint16);
}

gboolean ab_speech_job_feed(AbSpeechJob *job, GBytes *samples) {
    gsize size = samples ? g_bytes_get_size(samples) : 0;
    gsize second = job->source.rate * frame_bytes(job);
    g_mutex_lock(&job->lock);
    for (gsize at = 0; at < size; at += second) {
        g_queue_push_tail(&job->slices,
                          g_bytes_new_from_bytes(samples, at, MIN(second, size - at)));
    }
    if (!samples) {
        g_queue_push_tail(&job->slices, NULL);
    }
    gboolean woken = !job->awake;
    job->awake = TRUE;
    g_mutex_unlock(&job->lock);
    return woken;
}

static gboolean read_file(AbFileSource *file, GStrv folders, gsize max_bytes, GError **error) {
    if (file->path) {
        file->bytes = ab_confined_file_load(file->path, folders, max_bytes, error);
    }
    return !file->path || file->bytes;
}

gboolean ab_speech_job_read(AbSpeechJob *job, GError **error) {
    AbSpeechSource *source = &job->source;
    return read_file(&source->sound, source->folders, AB_MAX_SOUND_BYTES, error) &&
           read_file(&source->timings, source->folders, AB_MAX_TIMINGS_BYTES, error);
}

static gboolean decode(AbSpeechJob *job, GError **error) {
    AbSpeechSource *source = &job->source;
    g_autoptr(GBytes) file =
        source->text ? ab_voice_program_run(&source->program, source->text, job->cancellable, error)
                     : g_steal_pointer(&source->sound.bytes);
    if (file && ab_sound_decode(file, &job->whole, error) &&
        (ab_sound_frames(&job->whole) > 0 ||
         ab_fail(error, AB_ERROR_INVALID, "the sound has no samples"))) {
        source->rate = job->whole.rate;
        source->channels = job->whole.channels;
        return TRUE;
    }
    if (source->text) {
        g_prefix_error(error, "the voice %s failed: ", source->program.command[0]);
    } else if (source->sound.path) {
        g_prefix_error(error, "%s: ", source->sound.path);
    }
    return FALSE;
}

static gboolean blame_timings(const AbSpeechJob *job, GError **error) {
    const char *path = job->source.timings.path;
    g_prefix_error(error, "%s: ", path ? path : "timings");
    return FALSE;
}

static gboolean fit_timings(const AbSpeechJob *job, gint64 frames, GError **error) {
    return !job->timings ||
           ab_timings_fit(job->timings, (double)frames / job->source.rate, error) ||
           blame_timings(job, error);
}

static gboolean parse_timings(AbSpeechJob *job, GError **error) {
    g_autoptr(GBytes) file = g_steal_pointer(&job->source.timings.bytes);
    if (file) {
        job->timings =
            ab_timings_parse(g_bytes_get_data(file, NULL), g_bytes_get_size(file), error);
    }
    return !file || job->timings || blame_timings(job, error);
}

gboolean ab_speech_job_prepare(AbSpeechJob *job, GError **error) {
    if (g_cancellable_set_error_if_cancelled(job->cancellable, error) ||
        !(job->is_stream || decode(job, error)) || !parse_timings(job, error) ||
        !(job->is_stream || fit_timings(job, ab_sound_frames(&job->whole), error))) {
        return FALSE;
    }
    job->analyser = ab_analyser_new(job->source.rate, job->source.channels, job->timings, error);
    if (job->analyser && !job->is_stream) {
        ab_speech_job_feed(job, job->whole.samples);
        ab_speech_job_feed(job, NULL);
    }
    return job->analyser != NULL;
}

static gboolean take_slice(AbSpeechJob *job, GBytes **slice) {
    g_mutex_lock(&job->lock);
    gboolean any = job->slices.length > 0 && !g_cancellable_is_cancelled(job->cancellable);
    *slice = any ? g_queue_pop_head(&job->slices) : NULL;
    job->awake = any;
    g_mutex_unlock(&job->lock);
    return any;
}

static GBytes *analyse(AbSpeechJob *job, GBytes *slice) {
    g_autoptr(GArray) mouths = g_array_new(FALSE, FALSE, sizeof(AbMouth));
    if (slice) {
        gsize frames = g_bytes_get_size(slice) / frame_bytes(job);
        ab_analyser_write(job->analyser, g_bytes_get_data(slice, NULL), frames, mouths);
        job->frames += (gint64)frames;
    } else {
        ab_analyser_finish(job->analyser, mouths);
    }
    return g_bytes_new(mouths->data, mouths->len * sizeof(AbMouth));
}

gboolean ab_speech_job_work(AbSpeechJob *job, AbSpeechNotice *piece, GError **error) {
    g_autoptr(GBytes) slice = NULL;
    if (!take_slice(job, &slice) || !(slice || fit_timings(job, job->frames, error))) {
        return FALSE;
    }
    *piece = (AbSpeechNotice){
        .kind = AB_SPEECH_PIECE,
        .rate = job->source.rate,
        .channels = job->source.channels,
        .mouths = analyse(job, slice),
        .words = job->timings && !job->has_begun ? g_array_ref(job->timings->words) : NULL,
        .is_last = !job->is_stream || !slice,
    };
    piece->samples =
        job->is_stream ? g_steal_pointer(&slice) : g_steal_pointer(&job->whole.samples);
    job->has_begun = TRUE;
    return TRUE;
}
