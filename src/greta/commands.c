/* The queue for GRETA's command port, which takes one command at a time. A request waits only for
 * the reply to the one before: how they overlap is for GRETA to decide. */
#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/greta/name.h"
#include "greta/session_internal.h"

/* GRETA's senders each try to connect every 0.7 s, and drop what they have meanwhile. One that is
 * this long behind the others is taken not to be in its configuration. */
#define STRAGGLER_US (3 * G_USEC_PER_SEC)

#define NOT_CONNECTED(sender, attribute)                                                           \
    "GRETA's " sender                                                                              \
    " sender did not connect within wait-timeout. If it has none, set " attribute                  \
    "=\"off\" in <greta>"

static void give_order(const AbGretaSession *session, AbGretaOrderKind kind, const char *name) {
    session->listener.order(&(AbGretaOrder){kind, name}, session->listener.data);
}

/* `request` is NULL for a hush. */
static void occupy_port(AbGretaSession *session, gint64 time_us, AbRequest *request) {
    session->port.busy = TRUE;
    session->port.playing = ab_request_ref(request);
    if (request) {
        request->sent = TRUE;
        request->sent_at = session->clock.locked ? time_us - session->clock.offset_us : AB_LONG_AGO;
    }
}

/* Why the senders that are connected cannot carry even the main part of a request, or NULL. */
static const char *find_missing_sender(AbContent content, guint configured, guint missing) {
    if (content == AB_CONTENT_SPEECH && (missing & AB_STREAM_BIT(AB_GRETA_AUDIO))) {
        return NOT_CONNECTED("audio", "audio");
    }
    if (content == AB_CONTENT_FACE && (missing & AB_STREAM_BIT(AB_GRETA_FAP))) {
        return NOT_CONNECTED("FAP", "fap");
    }
    if (content == AB_CONTENT_MOTION && (missing & AB_STREAM_BIT(AB_GRETA_BAP))) {
        return NOT_CONNECTED("BAP", "bap");
    }
    return missing == configured ? "none of GRETA's senders connected within wait-timeout: has its "
                                   "configuration Thrift senders, with the ports of <greta>?"
                                 : NULL;
}

const char *ab_commands_hindrance(const AbGretaSession *session, const AbRequest *request,
                                  gint64 time_us) {
    if (!session->port.up) {
        return "GRETA's command port did not answer within wait-timeout: is GRETA running, and are "
               "host and command right?";
    }
    AbContent content = request->outline.content;
    guint missing = session->timing.streams;
    for (AbGretaStream stream = AB_GRETA_FAP; stream <= AB_GRETA_AUDIO; stream++) {
        gboolean unneeded = stream == AB_GRETA_AUDIO && content != AB_CONTENT_SPEECH &&
                            content != AB_CONTENT_UNKNOWN;
        missing &= session->presence.senders[stream] > 0 || unneeded ? ~AB_STREAM_BIT(stream) : ~0U;
    }
    if (!missing || !request->awaits_senders) {
        return NULL;
    }
    const char *vital = find_missing_sender(content, session->timing.streams, missing);
    gint64 patience_us = MIN(STRAGGLER_US, session->timing.wait_timeout_us / 2);
    return vital || time_us >= session->presence.joined_us + patience_us
               ? vital
               : "GRETA's senders kept connecting and leaving for longer than wait-timeout";
}

static gboolean may_send(const AbGretaSession *session, const AbRequest *request, gint64 time_us) {
    gboolean may_speak = request->outline.content == AB_CONTENT_SPEECH ||
                         request->outline.content == AB_CONTENT_UNKNOWN;
    return !session->port.busy && !ab_commands_hindrance(session, request, time_us) &&
           !(may_speak &&
             session->listener.first_other_turn(session->listener.data) < request->turn);
}

void ab_commands_dispatch(AbGretaSession *session, gint64 time_us) {
    AbCommandPort *port = &session->port;
    if (port->hush_wanted && !port->busy) {
        port->hush_wanted = FALSE;
        occupy_port(session, time_us, NULL);
        give_order(session, AB_ORDER_HUSH, NULL);
    }
    gboolean is_first = TRUE;
    AB_FOR_EACH_REQUEST(request, session) {
        if (!ab_request_is_open(request)) {
            if (request->has_document && request != port->playing) {
                request->has_document = FALSE;
                give_order(session, AB_ORDER_FORGET, request->name);
            }
        } else if (!request->sent) {
            if (is_first && may_send(session, request, time_us)) {
                occupy_port(session, time_us, request);
                give_order(session, AB_ORDER_PLAY, request->name);
            }
            is_first = FALSE;
        }
    }
}

