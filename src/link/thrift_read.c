#include <string.h>

#include "animblend/base/error.h"
#include "link/thrift_codec.h"

/* A field's id in thrift/greta.thrift together with its type, for use as a case label. */
#define FIELD(id, type) ((id)*256 + (type))

#define GROWTH 4 /* of the array of frames */

typedef struct {
    ThriftProtocol *protocol;
    AbGretaStream stream;
    AbThriftDecoding decoding;
    guint32 *frame_total; /* of all lists, since a field can be repeated */
    GError **error;
} Reader;

typedef struct {
    int tag; /* FIELD(id, type) */
    ThriftType type;
} Field;

typedef gboolean (*FieldReader)(const Reader *reader, Field field, gpointer target);

static gboolean skip(const Reader *reader, ThriftType type) {
    return thrift_protocol_skip(reader->protocol, type, reader->error) >= 0;
}

static gboolean read_struct(const Reader *reader, FieldReader read_field, gpointer target) {
    char *name = NULL; /* the binary protocol has no names */
    if (thrift_protocol_read_struct_begin(reader->protocol, &name, reader->error) < 0) {
        return FALSE;
    }
    for (;;) {
        ThriftType type = T_STOP;
        gint16 id = 0;
        if (thrift_protocol_read_field_begin(reader->protocol, &name, &type, &id, reader->error) <
            0) {
            return FALSE;
        }
        if (type == T_STOP) {
            return thrift_protocol_read_struct_end(reader->protocol, reader->error) >= 0;
        }
        if (!read_field(reader, (Field){FIELD(id, (guint8)type), type}, target)) {
            return FALSE;
        }
    }
}

static gboolean begin_struct_list(const Reader *reader, guint32 *count) {
    ThriftType type = T_STOP;
    if (thrift_protocol_read_list_begin(reader->protocol, &type, count, reader->error) < 0) {
        return FALSE;
    }
    if (type != T_STRUCT && *count > 0) {
        return ab_fail(reader->error, AB_ERROR_INVALID,
                       "expected a Thrift list of structs, not one of type %d", type);
    }
    return TRUE;
}

/* --- Parameters --- */

typedef struct {
    gboolean mask;
    gint32 value;
} Parameter;

/* A frame's arrays. The wire's padding lies beyond them. */
typedef struct {
    gint32 *values;
    guint8 *mask;
    guint32 count;
} Parameters;

static Parameters parameters_of(AbMpeg4Frame *frame, AbGretaStream stream) {
    return stream == AB_GRETA_FAP
               ? (Parameters){frame->faps.values, frame->faps.mask, AB_FAP_COUNT}
               : (Parameters){frame->baps.values, frame->baps.mask, AB_BAP_COUNT};
}

static inline void store(Parameters parameters, guint32 index, Parameter parameter) {
    if (index < parameters.count) {
        parameters.mask[index] = parameter.mask != 0;
        parameters.values[index] = parameter.mask ? parameter.value : 0;
    }
}

static gboolean read_parameter_field(const Reader *reader, Field field, gpointer target) {
    Parameter *parameter = target;
    switch (field.tag) {
    case FIELD(1, T_BOOL):
        return thrift_protocol_read_bool(reader->protocol, &parameter->mask, reader->error) >= 0;
    case FIELD(2, T_I32):
        return thrift_protocol_read_i32(reader->protocol, &parameter->value, reader->error) >= 0;
    default:
        return skip(reader, field.type);
    }
}

/* A parameter as every Thrift library writes it. */
typedef struct {
    guint8 mask_tag[3];
    guint8 mask;
    guint8 value_tag[3];
    guint8 value[4];
    guint8 stop;
} FixedParameter;

G_STATIC_ASSERT(sizeof(FixedParameter) == 12);

static inline gboolean has_fixed_layout(const FixedParameter *bytes) {
    return memcmp(bytes->mask_tag, (guint8[]){T_BOOL, 0, 1}, sizeof bytes->mask_tag) == 0 &&
           memcmp(bytes->value_tag, (guint8[]){T_I32, 0, 2}, sizeof bytes->value_tag) == 0 &&
           bytes->stop == T_STOP;
}

