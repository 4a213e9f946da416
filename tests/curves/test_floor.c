/* Floor work, retargeted between figures of different builds. */
#include "animblend/curves/retarget.h"
#include "animblend/curves/stance.h"
#include "support/data.h"
#include "support/humanoid.h"
#include "support/models.h"

/* Degrees about X, and the height of the lowest joint. Arms that reach point ahead of the chest. */
typedef struct {
    float hips, thighs, knees;
    float lowest;
    gboolean arms_overhead;
} Posture;

static const Posture CRAWL = {85, -85, 90, 0.03F, FALSE};
static const Posture PUSH_UP = {76, 0, 0, 0.03F, FALSE};
static const Posture HANDSTAND = {180, 0, 0, 0.02F, TRUE};
static const Posture LEGS_UP = {-90, -60, 0, 0.06F, FALSE};

/* The test humanoid with arms and a trunk so many times as long. */
static AbRig *make_figure(float arms, float trunk) {
    AbRig *rig = test_humanoid_new(NULL);
    for (AbRole role = AB_ROLE_SPINE; role < AB_ROLE_COUNT; role++) {
        AbRole left = ab_role_on_side(role, AB_SIDE_LEFT);
        float factor = left >= AB_ROLE_LEFT_LOWER_ARM ? arms : (left <= AB_ROLE_NECK ? trunk : 1);
        rig->joints[role].rest.t = ab_vec3_scale(rig->joints[role].rest.t, factor);
    }
    ab_rig_finish(rig);
    return rig;
}

static AbTransform *model_of(const AbRig *rig, const AbRawClip *clip) {
    g_autoptr(AbLocalPose) pose = test_pose_at(rig, clip, 0.5F);
    return ab_local_pose_new_model(pose, rig);
}

static float lowest_of(const AbTransform *model, AbRole first, AbRole last) {
    float lowest = INFINITY;
    for (AbRole role = first; role <= last; role++) {
        lowest = MIN(lowest, model[role].t.y);
    }
    return lowest;
}

static float lowest_joint(const AbTransform *model) {
    return lowest_of(model, 0, AB_ROLE_COUNT - 1);
}

static float lowest_finger(const AbTransform *model) {
    return lowest_of(model, AB_ROLE_LEFT_HAND, AB_ROLE_LEFT_LITTLE_DISTAL);
}

static float *add_key(AbRawClip *clip, AbChannelKind kind, AbRole role) {
    return ab_raw_clip_add_track(clip, kind, role, AB_INTERPOLATION_LINEAR, 1)->values;
}

static void add_turn(AbRawClip *clip, AbRole role, AbVec3 axis, float degrees) {
    *(AbQuat *)add_key(clip, AB_CHANNEL_ROTATION, role) = ab_quat_about(axis, degrees * AB_DEGREE);
}

static AbRawClip *make_clip(const AbRig *rig, Posture posture) {
    AbRawClip *clip = ab_raw_clip_new("floor", 1);
    AbVec3 *hips = (AbVec3 *)add_key(clip, AB_CHANNEL_TRANSLATION, AB_ROLE_HIPS);
    add_turn(clip, AB_ROLE_HIPS, AB_VEC3_X, posture.hips);
    for (AbSide side = AB_SIDE_LEFT; side < AB_SIDE_NONE; side++) {
        float sign = side == AB_SIDE_LEFT ? 1 : -1;
        AbRole arm = ab_role_on_side(AB_ROLE_LEFT_UPPER_ARM, side);
        AbRole leg = ab_role_on_side(AB_ROLE_LEFT_UPPER_LEG, side);
        add_turn(clip, leg, AB_VEC3_X, posture.thighs);
        add_turn(clip, leg + 1, AB_VEC3_X, posture.knees);
        add_turn(clip, leg + 2, AB_VEC3_X, posture.knees * 0.8F);
        add_turn(clip, arm, posture.arms_overhead ? AB_VEC3_Z : AB_VEC3_Y,
                 sign * (posture.arms_overhead ? 90 : -90));
    }
    g_autofree AbTransform *model = model_of(rig, clip);
    hips->y = posture.lowest - lowest_joint(model);
    return clip;
}

