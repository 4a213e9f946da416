#include <lo/lo.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/net/osc.h"

#define BUNDLE_TAG "#bundle"
#define BUNDLE_HEAD_BYTES 16
#define WORD_BYTES 4
#define KNOWN_TAGS "ihfdsSbtcmTFNI" /* liblo's */
#define FACE_PREFIX "/avatar/parameters/"
#define SECONDS_FROM_1900_TO_1970 G_GINT64_CONSTANT(2208988800)

/* What is left to read. */
typedef struct {
    const char *data;
    gsize size;
} Span;

typedef struct {
    GArray *commands; /* AbCommand */
    gint64 due_us;
} Walk;

static guint32 read_word(const char *data) {
    guint32 word = 0;
    memcpy(&word, data, sizeof word);
    return GUINT32_FROM_BE(word);
}

static gboolean skip(Span *span, gsize size) {
    gsize padded = (size + WORD_BYTES - 1) / WORD_BYTES * WORD_BYTES;
    if (size > span->size || padded > span->size) {
        return FALSE;
    }
    *span = (Span){span->data + padded, span->size - padded};
    return TRUE;
}

static gboolean skip_string(Span *span) {
    return skip(span, strnlen(span->data, span->size) + 1);
}

static gboolean skip_sized(Span *span) {
    const char *head = span->data;
    return skip(span, WORD_BYTES) && skip(span, read_word(head));
}

/* liblo reads past a blob that has no room for its length, so sizes are checked before it looks.
 * Strings and blobs are then left where they are in the packet. */
static gboolean locate_argument(Span *span, char type, AbArgument *argument) {
    const char *start = span->data;
    *argument = (AbArgument){.type = AB_ARGUMENT_OTHER};
    if (type == LO_STRING || type == LO_SYMBOL) {
        *argument = (AbArgument){AB_ARGUMENT_STRING, 0, start, strnlen(start, span->size)};
        return skip_string(span);
    }
    if (type == LO_BLOB) {
        if (!skip_sized(span)) {
            return FALSE;
        }
        *argument = (AbArgument){AB_ARGUMENT_BLOB, 0, start + WORD_BYTES, read_word(start)};
        return TRUE;
    }
    if (strchr("hdt", type)) {
        return skip(span, sizeof(guint64));
    }
    return strchr("ifcm", type) ? skip(span, WORD_BYTES) : strchr("TFNI", type) != NULL;
}

/* liblo aligns its values to four bytes only, so they are copied out. */
static void read_number(char type, const void *value, AbArgument *argument) {
    lo_arg copy;
    if (type == LO_TRUE || type == LO_FALSE) {
        *argument = (AbArgument){.type = AB_ARGUMENT_BOOLEAN, .number = type == LO_TRUE};
    } else if (type == LO_INT32 || type == LO_FLOAT) {
        memcpy(&copy, value, sizeof copy.i);
        argument->type = AB_ARGUMENT_NUMBER;
        argument->number = type == LO_INT32 ? (double)copy.i : (double)copy.f;
    } else if (type == LO_INT64 || type == LO_DOUBLE) {
        memcpy(&copy, value, sizeof copy.h);
        argument->type = AB_ARGUMENT_NUMBER;
        argument->number = type == LO_INT64 ? (double)copy.h : copy.d;
    }
}

static gboolean read_arguments(Span message, Span rest, AbCommand *command) {
    const char *types = rest.data + 1;
    if (*rest.data != ',' || !skip_string(&rest)) {
        return FALSE;
    }
    const char *foreign = types + strspn(types, KNOWN_TAGS);
    if (*foreign) {
        const AbArgument other = {.type = AB_ARGUMENT_OTHER, .data = foreign};
        command->argument_count = 1;
        command->arguments = g_memdup2(&other, sizeof other);
        return TRUE;
    }
    if (g_str_equal(types, "N") || g_str_equal(types, "I")) {
        return TRUE;
    }
    int count = (int)strlen(types);
    g_autofree AbArgument *arguments = g_new(AbArgument, count);
    for (int i = 0; i < count; i++) {
        if (!locate_argument(&rest, types[i], &arguments[i])) {
            return FALSE;
        }
    }
    lo_message decoded = lo_message_deserialise((void *)message.data, message.size, NULL);
    if (!decoded) {
        return FALSE;
    }
    lo_arg **values = lo_message_get_argv(decoded);
    for (int i = 0; i < count; i++) {
        read_number(types[i], values[i], &arguments[i]);
    }
    lo_message_free(decoded);
    command->argument_count = count;
    command->arguments = g_steal_pointer(&arguments);
    return TRUE;
}

