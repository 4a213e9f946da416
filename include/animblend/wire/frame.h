/* Frames keep the engine's lanes, so encoding one is a copy, or a multiply and a pack. */
#pragma once

#include "animblend/math/lanes.h"
#include "animblend/wire/protocol.h"

/* How many values a rig's frames hold, in the order in which they come. */
typedef struct {
    int rotation_blocks;
    int shape_count;
    int vector_count; /* translations, then scales */
} AbWireLanes;

/* The fixed start of a frame, as it is on the wire. */
typedef struct {
    guint32 size;
    guint16 type;
    guint16 reserved;
    guint32 character;
    AbVec3 position;
    AbQuat rotation;
    gint64 tick;
    gint64 time_us;
    guint16 greta_weights[AB_WIRE_PART_SLOTS];
} AbWireFrameHead;

typedef struct {
    guint32 character;
    gint64 tick;
    gint64 time_us;
    const AbVec3 *position;
    const AbQuat *rotation;
    const float *greta_weights;
    int part_count; /* of those: AB_LANES..AB_WIRE_PART_SLOTS */
    AbWireLanes lanes;
    const float *values; /* as `lanes` counts them, without gaps */
} AbWireFrame;

static inline gsize ab_wire_frame_size(AbWireLanes lanes, gboolean quantised) {
    gsize packable = (gsize)lanes.rotation_blocks * AB_QUAT_BLOCK + lanes.shape_count;
    return sizeof(AbWireFrameHead) + packable * (quantised ? sizeof(gint16) : sizeof(float)) +
           lanes.vector_count * sizeof(AbVec3);
}

/* Fills exactly ab_wire_frame_size() bytes, at any alignment, and returns that. Any thread. */
gsize ab_wire_encode_frame(guint8 *out, const AbWireFrame *frame, gboolean quantised);
