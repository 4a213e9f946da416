#include "animblend/curves/mirror.h"
#include "animblend/curves/retarget.h"
#include "animblend/curves/stance.h"
#include "support/data.h"
#include "support/humanoid.h"
#include "support/models.h"

static void add_turn(AbRawClip *clip, int joint, AbVec3 axis, float degrees,
                     AbInterpolation interpolation) {
    AbTrack *track = ab_raw_clip_add_track(clip, AB_CHANNEL_ROTATION, joint, interpolation, 2);
    AbQuat keys[] = {AB_QUAT_IDENTITY, ab_quat_about(axis, degrees * AB_DEGREE)};
    memcpy(track->values, keys, sizeof keys);
    track->times[1] = 1;
}

static void add_line(AbRawClip *clip, AbChannelKind kind, int target, const float *keys) {
    AbTrack *track = ab_raw_clip_add_track(clip, kind, target, AB_INTERPOLATION_LINEAR, 2);
    memcpy(track->values, keys, 2 * sizeof(float) * ab_channel_width(kind));
    track->times[1] = 1;
}

/* Turns every joint a little, each about another axis, and travels a metre. */
static AbRawClip *make_dance(void) {
    AbRawClip *clip = ab_raw_clip_new("dance", 1);
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        add_turn(clip, role, ab_vec3_normalize((AbVec3){sinf(role), cosf(3 * role), 0.5F}), 30,
                 AB_INTERPOLATION_LINEAR);
    }
    add_line(clip, AB_CHANNEL_TRANSLATION, AB_ROLE_HIPS, (const float[]){0, 1, 0, 0, 1, 1});
    return clip;
}

/* Half the size, in an A-pose with its legs apart, and with odd axes on every bone. */
static AbRig *make_other(const char *const *shapes) {
    AbRig *rig = test_humanoid_new(shapes);
    rig->joints[AB_ROLE_HIPS].rest =
        (AbTransform){{0, 0.5F, 0}, AB_QUAT_IDENTITY, {0.5F, 0.5F, 0.5F}};
    rig->joints[AB_ROLE_LEFT_UPPER_ARM].rest.r = ab_quat_about(AB_VEC3_Z, -50 * AB_DEGREE);
    rig->joints[AB_ROLE_RIGHT_UPPER_ARM].rest.r = ab_quat_about(AB_VEC3_Z, 50 * AB_DEGREE);
    rig->joints[AB_ROLE_LEFT_LOWER_LEG].rest.t.x = 0.06F;
    rig->joints[AB_ROLE_RIGHT_LOWER_LEG].rest.t.x = -0.06F;
    ab_rig_finish(rig);
    for (int i = 0; i < rig->joint_count; i++) {
        AbJoint *joint = &rig->joints[i];
        joint->model.r = ab_quat_from_euler((AbVec3){i, 2 * i, 3 * i});
        joint->rest = i == 0
                          ? joint->model
                          : ab_transform_relative(rig->joints[joint->parent].model, joint->model);
    }
    ab_rig_finish(rig);
    return rig;
}

static AbTransform *model_at(const AbRig *rig, const AbRawClip *clip, float time) {
    g_autoptr(AbLocalPose) pose = test_pose_at(rig, clip, time);
    AbTransform *model = g_new(AbTransform, rig->joint_count);
    ab_local_pose_to_model(pose, rig, model);
    return model;
}

static void assert_same_direction(const AbTransform *a, const AbTransform *b, AbRole from,
                                  AbRole to) {
    float angle = ab_vec3_angle(ab_vec3_sub(a[to].t, a[from].t), ab_vec3_sub(b[to].t, b[from].t));
    g_assert_cmpfloat(angle / AB_DEGREE, <, 0.05);
}

