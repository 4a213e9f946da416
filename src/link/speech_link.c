#include "animblend/link/speech_link.h"

#include "animblend/base/error.h"
#include "animblend/greta/fml.h"
#include "animblend/link/speech_record.h"
#include "link/speech_source.h"
#include "link/speech_workers.h"

/* Those of a link without a queue keep clear of any in a recording that is baked with them. */
#define FIRST_OFFLINE_SERIAL ((gint64)1 << 40)

/* The link's side of an open request. */
typedef struct {
    gint64 serial;
    guint32 character;
    char *id;
    AbSpeechJob *job;
    AbSpeechCall call; /* only its answer, while that is owed */
    gsize bytes;       /* of its samples so far */

    gboolean takes_writes;
    int rate, channels;
    GByteArray *remainder; /* a write may end in the middle of a frame */
} Request;

struct AbSpeechLink {
    AbScene *scene;
    AbRecorder *recorder;
    AbSpeechWorkers *workers;
    GHashTable *requests; /* by serial */
    gint64 last_serial;
    guint made_up_ids;
    gsize bytes;

    gboolean is_offline;
    gint64 time_us; /* of the call that is being served */
    char *failure;  /* offline: why its request has failed */
};

static void answer(Request *request, const GError *error) {
    AbSpeechCall call = request->call;
    request->call.answer = NULL;
    if (call.answer) {
        call.answer(error ? NULL : request->id, error, call.data);
    }
}

static void refuse(Request *request, const char *why) {
    g_autoptr(GError) error = g_error_new_literal(AB_ERROR, AB_ERROR_INVALID, why);
    answer(request, error);
}

static void request_free(gpointer data) {
    Request *request = data;
    if (request->call.answer) {
        refuse(request, "the daemon is stopping");
    }
    ab_speech_job_cancel(request->job);
    ab_speech_job_unref(request->job);
    g_byte_array_unref(request->remainder);
    g_free(request->id);
    g_free(request);
}

/* NULL if it has been removed. */
static const AbCharacterView *character_of(const AbSpeechLink *link, const Request *request) {
    return ab_world_character(ab_scene_world(link->scene), request->character);
}

static gboolean is_open(const AbSpeechLink *link, const Request *request) {
    const AbCharacterView *character = character_of(link, request);
    return character && ab_voice_is_open(character, request->serial);
}

static gboolean notify(AbSpeechLink *link, const AbCharacterView *character, gint64 time_us,
                       const AbSpeechNotice *notice, GError **error) {
    AbVoice *voice = ab_scene_controller(link->scene, character, &AB_VOICE_CONTROLLER);
    if (!ab_voice_notify(voice, time_us, notice, error)) {
        return FALSE;
    }
    ab_speech_record_add(link->recorder, time_us, character, notice);
    return TRUE;
}

static void fail(AbSpeechLink *link, const Request *request, gint64 time_us, const char *why) {
    const AbSpeechNotice notice = {AB_SPEECH_FAILED, request->serial, .text = why};
    notify(link, character_of(link, request), time_us, &notice, NULL);
    if (link->is_offline && !link->failure) {
        link->failure = g_strdup(why);
    }
}

/* Counts more of a request's samples, or fails it. */
static gboolean admit(AbSpeechLink *link, Request *request, gint64 time_us, gsize size,
                      GError **error) {
    g_autoptr(GError) cause = NULL;
    gint64 frames = (gint64)((request->bytes + size) / sizeof(gint16)) / request->channels;
    if (link->bytes + size > AB_MAX_OPEN_SPEECH_BYTES) {
        ab_error_set(&cause, AB_ERROR_LIMIT, "past the limit of %zu MiB of speech waiting",
                     AB_MAX_OPEN_SPEECH_BYTES / AB_MIB);
    } else if (ab_sound_check_length(request->rate, request->channels, frames, &cause)) {
        request->bytes += size;
        link->bytes += size;
        return TRUE;
    }
    fail(link, request, time_us, cause->message);
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}

/* --- Results --- */

static void take_verdict(AbSpeechLink *link, Request *request, gint64 time_us,
                         const AbSpeechNotice *notice) {
    const AbCharacterView *character = character_of(link, request);
    if (!character || notice->kind == AB_SPEECH_REFUSED) {
        refuse(request, character ? notice->text : "the character has been removed");
    } else {
        answer(request, NULL);
    }
    if (character) {
        notify(link, character, time_us, notice, NULL);
    }
}

