#include "animblend/net/websocket.h"

#include <string.h>

#include "animblend/base/error.h"

enum {
    FINAL = 0x80, /* in the first byte */
    RESERVED = 0x70,
    OPCODE = 0x0f,
    CONTROL = 0x08,
    MASKED = 0x80, /* in the second */
    LENGTH = 0x7f,
    LENGTH_IN_2_BYTES = 126,
    LENGTH_IN_8_BYTES = 127,
};

#define BASE_BYTES 2
#define MASK_BYTES 4

static gsize extension_size(guint8 length) {
    return length == LENGTH_IN_8_BYTES ? 8 : length == LENGTH_IN_2_BYTES ? 2 : 0;
}

static gboolean header_is_whole(const AbWebsocketReader *reader) {
    gsize extension = extension_size(reader->header[1] & LENGTH);
    return reader->header_size == BASE_BYTES + extension + MASK_BYTES;
}

static guint64 declared_size(const guint8 *header) {
    gsize extension = extension_size(header[1] & LENGTH);
    guint64 size = extension ? 0 : header[1] & LENGTH;
    for (gsize i = 0; i < extension; i++) {
        size = size << 8 | header[BASE_BYTES + i];
    }
    return size;
}

static gboolean check_base(const AbWebsocketReader *reader, GError **error) {
    const guint8 *header = reader->header;
    int opcode = header[0] & OPCODE;
    if ((header[0] & RESERVED) || !(header[1] & MASKED)) {
        return ab_fail(error, AB_ERROR_INVALID, "expected a masked, uncompressed WebSocket frame");
    }
    if (!(opcode & CONTROL)) {
        int expected = reader->fragmented ? AB_WEBSOCKET_CONTINUATION : AB_WEBSOCKET_BINARY;
        return opcode == expected ||
               ab_fail(error, AB_ERROR_INVALID, "expected a binary WebSocket message");
    }
    if (opcode > AB_WEBSOCKET_PONG || !(header[0] & FINAL) ||
        (header[1] & LENGTH) > AB_WEBSOCKET_MAX_CONTROL_BYTES) {
        return ab_fail(error, AB_ERROR_INVALID, "malformed WebSocket control frame");
    }
    return TRUE;
}

static gboolean begin_payload(AbWebsocketReader *reader, GError **error) {
    guint64 size = declared_size(reader->header);
    if (!(reader->header[0] & CONTROL)) {
        if (size > AB_WEBSOCKET_MAX_MESSAGE_BYTES - reader->message_size) {
            return ab_fail(error, AB_ERROR_LIMIT,
                           "the WebSocket message is larger than the limit of 2 MiB");
        }
        reader->fragmented = !(reader->header[0] & FINAL);
        reader->message_size = reader->fragmented ? reader->message_size + size : 0;
    }
    reader->payload_size = size;
    reader->payload_read = 0;
    return TRUE;
}

static gboolean read_header_byte(AbWebsocketReader *reader, guint8 byte, GError **error) {
    reader->header[reader->header_size++] = byte;
    if (reader->header_size == BASE_BYTES) {
        return check_base(reader, error);
    }
    return !header_is_whole(reader) || begin_payload(reader, error);
}

static gboolean read_payload(AbWebsocketReader *reader, guint8 *bytes, gsize size,
                             AbWebsocketFunc receive, gpointer data, GError **error) {
    const guint8 *mask = reader->header + reader->header_size - MASK_BYTES;
    gboolean is_control = reader->header[0] & CONTROL;
    guint8 *out = is_control ? reader->control + reader->payload_read : bytes;
    for (gsize i = 0; i < size; i++) {
        out[i] = bytes[i] ^ mask[reader->payload_read++ % MASK_BYTES];
    }
    gboolean ended = reader->payload_read == reader->payload_size;
    if (ended) {
        reader->header_size = 0;
    }
    if (!is_control) {
        return size == 0 || receive(AB_WEBSOCKET_BINARY, bytes, size, data, error);
    }
    return !ended ||
           receive(reader->header[0] & OPCODE, reader->control, reader->payload_size, data, error);
}

gboolean ab_websocket_read(AbWebsocketReader *reader, guint8 *bytes, gsize size,
                           AbWebsocketFunc receive, gpointer data, GError **error) {
    for (gsize at = 0; at < size;) {
        if (!header_is_whole(reader) && !read_header_byte(reader, bytes[at++], error)) {
            return FALSE;
        }
        if (header_is_whole(reader)) {
            gsize taken = MIN(size - at, reader->payload_size - reader->payload_read);
            if (!read_payload(reader, bytes + at, taken, receive, data, error)) {
                return FALSE;
            }
            at += taken;
        }
    }
    return TRUE;
}

gsize ab_websocket_header(guint8 *out, AbWebsocketOpcode opcode, gsize payload_size) {
    out[0] = FINAL | opcode;
    out[1] = payload_size < LENGTH_IN_2_BYTES ? payload_size
             : payload_size <= G_MAXUINT16    ? LENGTH_IN_2_BYTES
                                              : LENGTH_IN_8_BYTES;
    gsize extension = extension_size(out[1]);
    for (gsize i = 0; i < extension; i++) {
        out[BASE_BYTES + i] = (guint8)((guint64)payload_size >> 8 * (extension - 1 - i));
    }
    return BASE_BYTES + extension;
}
