#include "animblend/net/acceptor.h"

#include "animblend/base/warning.h"
#include "animblend/platform/keepalive.h"

#define SLOT_KEY "animblend-slot"
#define PAUSE_AFTER_FAILURE_US 20000
#define FAREWELL_SECONDS 1
#define MOST_FAREWELLS 64
#define DISCARD_BYTES 16384

typedef struct {
    AbAccess *access;
    AbAcceptHandler handler;
    AbWarningLimit warning;
} Acceptor;

typedef struct {
    AbSlots *slots; /* NULL once it has been taken back */
    GWeakRef socket;
} Slot;

G_LOCK_DEFINE_STATIC(slots);

static void release_slot(gpointer data) {
    Slot *slot = data;
    G_LOCK(slots);
    if (slot->slots) {
        slot->slots->taken--;
        g_queue_remove(&slot->slots->silent, slot);
    }
    G_UNLOCK(slots);
    g_weak_ref_clear(&slot->socket);
    g_free(slot);
}

/* Under the lock. Gives the socket to disconnect, unless that has just gone by itself. */
static GSocket *take_back(Slot *slot) {
    slot->slots->taken--;
    slot->slots->refusals++;
    slot->slots = NULL;
    return g_weak_ref_get(&slot->socket);
}

static Slot *new_slot(AbSlots *slots, GSocket *socket, gboolean must_speak) {
    Slot *slot = g_new(Slot, 1);
    slot->slots = slots;
    g_weak_ref_init(&slot->socket, socket);
    slots->taken++;
    if (must_speak) {
        g_queue_push_tail(&slots->silent, slot);
    }
    return slot;
}

gboolean ab_slots_take(AbSlots *slots, GSocket *socket, gboolean must_speak) {
    G_LOCK(slots);
    Slot *oldest = slots->taken == AB_MAX_CLIENTS ? g_queue_pop_head(&slots->silent) : NULL;
    g_autoptr(GSocket) evicted = oldest ? take_back(oldest) : NULL;
    Slot *slot = slots->taken < AB_MAX_CLIENTS ? new_slot(slots, socket, must_speak) : NULL;
    G_UNLOCK(slots);
    if (evicted) {
        g_socket_shutdown(evicted, TRUE, TRUE, NULL);
    }
    if (slot) {
        g_object_set_data_full(G_OBJECT(socket), SLOT_KEY, slot, release_slot);
    } else {
        slots->refusals++;
    }
    return slot != NULL;
}

void ab_slot_confirm(GSocket *socket) {
    Slot *slot = g_object_get_data(G_OBJECT(socket), SLOT_KEY);
    g_assert(slot);
    G_LOCK(slots);
    if (slot->slots) {
        g_queue_remove(&slot->slots->silent, slot);
    }
    G_UNLOCK(slots);
}

static gboolean on_ready(GSocket *listener, G_GNUC_UNUSED GIOCondition condition, gpointer data) {
    Acceptor *acceptor = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(GSocket) socket = g_socket_accept(listener, NULL, &error);
    if (!socket) {
        if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK)) {
            /* Out of descriptors, the listener stays ready and the loop would spin. */
            ab_warn_limited(&acceptor->warning, g_get_monotonic_time(), "%s", error->message);
            g_usleep(PAUSE_AFTER_FAILURE_US);
        }
        return G_SOURCE_CONTINUE;
    }
    const AbAcceptHandler *handler = &acceptor->handler;
    g_socket_set_blocking(socket, FALSE);
    if (ab_access_admits_connection(acceptor->access, socket, &error)) {
        if (g_socket_get_family(socket) != G_SOCKET_FAMILY_UNIX) {
            g_socket_set_option(socket, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
            ab_socket_keep_alive(socket, ab_access_peer_timeout(acceptor->access));
        }
        handler->accept(socket, handler->data);
    } else if (error) {
        g_autoptr(GBytes) farewell = handler->word_refusal(error->message, handler->data);
        ab_socket_send_farewell(socket, farewell);
    }
    return G_SOURCE_CONTINUE;
}

void ab_acceptor_attach(GSocket *listener, AbAccess *access, GMainContext *context,
                        const AbAcceptHandler *handler) {
    Acceptor *acceptor = g_new(Acceptor, 1);
    *acceptor = (Acceptor){.access = access, .handler = *handler};
    g_autoptr(GSource) source = g_socket_create_source(listener, G_IO_IN, NULL);
    g_source_set_callback(source, G_SOURCE_FUNC(on_ready), acceptor, g_free);
    g_source_attach(source, context);
    GSocket *twin = ab_access_add_twin(access, listener);
    if (twin) {
        ab_acceptor_attach(twin, access, context, handler);
    }
}

static atomic_int farewells;

/* Ends with the peer's input, or at the socket's timeout. */
static gboolean discard_input(GSocket *socket, G_GNUC_UNUSED GIOCondition condition,
                              G_GNUC_UNUSED gpointer data) {
    char buffer[DISCARD_BYTES];
    return g_socket_receive(socket, buffer, sizeof buffer, NULL, NULL) > 0;
}

static void end_farewell(G_GNUC_UNUSED gpointer data) {
    farewells--;
}

/* Closing at once would fail the peer's own writes, and it would report that instead. */
void ab_socket_send_farewell(GSocket *socket, GBytes *message) {
    g_socket_send(socket, g_bytes_get_data(message, NULL), g_bytes_get_size(message), NULL, NULL);
    if (farewells >= MOST_FAREWELLS) {
        return;
    }
    farewells++;
    g_socket_set_timeout(socket, FAREWELL_SECONDS);
    g_socket_shutdown(socket, FALSE, TRUE, NULL);
    g_autoptr(GSource) source = g_socket_create_source(socket, G_IO_IN, NULL);
    g_source_set_callback(source, G_SOURCE_FUNC(discard_input), &farewells, end_farewell);
    g_source_attach(source, g_main_context_get_thread_default());
}
