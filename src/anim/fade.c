#include "anim/fade.h"

#include <string.h>

#include "animblend/anim/mixer.h"

#define ARRAYS 9
#define SAME 2e-6F /* rounding moves a lane by less */
#define SHORTEST_FADE 1e-3F

/* Left to die over a long fade, a limb's velocity would swing it far past its reach. The cubic
 * carries it 4/27 of velocity times duration; these bound that, in radians and in scalar units. */
#define CARRY (4.0F / 27)
#define FURTHEST_TURN 0.6F
#define FURTHEST_SLIDE 0.3F

void ab_fade_init(AbFade *fade, const AbLayout *layout) {
    gsize count = layout->weight_count;
    float *all = ab_lanes_new(ARRAYS * count);
    *fade = (AbFade){.gaps = {.gap = {all, all + count, all + 2 * count},
                              .velocity = {all + 3 * count, all + 4 * count, all + 5 * count},
                              .age = all + 6 * count,
                              .gap_rate = all + 7 * count,
                              .velocity_rate = all + 8 * count}};
}

void ab_fade_clear(AbFade *fade) {
    g_aligned_free(fade->gaps.gap[0]);
}

/* Makes `elapsed` 0, so that ages stay precise however long fades follow one another. */
static void rebase(AbFade *fade, const AbLayout *layout) {
    if (fade->remaining <= 0) {
        memset(fade->gaps.gap[0], 0, sizeof(float) * ARRAYS * layout->weight_count);
    } else {
        for (int i = 0; i < layout->weight_count; i++) {
            fade->gaps.age[i] += fade->elapsed;
        }
    }
    fade->elapsed = 0;
}

static void start_lane(AbFade *fade, int index, AbVec3 gap, AbVec3 gap_ahead, float furthest,
                       float seconds) {
    AbGaps *gaps = &fade->gaps;
    AbVec3 velocity = ab_vec3_scale(ab_vec3_sub(gap_ahead, gap), (float)(1 / AB_LOOK_AHEAD));
    if (seconds < SHORTEST_FADE) {
        gap = velocity = AB_VEC3_ZERO;
        seconds = SHORTEST_FADE;
    }
    const float gap_parts[] = {gap.x, gap.y, gap.z};
    const float velocity_parts[] = {velocity.x, velocity.y, velocity.z};
    for (int i = 0; i < 3; i++) {
        gaps->gap[i][index] = gap_parts[i];
        gaps->velocity[i][index] = velocity_parts[i];
    }
    float braking = MIN(CARRY * ab_vec3_length(velocity) / furthest, 1 / AB_DEFAULT_FADE);
    gaps->age[index] = 0;
    gaps->gap_rate[index] = 1 / seconds;
    gaps->velocity_rate[index] = MAX(1 / seconds, braking);
    fade->remaining = MAX(fade->remaining, seconds);
}

static gboolean same_rotation(const float *a, const float *b, int lane) {
    AbQuat p = ab_lanes_get_quat(a, lane);
    AbQuat q = ab_quat_align(ab_lanes_get_quat(b, lane), p);
    return fabsf(p.x - q.x) + fabsf(p.y - q.y) + fabsf(p.z - q.z) + fabsf(p.w - q.w) < SAME;
}

static gboolean same_scalar(float a, float b) {
    return fabsf(a - b) < SAME * MAX(fabsf(a), 1);
}

static AbQuat rotation_gap(const float *shown, const float *after, int lane) {
    return ab_quat_mul(ab_lanes_get_quat(shown, lane),
                       ab_quat_inverse(ab_lanes_get_quat(after, lane)));
}

/* A gap near a half turn may flip to the other short arc in the look-ahead; this keeps to one. */
static AbVec3 on_same_arc(AbVec3 rotation, AbVec3 reference) {
    if (ab_vec3_distance(rotation, reference) <= AB_PI) {
        return rotation;
    }
    return ab_vec3_sub(rotation, ab_vec3_scale(ab_vec3_normalize(rotation), 2 * AB_PI));
}

void ab_fade_start(AbFade *fade, const AbLayout *layout, AbMovingPose before, AbMovingPose shown,
                   AbMovingPose after, float seconds) {
    rebase(fade, layout);
    for (int lane = 0; lane < layout->counts[AB_CHANNEL_ROTATION]; lane++) {
        if (!same_rotation(before.now, after.now, lane) ||
            !same_rotation(before.ahead, after.ahead, lane)) {
            AbVec3 gap = ab_quat_log(rotation_gap(shown.now, after.now, lane));
            AbVec3 ahead = ab_quat_log(rotation_gap(shown.ahead, after.ahead, lane));
            start_lane(fade, lane, gap, on_same_arc(ahead, gap), FURTHEST_TURN, seconds);
        }
    }
    for (int i = layout->scalar_offset; i < layout->size; i++) {
        if (!same_scalar(before.now[i], after.now[i]) ||
            !same_scalar(before.ahead[i], after.ahead[i])) {
            int index = layout->rotation_blocks * AB_LANES + i - layout->scalar_offset;
            start_lane(fade, index, (AbVec3){shown.now[i] - after.now[i], 0, 0},
                       (AbVec3){shown.ahead[i] - after.ahead[i], 0, 0}, FURTHEST_SLIDE, seconds);
        }
    }
}