static void assert_follows(const AbRig *from, const AbRig *to) {
    static const AbRole AIMED[] = {AB_ROLE_LEFT_UPPER_LEG,      AB_ROLE_RIGHT_LOWER_LEG,
                                   AB_ROLE_LEFT_FOOT,           AB_ROLE_LEFT_UPPER_ARM,
                                   AB_ROLE_RIGHT_LOWER_ARM,     AB_ROLE_LEFT_THUMB_PROXIMAL,
                                   AB_ROLE_RIGHT_RING_PROXIMAL, AB_ROLE_NECK};
    g_autoptr(AbRawClip) dance = make_dance();
    g_autoptr(AbRawClip) moved = ab_retarget(dance, from, to, NULL);
    for (int step = 0; step <= 7; step++) {
        g_autofree AbTransform *source = model_at(from, dance, step / 7.0F);
        g_autofree AbTransform *result = model_at(to, moved, step / 7.0F);
        for (guint i = 0; i < G_N_ELEMENTS(AIMED); i++) {
            assert_same_direction(source, result, AIMED[i], AIMED[i] + 1);
        }
        assert_same_direction(source, result, AB_ROLE_LEFT_INDEX_PROXIMAL,
                              AB_ROLE_LEFT_LITTLE_PROXIMAL);
        g_assert_cmpfloat_with_epsilon(ab_stance_pelvis(to, result).z,
                                       ab_stance_pelvis(from, source).z / 2, 0.005);
        g_assert_cmpfloat_with_epsilon(ab_stance_clearance(to, result),
                                       ab_stance_clearance(from, source) / 2, 0.001);
    }
}

static void test_follows(void) {
    g_autoptr(AbRig) from = test_humanoid_new(NULL);
    g_autoptr(AbRig) to = make_other(NULL);
    assert_follows(from, to);
}

static void test_stray_joints_stay_attached(void) {
    static const int STRAYS[][2] = {{AB_ROLE_LEFT_UPPER_LEG, AB_ROLE_SPINE},
                                    {AB_ROLE_RIGHT_FOOT, -1}};
    g_autoptr(AbRig) from = test_humanoid_new(NULL);
    g_autoptr(AbRig) to = make_other(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(STRAYS); i++) {
        AbJoint *joint = &to->joints[STRAYS[i][0]];
        joint->parent = STRAYS[i][1];
        joint->rest = joint->parent < 0
                          ? joint->model
                          : ab_transform_relative(to->joints[joint->parent].model, joint->model);
    }
    assert_follows(from, to);
}

static void test_equal_skeletons(void) {
    g_autoptr(AbRig) from = test_humanoid_new(NULL);
    g_autoptr(AbRig) to = test_humanoid_new(NULL);
    g_autoptr(AbRawClip) dance = make_dance();
    g_autoptr(AbRawClip) moved = ab_retarget(dance, from, to, NULL);
    g_assert_cmpuint(moved->tracks->len, ==, dance->tracks->len);
    g_assert_cmpmem(ab_raw_clip_track(moved, 9)->values, 2 * sizeof(AbQuat),
                    ab_raw_clip_track(dance, 9)->values, 2 * sizeof(AbQuat));
}

static void test_partial_step(void) {
    g_autoptr(AbRig) from = test_humanoid_new(NULL);
    g_autoptr(AbRig) to = make_other(NULL);
    g_autoptr(AbRawClip) clip = ab_raw_clip_new("jerk", 2);
    add_turn(clip, AB_ROLE_RIGHT_LOWER_ARM, AB_VEC3_Y, 90, AB_INTERPOLATION_STEP);
    g_autoptr(AbRawClip) moved = ab_retarget(clip, from, to, NULL);
    g_assert_cmpfloat(moved->duration, ==, 2);
    for (guint i = 0; i < moved->tracks->len; i++) {
        g_assert_cmpint(to->joints[ab_raw_clip_track(moved, i)->target].part, ==,
                        AB_PART_RIGHT_ARM);
    }
    for (int after = 0; after <= 1; after++) {
        g_autofree AbTransform *source = model_at(from, clip, after ? 1 : 0.999F);
        g_autofree AbTransform *result = model_at(to, moved, after ? 1 : 0.999F);
        assert_same_direction(source, result, AB_ROLE_RIGHT_LOWER_ARM, AB_ROLE_RIGHT_HAND);
    }
}

static int add_twist_bone(AbRig *rig, const char *name, AbRole bone, float place) {
    AbTransform rest = AB_TRANSFORM_IDENTITY;
    rest.t = ab_vec3_scale(rig->joints[bone + 1].rest.t, place);
    return ab_rig_add_joint(rig, name, bone, rest);
}

