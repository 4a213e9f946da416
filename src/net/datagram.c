#include "animblend/net/datagram.h"

/* More at a time saves polls; fewer lets the thread's other sockets have their turn. */
#define PACKETS_PER_TURN 32

typedef struct {
    AbAccess *access;
    AbDatagramFunc receive;
    gpointer data;
    GDestroyNotify destroy;
    char buffer[G_MAXUINT16];
} Receiver;

static gboolean on_readable(GSocket *socket, G_GNUC_UNUSED GIOCondition condition, gpointer data) {
    Receiver *receiver = data;
    for (int i = 0; i < PACKETS_PER_TURN; i++) {
        g_autoptr(GSocketAddress) sender = NULL;
        gssize size = g_socket_receive_from(socket, &sender, receiver->buffer,
                                            sizeof receiver->buffer, NULL, NULL);
        if (size < 0) {
            break;
        }
        if (ab_access_admits(receiver->access, sender)) {
            g_autoptr(GBytes) packet = g_bytes_new(receiver->buffer, size);
            receiver->receive(packet, sender, receiver->data);
        }
    }
    return G_SOURCE_CONTINUE;
}

static void free_receiver(gpointer data) {
    Receiver *receiver = data;
    if (receiver->destroy) {
        receiver->destroy(receiver->data);
    }
    g_free(receiver);
}

GSource *ab_datagram_source_new(GSocket *socket, AbAccess *access, AbDatagramFunc receive,
                                gpointer data, GDestroyNotify destroy) {
    Receiver *receiver = g_new(Receiver, 1);
    receiver->access = access;
    receiver->receive = receive;
    receiver->data = data;
    receiver->destroy = destroy;
    GSource *source = g_socket_create_source(socket, G_IO_IN, NULL);
    g_source_set_callback(source, G_SOURCE_FUNC(on_readable), receiver, free_receiver);
    return source;
}
