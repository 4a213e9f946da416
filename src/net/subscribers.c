#include "animblend/net/subscribers.h"

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/net/osc.h"

#define TOO_MANY "too many subscribers: the limit is " G_STRINGIFY(AB_MAX_CLIENTS)

typedef struct {
    AbPeer *recipient;
    AbPeer *redirected; /* the UDP sender whose answers go there too, or NULL */
    gboolean float_time;
} Entry;

static void free_entry(gpointer data) {
    Entry *entry = data;
    ab_peer_unref(entry->recipient);
    g_clear_pointer(&entry->redirected, ab_peer_unref);
    g_free(entry);
}

void ab_subscribers_clear(AbSubscribers *subscribers) {
    g_queue_clear_full(&subscribers->entries, free_entry);
}

static void drop(AbSubscribers *subscribers, Entry *entry) {
    g_queue_remove(&subscribers->entries, entry);
    free_entry(entry);
}

static Entry *find_oldest(const AbSubscribers *subscribers, gboolean (*is_meant)(const AbPeer *)) {
    for (const GList *link = subscribers->entries.head; link; link = link->next) {
        if (is_meant(((Entry *)link->data)->recipient)) {
            return link->data;
        }
    }
    return NULL;
}

static gboolean evict(AbSubscribers *subscribers, GError **error) {
    Entry *gone = find_oldest(subscribers, ab_peer_seems_gone);
    Entry *entry = gone ? gone : find_oldest(subscribers, ab_peer_is_datagram);
    if (!entry) {
        return ab_fail(error, AB_ERROR_LIMIT, TOO_MANY);
    }
    g_autofree char *name = ab_peer_name(entry->recipient);
    ab_warn_limited(&subscribers->warning, g_get_monotonic_time(),
                    "dropped the subscriber %s%s: " TOO_MANY, name,
                    gone ? ", which seems to have ended" : "");
    ab_peer_send_error(entry->recipient, "/subscribe", "dropped; " TOO_MANY);
    drop(subscribers, entry);
    subscribers->evictions++;
    return TRUE;
}

static void remove_recipient(AbSubscribers *subscribers, const AbPeer *recipient) {
    for (const GList *link = subscribers->entries.head; link; link = link->next) {
        if (ab_peer_equal(((Entry *)link->data)->recipient, recipient)) {
            drop(subscribers, link->data);
            return;
        }
    }
}

static AbPeer *find_recipient(const AbSubscribers *subscribers, AbPeer *sender, int port,
                              GError **error) {
    return port ? ab_peer_new_on_port(sender, port, error)
                : ab_peer_ref(ab_subscribers_redirect(subscribers, sender));
}

gboolean ab_subscribers_add(AbSubscribers *subscribers, AbPeer *sender, AbSubscription subscription,
                            GError **error) {
    if (!subscription.port && ab_peer_is_renderer(sender)) {
        return TRUE;
    }
    if (!subscription.port && ab_peer_is_one_off(sender)) {
        return ab_fail(error, AB_ERROR_INVALID, "over HTTP, give a UDP port for the events");
    }
    g_autoptr(AbPeer) recipient = find_recipient(subscribers, sender, subscription.port, error);
    if (!recipient) {
        return FALSE;
    }
    remove_recipient(subscribers, recipient);
    if (subscribers->entries.length == AB_MAX_CLIENTS && !evict(subscribers, error)) {
        return FALSE;
    }
    Entry *entry = g_new(Entry, 1);
    *entry =
        (Entry){g_steal_pointer(&recipient),
                ab_peer_is_datagram(sender) ? ab_peer_ref(sender) : NULL, subscription.float_time};
    g_queue_push_tail(&subscribers->entries, entry);
    return TRUE;
}

void ab_subscribers_remove(AbSubscribers *subscribers, AbPeer *sender, int port) {
    g_autoptr(AbPeer) recipient = find_recipient(subscribers, sender, port, NULL);
    if (recipient) {
        remove_recipient(subscribers, recipient);
    }
}

AbPeer *ab_subscribers_redirect(const AbSubscribers *subscribers, AbPeer *sender) {
    for (const GList *link = subscribers->entries.tail; link; link = link->prev) {
        const Entry *entry = link->data;
        if (entry->redirected && ab_peer_equal(entry->redirected, sender)) {
            return entry->recipient;
        }
    }
    return sender;
}

static GBytes *encode(const AbEvent *event, gboolean float_time) {
    g_autofree char *address = g_strconcat("/event/", event->name, NULL);
    return ab_osc_message(address, float_time ? "ssssf" : "ssssd", event->character->name,
                          event->id, event->state, event->detail,
                          (double)event->time_us / G_USEC_PER_SEC);
}

void ab_subscribers_tell(AbSubscribers *subscribers, const AbEvent *event) {
    g_autoptr(GBytes) with_double = NULL;
    g_autoptr(GBytes) with_float = NULL;
    for (const GList *link = subscribers->entries.head; link; link = link->next) {
        const Entry *entry = link->data;
        GBytes **message = entry->float_time ? &with_float : &with_double;
        *message = *message ? *message : encode(event, entry->float_time);
        ab_peer_send(entry->recipient, *message);
    }
}
