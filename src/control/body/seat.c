/* Lengths in the constants are for size 1. */
#include "control/body/seat.h"

#include "control/body/ground.h"

#define ABOVE_SEAT 0.1F /* of the hip joints */
#define ABOVE_PERCH 0.075F
#define THIGH_BELOW_HIP 0.04F /* how near to the seat's edge its bone may come */
#define LEAST_INSET 0.06F     /* of the hip joints from that edge */
#define MOST_INSET_OF_THIGH 0.62F
#define MOST_INSET_OF_DEPTH 0.6F
#define LEAST_REACH 0.2F    /* from the hip joints forward to the ankles */
#define LOW_SEAT_REACH 0.3F /* added for each radian that the thighs rise */
#define CHAIR_SLOPE (9 * AB_DEGREE)
#define STRAIGHTEST 0.98F
#define MOST_HEEL_RAISE (52 * AB_DEGREE)
#define HEEL_RAISE_STEP (2 * AB_DEGREE)

#define PERCHED_FROM (10 * AB_DEGREE) /* by which the thighs slope more than on a chair */
#define PERCHED_BY (55 * AB_DEGREE)
#define PERCHED_CLIP 0.4F
#define PERCHED_SWING 0.1F

#define CHAIR_DESCENT 0.34F
#define CHAIR_LEAN (44 * AB_DEGREE)
#define LEAST_LEAN 0.35F /* shares of that */
#define MOST_LEAN 1.15F
#define HOP 0.04F /* over the edge of a seat that is too high to perch on */

/* How steeply the thighs go down to the knees if the shins are upright. */
static float thigh_slope(const AbLegs *legs, float hip_height) {
    return asinf(ab_clamp((hip_height - legs->ankle_height - legs->shin) / legs->thigh, -0.9F, 1));
}

/* The least that brings the ankles within reach; more than the most if none does. */
static float heel_raise_for(const AbLegs *legs, float hip_height, float reach) {
    AbVec3 ball = legs->of[AB_SIDE_LEFT].ball;
    AbVec3 flat = {0, legs->ankle_height - hip_height, reach};
    int steps = 0;
    for (; steps * HEEL_RAISE_STEP <= MOST_HEEL_RAISE; steps++) {
        AbVec3 rolled = ab_quat_rotate(ab_quat_about(AB_VEC3_X, steps * HEEL_RAISE_STEP), ball);
        if (ab_vec3_length(ab_vec3_add(flat, ab_vec3_sub(ball, rolled))) <=
            STRAIGHTEST * (legs->thigh + legs->shin)) {
            break;
        }
    }
    return steps * HEEL_RAISE_STEP;
}

static float reach_for(const AbLegs *legs, float slope) {
    float reach = legs->thigh * cosf(slope) + LOW_SEAT_REACH * legs->size * MAX(-slope, 0);
    return MAX(reach, LEAST_REACH * legs->size);
}

AbSeatFit ab_seat_fit(const AbLegs *legs, float height, float depth) {
    float size = legs->size;
    float perching = ab_share(0, AB_PI / 2, thigh_slope(legs, height + ABOVE_SEAT * size));
    float above = ab_mix(ABOVE_SEAT, ABOVE_PERCH, perching) * size;
    float slope = thigh_slope(legs, height + above);
    AbSeatFit fit = {.heel_raise = heel_raise_for(legs, height + above, reach_for(legs, slope))};
    if (fit.heel_raise > MOST_HEEL_RAISE) {
        above = ABOVE_SEAT * size;
        slope = CHAIR_SLOPE;
        fit.heel_raise = 0;
        fit.dangle = height + above - legs->thigh * sinf(slope) - legs->shin - legs->ankle_height;
    }
    float inset =
        (above - THIGH_BELOW_HIP * size) / tanf(ab_clamp(slope, AB_DEGREE, 89 * AB_DEGREE));
    inset = ab_clamp(inset, LEAST_INSET * size, MOST_INSET_OF_THIGH * legs->thigh);
    fit.pelvis = (AbVec3){legs->pelvis.x, height + above, legs->ankle_z - reach_for(legs, slope)};
    fit.edge = -fit.pelvis.z - MIN(inset, MOST_INSET_OF_DEPTH * depth);
    fit.thigh_rise = CHAIR_SLOPE - slope;
    return fit;
}

static float perched(const AbSeatFit *fit) {
    return ab_smooth(PERCHED_FROM, PERCHED_BY, -fit->thigh_rise);
}

/* The trunk bows to keep the weight over the feet, and straightens once the seat has it. */
AbSeatPose ab_seat_pose(const AbLegs *legs, const AbSeatFit *fit, AbVec3 standing, float progress) {
    float descent = (standing.y - fit->pelvis.y) / (CHAIR_DESCENT * legs->size);
    float bow = ab_smooth(0, 0.56F, progress) * ab_smooth(1, 0.58F, progress);
    float down = ab_smoother(0, 0.8F, progress);
    float back = ab_smoother(0, 0.76F, progress);
    AbSeatPose pose = {.lean = CHAIR_LEAN * ab_clamp(descent, LEAST_LEAN, MOST_LEAN) * bow,
                       .heel_raise = fit->heel_raise * ab_smooth(0.1F, 0.6F, progress),
                       .thigh_rise =
                           fit->thigh_rise * down * ab_mix(1, PERCHED_SWING, perched(fit))};
    float hop = 0;
    if (fit->dangle > 0) {
        down = ab_smoother(0.15F, 0.6F, progress);
        back = ab_smoother(0.25F, 0.8F, progress);
        hop = HOP * legs->size * 4 * back * (1 - back);
        pose.airborne = ab_smooth(0.05F, 0.4F, progress);
        pose.dangle = fit->dangle * ab_smoother(0.15F, 0.75F, progress);
    }
    pose.pelvis = (AbVec3){ab_mix(standing.x, fit->pelvis.x, back),
                           ab_mix(standing.y, fit->pelvis.y, down) + hop,
                           ab_mix(standing.z, fit->pelvis.z, back)};
    return pose;
}

/* Someone who perches is half standing, and their hands hang by their thighs. */
float ab_seat_clip_weight(const AbSeatFit *fit, float progress) {
    return ab_smooth(0.1F, 0.85F, progress) * ab_mix(1, PERCHED_CLIP, perched(fit));
}