static void test_twist_bones(void) {
    g_autoptr(AbRig) from = test_humanoid_new(NULL);
    g_autoptr(AbRig) to = test_humanoid_new(NULL);
    to->joints[AB_ROLE_HEAD].rest.t.y *= 2;
    int wrist = add_twist_bone(to, "lowerarm_twist_l", AB_ROLE_LEFT_LOWER_ARM, 0.75F);
    int shoulder = add_twist_bone(to, "LeftArmRoll", AB_ROLE_LEFT_UPPER_ARM, 0.25F);
    ab_rig_finish(to);
    g_autoptr(AbRawClip) clip = ab_raw_clip_new("wring", 1);
    add_turn(clip, AB_ROLE_LEFT_HAND, AB_VEC3_X, 80, AB_INTERPOLATION_LINEAR);
    add_turn(clip, AB_ROLE_LEFT_UPPER_ARM, AB_VEC3_X, 40, AB_INTERPOLATION_LINEAR);
    g_autoptr(AbRawClip) moved = ab_retarget(clip, from, to, NULL);
    g_autoptr(AbLocalPose) pose = test_pose_at(to, moved, 1);
    assert_quat_near(pose->joints[wrist].r, ab_quat_about(AB_VEC3_X, 60 * AB_DEGREE), 0.01);
    assert_quat_near(pose->joints[shoulder].r, ab_quat_about(AB_VEC3_X, -30 * AB_DEGREE), 0.01);
}

static void test_capture_is_placed(void) {
    g_autoptr(AbRig) from = test_humanoid_new(NULL);
    g_autoptr(AbRig) to = make_other(NULL);
    from->is_capture = TRUE;
    g_autoptr(AbRawClip) clip = ab_raw_clip_new("east", 1);
    add_line(clip, AB_CHANNEL_ROTATION, AB_ROLE_HIPS, (const float[]){0, 1, 0, 1, 0, 1, 0, 1});
    add_line(clip, AB_CHANNEL_TRANSLATION, AB_ROLE_HIPS, (const float[]){5, 3, 7, 7, 3, 7});
    g_autoptr(AbRawClip) moved = ab_retarget(clip, from, to, NULL);
    g_autofree AbTransform *end = model_at(to, moved, 1);
    assert_vec3_near(end[AB_ROLE_HIPS].t, ((AbVec3){0, 0.5F, 1}), 0.01);
    assert_quat_near(end[AB_ROLE_HIPS].r, to->joints[AB_ROLE_HIPS].model.r, 0.01);
}

/* Its T-pose faces +Z. It then faces -Z, and turns too far to have one heading. */
static void test_capture_with_added_t_pose(void) {
    static const float TIMES[] = {0, 0.01F, 0.3F, 1};
    static const float DEGREES[] = {0, 180, 180, 10};
    g_autoptr(AbRig) from = test_humanoid_new(NULL);
    g_autoptr(AbRig) to = make_other(NULL);
    from->is_capture = TRUE;
    g_autoptr(AbRawClip) clip = ab_raw_clip_new("about-turn", 1);
    AbTrack *track = ab_raw_clip_add_track(clip, AB_CHANNEL_ROTATION, AB_ROLE_HIPS,
                                           AB_INTERPOLATION_LINEAR, G_N_ELEMENTS(TIMES));
    memcpy(track->times, TIMES, sizeof TIMES);
    for (gsize key = 0; key < G_N_ELEMENTS(TIMES); key++) {
        AbQuat turn = ab_quat_about(AB_VEC3_Y, DEGREES[key] * AB_DEGREE);
        memcpy(track->values + 4 * key, &turn, sizeof turn);
    }
    g_autoptr(AbRawClip) moved = ab_retarget(clip, from, to, NULL);
    g_autofree AbTransform *early = model_at(to, moved, 0.2F);
    assert_quat_near(early[AB_ROLE_HIPS].r, to->joints[AB_ROLE_HIPS].model.r, 0.01);
}