static void take_piece(AbSpeechLink *link, Request *request, gint64 time_us,
                       const AbSpeechNotice *piece) {
    if (request->rate == 0) { /* a stream's samples were counted as they were written */
        request->rate = piece->rate;
        request->channels = piece->channels;
        if (!admit(link, request, time_us, g_bytes_get_size(piece->samples), NULL)) {
            return;
        }
    }
    notify(link, character_of(link, request), time_us, piece, NULL);
}

static gboolean forget_if_over(G_GNUC_UNUSED gpointer serial, gpointer value, gpointer data) {
    AbSpeechLink *link = data;
    const Request *request = value;
    gboolean is_over = !request->call.answer && !is_open(link, request);
    link->bytes -= is_over ? request->bytes : 0;
    return is_over;
}

static void on_result(const AbSpeechNotice *notice, gint64 time_us, gpointer data) {
    AbSpeechLink *link = data;
    Request *request = g_hash_table_lookup(link->requests, &notice->serial);
    time_us = link->is_offline ? link->time_us : time_us;
    if (!request) {
        return;
    }
    if (notice->kind == AB_SPEECH_ACCEPTED || notice->kind == AB_SPEECH_REFUSED) {
        if (request->call.answer) {
            take_verdict(link, request, time_us, notice);
        }
    } else if (is_open(link, request) && notice->kind == AB_SPEECH_FAILED) {
        fail(link, request, time_us, notice->text);
    } else if (is_open(link, request)) {
        take_piece(link, request, time_us, notice);
    }
    if (forget_if_over(NULL, request, link)) {
        g_hash_table_remove(link->requests, &notice->serial);
    }
}

/* --- Commands --- */

static char *choose_id(AbSpeechLink *link, const AbSpeechCall *call, GError **error) {
    const AbCharacterView *character = call->outcome->character;
    g_autofree char *id = ab_speech_command_id(call);
    if (id) {
        return ab_character_check_request_id(character, id, error) ? g_steal_pointer(&id) : NULL;
    }
    do {
        g_free(id);
        id = g_strdup_printf("speech-%u", ++link->made_up_ids);
    } while (ab_character_has_request(character, id));
    return g_steal_pointer(&id);
}

/* On success the call's answer has been taken. */
static gboolean begin(AbSpeechLink *link, const AbSpeechCall *call, GError **error) {
    const AbCharacterView *character = call->outcome->character;
    const AbConfig *config = ab_blueprint_config(ab_scene_blueprint(link->scene));
    g_autofree char *id = choose_id(link, call, error);
    AbSpeechSource source;
    if (!id || !ab_speech_source_read(&source, call, config, error)) {
        return FALSE;
    }
    g_autoptr(AbSpeechJob) job = ab_speech_job_new(&source);
    g_autofree char *text = source.text ? ab_spoken_text(source.text) : NULL;
    gint64 serial = ++link->last_serial;
    if (!notify(link, character, call->time_us,
                &(AbSpeechNotice){AB_SPEECH_ASKED, serial, id, .text = text}, error)) {
        return FALSE;
    }
    Request *request = g_new(Request, 1);
    *request = (Request){serial,
                         character->id,
                         g_steal_pointer(&id),
                         ab_speech_job_ref(job),
                         *call,
                         .takes_writes = source.rate > 0,
                         source.rate,
                         source.channels,
                         g_byte_array_new()};
    g_hash_table_insert(link->requests, &request->serial, request);
    if (!source.sound.path && !source.timings.path) { /* nothing can refuse it now */
        take_verdict(link, request, call->time_us,
                     &(AbSpeechNotice){AB_SPEECH_ACCEPTED, .serial = serial});
    }
    if (request->takes_writes) { /* from here on, it can time out */
        notify(link, character, call->time_us,
               &(AbSpeechNotice){AB_SPEECH_PIECE, serial, .rate = source.rate, source.channels},
               NULL);
    }
    ab_speech_workers_start(link->workers, job, serial, text != NULL);
    return TRUE;
}

