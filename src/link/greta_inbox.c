#include "animblend/link/greta_inbox.h"

#include "animblend/base/error.h"
#include "animblend/control/greta_driver.h"

typedef struct {
    AbGretaInbox inbox;
    int channel;
    GBytes *bytes; /* NULL unless it is being recorded */
    AbGretaMessage *message;
} Traffic;

typedef struct {
    AbGretaInbox inbox;
    AbGretaNoticeKind kind;
    AbGretaStream stream;
    char *name;
    char *detail;
} Notice;

static AbGretaInbox copy_inbox(const AbGretaInbox *inbox) {
    return (AbGretaInbox){inbox->host, g_strdup(inbox->character)};
}

const AbCharacterView *ab_greta_inbox_character(const AbGretaInbox *inbox) {
    const AbCharacterView *character =
        ab_scene_find_character(inbox->host->scene, inbox->character);
    return character && !character->spawned ? character : NULL;
}

static void deliver_traffic(gpointer data, gint64 time_us) {
    Traffic *traffic = data;
    const AbGretaLinkHost *host = traffic->inbox.host;
    const AbCharacterView *character = ab_greta_inbox_character(&traffic->inbox);
    if (character && traffic->bytes) {
        ab_recorder_add(host->recorder, time_us, traffic->channel, character->info->index,
                        g_bytes_get_data(traffic->bytes, NULL), g_bytes_get_size(traffic->bytes));
    }
    if (character && traffic->message) {
        ab_greta_driver_receive(ab_scene_controller(host->scene, character, &AB_GRETA_CONTROLLER),
                                time_us, g_steal_pointer(&traffic->message));
    }
}

static void traffic_free(gpointer data) {
    Traffic *traffic = data;
    g_free(traffic->inbox.character);
    g_clear_pointer(&traffic->bytes, g_bytes_unref);
    ab_greta_message_free(traffic->message);
    g_free(traffic);
}

gboolean ab_greta_inbox_post_traffic(const AbGretaInbox *inbox, int channel, GBytes *bytes,
                                     AbGretaMessage *message) {
    gboolean recording = ab_recorder_is_on(inbox->host->recorder);
    if (!message && !recording) {
        return TRUE;
    }
    Traffic *traffic = g_new(Traffic, 1);
    *traffic =
        (Traffic){copy_inbox(inbox), channel, recording ? g_bytes_ref(bytes) : NULL, message};
    gsize frame_bytes = message ? message->frame_count * sizeof(AbMpeg4Frame) : 0;
    return ab_queue_post(inbox->host->queue,
                         &(AbJob){deliver_traffic, traffic, traffic_free, AB_TRAFFIC_GRETA,
                                  g_bytes_get_size(bytes) + frame_bytes});
}

gboolean ab_greta_inbox_notify(const AbGretaInbox *inbox, gint64 time_us,
                               const AbGretaNotice *notice, GError **error) {
    const AbCharacterView *character = ab_greta_inbox_character(inbox);
    if (!character) {
        return ab_fail(error, AB_ERROR_UNKNOWN, "the character has been removed");
    }
    ab_recorder_add_notice(inbox->host->recorder, time_us, character->info->index, notice);
    return ab_greta_driver_notify(
        ab_scene_controller(inbox->host->scene, character, &AB_GRETA_CONTROLLER), time_us, notice,
        error);
}

static void deliver_notice(gpointer data, gint64 time_us) {
    const Notice *notice = data;
    ab_greta_inbox_notify(&notice->inbox, time_us,
                          &(AbGretaNotice){.kind = notice->kind,
                                           .name = notice->name,
                                           .detail = notice->detail,
                                           .stream = notice->stream},
                          NULL);
}

static void notice_free(gpointer data) {
    Notice *notice = data;
    g_free(notice->inbox.character);
    g_free(notice->name);
    g_free(notice->detail);
    g_free(notice);
}

static void post(const AbGretaInbox *inbox, Notice notice) {
    notice.inbox = copy_inbox(inbox);
    ab_queue_post(inbox->host->queue, &(AbJob){deliver_notice, g_memdup2(&notice, sizeof notice),
                                               notice_free, AB_TRAFFIC_CONTROL, 0});
}

void ab_greta_inbox_post_notice(const AbGretaInbox *inbox, AbGretaNoticeKind kind, const char *name,
                                const char *detail) {
    post(inbox, (Notice){.kind = kind,
                         .name = g_strdup(name),
                         .detail = detail ? g_utf8_make_valid(detail, -1) : NULL});
}

void ab_greta_inbox_post_connection(const AbGretaInbox *inbox, AbGretaStream stream,
                                    gboolean opened) {
    post(inbox, (Notice){.kind = opened ? AB_NOTICE_STREAM_OPENED : AB_NOTICE_STREAM_CLOSED,
                         .stream = stream});
}
