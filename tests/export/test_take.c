/* Takes, written and read back. */
#include "animblend/export/take.h"
#include "support/data.h"
#include "support/humanoid.h"
#include "support/models.h"

enum {
    RATE = 25,
    FRAMES = 6
};

/* The head passes through BVH's gimbal lock, and an eye slides. */
static AbTake *make_take(const AbRig *rig) {
    AbTake *take = ab_take_new(rig, RATE);
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < rig->joint_count; i++) {
            AbQuat turn =
                ab_quat_from_euler(ab_vec3_scale((AbVec3){sinf(i), cosf(i), 0.3F}, 0.1F * frame));
            pose->joints[i].r = ab_quat_mul(rig->joints[i].rest.r, turn);
        }
        pose->joints[rig->role_joints[AB_ROLE_HEAD]].r =
            ab_quat_about(AB_VEC3_X, frame * AB_PI / 4);
        pose->joints[rig->role_joints[AB_ROLE_LEFT_EYE]].t.z += 0.01F;
        pose->shapes[0] = 0.1F * frame;
        g_assert_true(
            ab_take_add(take, pose, (AbVec3){frame, 0, 2}, ab_quat_about(AB_VEC3_Y, frame), NULL));
    }
    return take;
}

/* Takes the bytes. */
static AbModel *read_back(GBytes *taken, const char *name) {
    g_autoptr(GBytes) bytes = taken;
    g_autofree char *path =
        test_write_file(name, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    g_autoptr(GError) error = NULL;
    AbModel *model = ab_model_load(path, NULL, &error);
    g_assert_no_error(error);
    return model;
}

static void assert_plays_take(const AbModel *model, const AbTake *take) {
    g_assert_cmpuint(model->clips->len, ==, 1);
    for (int frame = 0; frame < FRAMES; frame++) {
        AbLocalPose expected = ab_take_frame(take, frame);
        g_autoptr(AbLocalPose) pose =
            test_pose_at(model->rig, test_clip(model, NULL), (float)frame / RATE);
        for (int i = 0; i < take->rig->joint_count; i++) {
            int joint = ab_rig_find_joint(model->rig, take->rig->joints[i].name, NULL);
            AbTransform got = ab_local_pose_model(pose, model->rig, joint);
            AbTransform wanted = ab_local_pose_model(&expected, take->rig, i);
            assert_vec3_near(got.t, wanted.t, 1e-4);
            assert_quat_near(got.r, wanted.r, 0.01);
        }
        if (model->rig->shape_count > 0) {
            g_assert_cmpfloat(pose->shapes[0], ==, expected.shapes[0]);
        }
    }
}

static void test_placement(void) {
    g_autoptr(AbRig) rig = test_humanoid_new((const char *[]){"smile", NULL});
    g_autoptr(AbTake) take = make_take(rig);
    assert_vec3_near(ab_take_frame(take, 3).joints[0].t, ((AbVec3){3, 1, 2}), 1e-6);
}

static void test_bvh(void) {
    g_autoptr(AbRig) rig = test_humanoid_new((const char *[]){"smile", NULL});
    g_autoptr(AbTake) take = make_take(rig);
    g_autoptr(AbModel) model = read_back(ab_take_to_bvh(take), "take.bvh");
    assert_plays_take(model, take);
}

static void test_skeleton_glb(void) {
    g_autoptr(AbRig) rig = test_humanoid_new((const char *[]){"smile", NULL});
    g_autoptr(AbTake) take = make_take(rig);
    g_autoptr(AbModel) model = read_back(ab_take_to_skeleton_glb(take), "skeleton.glb");
    g_assert_cmpstr(model->rig->shapes[0].name, ==, "smile");
    assert_plays_take(model, take);
}

static void test_avatar_glb(void) {
    g_autoptr(AbModel) mannequin = ab_model_load(NULL, NULL, NULL);
    g_autoptr(AbTake) take = make_take(mannequin->rig);
    g_autoptr(AbModel) model = read_back(ab_take_to_glb(take, NULL, NULL), "avatar.glb");
    g_assert_cmpint(model->rig->shape_count, ==, mannequin->rig->shape_count);
    assert_plays_take(model, take);
}

static void test_bvh_of_several_trees(void) {
    g_autoptr(AbRig) rig = ab_rig_new();
    ab_rig_add_joint(rig, "one thing", -1, (AbTransform){AB_VEC3_X, AB_QUAT_IDENTITY, AB_VEC3_ONE});
    ab_rig_add_joint(rig, "another", -1, AB_TRANSFORM_IDENTITY);
    ab_rig_finish(rig);
    g_autoptr(AbTake) take = ab_take_new(rig, RATE);
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    ab_take_add(take, pose, AB_VEC3_Y, AB_QUAT_IDENTITY, NULL);
    g_autoptr(AbModel) model = read_back(ab_take_to_bvh(take), "trees.bvh");
    g_autoptr(AbLocalPose) read = test_pose_at(model->rig, test_clip(model, NULL), 0);
    g_assert_cmpstr(model->rig->joints[1].name, ==, "one_thing");
    assert_vec3_near(ab_local_pose_model(read, model->rig, 1).t, ((AbVec3){100, 100, 0}), 1e-3);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/take/placement", test_placement);
    g_test_add_func("/take/bvh", test_bvh);
    g_test_add_func("/take/skeleton-glb", test_skeleton_glb);
    g_test_add_func("/take/avatar-glb", test_avatar_glb);
    g_test_add_func("/take/bvh-of-several-trees", test_bvh_of_several_trees);
    return g_test_run();
}