static Request *find_stream(const AbSpeechLink *link, const AbSpeechCall *call, const char *id,
                            GError **error) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, link->requests);
    for (gpointer value = NULL; g_hash_table_iter_next(&iterator, NULL, &value);) {
        Request *request = value;
        if (request->takes_writes && request->character == call->outcome->character->id &&
            g_strcmp0(request->id, id) == 0 && is_open(link, request)) {
            return request;
        }
    }
    ab_error_set(
        error, AB_ERROR_UNKNOWN,
        "no stream \"%s\" is open: it was never opened, or was closed, stopped or has failed",
        id ? id : "");
    return NULL;
}

static GBytes *take_whole_frames(Request *request, const AbArgument *blob) {
    GByteArray *bytes =
        g_byte_array_append(request->remainder, (const guint8 *)blob->data, blob->size);
    guint whole = bytes->len - bytes->len % (request->channels * sizeof(gint16));
    request->remainder =
        g_byte_array_append(g_byte_array_new(), bytes->data + whole, bytes->len - whole);
    return g_byte_array_free_to_bytes(g_byte_array_set_size(bytes, whole));
}

static gboolean check_start(AbSpeechLink *link, const Request *request, gint64 time_us,
                            const AbArgument *blob, GError **error) {
    g_autoptr(GError) cause = NULL;
    if (request->bytes > 0 || ab_sound_check_raw(blob->data, blob->size, &cause)) {
        return TRUE;
    }
    fail(link, request, time_us, cause->message);
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}

static gboolean feed(AbSpeechLink *link, const AbSpeechCall *call, GError **error) {
    g_autofree char *id = ab_speech_command_id(call);
    Request *request = find_stream(link, call, id, error);
    if (!request) {
        return FALSE;
    }
    g_autoptr(GBytes) samples = NULL;
    request->takes_writes = ab_speech_command(call->outcome) == AB_SPEECH_WRITE;
    if (request->takes_writes) {
        const AbArgument *blob = &call->command->arguments[1];
        if (!check_start(link, request, call->time_us, blob, error) ||
            !admit(link, request, call->time_us, blob->size, error)) {
            return FALSE;
        }
        samples = take_whole_frames(request, blob);
    }
    call->answer(id, NULL, call->data);
    ab_speech_workers_feed(link->workers, request->job, request->serial, samples);
    return TRUE;
}

void ab_speech_link_serve(AbSpeechLink *link, const AbSpeechCall *call) {
    AbSpeechCommand command = ab_speech_command(call->outcome);
    g_assert(command != AB_SPEECH_NO_COMMAND);
    g_autoptr(GError) error = NULL;
    link->time_us = call->time_us;
    gboolean feeds = command == AB_SPEECH_WRITE || command == AB_SPEECH_CLOSE;
    if (!(feeds ? feed(link, call, &error) : begin(link, call, &error))) {
        call->answer(NULL, error, call->data);
    }
}

static void keep_refusal(G_GNUC_UNUSED const char *id, const GError *error, gpointer data) {
    AbSpeechLink *link = data;
    if (error && !link->failure) {
        link->failure = g_strdup(error->message);
    }
}

gboolean ab_speech_link_serve_now(AbSpeechLink *link, gint64 time_us, const AbCommand *command,
                                  const AbOutcome *outcome, GError **error) {
    g_assert(link->is_offline);
    ab_speech_link_sweep(link);
    ab_speech_link_serve(link,
                         &(AbSpeechCall){command, outcome, time_us, FALSE, keep_refusal, link});
    g_autofree char *failure = g_steal_pointer(&link->failure);
    return !failure || ab_fail(error, AB_ERROR_INVALID, "%s", failure);
}

void ab_speech_link_sweep(AbSpeechLink *link) {
    g_hash_table_foreach_remove(link->requests, forget_if_over, link);
}

AbSpeechLink *ab_speech_link_new(AbScene *scene, AbQueue *queue, AbRecorder *recorder) {
    AbSpeechLink *link = g_new(AbSpeechLink, 1);
    *link = (AbSpeechLink){
        .scene = scene,
        .recorder = recorder,
        .workers = ab_speech_workers_new(queue, on_result, link),
        .requests = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, request_free),
        .last_serial = queue ? 0 : FIRST_OFFLINE_SERIAL,
        .is_offline = !queue,
    };
    return link;
}

void ab_speech_link_free(AbSpeechLink *link) {
    if (link) {
        g_hash_table_unref(link->requests);
        ab_speech_workers_free(link->workers);
        g_free(link);
    }
}
