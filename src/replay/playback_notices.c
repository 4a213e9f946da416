#include "replay/playback_notices.h"

#include "animblend/control/greta_driver.h"
#include "animblend/greta/name.h"
#include "animblend/link/fml_source.h"
#include "animblend/link/thrift.h"

struct AbPlaybackNotices {
    AbScene *scene;
    gboolean has_commands;
    GHashTable *conversations; /* by character id */
    guint request_count;
};

typedef struct {
    gboolean open;
    guint heartbeats;
    gint64 heard_us;
} Stream;

typedef struct {
    Stream streams[AB_RECORD_AUDIO + 1]; /* by channel */
    GQueue ids;       /* of `fml` commands that have yet to reach the command port; or NULLs */
    char *unanswered; /* the name of the last request that has */
} Conversation;

static void conversation_free(gpointer data) {
    Conversation *conversation = data;
    g_queue_clear_full(&conversation->ids, g_free);
    g_free(conversation->unanswered);
    g_free(conversation);
}

AbPlaybackNotices *ab_playback_notices_new(AbScene *scene, gboolean has_commands) {
    AbPlaybackNotices *notices = g_new(AbPlaybackNotices, 1);
    *notices = (AbPlaybackNotices){scene, has_commands,
                                   g_hash_table_new_full(NULL, NULL, NULL, conversation_free), 0};
    return notices;
}

void ab_playback_notices_free(AbPlaybackNotices *notices) {
    g_hash_table_unref(notices->conversations);
    g_free(notices);
}

static Conversation *conversation_with(AbPlaybackNotices *notices,
                                       const AbCharacterView *character) {
    gpointer key = GUINT_TO_POINTER(character->id);
    if (!g_hash_table_contains(notices->conversations, key)) {
        g_hash_table_insert(notices->conversations, key, g_new0(Conversation, 1));
    }
    return g_hash_table_lookup(notices->conversations, key);
}

/* The request that a call to the command port makes, or NULL if it makes none. */
static char *read_request_name(GBytes *call) {
    g_autoptr(AbGretaMessage) message = NULL;
    ab_thrift_decode(call, AB_GRETA_BAP, AB_THRIFT_FIXED_LAYOUT, &message, NULL);
    g_autofree char *name = NULL;
    if (message && g_str_equal(message->type, "animID")) {
        name = ab_greta_name_of_path(message->text);
    } else if (message && g_strv_contains((const char *[]){"FML", "BML", NULL}, message->type)) {
        name = g_strdup(message->id);
    }
    return name && !ab_greta_name_is_hush(name) ? g_steal_pointer(&name) : NULL;
}

static void see_call(Conversation *conversation, AbGretaDriver *driver, const AbRecord *record) {
    g_free(conversation->unanswered);
    conversation->unanswered = read_request_name(record->bytes);
    if (conversation->unanswered) {
        g_autofree char *id = g_queue_pop_head(&conversation->ids);
        const AbGretaNotice notice = {AB_NOTICE_OBSERVED, .id = id,
                                      .name = conversation->unanswered};
        ab_greta_driver_notify(driver, record->time_us, &notice, NULL);
    }
}

static void see_reply(Conversation *conversation, AbGretaDriver *driver, const AbRecord *record) {
    g_autofree char *name = g_steal_pointer(&conversation->unanswered);
    AbGretaNotice notice = {AB_NOTICE_REPLIED, .name = name};
    if (ab_thrift_is_exception(record->bytes)) {
        notice = (AbGretaNotice){AB_NOTICE_EXCEPTION, .name = name, .detail = "as recorded"};
    }
    if (name) {
        ab_greta_driver_notify(driver, record->time_us, &notice, NULL);
    }
}

static void set_open(Stream *stream, AbGretaDriver *driver, gint64 time_us, gboolean open) {
    if (stream->open != open) {
        const AbGretaNotice notice = {.kind =
                                          open ? AB_NOTICE_STREAM_OPENED : AB_NOTICE_STREAM_CLOSED};
        stream->open = open;
        ab_greta_driver_notify(driver, time_us, &notice, NULL);
    }
}

void ab_playback_notices_see_traffic(AbPlaybackNotices *notices, const AbCharacterView *character,
                                     const AbRecord *record, gboolean has_message) {
    Conversation *conversation = conversation_with(notices, character);
    AbGretaDriver *driver = ab_scene_controller(notices->scene, character, &AB_GRETA_CONTROLLER);
    if (record->channel == (AB_RECORD_COMMAND | AB_RECORD_OURS)) {
        see_call(conversation, driver, record);
    } else if (record->channel == AB_RECORD_COMMAND) {
        see_reply(conversation, driver, record);
    } else {
        Stream *stream = &conversation->streams[record->channel];
        stream->heartbeats += !has_message;
        stream->heard_us = record->time_us;
        set_open(stream, driver, record->time_us, TRUE);
    }
}

static void close_silent(Conversation *conversation, AbGretaDriver *driver, gint64 time_us) {
    for (int channel = AB_RECORD_FAP; channel <= AB_RECORD_AUDIO; channel++) {
        Stream *stream = &conversation->streams[channel];
        if (stream->heartbeats >= AB_THRIFT_HABIT_HEARTBEATS &&
            time_us >= stream->heard_us + AB_THRIFT_SILENCE_US) {
            set_open(stream, driver, time_us, FALSE);
        }
    }
}

void ab_playback_notices_see_time(AbPlaybackNotices *notices, gint64 time_us) {
    int count = ab_blueprint_character_count(ab_scene_blueprint(notices->scene));
    for (int i = 0; i < count; i++) {
        const AbCharacterView *character = ab_scene_configured_character(notices->scene, i);
        Conversation *conversation =
            character ? g_hash_table_lookup(notices->conversations, GUINT_TO_POINTER(character->id))
                      : NULL;
        if (conversation) {
            close_silent(conversation,
                         ab_scene_controller(notices->scene, character, &AB_GRETA_CONTROLLER),
                         time_us);
        }
    }
}

gboolean ab_playback_notices_see_fml(AbPlaybackNotices *notices, const AbCharacterView *character,
                                     gint64 time_us, const AbCommand *command, GError **error) {
    g_auto(AbFmlSource) source = {0};
    ab_fml_source_init(&source, command, NULL, FALSE);
    g_autoptr(AbFmlDocument) document = ab_fml_source_load(&source, error);
    if (!document) {
        return FALSE;
    }
    if (notices->has_commands) {
        g_queue_push_tail(&conversation_with(notices, character)->ids, g_strdup(source.id));
        return TRUE;
    }
    AbGretaDriver *driver = ab_scene_controller(notices->scene, character, &AB_GRETA_CONTROLLER);
    if (document->fml) {
        /* No GRETA will play it. Its own name is random, and a bake must repeat exactly. */
        g_autofree char *name = g_strdup_printf("request-%u", ++notices->request_count);
        const AbGretaNotice notice = {AB_NOTICE_SUBMITTED, .id = source.id, .name = name,
                                      .outline = document->fml->outline};
        return ab_greta_driver_notify(driver, time_us, &notice, error);
    }
    /* A path on GRETA's machine gives the name that the recorded frames bear. */
    AbGretaNotice notice = {AB_NOTICE_OBSERVED, .id = source.id, .name = document->name};
    ab_greta_driver_notify(driver, time_us, &notice, NULL);
    notice.kind = AB_NOTICE_REPLIED;
    return ab_greta_driver_notify(driver, time_us, &notice, error);
}
