#include "animblend/net/reader.h"

#include "animblend/base/error.h"

#define READ_BYTES 16384

typedef struct {
    AbReader reader;
    AbConnection *connection;
    AbQueue *queue;
    AbWebsocketReader websocket;
} Reading;

/* A control frame to write, if the connection is a WebSocket. AB_WEBSOCKET_CLOSE also closes. */
typedef struct {
    AbConnection *connection;
    AbWebsocketOpcode opcode;
    GBytes *payload;
} Control;

static void run_control(gpointer data, G_GNUC_UNUSED gint64 time_us) {
    Control *control = data;
    if (ab_connection_is_websocket(control->connection)) {
        ab_connection_send_control(control->connection, control->opcode, control->payload);
    }
    if (control->opcode == AB_WEBSOCKET_CLOSE) {
        ab_connection_close(control->connection);
    }
}

static void free_control(gpointer data) {
    Control *control = data;
    ab_connection_unref(control->connection);
    g_bytes_unref(control->payload);
    g_free(control);
}

static void post_control(Reading *reading, AbWebsocketOpcode opcode, const guint8 *payload,
                         gsize size) {
    Control *control = g_new(Control, 1);
    *control =
        (Control){ab_connection_ref(reading->connection), opcode, g_bytes_new(payload, size)};
    ab_queue_post_waiting(reading->queue,
                          &(AbJob){run_control, control, free_control, AB_TRAFFIC_COMMANDS, size});
}

static void post_close(Reading *reading, const GError *cause) {
    enum {
        NORMAL = 1000,
        PROTOCOL_ERROR = 1002,
        TOO_BIG = 1009
    };
    gboolean too_big = g_error_matches(cause, AB_ERROR, AB_ERROR_LIMIT);
    guint16 status = GUINT16_TO_BE(too_big ? TOO_BIG : cause ? PROTOCOL_ERROR : NORMAL);
    post_control(reading, AB_WEBSOCKET_CLOSE, (const guint8 *)&status, sizeof status);
}

/* A close frame gives FALSE with no error. */
static gboolean on_frame(AbWebsocketOpcode opcode, const guint8 *bytes, gsize size, gpointer data,
                         GError **error) {
    Reading *reading = data;
    if (opcode == AB_WEBSOCKET_BINARY) {
        return reading->reader.receive(bytes, size, reading->reader.data, error);
    }
    if (opcode == AB_WEBSOCKET_PING) {
        post_control(reading, AB_WEBSOCKET_PONG, bytes, size);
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
    }
    return G_SOURCE_REMOVE;
}

static void free_reading(gpointer data) {
    Reading *reading = data;
    reading->reader.destroy(reading->reader.data);
    ab_connection_unref(reading->connection);
    g_free(reading);
}

void ab_reader_start(const AbReader *reader, AbConnection *connection, AbQueue *queue) {
    Reading *reading = g_new(Reading, 1);
    *reading =
        (Reading){.reader = *reader, .connection = ab_connection_ref(connection), .queue = queue};
    g_autoptr(GSource) source =
        g_socket_create_source(ab_connection_socket(connection), G_IO_IN, NULL);
    g_source_set_callback(source, G_SOURCE_FUNC(on_readable), reading, free_reading);
    g_source_attach(source, g_main_context_get_thread_default());
}
