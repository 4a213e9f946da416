/* Finds how far a clip walks from the way its planted feet slide. */
#include <stdlib.h>

#include "animblend/curves/travel.h"

enum {
    SAMPLES = 120,
    PLANTED = SAMPLES / 4, /* even in a run, a foot is down for about this long */
};

#define LONGEST_LOOK 4.0F /* seconds */
#define LEAST_SPEED 0.1F  /* m/s */

typedef struct {
    float height;
    AbVec3 velocity;
    int index; /* breaks ties, which qsort() leaves to the C library */
} FootSample;

static int by_height(const void *a, const void *b) {
    const FootSample *first = a;
    const FootSample *second = b;
    int order = (first->height > second->height) - (first->height < second->height);
    return order ? order : first->index - second->index;
}

static int by_value(const void *a, const void *b) {
    float difference = *(const float *)a - *(const float *)b;
    return (difference > 0) - (difference < 0);
}

static float median(float *values) {
    qsort(values, PLANTED, sizeof *values, by_value);
    return values[PLANTED / 2];
}

/* The typical velocity of a foot while it is lowest. */
static AbVec3 planted_velocity(const AbRawClip *clip, const AbRig *rig, int foot) {
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    float step = MIN(clip->duration, LONGEST_LOOK) / SAMPLES;
    FootSample samples[SAMPLES];
    AbVec3 before = AB_VEC3_ZERO;
    for (int i = 0; i <= SAMPLES; i++) {
        ab_raw_clip_sample(clip, step * i, pose);
        AbVec3 now = ab_local_pose_model(pose, rig, foot).t;
        if (i > 0) {
            samples[i - 1] =
                (FootSample){now.y, ab_vec3_scale(ab_vec3_sub(now, before), 1 / step), i};
        }
        before = now;
    }
    qsort(samples, SAMPLES, sizeof *samples, by_height);
    float x[PLANTED];
    float z[PLANTED];
    for (int i = 0; i < PLANTED; i++) {
        x[i] = samples[i].velocity.x;
        z[i] = samples[i].velocity.z;
    }
    return (AbVec3){median(x), 0, median(z)};
}

float ab_clip_measure_stride(const AbRawClip *clip, const AbRig *rig) {
    int left = rig->role_joints[AB_ROLE_LEFT_FOOT];
    int right = rig->role_joints[AB_ROLE_RIGHT_FOOT];
    if (left < 0 || right < 0 || clip->duration < 0.1F) {
        return 0;
    }
    float speed = ab_vec3_length(
        ab_vec3_lerp(planted_velocity(clip, rig, left), planted_velocity(clip, rig, right), 0.5F));
    return speed > LEAST_SPEED ? speed * clip->duration : 0;
}