/* Reads parameters from `first` while they have that layout, and returns the index reached. It
 * looks only at bytes that have arrived: with another layout, more might never come. */
static guint32 read_fixed_parameters(const Reader *reader, Parameters parameters, guint32 first,
                                     guint32 count) {
    AbThriftTransport *transport = ab_thrift_guard_transport(reader->protocol);
    gsize ready = 0;
    const FixedParameter *bytes = (const void *)ab_thrift_transport_ready(transport, &ready);
    guint32 end = first + MIN(count - first, ready / sizeof *bytes);
    guint32 index = first;
    for (; index < end && has_fixed_layout(bytes); index++, bytes++) {
        guint32 value = 0;
        memcpy(&value, bytes->value, sizeof value);
        store(parameters, index, (Parameter){bytes->mask, (gint32)GUINT32_FROM_BE(value)});
    }
    ab_thrift_transport_take(transport, (index - first) * sizeof *bytes, NULL);
    return index;
}

static gboolean read_parameters(const Reader *reader, Parameters parameters) {
    guint32 count = 0;
    if (!begin_struct_list(reader, &count)) {
        return FALSE;
    }
    for (guint32 index = 0; index < count; index++) {
        if (reader->decoding == AB_THRIFT_FIXED_LAYOUT) {
            index = read_fixed_parameters(reader, parameters, index, count);
            if (index == count) {
                break;
            }
        }
        Parameter parameter = {0};
        if (!read_struct(reader, read_parameter_field, &parameter)) {
            return FALSE;
        }
        store(parameters, index, parameter);
    }
    return thrift_protocol_read_list_end(reader->protocol, reader->error) >= 0;
}

/* --- Frames --- */

static gboolean read_frame_field(const Reader *reader, Field field, gpointer target) {
    AbMpeg4Frame *frame = target;
    switch (field.tag) {
    case FIELD(1, T_LIST):
        return read_parameters(reader, parameters_of(frame, reader->stream));
    case FIELD(2, T_I32):
        return thrift_protocol_read_i32(reader->protocol, &frame->number, reader->error) >= 0;
    default:
        return skip(reader, field.type);
    }
}

static gboolean read_frames(const Reader *reader, AbGretaMessage *message) {
    guint32 count = 0;
    if (!begin_struct_list(reader, &count)) {
        return FALSE;
    }
    *reader->frame_total += count;
    if (*reader->frame_total > AB_THRIFT_MAX_FRAMES) {
        return ab_fail(reader->error, AB_ERROR_LIMIT,
                       "the Thrift message has %u frames, more than the limit of %d",
                       *reader->frame_total, AB_THRIFT_MAX_FRAMES);
    }
    message->frame_count = 0;
    for (guint32 i = 0, room = 0; i < count; i++) {
        /* The array grows as frames arrive, so that a claim alone takes no memory. */
        if (i == room) {
            room = MIN(count, GROWTH * room + 1);
            message->frames = g_renew(AbMpeg4Frame, message->frames, room);
        }
        memset(&message->frames[message->frame_count++], 0, sizeof *message->frames);
        if (!read_struct(reader, read_frame_field, &message->frames[i])) {
            return FALSE;
        }
    }
    return thrift_protocol_read_list_end(reader->protocol, reader->error) >= 0;
}

/* --- Messages --- */

static gboolean read_text(const Reader *reader, char **text) {
    g_free(*text);
    return thrift_protocol_read_string(reader->protocol, text, reader->error) >= 0;
}

static gboolean read_data(const Reader *reader, GBytes **data) {
    gpointer buffer = NULL;
    guint32 size = 0;
    if (thrift_protocol_read_binary(reader->protocol, &buffer, &size, reader->error) < 0) {
        return FALSE;
    }
    g_clear_pointer(data, g_bytes_unref);
    *data = size ? g_bytes_new_take(buffer, size) : NULL;
    return TRUE;
}

static gboolean read_i64(const Reader *reader, gint64 *value) {
    return thrift_protocol_read_i64(reader->protocol, value, reader->error) >= 0;
}

