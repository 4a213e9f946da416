/* The portable build of the legs' lanes, with the same leg in each. */
#include "control/legs_lanes.h"

#define BONE 0.45F

static AbVec3 first(Vec3s v) {
    return (AbVec3){v.x[0], v.y[0], v.z[0]};
}

static AbQuat first_rotation(Quats q) {
    return (AbQuat){q.x[0], q.y[0], q.z[0], q.w[0]};
}

/* It hangs straight down, with its knee `knee` ahead of the line. */
static LegPoses make_leg(float knee) {
    float drop = sqrtf(BONE * BONE - knee * knee);
    return (LegPoses){.thigh = vec3s_of((AbVec3){0, -drop, knee}),
                      .shin = vec3s_of((AbVec3){0, -drop, -knee}),
                      .upper = quats_of(AB_QUAT_IDENTITY),
                      .lower = quats_of(AB_QUAT_IDENTITY),
                      .hinge = vec3s_of(AB_VEC3_X)};
}

static float miss(LegPoses *pose, AbVec3 way) {
    place_ankle(pose, vec3s_of(way));
    return ab_vec3_distance(first(leg_span(pose)), way);
}

static void test_reaches_with_the_knee_ahead(void) {
    static const float KNEES[] = {0, 0.1F, -0.01F};
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (int i = 0; i < 300; i++) {
        LegPoses rest = make_leg(KNEES[i % 3]);
        LegPoses pose = rest;
        AbVec3 way = {g_rand_double_range(rand, -0.2, 0.2), g_rand_double_range(rand, -0.7, -0.3),
                      g_rand_double_range(rand, -0.3, 0.3)};
        g_assert_cmpfloat(miss(&pose, way), <, 1e-4);
        g_assert_cmpfloat(pose.thigh.z[0], >, way.z / 2);

        /* The rotations alone give the same place. */
        Vec3s ankle = add3(rotate(pose.upper, rest.thigh), rotate(pose.lower, rest.shin));
        g_assert_cmpfloat(ab_vec3_distance(first(ankle), way), <, 1e-4);
    }
}

static void test_small_corrections_are_small(void) {
    static const float KNEES[] = {0, 0.002F, 0.1F, -0.02F};
    for (guint i = 0; i < G_N_ELEMENTS(KNEES); i++) {
        LegPoses pose = make_leg(KNEES[i]);
        AbVec3 span = first(leg_span(&pose));
        miss(&pose, span);
        g_assert_cmpfloat(ab_quat_angle(first_rotation(pose.lower), AB_QUAT_IDENTITY), <, 1e-6);
        miss(&pose, ab_vec3_add(span, (AbVec3){0, 1e-6F, 0}));
        g_assert_cmpfloat(ab_quat_angle(first_rotation(pose.lower), AB_QUAT_IDENTITY), <,
                          0.2F * AB_DEGREE);
    }
}

static void test_places_exactly_until_straight(void) {
    LegPoses pose = make_leg(0.2F);
    g_assert_cmpfloat(miss(&pose, (AbVec3){0, -0.897F, 0}), <, 1e-5);
    g_assert_cmpfloat_with_epsilon(miss(&pose, (AbVec3){0, -1, 0}), 0.1018, 1e-4);
}

static void test_functions_follow_the_library(void) {
    for (int i = -1000; i <= 1000; i++) {
        float x = (float)i / 100;
        g_assert_cmpfloat_with_epsilon(phases_of(splat(x)).sine[0], sinf(x), 1e-6);
        g_assert_cmpfloat_with_epsilon(phases_of(splat(x)).cosine[0], cosf(x), 1e-6);
        g_assert_cmpfloat_with_epsilon(ab_phase_of(x).sine, sinf(x), 1e-6);
        g_assert_cmpfloat_with_epsilon(ab_phase_of(x).cosine, cosf(x), 1e-6);
        g_assert_cmpfloat_with_epsilon(arc_tangent(splat(sinf(x)), splat(cosf(x)))[0],
                                       remainder(x, 2 * G_PI), 1e-6);
        g_assert_cmpfloat_with_epsilon(wrapped(splat(x))[0], remainder(x, 2 * G_PI), 2e-6);
        g_assert_cmpfloat_with_epsilon(decay(splat(fabsf(x)))[0], expf(-fabsf(x)), 1e-6);
    }
    g_assert_cmpfloat(arc_tangent(splat(0), splat(0))[0], ==, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/legs/reaches-with-the-knee-ahead", test_reaches_with_the_knee_ahead);
    g_test_add_func("/legs/small-corrections-are-small", test_small_corrections_are_small);
    g_test_add_func("/legs/places-exactly-until-straight", test_places_exactly_until_straight);
    g_test_add_func("/legs/functions-follow-the-library", test_functions_follow_the_library);
    return g_test_run();
}
