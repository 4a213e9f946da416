#include "control/voice/utterance.h"

#include "animblend/speech/analyser.h"

/* How long before it sounds a piece goes to the renderers: at least, and if it is there. */
#define LEAST_LEAD_US 40000
#define LEAD_US 500000

/* A stream starts this long after its first piece, and likewise after running dry. Sound that comes
 * in real time then has its mouths in time, and may be as much late without a break. */
#define STREAM_DELAY_US (AB_ANALYSER_LOOKAHEAD_US + 10000)

void ab_speech_notice_clear(AbSpeechNotice *notice) {
    g_clear_pointer(&notice->samples, g_bytes_unref);
    g_clear_pointer(&notice->mouths, g_bytes_unref);
    g_clear_pointer(&notice->words, g_array_unref);
}

AbUtterance *ab_utterance_new(const AbSpeechNotice *asked, guint64 turn, gint64 time_us) {
    AbUtterance *utterance = g_new(AbUtterance, 1);
    *utterance = (AbUtterance){
        .serial = asked->serial,
        .turn = turn,
        .id = g_strdup(asked->id),
        .text = g_strdup(asked->text ? asked->text : ""),
        .fed_us = time_us,
        .mouths = g_array_new(FALSE, FALSE, sizeof(AbMouth)),
    };
    return utterance;
}

void ab_utterance_free(AbUtterance *utterance) {
    g_queue_clear_full(&utterance->waiting, (GDestroyNotify)g_bytes_unref);
    g_queue_clear_full(&utterance->given, (GDestroyNotify)g_bytes_unref);
    g_clear_pointer(&utterance->words, g_array_unref);
    g_array_unref(utterance->mouths);
    g_free(utterance->id);
    g_free(utterance->text);
    g_free(utterance->fault);
    g_free(utterance);
}

static gsize frame_bytes(const AbUtterance *utterance) {
    return utterance->channels * sizeof(gint16);
}

static gint64 count_frames(const AbUtterance *utterance, GBytes *samples) {
    return (gint64)(g_bytes_get_size(samples) / frame_bytes(utterance));
}

void ab_utterance_add(AbUtterance *utterance, gint64 time_us, const AbSpeechNotice *piece) {
    g_assert(piece->rate > 0 && piece->channels > 0);
    if (utterance->rate == 0) {
        utterance->rate = piece->rate;
        utterance->channels = piece->channels;
    }
    if (piece->rate != utterance->rate || piece->channels != utterance->channels) {
        ab_utterance_end(utterance, AB_ENDING_FAILED, "its rate or channels changed");
        return;
    }
    if (piece->samples && count_frames(utterance, piece->samples) > 0) {
        if (g_queue_is_empty(&utterance->waiting)) {
            utterance->ready_us = time_us + STREAM_DELAY_US;
        }
        g_queue_push_tail(&utterance->waiting, g_bytes_ref(piece->samples));
    }
    if (piece->mouths) {
        g_array_append_vals(utterance->mouths, g_bytes_get_data(piece->mouths, NULL),
                            g_bytes_get_size(piece->mouths) / sizeof(AbMouth));
    }
    if (piece->words && !utterance->words) {
        utterance->words = g_array_ref(piece->words);
    }
    utterance->is_whole |= piece->is_last;
    utterance->fed_us = time_us;
}

void ab_utterance_end(AbUtterance *utterance, AbEnding ending, const char *detail) {
    if (ab_utterance_is_open(utterance)) {
        utterance->ending = ending;
        utterance->detail = detail;
    }
}

/* --- Time --- */

static gint64 frames_to_us(const AbUtterance *utterance, gint64 frames) {
    return (frames * G_USEC_PER_SEC + utterance->rate / 2) / utterance->rate;
}

static gint64 due_us(const AbUtterance *utterance, gint64 frame) {
    return frames_to_us(utterance, frame + utterance->offset);
}

/* The first frame that has not sounded. */
static gint64 frame_at(const AbUtterance *utterance, gint64 time_us) {
    if (!utterance->running || time_us >= due_us(utterance, utterance->given_to)) {
        return utterance->given_to;
    }
    gint64 frame = time_us * utterance->rate / G_USEC_PER_SEC - utterance->offset;
    return MAX(frame, utterance->run_from);
}

gint64 ab_utterance_heard_us(const AbUtterance *utterance, gint64 time_us) {
    return utterance->rate ? frames_to_us(utterance, frame_at(utterance, time_us)) : 0;
}

static gboolean is_sounding(const AbUtterance *utterance, gint64 time_us) {
    return utterance->running && time_us >= due_us(utterance, utterance->run_from) &&
           time_us < due_us(utterance, utterance->given_to);
}

