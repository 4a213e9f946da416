#include "link/thrift_guard.h"

#include <ab_idl_external_com.h>
#include <thrift/c_glib/thrift_application_exception.h>

#include "animblend/base/error.h"

#define MAX_DEPTH 32
#define MAX_STRING_BYTES 65536

typedef struct {
    ThriftBinaryProtocol parent;
    int depth;
} AbThriftGuard;

typedef ThriftBinaryProtocolClass AbThriftGuardClass;

GType ab_thrift_guard_get_type(void);
G_DEFINE_TYPE(AbThriftGuard, ab_thrift_guard, THRIFT_TYPE_BINARY_PROTOCOL)

/* The overrides return a negative number on failure, as the library expects. It only adds up the
 * byte counts that they would otherwise give, so they give 0. */
static gint32 as_result(gboolean succeeded) {
    return succeeded ? 0 : -1;
}

/* Reads the size of a string or container, whose items take at least a byte each. */
static gboolean read_size(ThriftProtocol *protocol, guint32 *size, GError **error) {
    gint32 claimed = 0;
    *size = 0;
    if (thrift_protocol_read_i32(protocol, &claimed, error) < 0 ||
        !ab_thrift_transport_check_room(ab_thrift_guard_transport(protocol), (guint32)claimed,
                                        error)) {
        return FALSE;
    }
    *size = (guint32)claimed;
    return TRUE;
}

static gint32 read_binary(ThriftProtocol *protocol, gpointer *buffer, guint32 *size,
                          GError **error) {
    *buffer = NULL;
    if (!read_size(protocol, size, error)) {
        return -1;
    }
    const guint8 *data =
        ab_thrift_transport_take(ab_thrift_guard_transport(protocol), *size, error);
    *buffer = g_memdup2(data, *size);
    return as_result(data != NULL);
}

static gint32 read_string(ThriftProtocol *protocol, gchar **string, GError **error) {
    *string = NULL;
    guint32 size = 0;
    if (!read_size(protocol, &size, error)) {
        return -1;
    }
    if (size > MAX_STRING_BYTES) {
        return as_result(ab_fail(error, AB_ERROR_LIMIT,
                                 "a Thrift string is longer than the limit of %d bytes",
                                 MAX_STRING_BYTES));
    }
    const guint8 *data = ab_thrift_transport_take(ab_thrift_guard_transport(protocol), size, error);
    if (data) {
        *string = g_utf8_make_valid((const char *)data, size);
    }
    return as_result(data != NULL);
}

static gint32 read_message_begin(ThriftProtocol *protocol, gchar **name, ThriftMessageType *type,
                                 gint32 *sequence, GError **error) {
    *name = NULL;
    *sequence = 0;
    gint32 header = 0;
    if (thrift_protocol_read_i32(protocol, &header, error) < 0) {
        return -1;
    }
    if ((header & THRIFT_BINARY_PROTOCOL_VERSION_MASK) != THRIFT_BINARY_PROTOCOL_VERSION_1) {
        return as_result(ab_fail(error, AB_ERROR_INVALID,
                                 "expected a message in Thrift's binary protocol, unframed, which "
                                 "begins 8001; this one begins %08x",
                                 (guint32)header));
    }
    *type = header & 0xff;
    return as_result(read_string(protocol, name, error) >= 0 &&
                     thrift_protocol_read_i32(protocol, sequence, error) >= 0);
}

static gboolean enter(ThriftProtocol *protocol, GError **error) {
    if (++((AbThriftGuard *)protocol)->depth > MAX_DEPTH) {
        return ab_fail(error, AB_ERROR_LIMIT,
                       "the Thrift message is nested deeper than the limit of %d", MAX_DEPTH);
    }
    return TRUE;
}

static gint32 leave(ThriftProtocol *protocol, GError **error G_GNUC_UNUSED) {
    ((AbThriftGuard *)protocol)->depth--;
    return 0;
}

static gboolean read_type(ThriftProtocol *protocol, ThriftType *type, GError **error) {
    gint8 code = 0;
    gboolean read = thrift_protocol_read_byte(protocol, &code, error) >= 0;
    *type = (guint8)code;
    return read;
}

static gint32 read_struct_begin(ThriftProtocol *protocol, gchar **name, GError **error) {
    *name = NULL;
    return as_result(enter(protocol, error));
}

static gint32 read_list_begin(ThriftProtocol *protocol, ThriftType *type, guint32 *size,
                              GError **error) {
    *size = 0;
    return as_result(read_type(protocol, type, error) && read_size(protocol, size, error) &&
                     enter(protocol, error));
}

static gint32 read_map_begin(ThriftProtocol *protocol, ThriftType *key_type, ThriftType *value_type,
                             guint32 *size, GError **error) {
    *size = 0;
    return as_result(read_type(protocol, key_type, error) &&
                     read_list_begin(protocol, value_type, size, error) >= 0);
}

static void ab_thrift_guard_class_init(AbThriftGuardClass *class) {
    ThriftProtocolClass *protocol = THRIFT_PROTOCOL_CLASS(class);
    protocol->read_message_begin = read_message_begin;
    protocol->read_string = read_string;
    protocol->read_binary = read_binary;
    protocol->read_struct_begin = read_struct_begin;
    protocol->read_list_begin = read_list_begin;
    protocol->read_set_begin = read_list_begin;
    protocol->read_map_begin = read_map_begin;
    protocol->read_struct_end = leave;
    protocol->read_list_end = leave;
    protocol->read_set_end = leave;
    protocol->read_map_end = leave;
}

static void ab_thrift_guard_init(AbThriftGuard *self G_GNUC_UNUSED) {
}

static GObjectFinalizeFunc library_finalize_exception;

/* The library's finalizer leaks, because it does not call its parent's. */
static void finalize_exception(GObject *object) {
    library_finalize_exception(object);
    G_OBJECT_CLASS(g_type_class_peek(THRIFT_TYPE_STRUCT))->finalize(object);
}

/* The generated code registers its types without a lock. */
static gpointer register_types(gpointer unused G_GNUC_UNUSED) {
    const GType types[] = {
        AB_IDL_TYPE_THRIFT_ANIM_PARAM,
        AB_IDL_TYPE_THRIFT_ANIM_PARAM_FRAME,
        AB_IDL_TYPE_MESSAGE,
        AB_IDL_TYPE_SIMPLE_COM_IS_STARTED_RESULT,
        AB_IDL_TYPE_SIMPLE_COM_SEND_RESULT,
        AB_IDL_TYPE_EXTERNAL_COM_CLIENT,
    };
    for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
        g_type_class_ref(types[i]);
    }
    GObjectClass *exception = g_type_class_ref(THRIFT_TYPE_APPLICATION_EXCEPTION);
    library_finalize_exception = exception->finalize;
    exception->finalize = finalize_exception;
    return NULL;
}

static ThriftProtocol *guard_new(AbThriftTransport *transport) {
    static GOnce registered = G_ONCE_INIT;
    g_once(&registered, register_types, NULL);
    ThriftProtocol *protocol =
        g_object_new(ab_thrift_guard_get_type(), "transport", transport, NULL);
    g_object_unref(transport);
    return protocol;
}

ThriftProtocol *ab_thrift_guard_new(GSocket *socket, GCancellable *cancellable) {
    return guard_new(ab_thrift_transport_new(socket, cancellable));
}

ThriftProtocol *ab_thrift_guard_new_in_memory(GBytes *bytes) {
    return guard_new(ab_thrift_transport_new_in_memory(bytes));
}