static gboolean read_message_field(const Reader *reader, Field field, gpointer target) {
    AbGretaMessage *message = target;
    switch (field.tag) {
    case FIELD(1, T_STRING):
        return read_text(reader, &message->type);
    case FIELD(2, T_STRING):
        return read_text(reader, &message->id);
    case FIELD(3, T_I64):
        return read_i64(reader, &message->time);
    case FIELD(4, T_LIST):
        return read_frames(reader, message);
    case FIELD(5, T_STRING):
        return read_text(reader, &message->text);
    case FIELD(6, T_STRING):
        return read_data(reader, &message->data);
    case FIELD(8, T_I64):
        return read_i64(reader, &message->first_frame);
    case FIELD(9, T_I64):
        return read_i64(reader, &message->last_frame);
    default:
        return skip(reader, field.type);
    }
}

static AbGretaMessage *message_new(AbGretaStream stream) {
    AbGretaMessage *message = g_new(AbGretaMessage, 1);
    *message = (AbGretaMessage){.stream = stream,
                                .type = g_strdup(""),
                                .id = g_strdup(""),
                                .text = g_strdup(""),
                                .first_frame = -1,
                                .last_frame = -1};
    return message;
}

/* A field of a call's arguments or of a reply's result. */
static gboolean read_envelope_field(const Reader *reader, Field field, gpointer target) {
    AbThriftEnvelope *envelope = target;
    gboolean is_message =
        envelope->type == T_CALL
            ? field.tag == FIELD(1, T_STRUCT) && g_str_equal(envelope->method, "send")
            : field.tag == FIELD(0, T_STRUCT) && g_str_equal(envelope->method, "update");
    if (!is_message) {
        return skip(reader, field.type);
    }
    ab_greta_message_free(envelope->message);
    envelope->message = message_new(reader->stream);
    return read_struct(reader, read_message_field, envelope->message);
}

static gboolean read_exception_field(const Reader *reader, Field field, gpointer target) {
    return field.tag == FIELD(1, T_STRING) ? read_text(reader, target) : skip(reader, field.type);
}

gboolean ab_thrift_read(ThriftProtocol *protocol, AbGretaStream stream, AbThriftDecoding decoding,
                        AbThriftEnvelope *envelope, GError **error) {
    guint32 frame_total = 0;
    const Reader reader = {protocol, stream, decoding, &frame_total, error};
    if (thrift_protocol_read_message_begin(protocol, &envelope->method, &envelope->type,
                                           &envelope->sequence, error) < 0) {
        return FALSE;
    }
    if (envelope->type == T_EXCEPTION) {
        envelope->exception = g_strdup("no reason given");
        return read_struct(&reader, read_exception_field, &envelope->exception);
    }
    if (!read_struct(&reader, read_envelope_field, envelope)) {
        return FALSE;
    }
    if (envelope->message && g_str_equal(envelope->message->type, "empty")) {
        g_clear_pointer(&envelope->message, ab_greta_message_free);
    }
    return TRUE;
}

void ab_thrift_envelope_clear(AbThriftEnvelope *envelope) {
    g_free(envelope->method);
    ab_greta_message_free(envelope->message);
    g_free(envelope->exception);
}

gboolean ab_thrift_decode(GBytes *bytes, AbGretaStream stream, AbThriftDecoding decoding,
                          AbGretaMessage **message, GError **error) {
    g_autoptr(ThriftProtocol) protocol = ab_thrift_guard_new_in_memory(bytes);
    g_auto(AbThriftEnvelope) envelope = {0};
    gboolean decoded = ab_thrift_read(protocol, stream, decoding, &envelope, error);
    *message = decoded ? g_steal_pointer(&envelope.message) : NULL;
    return decoded;
}

static gboolean has_type(GBytes *bytes, ThriftMessageType type) {
    guint32 header = GUINT32_TO_BE(THRIFT_BINARY_PROTOCOL_VERSION_1 | type);
    return g_bytes_get_size(bytes) >= sizeof header &&
           memcmp(g_bytes_get_data(bytes, NULL), &header, sizeof header) == 0;
}

gboolean ab_thrift_is_call(GBytes *bytes) {
    return has_type(bytes, T_CALL);
}

gboolean ab_thrift_is_exception(GBytes *bytes) {
    return has_type(bytes, T_EXCEPTION);
}
