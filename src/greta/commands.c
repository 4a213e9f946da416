/* The queue for GRETA's command port, which takes one command at a time. A request waits only for
 * the reply to the one before: how they overlap is for GRETA to decide. */
#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/greta/name.h"
#include "greta/session_internal.h"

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

void ab_commands_dispatch(AbGretaSession *session, gint64 time_us) {
    AbCommandPort *port = &session->port;
    if (port->hush_wanted && !port->busy) {
        port->hush_wanted = FALSE;
        occupy_port(session, time_us, NULL);
        give_order(session, AB_ORDER_HUSH, NULL);
    }
    AB_FOR_EACH_REQUEST(request, session) {
        if (!ab_request_is_open(request)) {
            if (request->has_document && request != port->playing) {
                request->has_document = FALSE;
                give_order(session, AB_ORDER_FORGET, request->name);
            }
        } else if (!request->sent && port->up && !port->busy) {
            occupy_port(session, time_us, request);
            give_order(session, AB_ORDER_PLAY, request->name);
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
    AbRequest *request = ab_roster_add(session, time_us, notice->name);
    if (request) {
        request->id = g_strdup(notice->id);
        request->outline = notice->outline;
        request->commanded = TRUE;
    }
    return request;
}

static gboolean submit(AbGretaSession *session, gint64 time_us, const AbGretaNotice *notice,
                       GError **error) {
    AbRequest *request = count_waiting(session) < AB_MAX_WAITING_REQUESTS
                             ? add_commanded(session, time_us, notice)
                             : NULL;
    if (!request) {
        return ab_fail(error, AB_ERROR_LIMIT, "past the limit of %d waiting requests",
                       AB_MAX_WAITING_REQUESTS);
    }
    request->has_document = TRUE;
    if (notice->stopped) {
        ab_request_end(request, time_us, AB_ENDING_INTERRUPTED, "stopped");
    }
    return TRUE;
}

static void note_answer(AbRequest *request, gint64 time_us, const AbGretaNotice *notice) {
    const char *detail = notice->detail ? notice->detail : "no cause was given";
    if (notice->kind == AB_NOTICE_UNSENT) {
        request->sent = ab_request_is_heard(request);
        return;
    }
    request->expected_us = time_us;
    if (notice->kind == AB_NOTICE_EXCEPTION) {
        request->fault = g_strdup_printf("GRETA raised an exception (%s); see its console", detail);
    } else if (notice->kind == AB_NOTICE_FAILED && !ab_request_is_heard(request)) {
        request->fault = g_strdup(detail);
        ab_request_end(request, time_us, AB_ENDING_FAILED, request->fault);
    }
}

static void free_port(AbGretaSession *session, gint64 time_us, const AbGretaNotice *answer) {
    if (session->port.playing) {
        note_answer(session->port.playing, time_us, answer);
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
