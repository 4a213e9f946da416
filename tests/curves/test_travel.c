/* The path that is taken out of captures, which start anywhere and face any way. */
#include "animblend/curves/travel.h"
#include "support/gym.h"
#include "support/humanoid.h"

#define KEYS 241

typedef struct {
    float heading, facing, spin; /* degrees */
    gboolean added_t_pose;
    float expected_facing; /* of the hips at its second key, once the path is out */
    AbTravel expected;
} Capture;

/* It goes 2 m in 2 s, from a point away from the origin. */
static AbRawClip *captured(const Capture *capture) {
    AbRawClip *clip = ab_raw_clip_new("capture", 2);
    AbVec3 *places = (AbVec3 *)test_add_even_track(clip, AB_CHANNEL_TRANSLATION, 0, KEYS);
    AbQuat *turns = (AbQuat *)test_add_even_track(clip, AB_CHANNEL_ROTATION, 0, KEYS);
    AbVec3 way = ab_quat_rotate(ab_quat_about(AB_VEC3_Y, capture->heading * AB_DEGREE), AB_VEC3_Z);
    for (int key = 0; key < KEYS; key++) {
        float t = (float)key / (KEYS - 1);
        places[key] = ab_vec3_add((AbVec3){3, 1, -2}, ab_vec3_scale(way, 2 * t));
        turns[key] = ab_quat_about(AB_VEC3_Y, (capture->facing + capture->spin * t) * AB_DEGREE);
    }
    turns[0] = capture->added_t_pose ? AB_QUAT_IDENTITY : turns[0];
    return clip;
}

static void test_captures(void) {
    static const Capture CAPTURES[] = {
        {.heading = -100, .facing = -100, .expected = {.z = 2}},
        {.heading = 179, .facing = 179, .added_t_pose = TRUE, .expected = {.z = 2}},
        {.heading = 90, .facing = 30, .expected_facing = 30, .expected = {.x = 2}},
        {.heading = 0, .facing = 0, .spin = 720, .expected_facing = 3, .expected = {.z = 2}},
    };
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(CAPTURES); i++) {
        const Capture *capture = &CAPTURES[i];
        g_autoptr(AbRawClip) clip = captured(capture);
        g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
        AbClipPath path = ab_clip_path_find(clip, rig, AB_TRAVEL_AUTO);
        g_assert_cmpfloat_with_epsilon(path.whole.x, capture->expected.x, 0.04);
        g_assert_cmpfloat_with_epsilon(path.whole.z, capture->expected.z, 0.04);
        g_assert_cmpfloat(path.whole.turn, ==, capture->expected.turn);
        ab_raw_clip_sample(clip, 2.0F / (KEYS - 1), pose);
        ab_clip_path_remove(&path, rig, 1.0F / (KEYS - 1), pose);
        assert_vec3_near(pose->joints[0].t, AB_VEC3_Y, 0.04);
        assert_quat_near(pose->joints[0].r,
                         ab_quat_about(AB_VEC3_Y, capture->expected_facing * AB_DEGREE), 0.01);
        g_assert_cmpint(ab_clip_path_find(clip, rig, AB_TRAVEL_KEEP).carrier, ==, -1);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/travel/captures", test_captures);
    return g_test_run();
}
