#include "animblend/net/reader.h"

#include "animblend/base/error.h"
#include "animblend/net/loop.h"
#include "animblend/platform/keepalive.h"

#define READ_BYTES 16384
#define REVIEW_SECONDS 1

typedef struct {
    AbReader reader;
    AbConnection *connection;
    AbQueue *queue;
    AbAccess *access;
    guint revision; /* of the access that admitted it */
    GSource *input, *review;
    AbWebsocketReader websocket;
} Reading;

/* A pong to write, or else the closing. */
typedef struct {
    AbConnection *connection;
    GBytes *pong;
    AbWebsocketStatus status;
} Control;

static void run_control(gpointer data, G_GNUC_UNUSED gint64 time_us) {
    Control *control = data;
    if (control->pong) {
        ab_connection_send_pong(control->connection, control->pong);
    } else {
        ab_connection_close(control->connection, control->status);
    }
}

static void free_control(gpointer data) {
    Control *control = data;
    ab_connection_unref(control->connection);
    g_clear_pointer(&control->pong, g_bytes_unref);
    g_free(control);
}

static void post_control(Reading *reading, Control control) {
    control.connection = ab_connection_ref(reading->connection);
    ab_queue_post_waiting(reading->queue,
                          &(AbJob){run_control, g_memdup2(&control, sizeof control), free_control,
                                   AB_TRAFFIC_COMMANDS, AB_WEBSOCKET_MAX_CONTROL_BYTES});
}

static void post_close(Reading *reading, const GError *cause) {
    gboolean too_big = g_error_matches(cause, AB_ERROR, AB_ERROR_LIMIT);
    post_control(reading, (Control){.status = too_big ? AB_WEBSOCKET_TOO_BIG
                                              : cause ? AB_WEBSOCKET_PROTOCOL_ERROR
                                                      : AB_WEBSOCKET_NORMAL});
}

/* A close frame gives FALSE with no error. */
static gboolean on_frame(AbWebsocketOpcode opcode, const guint8 *bytes, gsize size, gpointer data,
                         GError **error) {
    Reading *reading = data;
    if (opcode == AB_WEBSOCKET_BINARY) {
        return reading->reader.receive(bytes, size, reading->reader.data, error);
    }
    if (opcode == AB_WEBSOCKET_PING) {
        post_control(reading, (Control){.pong = g_bytes_new(bytes, size)});
    }
    return opcode != AB_WEBSOCKET_CLOSE;
}

static gboolean consume(Reading *reading, guint8 *bytes, gsize size) {
    g_autoptr(GError) error = NULL;
    gboolean going =
        ab_connection_is_websocket(reading->connection)
            ? ab_websocket_read(&reading->websocket, bytes, size, on_frame, reading, &error)
            : reading->reader.receive(bytes, size, reading->reader.data, &error);
    if (error) {
        reading->reader.refuse(error, reading->reader.data);
    }
    if (!going) {
        post_close(reading, error);
    }
    return going;
}

static gboolean on_readable(GSocket *socket, G_GNUC_UNUSED GIOCondition condition, gpointer data) {
    Reading *reading = data;
    guint8 buffer[READ_BYTES];
    g_autoptr(GError) error = NULL;
    gssize size = g_socket_receive(socket, (char *)buffer, sizeof buffer, NULL, &error);
    if (size > 0) {
        return consume(reading, buffer, size);
    }
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK)) {
        return G_SOURCE_CONTINUE;
    }
    if (error || ab_connection_is_websocket(reading->connection)) {
        post_close(reading, NULL);
    } else {
        /* The reviews end here, but the writing may not. */
        ab_socket_limit_sending(socket, ab_access_peer_timeout(reading->access));
    }
    return G_SOURCE_REMOVE;
}

/* Keepalive notices nothing while there is data to send, which for a renderer is always. */
static gboolean review_peer(gpointer data) {
    Reading *reading = data;
    GSocket *socket = ab_connection_socket(reading->connection);
    guint revision = ab_access_revision(reading->access);
    int timeout = ab_access_peer_timeout(reading->access);
    g_autoptr(GError) error = NULL;
    if (ab_socket_is_unheard(socket, timeout)) {
        g_message("disconnected %s: it has been silent for %d s",
                  ab_connection_peer(reading->connection), timeout);
    } else if (revision == reading->revision ||
               ab_access_admits_connection(reading->access, socket, &error)) {
        reading->revision = revision;
        return G_SOURCE_CONTINUE;
    } else if (error) {
        reading->reader.refuse(error, reading->reader.data);
    }
    post_control(reading, (Control){.status = AB_WEBSOCKET_POLICY});
    g_source_destroy(reading->input);
    return G_SOURCE_REMOVE;
}

static void free_reading(gpointer data) {
    Reading *reading = data;
    ab_source_free(reading->review);
    reading->reader.destroy(reading->reader.data);
    ab_connection_unref(reading->connection);
    g_free(reading);
}

void ab_reader_start(const AbReader *reader, AbConnection *connection, const AbServerHost *host) {
    GMainContext *context = g_main_context_get_thread_default();
    g_assert(context);
    g_autoptr(GSource) input =
        g_socket_create_source(ab_connection_socket(connection), G_IO_IN, NULL);
    Reading *reading = g_new(Reading, 1);
    *reading = (Reading){.reader = *reader,
                         .connection = ab_connection_ref(connection),
                         .queue = host->queue,
                         .access = host->access,
                         .revision = ab_access_revision(host->access),
                         .input = input,
                         .review = g_timeout_source_new_seconds(REVIEW_SECONDS)};
    g_source_set_callback(input, G_SOURCE_FUNC(on_readable), reading, free_reading);
    g_source_set_callback(reading->review, review_peer, reading, NULL);
    g_source_attach(input, context);
    g_source_attach(reading->review, context);
}
