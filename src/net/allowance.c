#include "animblend/net/allowance.h"

#define FACE_BYTES_PER_US 16
#define FACE_PACKET_US 4 /* on top of its bytes */
#define FACE_BURST_US 250000

gboolean ab_allowance_spend(AbAllowance *allowance, gint64 now_us, gint64 cost_us,
                            gint64 burst_us) {
    if (allowance->spent_until_us - now_us >= burst_us) {
        return FALSE;
    }
    allowance->spent_until_us = MAX(allowance->spent_until_us, now_us) + cost_us;
    return TRUE;
}

gboolean ab_allowance_admits_face(AbAllowance *allowance, GBytes *packet, AbQueue *queue) {
    gint64 cost_us = FACE_PACKET_US + (gint64)g_bytes_get_size(packet) / FACE_BYTES_PER_US;
    if (ab_allowance_spend(allowance, ab_queue_now_us(queue), cost_us, FACE_BURST_US)) {
        return TRUE;
    }
    ab_queue_count_drop(queue, AB_TRAFFIC_FACE);
    return FALSE;
}