static gboolean read_message(Walk *walk, Span message, GError **error) {
    Span rest = message;
    if (!skip_string(&rest) || *message.data != '/') {
        return ab_fail(error, AB_ERROR_INVALID,
                       "not OSC: expected an address that starts with \"/\", or a bundle");
    }
    AbCommand command = {.address = message.data};
    /* The oldest senders leave out the type tags when there are no arguments. */
    if (rest.size > 0 && !read_arguments(message, rest, &command)) {
        return ab_fail(error, AB_ERROR_INVALID, "%.200s: the arguments do not match the type tags",
                       command.address);
    }
    g_array_append_val(walk->commands, command);
    return TRUE;
}

static gint64 read_time_tag(const char *data) {
    gint64 seconds = read_word(data) - SECONDS_FROM_1900_TO_1970;
    gint64 fraction_us = ((gint64)read_word(data + WORD_BYTES) * G_USEC_PER_SEC) >> 32;
    return seconds * G_USEC_PER_SEC + fraction_us;
}

static gboolean is_bundle(Span span) {
    return span.size >= BUNDLE_HEAD_BYTES && memcmp(span.data, BUNDLE_TAG, sizeof BUNDLE_TAG) == 0;
}

static gboolean take_element(Span *bundle, Span *element) {
    const char *head = bundle->data;
    if (!skip_sized(bundle)) {
        return FALSE;
    }
    *element = (Span){head + WORD_BYTES, read_word(head)};
    return TRUE;
}

static gboolean read_element(Walk *walk, Span span, int depth, GError **error) {
    if (!is_bundle(span)) {
        return read_message(walk, span, error);
    }
    if (depth == AB_MAX_DEPTH) {
        return ab_fail(error, AB_ERROR_LIMIT, "bundles are nested deeper than the limit of %d",
                       AB_MAX_DEPTH);
    }
    gint64 due_us = read_time_tag(span.data + sizeof BUNDLE_TAG);
    walk->due_us = MAX(walk->due_us, due_us);
    skip(&span, BUNDLE_HEAD_BYTES);
    while (span.size > 0) {
        Span element;
        if (!take_element(&span, &element)) {
            return ab_fail(error, AB_ERROR_INVALID, "an element is longer than its bundle");
        }
        if (!read_element(walk, element, depth + 1, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

AbOscPacket *ab_osc_decode(GBytes *bytes, GError **error) {
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size > AB_MAX_OSC_BYTES) {
        ab_error_set(error, AB_ERROR_LIMIT, "the OSC packet is larger than the limit of 1 MiB");
        return NULL;
    }
    Walk walk = {.commands = g_array_new(FALSE, FALSE, sizeof(AbCommand))};
    gboolean whole = read_element(&walk, (Span){data ? data : "", size}, 0, error);
    g_autoptr(AbOscPacket) packet = g_new(AbOscPacket, 1);
    packet->count = (int)walk.commands->len;
    packet->commands = (AbCommand *)g_array_free(walk.commands, FALSE);
    packet->bytes = g_bytes_ref(bytes);
    packet->due_us = walk.due_us;
    return whole ? g_steal_pointer(&packet) : NULL;
}

void ab_osc_packet_free(AbOscPacket *packet) {
    for (int i = 0; i < packet->count; i++) {
        g_free((AbArgument *)packet->commands[i].arguments);
    }
    g_free(packet->commands);
    g_bytes_unref(packet->bytes);
    g_free(packet);
}

gsize ab_osc_packet_bytes(const AbOscPacket *packet) {
    gsize bytes = g_bytes_get_size(packet->bytes);
    for (int i = 0; i < packet->count; i++) {
        bytes += sizeof(AbCommand) + packet->commands[i].argument_count * sizeof(AbArgument);
    }
    return bytes;
}

char ab_osc_foreign_tag(const AbCommand *message) {
    const AbArgument *first = message->argument_count > 0 ? message->arguments : NULL;
    return (char)(first && first->type == AB_ARGUMENT_OTHER && first->data ? *first->data : 0);
}

gboolean ab_osc_is_face_address(const char *address) {
    return g_str_has_prefix(address, FACE_PREFIX) || g_str_has_prefix(address, "/tracking/eye/");
}

gboolean ab_osc_is_never_answered(const char *address) {
    return ab_osc_is_face_address(address) || g_str_equal(address, "/error");
}

static gboolean is_face_element(Span span, int depth) {
    if (!is_bundle(span) || depth == AB_MAX_DEPTH) {
        gsize length = strlen(FACE_PREFIX);
        return span.size >= length && memcmp(span.data, FACE_PREFIX, length) == 0;
    }
    skip(&span, BUNDLE_HEAD_BYTES);
    while (span.size > 0) {
        Span element;
        if (!take_element(&span, &element) || !is_face_element(element, depth + 1)) {
            return FALSE;
        }
    }
    return TRUE;
}

gboolean ab_osc_is_face_packet(GBytes *bytes) {
    return is_face_element((Span){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)}, 0);
}

const char *ab_osc_text(const AbCommand *message, int index) {
    gboolean present =
        index < message->argument_count && message->arguments[index].type == AB_ARGUMENT_STRING;
    return present ? message->arguments[index].data : "";
}
