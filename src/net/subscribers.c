#include "animblend/net/subscribers.h"

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/net/osc.h"

void ab_subscribers_clear(AbSubscribers *subscribers) {
    g_queue_clear_full(&subscribers->peers, (GDestroyNotify)ab_peer_unref);
}

static void drop(AbSubscribers *subscribers, GList *link) {
    ab_peer_unref(link->data);
    g_queue_delete_link(&subscribers->peers, link);
}

static gboolean evict(AbSubscribers *subscribers, GError **error) {
    for (GList *link = subscribers->peers.head; link; link = link->next) {
        if (ab_peer_is_datagram(link->data)) {
            drop(subscribers, link);
            subscribers->evictions++;
            return TRUE;
        }
    }
    return ab_fail(error, AB_ERROR_LIMIT, "too many subscribers: the limit is %d", AB_MAX_CLIENTS);
}

gboolean ab_subscribers_add(AbSubscribers *subscribers, AbPeer *peer, GError **error) {
    if (ab_peer_is_renderer(peer)) {
        return TRUE;
    }
    ab_subscribers_remove(subscribers, peer);
    if (subscribers->peers.length == AB_MAX_CLIENTS && !evict(subscribers, error)) {
        return FALSE;
    }
    g_queue_push_tail(&subscribers->peers, ab_peer_ref(peer));
    return TRUE;
}

void ab_subscribers_remove(AbSubscribers *subscribers, const AbPeer *peer) {
    for (GList *link = subscribers->peers.head; link; link = link->next) {
        if (ab_peer_equal(link->data, peer)) {
            drop(subscribers, link);
            return;
        }
    }
}

void ab_subscribers_tell(AbSubscribers *subscribers, const AbEvent *event) {
    if (g_queue_is_empty(&subscribers->peers)) {
        return;
    }
    g_autofree char *address = g_strconcat("/event/", event->name, NULL);
    g_autoptr(GBytes) message =
        ab_osc_message(address, "ssssd", event->character->name, event->id, event->state,
                       event->detail, (double)event->time_us / G_USEC_PER_SEC);
    for (GList *link = subscribers->peers.head; link; link = link->next) {
        ab_peer_send(link->data, message);
    }
}