gboolean ab_utterance_mouth(const AbUtterance *utterance, gint64 time_us, AbMouth *mouth) {
    if (!is_sounding(utterance, time_us)) {
        return FALSE;
    }
    const GArray *mouths = utterance->mouths;
    double seconds = (double)(time_us - due_us(utterance, 0)) / G_USEC_PER_SEC;
    double latest = ((double)mouths->len - 1) / AB_MOUTH_RATE; /* held while the next are late */
    *mouth = ab_mouth_at((const AbMouth *)(void *)mouths->data, mouths->len, MIN(seconds, latest));
    return TRUE;
}

/* --- Playing --- */

static void forget_what_has_sounded(AbUtterance *utterance, gint64 time_us) {
    gint64 frame = frame_at(utterance, time_us);
    GBytes *first = NULL;
    while ((first = g_queue_peek_head(&utterance->given)) &&
           utterance->given_from + count_frames(utterance, first) <= frame) {
        utterance->given_from += count_frames(utterance, first);
        g_bytes_unref(g_queue_pop_head(&utterance->given));
    }
}

/* Runs start on a sample of the stream's clock, so that their pieces join exactly. */
static void start_run(AbUtterance *utterance, gint64 time_us) {
    gint64 start_us = MAX(time_us + LEAST_LEAD_US, utterance->is_whole ? 0 : utterance->ready_us);
    utterance->running = TRUE;
    utterance->run_from = utterance->given_to;
    utterance->offset = start_us * utterance->rate / G_USEC_PER_SEC - utterance->run_from;
}

static void give_next(AbUtterance *utterance, const AbBinding *binding) {
    const AbSceneListener *listener = &binding->around->listener;
    GList *link = g_queue_pop_head_link(&utterance->waiting);
    const AbAudio audio = {
        binding->character, utterance->id,       due_us(utterance, utterance->given_to),
        utterance->rate,    utterance->channels, link->data};
    g_queue_push_tail_link(&utterance->given, link);
    utterance->given_to += count_frames(utterance, link->data);
    if (listener->audio) {
        listener->audio(&audio, listener->data);
    }
}

static void follow_silence(AbUtterance *utterance, gint64 time_us) {
    if (utterance->is_whole && utterance->given_to == 0) {
        ab_utterance_end(utterance, AB_ENDING_FAILED, "the stream was closed without any sound");
    } else if (utterance->is_whole) {
        ab_utterance_end(utterance, AB_ENDING_FINISHED, "");
    } else if (utterance->rate &&
               time_us >= utterance->fed_us + AB_STREAM_TIMEOUT_S * G_TIME_SPAN_SECOND) {
        ab_utterance_end(utterance, AB_ENDING_FAILED,
                         "the stream was not closed, and no sound came for " G_STRINGIFY(
                             AB_STREAM_TIMEOUT_S) " s");
    }
}

void ab_utterance_play(AbUtterance *utterance, const AbBinding *binding) {
    gint64 time_us = ab_binding_now_us(binding);
    if (utterance->running && time_us > due_us(utterance, utterance->given_to)) {
        utterance->running = FALSE;
        utterance->fed_us = time_us;
    }
    forget_what_has_sounded(utterance, time_us);
    if (!utterance->running && !g_queue_is_empty(&utterance->waiting)) {
        start_run(utterance, time_us);
    }
    while (!g_queue_is_empty(&utterance->waiting) &&
           due_us(utterance, utterance->given_to) <= time_us + LEAD_US) {
        give_next(utterance, binding);
    }
    if (!utterance->running) {
        follow_silence(utterance, time_us);
    }
}

/* Tells the renderers to stop at a whole frame. Afterwards `given_to` is all that was heard. */
static void silence(AbUtterance *utterance, const AbBinding *binding) {
    const AbSceneListener *listener = &binding->around->listener;
    gint64 time_us = ab_binding_now_us(binding);
    gint64 frame = frame_at(utterance, time_us);
    if (frame < utterance->given_to && listener->audio_cancelled) {
        listener->audio_cancelled(binding->character, utterance->id,
                                  MIN(due_us(utterance, frame), time_us), listener->data);
    }
    utterance->running = FALSE;
    utterance->given_to = frame;
}

void ab_utterance_pause(AbUtterance *utterance, const AbBinding *binding) {
    forget_what_has_sounded(utterance, ab_binding_now_us(binding));
    silence(utterance, binding);
    for (GBytes *samples = NULL; (samples = g_queue_pop_tail(&utterance->given));) {
        gboolean is_first = g_queue_is_empty(&utterance->given);
        gsize heard =
            is_first ? (utterance->given_to - utterance->given_from) * frame_bytes(utterance) : 0;
        g_queue_push_head(
            &utterance->waiting,
            g_bytes_new_from_bytes(samples, heard, g_bytes_get_size(samples) - heard));
        g_bytes_unref(samples);
    }
    utterance->given_from = utterance->given_to;
    utterance->ready_us = 0;
}

/* --- Retelling --- */