static void test_shapes(void) {
    g_autoptr(AbRig) from =
        test_humanoid_new((const char *[]){"blendShape1.eyeBlink_L", "frown", NULL});
    g_autoptr(AbRig) to = make_other((const char *[]){"jawOpen", "EyeBlinkLeft", NULL});
    g_autoptr(AbRawClip) clip = ab_raw_clip_new("wink", 1);
    add_line(clip, AB_CHANNEL_SHAPE, 1, (const float[]){0, 1});
    g_autoptr(GError) error = NULL;
    g_assert_null(ab_retarget(clip, from, to, &error));
    assert_error_says(error, "clip \"wink\" does not fit");
    add_line(clip, AB_CHANNEL_SHAPE, 0, (const float[]){0, 0.5F});
    g_autoptr(AbRawClip) moved = ab_retarget(clip, from, to, NULL);
    g_autoptr(AbLocalPose) pose = test_pose_at(to, moved, 1);
    g_assert_cmpuint(moved->tracks->len, ==, 1);
    g_assert_cmpfloat(pose->shapes[1], ==, 0.5);
}

static void test_shapes_in_any_spelling(void) {
    g_autoptr(AbRig) from = test_humanoid_new((const char *[]){"eyeBlinkLeft", "Face.1", NULL});
    g_autoptr(AbRig) to = make_other((const char *[]){"Body.1", "Eye_Left_Blink", NULL});
    g_autoptr(AbRawClip) clip = ab_raw_clip_new("wink", 1);
    add_line(clip, AB_CHANNEL_SHAPE, 0, (const float[]){0, 0.5F});
    add_line(clip, AB_CHANNEL_SHAPE, 1, (const float[]){0, 1});
    g_autoptr(AbRawClip) moved = ab_retarget(clip, from, to, NULL);
    g_autoptr(AbLocalPose) pose = test_pose_at(to, moved, 1);
    g_assert_cmpfloat(pose->shapes[0], ==, 0);
    g_assert_cmpfloat(pose->shapes[1], ==, 0.5);
}

static void test_mirror(void) {
    g_autoptr(AbRig) from = test_humanoid_new((const char *[]){"Brow_L", NULL});
    g_autoptr(AbRig) rig = make_other((const char *[]){"Brow_L", "Brow_R", NULL});
    g_autoptr(AbRawClip) dance = make_dance();
    ab_raw_clip_track(dance, AB_ROLE_COUNT)->values[3] = 0.4F;
    add_line(dance, AB_CHANNEL_SHAPE, 0, (const float[]){0, 1});
    ab_raw_clip_add_marker(dance, "late", 0.9F);
    ab_raw_clip_add_marker(dance, "early", 0.2F);
    g_autoptr(AbRawClip) clip = ab_retarget(dance, from, rig, NULL);
    g_autoptr(AbRawClip) mirrored = ab_raw_clip_mirror(clip, rig);
    g_autofree AbTransform *plain = model_at(rig, clip, 0.8F);
    g_autofree AbTransform *seen = model_at(rig, mirrored, 0.8F);
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        assert_vec3_near(seen[ab_role_mirror(role)].t,
                         ab_vec3_mul(plain[role].t, (AbVec3){-1, 1, 1}), 1e-4);
    }
    g_autoptr(AbLocalPose) pose = test_pose_at(rig, mirrored, 1);
    g_assert_cmpfloat(pose->shapes[1] - pose->shapes[0], ==, 1);
    g_autoptr(AbRawClip) end = ab_raw_clip_trim(mirrored, 0.5F, 1);
    g_assert_cmpstr(g_array_index(mirrored->markers, AbMarker, 0).name, ==, "early");
    g_assert_cmpuint(end->markers->len, ==, 1);
    g_assert_cmpfloat_with_epsilon(g_array_index(end->markers, AbMarker, 0).time, 0.4, 1e-6);
}

static AbRig *make_tail(const char *name) {
    AbRig *rig = ab_rig_new();
    ab_rig_add_joint(rig, name, -1, AB_TRANSFORM_IDENTITY);
    ab_rig_finish(rig);
    return rig;
}

