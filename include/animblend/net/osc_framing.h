/* OSC packets in a byte stream: after a big-endian length (OSC 1.0), or in SLIP (OSC 1.1). */
#pragma once

#include <glib.h>

typedef enum {
    AB_OSC_FRAMING_UNKNOWN, /* nothing has arrived yet */
    AB_OSC_FRAMING_LENGTH,
    AB_OSC_FRAMING_SLIP,
} AbOscFraming;

/* Zero it to begin. The first byte decides the framing. */
typedef struct {
    AbOscFraming framing;
    GByteArray *partial;
    gboolean escaped;
} AbOscDeframer;

typedef void (*AbPacketFunc)(GBytes *packet, gpointer data);

/* Calls `receive` with each packet that these bytes complete. After an error the stream cannot be
 * followed any further. */
gboolean ab_osc_deframe(AbOscDeframer *deframer, const guint8 *bytes, gsize size,
                        AbPacketFunc receive, gpointer data, GError **error);
void ab_osc_deframer_clear(AbOscDeframer *deframer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AbOscDeframer, ab_osc_deframer_clear)

GBytes *ab_osc_frame(GBytes *packet, AbOscFraming framing);
