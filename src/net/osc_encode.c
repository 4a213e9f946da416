#include <lo/lo.h>
#include <math.h>

#include "animblend/net/osc.h"

#define MAX_QUOTED_BYTES 4096

static GBytes *finish(lo_message message, const char *address) {
    gsize size = lo_message_length(message, address);
    void *data = lo_message_serialise(message, address, g_malloc(size), NULL);
    lo_message_free(message);
    return g_bytes_new_take(data, size);
}

static void add_blob(lo_message message, const void *data, gsize size) {
    /* liblo cannot make an empty blob; an empty string is the same four bytes. */
    if (size == 0) {
        lo_message_add_string(message, "");
        return;
    }
    lo_blob blob = lo_blob_new((gint32)size, data);
    lo_message_add_blob(message, blob);
    lo_blob_free(blob);
}

GBytes *ab_osc_message(const char *address, const char *types, ...) {
    lo_message message = lo_message_new();
    va_list values;
    va_start(values, types);
    for (const char *type = types; *type; type++) {
        if (*type == LO_INT32) {
            lo_message_add_int32(message, va_arg(values, int));
        } else if (*type == LO_FLOAT) {
            lo_message_add_float(message, (float)va_arg(values, double));
        } else if (*type == LO_DOUBLE) {
            lo_message_add_double(message, va_arg(values, double));
        } else if (*type == LO_STRING) {
            lo_message_add_string(message, va_arg(values, const char *));
        } else {
            g_assert(*type == LO_BLOB);
            GBytes *blob = va_arg(values, GBytes *);
            add_blob(message, g_bytes_get_data(blob, NULL), g_bytes_get_size(blob));
        }
    }
    va_end(values);
    return finish(message, address);
}

static char *quote(const char *text) {
    return g_utf8_make_valid(text, (gssize)strnlen(text, MAX_QUOTED_BYTES));
}

GBytes *ab_osc_error_message(const char *address, const char *message) {
    g_autofree char *quoted_address = quote(address);
    g_autofree char *quoted_message = quote(message);
    return ab_osc_message("/error", "ss", quoted_address, quoted_message);
}

static void add_number(lo_message message, double number) {
    if (fabs(number) <= G_MAXINT32 && number == trunc(number)) {
        lo_message_add_int32(message, (gint32)number);
    } else if (fabs(number) <= G_MAXFLOAT && number == (float)number) {
        lo_message_add_float(message, (float)number);
    } else {
        lo_message_add_double(message, number);
    }
}

static void add_argument(lo_message message, const AbArgument *argument) {
    switch (argument->type) {
    case AB_ARGUMENT_NUMBER:
        add_number(message, argument->number);
        break;
    case AB_ARGUMENT_BOOLEAN:
        (argument->number != 0 ? lo_message_add_true : lo_message_add_false)(message);
        break;
    case AB_ARGUMENT_STRING:
        lo_message_add_string(message, argument->data);
        break;
    case AB_ARGUMENT_BLOB:
        add_blob(message, argument->data, argument->size);
        break;
    case AB_ARGUMENT_OTHER:
        /* Any type that no command takes will do, but for a nil, which alone is no argument. */
        lo_message_add_midi(message, (guint8[4]){0});
        break;
    }
}

GBytes *ab_osc_encode(const AbCommand *command) {
    lo_message message = lo_message_new();
    for (int i = 0; i < command->argument_count; i++) {
        add_argument(message, &command->arguments[i]);
    }
    return finish(message, command->address);
}

void ab_osc_bundle_begin(GByteArray *bundle) {
    static const guint8 IMMEDIATE[] = {'#', 'b', 'u', 'n', 'd', 'l', 'e', 0,
                                       0,   0,   0,   0,   0,   0,   0,   1};
    g_byte_array_append(bundle, IMMEDIATE, sizeof IMMEDIATE);
}

void ab_osc_bundle_add(GByteArray *bundle, GBytes *element) {
    guint32 size = GUINT32_TO_BE(g_bytes_get_size(element));
    g_byte_array_append(bundle, (const guint8 *)&size, sizeof size);
    g_byte_array_append(bundle, g_bytes_get_data(element, NULL), g_bytes_get_size(element));
}
