/* The conversation between the engine and its host about GRETA, other than frames and audio.
 * The engine keeps the queue of requests, and the host keeps their documents and the sockets. */
#pragma once

#include <json-glib/json-glib.h>

#include "animblend/greta/fml.h"
#include "animblend/greta/message.h"

typedef enum {
    /* Of `stream`, if known. Counted, so a new connection may open before the one that it replaces
     * has closed. They are optional: any message shows that GRETA is there. */
    AB_NOTICE_STREAM_OPENED,
    AB_NOTICE_STREAM_CLOSED,

    /* Whether commands can be sent. It starts down. Repeats do no harm. */
    AB_NOTICE_COMMAND_UP,
    AB_NOTICE_COMMAND_DOWN,

    /* An `fml` command takes its turn while its document is read. One of the next two follows for
     * each, in the same order. Optional. */
    AB_NOTICE_READING,
    AB_NOTICE_WITHDRAWN, /* the document was refused */
    /* It has passed: `id`, `name`, `outline` and `words`. */
    AB_NOTICE_SUBMITTED,
    /* A command for `name` that is already on its way, as in a recording without notices. */
    AB_NOTICE_OBSERVED,

    /* Exactly one of these answers each AB_ORDER_PLAY, AB_ORDER_HUSH and AB_NOTICE_OBSERVED. */
    AB_NOTICE_REPLIED,
    AB_NOTICE_EXCEPTION, /* GRETA's, with `detail`; the request may play all the same */
    AB_NOTICE_FAILED,    /* no reply, or the file could not be written: `detail` says why */
    AB_NOTICE_UNSENT,    /* the port turned out to be down: the request waits again */
} AbGretaNoticeKind;

/* An input of the engine. Strings are borrowed UTF-8, and NULL where they do not apply. */
typedef struct {
    AbGretaNoticeKind kind;
    const char *id;   /* the caller's; NULL to use the name */
    const char *name; /* see greta/name.h */
    const char *detail;
    AbFmlOutline outline;
    gboolean stopped; /* a `stop` came while the document was being read */
    const char *words;
    AbGretaStream stream;    /* or 0 */
    gboolean awaits_senders; /* the host tells which streams are open, so the request can wait */
} AbGretaNotice;

/* For recordings. Adds members to the object that is open in `json`; one is always "greta". */
void ab_greta_notice_write(const AbGretaNotice *notice, JsonBuilder *json);

/* FALSE if `object` is not a notice that this version knows. Strings are borrowed from it. */
gboolean ab_greta_notice_read(JsonObject *object, AbGretaNotice *notice);

typedef enum {
    /* No PLAY or HUSH comes until the last has been answered. */
    AB_ORDER_PLAY, /* send the document submitted as `name` */
    AB_ORDER_HUSH, /* send ab_fml_hush() under an ab_greta_hush_name_new() */
    /* The document is no longer needed. Once for each that was submitted, and never while its
     * PLAY is unanswered, unless the character is being removed. */
    AB_ORDER_FORGET,
} AbGretaOrderKind;

/* A host that plays a recording ignores orders: their answers are in the recording. */
struct AbGretaOrder {
    AbGretaOrderKind kind;
    const char *name; /* NULL for AB_ORDER_HUSH */
};
