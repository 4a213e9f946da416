#include "animblend/net/datagram.h"

#include "animblend/net/osc.h"
#include "animblend/platform/sockets.h"

/* More at a time saves polls; fewer lets the thread's other sockets have their turn. */
#define PACKETS_PER_TURN 32

/* A tracker sends thousands of packets a second, and need not be looked up for each. */
#define ADMISSION_LASTS_US 100000

typedef struct {
    AbAccess *access;
    AbDatagramFunc receive;
    gpointer data;
    GDestroyNotify destroy;
    GSocketAddress *admitted; /* the last sender, if it was */
    gint64 admitted_us;
    char buffer[G_MAXUINT16];
} Receiver;

/* Refusing another daemon's /error would start an exchange without end. */
static void tell_refusal(GSocket *socket, GSocketAddress *sender, GBytes *packet,
                         const char *reason) {
    g_autoptr(AbOscPacket) decoded = ab_osc_decode(packet, NULL);
    const char *address = decoded && decoded->count > 0 ? decoded->commands->address : "";
    if (!ab_osc_is_never_answered(address)) {
        g_autoptr(GBytes) answer = ab_osc_error_message(address, reason);
        g_socket_send_to(socket, sender, g_bytes_get_data(answer, NULL), g_bytes_get_size(answer),
                         NULL, NULL);
    }
}

static gboolean admit(Receiver *receiver, GSocket *socket, GSocketAddress *sender, GBytes *packet) {
    gint64 now_us = g_get_monotonic_time();
    if (receiver->admitted && now_us - receiver->admitted_us < ADMISSION_LASTS_US &&
        ab_address_equal(receiver->admitted, sender)) {
        return TRUE;
    }
    g_autoptr(GError) error = NULL;
    gboolean is_admitted = ab_access_admits_datagram(receiver->access, socket, sender, &error);
    g_clear_object(&receiver->admitted);
    receiver->admitted = is_admitted ? g_object_ref(sender) : NULL;
    receiver->admitted_us = now_us;
    if (error) {
        tell_refusal(socket, sender, packet, error->message);
    }
    return is_admitted;
}

static gboolean on_readable(GSocket *socket, G_GNUC_UNUSED GIOCondition condition, gpointer data) {
    Receiver *receiver = data;
    for (int i = 0; i < PACKETS_PER_TURN; i++) {
        g_autoptr(GSocketAddress) sender = NULL;
        gssize size = g_socket_receive_from(socket, &sender, receiver->buffer,
                                            sizeof receiver->buffer, NULL, NULL);
        if (size < 0) {
            break;
        }
        g_autoptr(GBytes) packet = g_bytes_new(receiver->buffer, size);
        if (admit(receiver, socket, sender, packet)) {
            receiver->receive(packet, socket, sender, receiver->data);
        }
    }
    return G_SOURCE_CONTINUE;
}

static void clear_receiver(gpointer data) {
    Receiver *receiver = data;
    g_clear_object(&receiver->admitted);
    if (receiver->destroy) {
        receiver->destroy(receiver->data);
    }
}

static void unref_receiver(gpointer receiver) {
    g_atomic_rc_box_release_full(receiver, clear_receiver);
}

static GSource *new_source(GSocket *socket, Receiver *taken) {
    GSource *source = g_socket_create_source(socket, G_IO_IN, NULL);
    g_source_set_callback(source, G_SOURCE_FUNC(on_readable), taken, unref_receiver);
    return source;
}

guint64 ab_datagram_count_drops(GSocket *socket) {
    GSocket *twin = ab_socket_twin(socket);
    return (guint64)ab_socket_count_drops(socket) + (twin ? ab_socket_count_drops(twin) : 0);
}

GSource *ab_datagram_source_new(GSocket *socket, AbAccess *access, AbDatagramFunc receive,
                                gpointer data, GDestroyNotify destroy) {
    Receiver *receiver = g_atomic_rc_box_new0(Receiver);
    receiver->access = access;
    receiver->receive = receive;
    receiver->data = data;
    receiver->destroy = destroy;
    GSource *source = new_source(socket, receiver);
    GSocket *twin = ab_access_add_twin(access, socket);
    if (twin) {
        g_autoptr(GSource) child = new_source(twin, g_atomic_rc_box_acquire(receiver));
        g_source_add_child_source(source, child);
    }
    return source;
}
