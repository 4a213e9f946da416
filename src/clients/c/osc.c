#include "clients/c/osc.h"

#include <string.h>

static void put_string(GByteArray *packet, const char *text) {
    static const guint8 PADDING[4] = {0};
    gsize length = strlen(text);
    g_byte_array_append(packet, (const guint8 *)text, length);
    g_byte_array_append(packet, PADDING, sizeof PADDING - length % sizeof PADDING);
}

static void put_int(GByteArray *packet, int value) {
    guint32 word = GUINT32_TO_BE((guint32)value);
    g_byte_array_append(packet, (const guint8 *)&word, sizeof word);
}

static void put_float(GByteArray *packet, float value) {
    int bits;
    memcpy(&bits, &value, sizeof bits);
    put_int(packet, bits);
}

GByteArray *ab_client_encode_osc(const char *address, const char *types, va_list arguments) {
    if (types[strspn(types, "sfi")] != '\0') {
        return NULL;
    }
    GByteArray *packet = g_byte_array_new();
    g_autofree char *tags = g_strconcat(",", types, NULL);
    put_string(packet, address);
    put_string(packet, tags);
    for (const char *type = types; *type; type++) {
        if (*type == 's') {
            put_string(packet, va_arg(arguments, const char *));
        } else if (*type == 'f') {
            put_float(packet, (float)va_arg(arguments, double));
        } else {
            put_int(packet, va_arg(arguments, int));
        }
    }
    return packet;
}