static AbTransform *retargeted(const AbRawClip *clip, const AbRig *from, const AbRig *to) {
    g_autoptr(AbRawClip) result = ab_retarget(clip, from, to, NULL);
    return model_of(to, result);
}

static void assert_on_floor(float height) {
    g_assert_cmpfloat(height, >, -0.001);
    g_assert_cmpfloat(height, <, 0.07);
}

static void assert_on_hands_and_legs(const AbTransform *model) {
    assert_on_floor(lowest_joint(model));
    assert_on_floor(lowest_finger(model));
    assert_on_floor(lowest_of(model, AB_ROLE_LEFT_UPPER_LEG, AB_ROLE_LEFT_TOES));
}

/* A rest pose that was made has its clips copied to any rig with the same axes. */
static void test_hands_and_legs(void) {
    static const float BUILDS[][2] = {{1.4F, 1}, {0.8F, 1}, {1, 0.7F}, {0.9F, 1.2F}};
    const Posture postures[] = {CRAWL, PUSH_UP};
    g_autoptr(AbRig) from = make_figure(0.7F, 1);
    for (guint i = 0; i < 4 * G_N_ELEMENTS(BUILDS); i++) {
        from->is_rest_made = i % 2;
        g_autoptr(AbRawClip) clip = make_clip(from, postures[i / 2 % 2]);
        g_autoptr(AbRig) to = make_figure(0.7F * BUILDS[i / 4][0], BUILDS[i / 4][1]);
        g_autofree AbTransform *model = retargeted(clip, from, to);
        g_autofree AbTransform *source = model_of(from, clip);
        assert_on_hands_and_legs(source);
        assert_on_hands_and_legs(model);
    }
}

static AbVec3 bone(const AbTransform *model, AbRole role) {
    return ab_vec3_sub(model[role + 1].t, model[role].t);
}

static void test_elbows_bend_their_own_way(void) {
    g_autoptr(AbRig) from = make_figure(0.7F, 1);
    g_autoptr(AbRig) to = make_figure(1, 1);
    g_autoptr(AbRawClip) clip = make_clip(from, CRAWL);
    g_autofree AbTransform *source = model_of(from, clip);
    g_autofree AbTransform *model = retargeted(clip, from, to);
    AbVec3 hinge =
        ab_vec3_cross(bone(model, AB_ROLE_LEFT_UPPER_ARM), bone(model, AB_ROLE_LEFT_LOWER_ARM));
    assert_vec3_near(ab_vec3_normalize(hinge),
                     ab_quat_rotate(model[AB_ROLE_LEFT_UPPER_ARM].r, (AbVec3){0, -1, 0}), 0.01);
    assert_quat_near(model[AB_ROLE_LEFT_HAND].r, source[AB_ROLE_LEFT_HAND].r, 0.1);
}

static void test_feet_in_the_air(void) {
    const Posture postures[] = {HANDSTAND, LEGS_UP};
    g_autoptr(AbRig) from = make_figure(1, 1);
    for (guint i = 0; i < 2 * G_N_ELEMENTS(postures); i++) {
        g_autoptr(AbRawClip) clip = make_clip(from, postures[i / 2]);
        g_autoptr(AbRig) to = i % 2 ? make_figure(1.2F, 1.3F) : make_figure(0.9F, 0.8F);
        g_autofree AbTransform *model = retargeted(clip, from, to);
        assert_on_floor(lowest_joint(model));
        g_assert_cmpfloat(
            ab_vec3_angle(bone(model, AB_ROLE_LEFT_UPPER_ARM), bone(model, AB_ROLE_LEFT_LOWER_ARM)),
            <, 2 * AB_DEGREE);
    }
}

