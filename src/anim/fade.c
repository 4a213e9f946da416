#include "anim/fade.h"

#include <string.h>

#include "animblend/anim/mixer.h"

#define ARRAYS 9
#define SAME 2e-6F /* rounding moves a lane by less */
#define SHORTEST_FADE 1e-3F
#define SAME_AGE 2e-3F
#define STEADY_PACE 3.5F /* the greatest ratio of two intervals in a stream */

/* Left to die over a long fade, a limb's velocity would swing it far past its reach. The cubic
 * carries it 4/27 of velocity times duration; these bound that, in radians and in scalar units. */
#define CARRY (4.0F / 27)
#define FURTHEST_TURN 0.6F
#define FURTHEST_SLIDE 0.3F

gsize ab_fade_floats(const AbLayout *layout) {
    return (gsize)ARRAYS * layout->weight_count + layout->counts[AB_CHANNEL_SHAPE];
}

void ab_fade_init(AbFade *fade, const AbLayout *layout, float *all) {
    gsize count = layout->weight_count;
    *fade = (AbFade){.gaps = {.gap = {all, all + count, all + 2 * count},
                              .velocity = {all + 3 * count, all + 4 * count, all + 5 * count},
                              .age = all + 6 * count,
                              .gap_rate = all + 7 * count,
                              .velocity_rate = all + 8 * count},
                     .intervals = all + ARRAYS * count};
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
    gaps->age[index] = -fade->elapsed;
    gaps->gap_rate[index] = 1 / seconds;
    gaps->velocity_rate[index] = MAX(1 / seconds, braking);
    fade->remaining = MAX(fade->remaining, seconds);
}

static float age_of(const AbFade *fade, int lane) {
    return fade->gaps.age[lane] + fade->elapsed;
}

/* The kernels' curve, for one lane. */
static AbVec3 gap_at(const AbGaps *gaps, int lane, float age) {
    float gap_left = MAX(1 - age * gaps->gap_rate[lane], 0);
    float velocity_left = MAX(1 - age * gaps->velocity_rate[lane], 0);
    AbVec3 gap = {gaps->gap[0][lane], gaps->gap[1][lane], gaps->gap[2][lane]};
    AbVec3 velocity = {gaps->velocity[0][lane], gaps->velocity[1][lane], gaps->velocity[2][lane]};
    return ab_vec3_add(ab_vec3_scale(gap, gap_left * gap_left * (3 - 2 * gap_left)),
                       ab_vec3_scale(velocity, velocity_left * velocity_left * age));
}

void ab_fade_hurry(AbFade *fade, int lane, float seconds) {
    float age = age_of(fade, lane);
    float rate = fade->gaps.gap_rate[lane];
    if (fade->remaining > 0 && rate > 0 && (age + seconds) * rate < 1) {
        start_lane(fade, lane, gap_at(&fade->gaps, lane, age),
                   gap_at(&fade->gaps, lane, age + (float)AB_LOOK_AHEAD), INFINITY, seconds);
    }
}

gboolean ab_fade_began(const AbFade *fade, int lane, float age, float seconds) {
    return fade->gaps.gap_rate[lane] == 1 / seconds &&
           fabsf(age_of(fade, lane) - age) < SAME_AGE * MAX(age, 1);
}

/* A blendshape that is set again and again at a steady pace is being streamed, and has only until
 * the next value to reach this one: the default fade would flatten a blink to a fifth. */
static float streamed_fade(const AbFade *fade, int lane, float *last_interval, float seconds) {
    float age = age_of(fade, lane);
    if (fade->gaps.gap_rate[lane] > 0 && age == 0) {
        return seconds == AB_DEFAULT_FADE && *last_interval > 0 ? 1 / fade->gaps.gap_rate[lane]
                                                                : seconds;
    }
    float before = *last_interval;
    *last_interval = fade->gaps.gap_rate[lane] > 0 && age < AB_DEFAULT_FADE ? age : 0;
    gboolean steady =
        *last_interval > before / STEADY_PACE && *last_interval < before * STEADY_PACE;
    return steady && seconds == AB_DEFAULT_FADE ? age : seconds;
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
            int shape = i - layout->scalar_offset;
            float own = shape < layout->counts[AB_CHANNEL_SHAPE]
                            ? streamed_fade(fade, index, &fade->intervals[shape], seconds)
                            : seconds;
            start_lane(fade, index, (AbVec3){shown.now[i] - after.now[i], 0, 0},
                       (AbVec3){shown.ahead[i] - after.ahead[i], 0, 0}, FURTHEST_SLIDE, own);
            /* The ages must be kept until the stream's next value is due. */
            fade->remaining = MAX(fade->remaining, seconds);
        }
    }
}