static GBytes *samples_from(const AbUtterance *utterance, gint64 frame) {
    GByteArray *rest = g_byte_array_new();
    gsize heard = (frame - utterance->given_from) * frame_bytes(utterance);
    const GQueue *const queues[] = {&utterance->given, &utterance->waiting};
    for (gsize i = 0; i < G_N_ELEMENTS(queues); i++) {
        for (const GList *link = queues[i]->head; link; link = link->next) {
            gsize size = 0;
            const guint8 *samples = g_bytes_get_data(link->data, &size);
            gsize skipped = MIN(heard, size);
            g_byte_array_append(rest, samples + skipped, size - skipped);
            heard -= skipped;
        }
    }
    return g_byte_array_free_to_bytes(rest);
}

static GBytes *mouths_from(const AbUtterance *utterance, double seconds) {
    const GArray *mouths = utterance->mouths;
    guint first = (guint)lround(seconds * AB_MOUTH_RATE);
    return first < mouths->len ? g_bytes_new(&g_array_index(mouths, AbMouth, first),
                                             (mouths->len - first) * sizeof(AbMouth))
                               : NULL;
}

/* They borrow their texts. */
static GArray *words_from(const AbUtterance *utterance, double seconds) {
    GArray *words = utterance->words ? g_array_new(FALSE, FALSE, sizeof(AbTimedWord)) : NULL;
    for (guint i = utterance->next_word; words && i < utterance->words->len; i++) {
        AbTimedWord word = g_array_index(utterance->words, AbTimedWord, i);
        word.start = MAX(word.start - seconds, 0);
        g_array_append_val(words, word);
    }
    return words;
}

void ab_utterance_retell(const AbUtterance *utterance, const AbCharacterView *character,
                         gint64 time_us, AbSpeechTeller tell, gpointer data) {
    gint64 frame = frame_at(utterance, time_us + LEAST_LEAD_US); /* the first that can be on time */
    if (utterance->is_whole && frame == utterance->given_to && utterance->waiting.length == 0) {
        return;
    }
    gint64 serial = utterance->serial;
    tell(character,
         &(AbSpeechNotice){AB_SPEECH_ASKED, serial, utterance->id, .text = utterance->text}, data);
    if (utterance->accepted) {
        tell(character, &(AbSpeechNotice){AB_SPEECH_ACCEPTED, .serial = serial}, data);
    }
    if (utterance->rate > 0) {
        double seconds = (double)frame / utterance->rate;
        AbSpeechNotice piece = {AB_SPEECH_PIECE,
                                serial,
                                .rate = utterance->rate,
                                utterance->channels,
                                samples_from(utterance, frame),
                                mouths_from(utterance, seconds),
                                words_from(utterance, seconds),
                                utterance->is_whole};
        tell(character, &piece, data);
        ab_speech_notice_clear(&piece);
    }
}

/* --- Events --- */

static void report_words(AbUtterance *utterance, const AbBinding *binding) {
    double heard = (double)ab_utterance_heard_us(utterance, ab_binding_now_us(binding));
    for (; utterance->words && utterance->next_word < utterance->words->len;
         utterance->next_word++) {
        const AbTimedWord *word =
            &g_array_index(utterance->words, AbTimedWord, utterance->next_word);
        if (word->start * G_USEC_PER_SEC > heard) {
            break;
        }
        ab_binding_emit(binding, "word", utterance->id, "started", word->text);
    }
}

static void report_end(AbUtterance *utterance, const AbBinding *binding) {
    silence(utterance, binding);
    if (utterance->told_started) {
        char heard[G_ASCII_DTOSTR_BUF_SIZE];
        ab_binding_emit(binding, "speech", utterance->id,
                        utterance->ending == AB_ENDING_FINISHED ? "ended" : "cut",
                        ab_format_heard(heard, frames_to_us(utterance, utterance->given_to)));
    }
    ab_binding_emit(binding, "request", utterance->id, ab_ending_name(utterance->ending),
                    utterance->detail);
}

gboolean ab_utterance_report(AbUtterance *utterance, const AbBinding *binding) {
    gint64 time_us = ab_binding_now_us(binding);
    if (!utterance->accepted) {
        return FALSE;
    }
    if (!utterance->told_accepted) {
        utterance->told_accepted = TRUE;
        ab_binding_emit(binding, "request", utterance->id, "accepted", "");
    }
    if (!utterance->told_started &&
        (is_sounding(utterance, time_us) || frame_at(utterance, time_us) > 0)) {
        utterance->told_started = TRUE;
        ab_binding_emit(binding, "request", utterance->id, "started", "");
        ab_binding_emit(binding, "speech", utterance->id, "started", utterance->text);
    }
    if (utterance->told_started) {
        report_words(utterance, binding);
    }
    if (!ab_utterance_is_open(utterance)) {
        report_end(utterance, binding);
    }
    return !ab_utterance_is_open(utterance);
}