/* The clip was made for a figure of the usual build, and then put on this one. */
static void test_overlong_arms_in_the_source(void) {
    g_autoptr(AbRig) usual = make_figure(0.7F, 1);
    g_autoptr(AbRig) from = make_figure(1.5F, 1);
    g_autoptr(AbRig) to = make_figure(1, 1);
    g_autoptr(AbRawClip) clip = make_clip(usual, CRAWL);
    g_autofree AbTransform *source = model_of(from, clip);
    g_autofree AbTransform *model = retargeted(clip, from, to);
    g_assert_cmpfloat(source[AB_ROLE_LEFT_HAND].t.y, <, -0.25);
    assert_on_floor(lowest_joint(model));
}

/* A swimmer with an arm's stroke under the floor, one on its back, and a figure down a ladder. */
static void test_meant_to_be_under(void) {
    static const Posture POSTURES[] = {
        {90, 0, 0, -0.6F, FALSE}, {-90, 0, 0, -0.04F, FALSE}, {0, 0, 0, -0.5F, FALSE}};
    g_autoptr(AbRig) from = make_figure(1, 1);
    g_autoptr(AbRig) to = make_figure(1.2F, 1);
    for (guint i = 0; i < G_N_ELEMENTS(POSTURES); i++) {
        g_autoptr(AbRawClip) clip = make_clip(from, POSTURES[i]);
        g_autofree AbTransform *source = model_of(from, clip);
        g_autofree AbTransform *model = retargeted(clip, from, to);
        assert_vec3_near(model[AB_ROLE_HEAD].t, source[AB_ROLE_HEAD].t, 0.001);
        assert_quat_near(model[AB_ROLE_LEFT_LOWER_ARM].r, source[AB_ROLE_LEFT_LOWER_ARM].r, 0.1);
    }
}

/* The hands dip to the floor and are off it again within a fifth of a second. */
static void test_a_brush_is_no_contact(void) {
    g_autoptr(AbRig) from = make_figure(1, 1);
    g_autoptr(AbRig) to = make_figure(0.8F, 1);
    g_autoptr(AbRawClip) clip = make_clip(from, (Posture){70, -70, 90, 0.03F, FALSE});
    AbTrack *bow =
        ab_raw_clip_add_track(clip, AB_CHANNEL_ROTATION, AB_ROLE_SPINE, AB_INTERPOLATION_LINEAR, 3);
    for (int key = 0; key < 3; key++) {
        bow->times[key] = 0.4F + 0.1F * key;
        ((AbQuat *)bow->values)[key] = ab_quat_about(AB_VEC3_X, key == 1 ? 0 : -25 * AB_DEGREE);
    }
    g_autofree AbTransform *source = model_of(from, clip);
    g_autofree AbTransform *model = retargeted(clip, from, to);
    assert_on_floor(lowest_finger(source));
    assert_vec3_near(model[AB_ROLE_HEAD].t, source[AB_ROLE_HEAD].t, 0.03);
}

static void test_arms_that_the_clip_leaves_alone(void) {
    g_autoptr(AbRig) from = make_figure(1, 1);
    g_autoptr(AbRig) to = make_figure(1, 1.4F);
    g_autoptr(AbRawClip) clip = ab_raw_clip_new("headstand", 1);
    *(AbVec3 *)add_key(clip, AB_CHANNEL_TRANSLATION, AB_ROLE_HIPS) = (AbVec3){0, 0.68F, 0};
    add_turn(clip, AB_ROLE_HIPS, AB_VEC3_X, 180);
    g_autoptr(AbRawClip) result = ab_retarget(clip, from, to, NULL);
    g_autofree AbTransform *model = model_of(to, result);
    assert_on_floor(lowest_joint(model));
    g_assert_cmpuint(result->tracks->len, ==, 2);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/floor/hands-and-legs", test_hands_and_legs);
    g_test_add_func("/floor/elbows", test_elbows_bend_their_own_way);
    g_test_add_func("/floor/feet-in-the-air", test_feet_in_the_air);
    g_test_add_func("/floor/overlong-arms", test_overlong_arms_in_the_source);
    g_test_add_func("/floor/meant-to-be-under", test_meant_to_be_under);
    g_test_add_func("/floor/brush", test_a_brush_is_no_contact);
    g_test_add_func("/floor/partial", test_arms_that_the_clip_leaves_alone);
    return g_test_run();
}
