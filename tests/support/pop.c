#include "support/pop.h"

TestTrace *test_trace_new(double rate) {
    TestTrace *trace = g_new(TestTrace, 1);
    *trace = (TestTrace){.rate = rate, .rotations = g_array_new(FALSE, FALSE, sizeof(AbQuat))};
    return trace;
}

void test_trace_free(TestTrace *trace) {
    g_array_unref(trace->rotations);
    g_free(trace);
}

void test_trace_add(TestTrace *trace, const AbCharacterView *character) {
    trace->joint_count = character->layout->rig->joint_count;
    trace->tick_count++;
    for (int joint = 0; joint < trace->joint_count; joint++) {
        AbQuat rotation = ab_pose_joint(character->layout, character->pose, joint).r;
        g_assert_cmpfloat_with_epsilon(ab_quat_dot(rotation, rotation), 1, 1e-4);
        g_array_append_val(trace->rotations, rotation);
    }
}

AbQuat test_trace_rotation(const TestTrace *trace, int tick, int joint) {
    return g_array_index(trace->rotations, AbQuat, tick * trace->joint_count + joint);
}

static AbVec3 turn_between(AbQuat from, AbQuat to) {
    return ab_quat_log(ab_quat_mul(to, ab_quat_inverse(from)));
}

/* Radians turned in the tick that ends at `tick`. */
static AbVec3 step_to(const TestTrace *trace, int tick, int joint) {
    return turn_between(test_trace_rotation(trace, tick - 1, joint),
                        test_trace_rotation(trace, tick, joint));
}

float test_trace_acceleration(const TestTrace *trace, int tick, int joint) {
    if (tick < 1 || tick + 1 >= trace->tick_count) {
        return 0;
    }
    return ab_vec3_distance(step_to(trace, tick + 1, joint), step_to(trace, tick, joint)) *
           (float)(trace->rate * trace->rate);
}

float test_trace_peak(const TestTrace *trace, int joint) {
    float peak = 0;
    for (int tick = 0; tick < trace->tick_count; tick++) {
        float acceleration = test_trace_acceleration(trace, tick, joint);
        peak = MAX(peak, acceleration);
    }
    return peak;
}

float test_pop_allowance(const TestTrace *shown, const TestTrace *source, int tick, int joint,
                         float fade) {
    /* The old motion is carried on from before the hand-over, so a cut cannot hide its own gap. */
    AbQuat step = ab_quat_exp(step_to(shown, tick - 1, joint));
    AbQuat old = ab_quat_mul(step, test_trace_rotation(shown, tick - 1, joint));
    AbVec3 gap = turn_between(test_trace_rotation(source, tick, joint), old);
    AbVec3 next =
        turn_between(test_trace_rotation(source, tick + 1, joint), ab_quat_mul(step, old));
    float rate = ab_vec3_distance(next, gap) * (float)shown->rate;
    return 6 * ab_vec3_length(gap) / (fade * fade) + 4.5F * rate / fade;
}
