/* OSC packets as bytes: liblo reads and writes each message, and bundles are walked here. */
#pragma once

#include "animblend/scene/command.h"

#define AB_OSC_DEFAULT_PORT 9400
#define AB_FACE_DEFAULT_PORT 9000
#define AB_OSC_MAX_DATAGRAM_BYTES 65507

/* A message, or all the messages of a bundle in order. */
typedef struct {
    int count;
    AbCommand *commands;
    GBytes *bytes; /* as it arrived */
    gint64 due_us; /* its latest time tag, as g_get_real_time() counts; 0 for "immediately" */
} AbOscPacket;

/* All or nothing. Keeps a reference to `bytes`. Addresses are not patterns here: they are passed on
 * as they are. A lone nil or impulse, which some senders cannot leave out, is no argument. */
AbOscPacket *ab_osc_decode(GBytes *bytes, GError **error);
void ab_osc_packet_free(AbOscPacket *packet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbOscPacket, ab_osc_packet_free)

/* About how much memory it holds. */
gsize ab_osc_packet_bytes(const AbOscPacket *packet);

/* A type tag of the message that nothing here reads, such as an array's or a colour's; else 0. Such
 * a message has one argument, of AB_ARGUMENT_OTHER, which no command takes. */
char ab_osc_foreign_tag(const AbCommand *message);

gboolean ab_osc_is_face_address(const char *address);

/* Face tracking's addresses; and /error, since refusing it would start an exchange without end. */
gboolean ab_osc_is_never_answered(const char *address);

/* Whether a packet holds only face tracking. It is quick, because it decodes no arguments. */
gboolean ab_osc_is_face_packet(GBytes *bytes);

/* A message's string argument, or "" if it has none at that place. */
const char *ab_osc_text(const AbCommand *message, int index);

/* Encodes a message. Each letter of `types` takes one argument: i an int, f and d a double, s a
 * string, b a GBytes. A float is the big-endian word in its place, so a sender that must not
 * allocate can encode once and overwrite the values. */
GBytes *ab_osc_message(const char *address, const char *types, ...);

/* "/error address message", cut to fit a datagram. */
GBytes *ab_osc_error_message(const char *address, const char *message);

/* Encodes a command; each number goes as the first of i, f and d that holds it exactly. */
GBytes *ab_osc_encode(const AbCommand *command);

/* Appends the head of an immediate bundle; then one element, a message or a bundle. */
void ab_osc_bundle_begin(GByteArray *bundle);
void ab_osc_bundle_add(GByteArray *bundle, GBytes *element);
