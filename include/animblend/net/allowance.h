/* A limit on a rate that allows bursts: each use spends time, and the debt may grow only so far. */
#pragma once

#include "animblend/net/queue.h"

/* Zero it to begin. Not shared between threads. */
typedef struct {
    gint64 spent_until_us;
} AbAllowance;

/* FALSE, and nothing is spent, if the debt is already `burst_us` or more. */
gboolean ab_allowance_spend(AbAllowance *allowance, gint64 now_us, gint64 cost_us, gint64 burst_us);

/* For a datagram of face tracking, before it is decoded: 16 MB a second may pass, which is four
 * times what a tracker sends. What is refused counts among the queue's drops. */
gboolean ab_allowance_admits_face(AbAllowance *allowance, GBytes *packet, AbQueue *queue);
