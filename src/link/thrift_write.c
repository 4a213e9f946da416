#include <ab_idl_external_com.h>
#include <thrift/c_glib/thrift_application_exception.h>

#include "link/thrift_codec.h"

/* GRETA pads its lists of parameters to these lengths. */
#define WIRE_FAP_COUNT 70
#define WIRE_BAP_COUNT 296

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbIdlMessage, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ThriftStruct, g_object_unref)

/* The generated client, writing to memory, where nothing can fail. */
typedef struct {
    ThriftProtocol *protocol;
    gpointer client;
} Encoder;

static Encoder begin_call(void) {
    ThriftProtocol *protocol = ab_thrift_guard_new_in_memory(NULL);
    return (Encoder){
        protocol, g_object_new(AB_IDL_TYPE_EXTERNAL_COM_CLIENT, "output_protocol", protocol, NULL)};
}

static GBytes *end_call(Encoder encoder) {
    GBytes *bytes = ab_thrift_transport_take_written(ab_thrift_guard_transport(encoder.protocol));
    g_object_unref(encoder.client);
    g_object_unref(encoder.protocol);
    return bytes;
}

static AbIdlThriftAnimParamFrame *idl_frame_new(const AbMpeg4Frame *frame, AbGretaStream stream) {
    gboolean face = stream == AB_GRETA_FAP;
    const gint32 *values = face ? frame->faps.values : frame->baps.values;
    const guint8 *mask = face ? frame->faps.mask : frame->baps.mask;
    AbIdlThriftAnimParamFrame *result = g_object_new(AB_IDL_TYPE_THRIFT_ANIM_PARAM_FRAME, NULL);
    result->frameNumber = frame->number;
    for (int i = 0; i < (face ? WIRE_FAP_COUNT : WIRE_BAP_COUNT); i++) {
        AbIdlThriftAnimParam *parameter = g_object_new(AB_IDL_TYPE_THRIFT_ANIM_PARAM, NULL);
        if (i < (face ? AB_FAP_COUNT : AB_BAP_COUNT)) {
            parameter->mask = mask[i];
            parameter->value = values[i];
        }
        g_ptr_array_add(result->animParamList, parameter);
    }
    return result;
}

/* An optional field is written only if its __isset_ flag is set. */
static AbIdlMessage *idl_message_new(const char *type, const char *id, const char *text) {
    AbIdlMessage *result = g_object_new(AB_IDL_TYPE_MESSAGE, NULL);
    result->type = g_strdup(type);
    result->id = g_strdup(id);
    result->string_content = g_strdup(text);
    result->__isset_string_content = text && *text;
    return result;
}

GBytes *ab_thrift_encode_message(const AbGretaMessage *message) {
    Encoder encoder = begin_call();
    g_autoptr(AbIdlMessage) idl = idl_message_new(message->type, message->id, message->text);
    idl->time = message->time;
    for (int i = 0; i < message->frame_count; i++) {
        g_ptr_array_add(idl->APFrameList, idl_frame_new(&message->frames[i], message->stream));
    }
    idl->__isset_APFrameList = message->frame_count > 0;
    if (message->data) {
        idl->binary_content = g_bytes_unref_to_array(g_bytes_ref(message->data));
        idl->__isset_binary_content = TRUE;
    }
    idl->firstFrameNumber = message->first_frame;
    idl->__isset_firstFrameNumber = message->first_frame >= 0;
    idl->lastFrameNumber = message->last_frame;
    idl->__isset_lastFrameNumber = message->last_frame >= 0;
    ab_idl_simple_com_client_send_send(encoder.client, idl, NULL);
    return end_call(encoder);
}

static void copy_property(gpointer key, gpointer value, gpointer properties) {
    g_hash_table_insert(properties, g_strdup(key), g_strdup(value));
}

GBytes *ab_thrift_encode_command(const char *type, const char *id, const char *text,
                                 GHashTable *properties) {
    Encoder encoder = begin_call();
    g_autoptr(AbIdlMessage) idl = idl_message_new(type, id, text);
    if (properties) {
        g_hash_table_foreach(properties, copy_property, idl->properties);
        idl->__isset_properties = TRUE;
    }
    ab_idl_simple_com_client_send_send(encoder.client, idl, NULL);
    return end_call(encoder);
}

GBytes *ab_thrift_encode_heartbeat(void) {
    Encoder encoder = begin_call();
    ab_idl_simple_com_client_send_is_started(encoder.client, NULL);
    return end_call(encoder);
}

GBytes *ab_thrift_encode_update(const char *last_id) {
    Encoder encoder = begin_call();
    ab_idl_external_com_client_send_update(encoder.client, last_id, NULL);
    return end_call(encoder);
}

static ThriftStruct *result_new(const char *method) {
    if (g_str_equal(method, "send")) {
        return g_object_new(AB_IDL_TYPE_SIMPLE_COM_SEND_RESULT, NULL);
    }
    if (g_str_equal(method, "isStarted")) {
        /* After "false", GRETA would ask again without any pause. */
        return g_object_new(AB_IDL_TYPE_SIMPLE_COM_IS_STARTED_RESULT, "success", TRUE, NULL);
    }
    return g_object_new(THRIFT_TYPE_APPLICATION_EXCEPTION, "type",
                        THRIFT_APPLICATION_EXCEPTION_ERROR_UNKNOWN_METHOD, "message",
                        "unknown method; expected isStarted or send", NULL);
}

gboolean ab_thrift_answer(ThriftProtocol *protocol, const AbThriftEnvelope *call, GError **error) {
    g_autoptr(ThriftStruct) result = result_new(call->method);
    ThriftMessageType type = THRIFT_IS_APPLICATION_EXCEPTION(result) ? T_EXCEPTION : T_REPLY;
    thrift_protocol_write_message_begin(protocol, call->method, type, call->sequence, NULL);
    thrift_struct_write(result, protocol, NULL);
    thrift_protocol_write_message_end(protocol, NULL);
    return thrift_transport_flush(protocol->transport, error);
}