static int count_waiting(const AbGretaSession *session) {
    int count = 0;
    AB_FOR_EACH_REQUEST(request, session) {
        count += request->has_document && !request->started && ab_request_is_open(request);
    }
    return count;
}

static AbRequest *add_commanded(AbGretaSession *session, gint64 time_us,
                                const AbGretaNotice *notice) {
    AbRequest *request = ab_roster_add(session, time_us, notice->name, notice->id);
    if (request) {
        request->words = g_strdup(notice->words);
        request->awaits_senders = notice->awaits_senders;
        request->outline = notice->outline;
        request->commanded = TRUE;
    }
    return request;
}

/* The turn of the document that has been read. */
static guint64 end_reading(AbGretaSession *session) {
    if (session->reading->len == 0) {
        return ab_greta_session_take_turn(session);
    }
    guint64 turn = g_array_index(session->reading, guint64, 0);
    g_array_remove_index(session->reading, 0);
    return turn;
}

static gboolean submit(AbGretaSession *session, gint64 time_us, const AbGretaNotice *notice,
                       GError **error) {
    guint64 turn = end_reading(session);
    AbRequest *request = count_waiting(session) < AB_MAX_WAITING_REQUESTS
                             ? add_commanded(session, time_us, notice)
                             : NULL;
    if (!request) {
        return ab_fail(error, AB_ERROR_LIMIT, "past the limit of %d waiting requests",
                       AB_MAX_WAITING_REQUESTS);
    }
    request->has_document = TRUE;
    request->turn = turn;
    if (notice->stopped) {
        ab_request_end(request, time_us, AB_ENDING_INTERRUPTED, "stopped");
    } else if (request->outline.composition == AB_COMPOSITION_REPLACE &&
               request->outline.content > AB_CONTENT_FACE) {
        session->listener.cut_others(turn, "replaced", session->listener.data);
    }
    return TRUE;
}

static void note_answer(AbGretaSession *session, AbRequest *request, gint64 time_us,
                        const AbGretaNotice *notice) {
    const char *detail = notice->detail ? notice->detail : "no cause was given";
    if (notice->kind == AB_NOTICE_UNSENT) {
        request->sent = ab_request_is_heard(request);
        return;
    }
    request->expected_us = time_us;
    if (notice->kind == AB_NOTICE_EXCEPTION) {
        request->fault = g_strdup_printf("GRETA raised an exception (%s); see its console", detail);
    } else if (notice->kind == AB_NOTICE_FAILED && !request->has_effect) {
        request->fault = g_strdup(detail);
        ab_session_cut(session, request, time_us, AB_ENDING_FAILED, request->fault);
    }
}

static void free_port(AbGretaSession *session, gint64 time_us, const AbGretaNotice *answer) {
    if (session->port.playing) {
        note_answer(session, session->port.playing, time_us, answer);
    }
    g_clear_pointer(&session->port.playing, ab_request_unref);
    session->port.busy = FALSE;
}

static void observe(AbGretaSession *session, gint64 time_us, const AbGretaNotice *notice) {
    free_port(session, time_us, &(AbGretaNotice){.kind = AB_NOTICE_REPLIED});
    gboolean hush = ab_greta_name_is_hush(notice->name);
    occupy_port(session, time_us, hush ? NULL : add_commanded(session, time_us, notice));
}

/* A hush that was kept until GRETA came back would cut short something else. */
static void lose_port(AbCommandPort *port) {
    port->up = FALSE;
    port->hush_wanted = FALSE;
}

gboolean ab_commands_notify(AbGretaSession *session, gint64 time_us, const AbGretaNotice *notice,
                            GError **error) {
    switch (notice->kind) {
    case AB_NOTICE_COMMAND_UP:
        session->port.up = TRUE;
        break;
    case AB_NOTICE_COMMAND_DOWN:
        lose_port(&session->port);
        break;
    case AB_NOTICE_READING:
        g_array_append_val(session->reading, (guint64){ab_greta_session_take_turn(session)});
        return TRUE;
    case AB_NOTICE_WITHDRAWN:
        end_reading(session);
        return TRUE;
    case AB_NOTICE_SUBMITTED:
        if (!submit(session, time_us, notice, error)) {
            return FALSE;
        }
        break;
    case AB_NOTICE_OBSERVED:
        observe(session, time_us, notice);
        break;
    case AB_NOTICE_UNSENT:
        lose_port(&session->port);
        G_GNUC_FALLTHROUGH;
    default:
        free_port(session, time_us, notice);
        break;
    }
    ab_commands_dispatch(session, time_us);
    return TRUE;
}
