/* The way from the link's threads to one character's GRETA driver. All that passes is recorded. */
#pragma once

#include "animblend/greta/notice.h"
#include "animblend/link/greta_link.h"

/* The character goes by name, because a reload can move or remove it while a job waits. */
typedef struct {
    const AbGretaLinkHost *host;
    char *character;
} AbGretaInbox;

/* Any thread. Takes `message`, which may be NULL; `bytes` is the record for `channel`. FALSE if
 * the engine is so far behind that it was dropped. */
gboolean ab_greta_inbox_post_traffic(const AbGretaInbox *inbox, int channel, GBytes *bytes,
                                     AbGretaMessage *message);

/* Any thread. `name` and `detail` may be NULL. */
void ab_greta_inbox_post_notice(const AbGretaInbox *inbox, AbGretaNoticeKind kind, const char *name,
                                const char *detail);

void ab_greta_inbox_post_connection(const AbGretaInbox *inbox, AbGretaStream stream,
                                    gboolean opened);

/* For the engine's thread: the character, or NULL if it is gone. */
const AbCharacterView *ab_greta_inbox_character(const AbGretaInbox *inbox);

/* For the engine's thread: hands a notice over at once. */
gboolean ab_greta_inbox_notify(const AbGretaInbox *inbox, gint64 time_us,
                               const AbGretaNotice *notice, GError **error);
