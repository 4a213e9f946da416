#include "animblend/wire/frame.h"

#include <stddef.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

G_STATIC_ASSERT(sizeof(AbWireFrameHead) == 88);

#define ALWAYS_INLINE inline __attribute__((always_inline))
#define WIDE (2 * AB_LANES)

/* Stores round(value * scale), saturated to 16 bits, for AB_LANES or WIDE values. */
typedef void Pack(guint8 *out, const float *values, float scale);

static ALWAYS_INLINE void pack_one(guint8 *out, float value, float scale) {
    float scaled = value * scale;
    gint16 packed = (gint16)lrintf(scaled > G_MININT16 ? MIN(scaled, G_MAXINT16) : G_MININT16);
    memcpy(out, &packed, sizeof packed);
}

static ALWAYS_INLINE void pack_block(guint8 *out, const float *values, float scale) {
#ifdef __x86_64__
    __m128 factor = _mm_set1_ps(scale);
    __m128i low = _mm_cvtps_epi32(_mm_mul_ps(_mm_loadu_ps(values), factor));
    __m128i high = _mm_cvtps_epi32(_mm_mul_ps(_mm_loadu_ps(values + 4), factor));
    _mm_storeu_si128((__m128i *)out, _mm_packs_epi32(low, high));
#else
    for (int i = 0; i < AB_LANES; i++) {
        pack_one(out + i * sizeof(gint16), values[i], scale);
    }
#endif
}

static ALWAYS_INLINE void pack_wide_portable(guint8 *out, const float *values, float scale) {
    pack_block(out, values, scale);
    pack_block(out + AB_LANES * sizeof(gint16), values + AB_LANES, scale);
}

/* The last step overlaps the one before, so nothing is read or written past `count`. */
static ALWAYS_INLINE void pack_run(guint8 *out, const float *values, int count, float scale,
                                   Pack *pack_wide) {
    if (count < WIDE) {
        for (int i = 0; i < count; i++) {
            pack_one(out + i * sizeof(gint16), values[i], scale);
        }
        return;
    }
    gsize last = count - WIDE;
    for (gsize i = 0; i < last; i += WIDE) {
        pack_wide(out + i * sizeof(gint16), values + i, scale);
    }
    pack_wide(out + last * sizeof(gint16), values + last, scale);
}

#define PUT_FIELD(out, field, source)                                                              \
    memcpy((out) + offsetof(AbWireFrameHead, field), source, sizeof((AbWireFrameHead){0}.field))

/* Field by field, because a struct built on the stack and then copied stalls on its own stores. */
static ALWAYS_INLINE gsize encode_head(guint8 *out, const AbWireFrame *frame, gboolean quantised) {
    guint32 size = ab_wire_frame_size(frame->lanes, quantised);
    guint16 type = quantised ? AB_WIRE_QUANTISED_FRAME : AB_WIRE_FRAME;
    PUT_FIELD(out, size, &size);
    PUT_FIELD(out, type, &type);
    PUT_FIELD(out, reserved, &(guint16){0});
    PUT_FIELD(out, character, &frame->character);
    PUT_FIELD(out, position, frame->position);
    PUT_FIELD(out, rotation, frame->rotation);
    PUT_FIELD(out, tick, &frame->tick);
    PUT_FIELD(out, time_us, &frame->time_us);

    guint8 *weights = out + offsetof(AbWireFrameHead, greta_weights);
    int last = frame->part_count - AB_LANES;
    memset(weights + AB_LANES * sizeof(gint16), 0, AB_LANES * sizeof(gint16));
    pack_block(weights, frame->greta_weights, AB_WIRE_UNIT_SCALE);
    pack_block(weights + last * sizeof(gint16), frame->greta_weights + last, AB_WIRE_UNIT_SCALE);
    return size;
}

static ALWAYS_INLINE gsize encode_quantised(guint8 *out, const AbWireFrame *frame,
                                            Pack *pack_wide) {
    const AbWireLanes lanes = frame->lanes;
    const float *values = frame->values;
    gsize size = encode_head(out, frame, TRUE);
    out += sizeof(AbWireFrameHead);

    for (int block = 0; block < lanes.rotation_blocks; block++) {
        pack_wide(out, values, AB_WIRE_UNIT_SCALE);
        pack_wide(out + WIDE * sizeof(gint16), values + WIDE, AB_WIRE_UNIT_SCALE);
        out += AB_QUAT_BLOCK * sizeof(gint16);
        values += AB_QUAT_BLOCK;
    }
    pack_run(out, values, lanes.shape_count, AB_WIRE_SHAPE_SCALE, pack_wide);
    out += lanes.shape_count * sizeof(gint16);
    values += lanes.shape_count;

    /* Most rigs move only their hips, and a copy of known size needs no call. */
    if (lanes.vector_count == 1) {
        memcpy(out, values, sizeof(AbVec3));
    } else {
        memcpy(out, values, lanes.vector_count * sizeof(AbVec3));
    }
    return size;
}

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2")))

AVX2 static ALWAYS_INLINE void pack_wide_avx2(guint8 *out, const float *values, float scale) {
    __m256 factor = _mm256_set1_ps(scale);
    __m256i low = _mm256_cvtps_epi32(_mm256_mul_ps(_mm256_loadu_ps(values), factor));
    __m256i high = _mm256_cvtps_epi32(_mm256_mul_ps(_mm256_loadu_ps(values + AB_LANES), factor));
    /* The pack works within each half of the register, so the middle quarters change places. */
    __m256i packed = _mm256_permute4x64_epi64(_mm256_packs_epi32(low, high), 0xD8);
    _mm256_storeu_si256((__m256i *)out, packed);
}

AVX2 static gsize encode_quantised_avx2(guint8 *out, const AbWireFrame *frame) {
    return encode_quantised(out, frame, pack_wide_avx2);
}
#endif

gsize ab_wire_encode_frame(guint8 *out, const AbWireFrame *frame, gboolean quantised) {
    if (!quantised) {
        gsize size = encode_head(out, frame, FALSE);
        memcpy(out + sizeof(AbWireFrameHead), frame->values, size - sizeof(AbWireFrameHead));
        return size;
    }
#ifdef __x86_64__
    if (ab_instruction_set() >= AB_SET_AVX2) {
        return encode_quantised_avx2(out, frame);
    }
#endif
    return encode_quantised(out, frame, pack_wide_portable);
}