static void test_without_roles(void) {
    g_autoptr(AbRig) from = make_tail("fox:Tail_1");
    g_autoptr(AbRig) to = make_tail("tail1");
    g_autoptr(AbRig) person = test_humanoid_new(NULL);
    g_autoptr(AbRawClip) clip = ab_raw_clip_new("wag", 1);
    add_turn(clip, 0, AB_VEC3_Y, 20, AB_INTERPOLATION_LINEAR);
    g_autoptr(AbRawClip) moved = ab_retarget(clip, from, to, NULL);
    g_assert_cmpuint(moved->tracks->len, ==, 1);
    g_autoptr(GError) error = NULL;
    g_assert_null(ab_retarget(clip, from, person, &error));
    assert_error_says(error, "no humanoid was found in its file");
}

static void test_creature_with_a_head(void) {
    g_autoptr(AbRig) from = make_tail("tail");
    g_autoptr(AbRig) to = make_tail("tail");
    AbRig *rigs[] = {from, to};
    for (int i = 0; i < 2; i++) {
        int head = ab_rig_add_joint(rigs[i], "head", -1,
                                    (AbTransform){{0, i, 0}, AB_QUAT_IDENTITY, AB_VEC3_ONE});
        rigs[i]->joints[head].role = AB_ROLE_HEAD;
        ab_rig_finish(rigs[i]);
    }
    g_autoptr(AbRawClip) clip = ab_raw_clip_new("wag", 1);
    add_turn(clip, 0, AB_VEC3_Y, 20, AB_INTERPOLATION_LINEAR);

    g_autoptr(AbRawClip) moved = ab_retarget(clip, from, to, NULL);
    g_assert_nonnull(moved);
}

static void assert_trims(const AbRig *rig, const AbRawClip *clip, float start, float end) {
    g_autoptr(AbRawClip) trimmed = ab_raw_clip_trim(clip, start, end);
    g_assert_cmpfloat(trimmed->duration, ==, end - start);
    for (int step = 0; step <= 16; step++) {
        float time = (end - start) * step / 16;
        g_autoptr(AbLocalPose) expected = test_pose_at(rig, clip, start + time);
        g_autoptr(AbLocalPose) pose = test_pose_at(rig, trimmed, time);
        for (int joint = 0; joint < 3; joint++) {
            assert_quat_near(pose->joints[joint].r, expected->joints[joint].r, 0.01);
        }
    }
}

static void test_trim(void) {
    static const float CUTS[][2] = {{0, 4},    {0.5F, 2.5F}, {1.25F, 1.75F}, {1, 2},
                                    {0, 0.5F}, {3.5F, 4},    {1.5F, 1.5F}};
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    g_autoptr(AbRawClip) clip = ab_raw_clip_new("curves", 4);
    for (AbInterpolation kind = AB_INTERPOLATION_LINEAR; kind <= AB_INTERPOLATION_CUBIC; kind++) {
        AbTrack *track = ab_raw_clip_add_track(clip, AB_CHANNEL_ROTATION, kind, kind, 3);
        memcpy(track->times, (const float[]){1, 2, 3}, 3 * sizeof(float));
        for (int i = 0; i < (kind == AB_INTERPOLATION_CUBIC ? 36 : 12); i++) {
            track->values[i] = 1 + 0.8F * sinf(i * i);
        }
    }
    for (guint i = 0; i < G_N_ELEMENTS(CUTS); i++) {
        assert_trims(rig, clip, CUTS[i][0], CUTS[i][1]);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/retarget/follows", test_follows);
    g_test_add_func("/retarget/stray-joints-stay-attached", test_stray_joints_stay_attached);
    g_test_add_func("/retarget/equal-skeletons", test_equal_skeletons);
    g_test_add_func("/retarget/partial-step", test_partial_step);
    g_test_add_func("/retarget/twist-bones", test_twist_bones);
    g_test_add_func("/retarget/capture-is-placed", test_capture_is_placed);
    g_test_add_func("/retarget/capture-with-added-t-pose", test_capture_with_added_t_pose);
    g_test_add_func("/retarget/shapes", test_shapes);
    g_test_add_func("/retarget/shapes-in-any-spelling", test_shapes_in_any_spelling);
    g_test_add_func("/retarget/mirror", test_mirror);
    g_test_add_func("/retarget/without-roles", test_without_roles);
    g_test_add_func("/retarget/creature-with-a-head", test_creature_with_a_head);
    g_test_add_func("/retarget/trim", test_trim);
    return g_test_run();
}
