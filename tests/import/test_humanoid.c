/* Finding a humanoid and standing it up, on rigs that are written to a file and read back. */
#include "animblend/curves/stance.h"
#include "animblend/export/take.h"
#include "import/humanoid.h"
#include "support/data.h"
#include "support/humanoid.h"
#include "support/models.h"

static void rename_joint(AbRig *rig, int joint, const char *name) {
    g_free(rig->joints[joint].name);
    rig->joints[joint].name = g_strdup(name);
}

static void assert_stands_like(const AbRig *rig, const AbRig *expected, double metres) {
    static const AbRole ROLES[] = {AB_ROLE_HEAD, AB_ROLE_LEFT_HAND, AB_ROLE_RIGHT_LOWER_LEG,
                                   AB_ROLE_LEFT_TOES};
    for (guint i = 0; i < G_N_ELEMENTS(ROLES); i++) {
        g_assert_cmpint(rig->role_joints[ROLES[i]], >=, 0);
        assert_vec3_near(rig->joints[rig->role_joints[ROLES[i]]].model.t,
                         expected->joints[ROLES[i]].model.t, metres);
    }
}

static void test_any_axes_and_unit(void) {
    static const struct {
        AbVec3 degrees;
        float scale;
    } FILES[] = {{{0, 0, 0}, 1},      {{0, 180, 0}, 1},          {{90, 0, 0}, 100},
                 {{90, 0, 90}, 1000}, {{0, 40, 0}, 1 / 0.0254F}, {{0, 0, -90}, 0.01F}};
    g_autoptr(AbRig) expected = test_humanoid_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_autoptr(AbRig) rig = test_humanoid_new(NULL);
        AbTransform placement = {AB_VEC3_ZERO,
                                 ab_quat_from_euler(ab_vec3_scale(FILES[i].degrees, AB_DEGREE)),
                                 ab_vec3_scale(AB_VEC3_ONE, FILES[i].scale)};
        rig->joints[0].rest = ab_transform_mul(placement, rig->joints[0].rest);
        g_autoptr(AbModel) model = test_reload_rig(rig, NULL, NULL);
        assert_stands_like(model->rig, expected, 1e-4);
        assert_quat_near(model->rig->file_to_model.r, ab_quat_inverse(placement.r), 0.01);
        g_assert_cmpuint(model->warnings->len, ==, 0);
    }
}

static void test_lifted_onto_the_floor(void) {
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    rig->joints[0].rest.t = AB_VEC3_ZERO;
    g_autoptr(AbModel) model = test_reload_rig(rig, NULL, NULL);
    assert_stands_like(model->rig, rig, 0.02);
}

static void test_by_shape(void) {
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    for (int i = 0; i < rig->joint_count; i++) {
        rename_joint(rig, i, "骨");
    }
    rig->joints[0].rest.r = ab_quat_about(AB_VEC3_Y, AB_PI);
    g_autoptr(AbModel) model = test_reload_rig(rig, NULL, NULL);
    assert_stands_like(model->rig, rig, 1e-4);
    g_assert_true(test_warns(model, "from the skeleton's shape"));
}

/* Among them are necks of two bones, arms that hang from the neck, head tips and a backpack. */
static void test_real_heads_by_shape(void) {
    static const char *const FILES[] = {"autodesk/Paul.fbx",
                                        "vrm/Godette-vrm0.vrm",
                                        "fbx/pab-walk.fbx",
                                        "fbx/rocketbox-Female_Adult_01.fbx",
                                        "fbx/maya_kenney_character_7700_binary.fbx",
                                        "fbx/cmu-91_48.fbx",
                                        "fbx/test-kun.fbx",
                                        "bvh/bandai-walk.bvh",
                                        "bvh/makehuman-walk1.bvh",
                                        "bvh/cmu-01_01.bvh",
                                        "bvh/xia-neutral.bvh",
                                        "gltf/CesiumMan.gltf",
                                        "rigs/mannequiny.glb",
                                        "rigs/kaykit-mage.glb",
                                        "rigs/quaternius-ual/AnimationLibrary_Godot_Standard.gltf",
                                        "rigs/rpm-brunette-t.glb",
                                        "rigs/quaternius-male.glb",
                                        "rigs/RobotExpressive.glb",
                                        "rigs/sintel.glb"};
    for (guint f = 0; f < G_N_ELEMENTS(FILES); f++) {
        g_autoptr(AbModel) model = test_load_asset(FILES[f]);
        if (!model) {
            return;
        }
        /* The search comes before a rest pose is made, so it sees the file's own poses. */
        const AbRig *rig = model->rig;
        g_autoptr(AbLocalPose) pose = rig->is_rest_made && model->clips->len > 0
                                          ? test_pose_at(rig, test_clip(model, NULL), 0)
                                          : ab_local_pose_new(rig);
        g_autoptr(AbRig) posed = ab_local_pose_new_rig(pose, rig);
        AbRoleMap map;
        memset(&map, -1, sizeof map);
        ab_roles_find_by_shape(posed, &map);
        g_test_message("%s", FILES[f]);
        g_assert_cmpint(map.joints[AB_ROLE_HEAD], ==, model->rig->role_joints[AB_ROLE_HEAD]);
    }
}

static void test_quadruped(void) {
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    rig->joints[AB_ROLE_SPINE].rest.r = ab_quat_about(AB_VEC3_X, AB_PI / 2);
    rig->joints[AB_ROLE_LEFT_UPPER_ARM].rest.r = ab_quat_about(AB_VEC3_Y, -AB_PI / 2);
    rig->joints[AB_ROLE_RIGHT_UPPER_ARM].rest.r = ab_quat_about(AB_VEC3_Y, AB_PI / 2);
    g_autoptr(AbModel) model = test_reload_rig(rig, NULL, NULL);
    g_assert_null(test_role_joint(model->rig, AB_ROLE_HIPS));
    g_assert_true(test_warns(model, "four legs"));
    g_assert_cmpuint(model->clips->len, ==, 1);
}

/* Every bone lies along X in the file's zero pose, and only its frames stand. */
static void test_rest_from_frames(void) {
    g_autoptr(AbRig) standing = test_humanoid_new(NULL);
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    for (int side = 0; side <= AB_ROLE_LEFT_TO_RIGHT; side += AB_ROLE_LEFT_TO_RIGHT) {
        rig->joints[AB_ROLE_LEFT_UPPER_LEG + side].rest.r = ab_quat_about(AB_VEC3_Z, AB_PI / 2);
    }
    ab_rig_finish(rig);
    g_autoptr(AbTake) take = ab_take_new(rig, 30);
    for (int frame = 0; frame < 10; frame++) {
        pose->joints[AB_ROLE_SPINE].r = ab_quat_about(AB_VEC3_X, 0.1F * abs(frame - 6));
        ab_take_add(take, pose, AB_VEC3_ZERO, AB_QUAT_IDENTITY, NULL);
    }
    g_autoptr(GBytes) bvh = ab_take_to_bvh(take);
    g_autofree char *path =
        test_write_file("bow.bvh", g_bytes_get_data(bvh, NULL), (gssize)g_bytes_get_size(bvh));
    g_autoptr(AbModel) model = ab_model_load(path, NULL, NULL);
    assert_stands_like(model->rig, standing, 0.02);
    g_assert_true(model->rig->is_rest_made);
}

static void test_rest_from_skin(void) {
    g_autoptr(AbRig) standing = test_humanoid_new(NULL);
    g_autoptr(AbDraft) draft = ab_draft_new("posed");
    ab_rig_unref(draft->model->rig);
    AbRig *rig = draft->model->rig = test_humanoid_new(NULL);
    rig->joints[AB_ROLE_LEFT_UPPER_LEG].rest.r = ab_quat_about(AB_VEC3_X, 1);
    ab_rig_finish(rig);
    for (int i = 0; i < rig->joint_count; i++) {
        ab_draft_bind(draft, i, (const float[]){1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1});
    }
    draft->has_skin = TRUE;
    ab_draft_stand_up(draft, 0);
    assert_stands_like(rig, standing, 0.02);
}

static void test_overrides(void) {
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    rename_joint(rig, AB_ROLE_LEFT_HAND, "paw");
    g_autoptr(AbModel) model =
        test_reload_rig(rig,
                        "<humanoid scale='2'><bone role='leftHand' joint='paw'/><bone role='jaw'/>"
                        "<bone role='spine' joint='chest'/></humanoid>",
                        NULL);
    g_assert_cmpstr(test_role_joint(model->rig, AB_ROLE_LEFT_HAND), ==, "paw");
    g_assert_cmpstr(test_role_joint(model->rig, AB_ROLE_LEFT_RING_DISTAL), ==, "leftRingDistal");
    g_assert_cmpstr(test_role_joint(model->rig, AB_ROLE_SPINE), ==, "chest");
    g_assert_null(test_role_joint(model->rig, AB_ROLE_JAW));
    g_assert_cmpfloat(model->rig->joints[model->rig->role_joints[AB_ROLE_HIPS]].model.t.y, ==, 2);

    g_autoptr(AbModel) bare = test_reload_rig(rig, "<humanoid detect='off'/>", NULL);
    g_assert_null(test_role_joint(bare->rig, AB_ROLE_HIPS));
}

static void test_wrong_overrides(void) {
    static const char *const CASES[][2] = {
        {"<bone role='lefthand' joint='head'/>",
         "scene.xml:2: unknown humanoid role \"lefthand\"; did you mean \"leftHand\"?"},
        {"<bone role='head' joint='haed'/>",
         "scene.xml:2: unknown joint \"haed\"; did you mean \"head\"?"},
        {"<bone role='head'/><bone role='head'/>", "given twice"},
        {"<bone role='head' joint='head'/><bone role='neck' joint='head'/>",
         "already has the role head"},
        {"<bone role='head' joint='neck'/><bone role='neck' joint='head'/>", "must be below"},
    };
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *element = g_strconcat("<humanoid>\n", CASES[i][0], "</humanoid>", NULL);
        g_autoptr(GError) error = NULL;
        g_assert_null(test_reload_rig(rig, element, &error));
        assert_error_says(error, CASES[i][1]);
    }
}

static void test_suggestions(void) {
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    rename_joint(rig, AB_ROLE_LEFT_SHOULDER, "Rig_Clavcile_L");
    rename_joint(rig, AB_ROLE_RIGHT_FOOT, "boot");
    for (AbRole role = AB_ROLE_LEFT_HAND; role <= AB_ROLE_LEFT_THUMB_DISTAL; role++) {
        rename_joint(rig, role, "paw");
    }
    rename_joint(rig, AB_ROLE_LEFT_EYE, "HairBall_L");
    g_autoptr(AbModel) model = test_reload_rig(rig, NULL, NULL);
    const AbJoint *joints = model->rig->joints;
    g_assert_cmpint(ab_rig_suggest_joint(model->rig, AB_ROLE_LEFT_EYE), ==, -1);
    g_assert_cmpstr(joints[ab_rig_suggest_joint(model->rig, AB_ROLE_LEFT_SHOULDER)].name, ==,
                    "Rig_Clavcile_L");
    g_assert_cmpstr(joints[ab_rig_suggest_joint(model->rig, AB_ROLE_LEFT_HAND)].name, ==, "paw");
    g_assert_cmpstr(test_role_joint(model->rig, AB_ROLE_RIGHT_FOOT), ==, "boot");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/humanoid/any-axes-and-unit", test_any_axes_and_unit);
    g_test_add_func("/humanoid/lifted-onto-the-floor", test_lifted_onto_the_floor);
    g_test_add_func("/humanoid/by-shape", test_by_shape);
    g_test_add_func("/humanoid/real-heads-by-shape", test_real_heads_by_shape);
    g_test_add_func("/humanoid/quadruped", test_quadruped);
    g_test_add_func("/humanoid/rest-from-frames", test_rest_from_frames);
    g_test_add_func("/humanoid/rest-from-skin", test_rest_from_skin);
    g_test_add_func("/humanoid/overrides", test_overrides);
    g_test_add_func("/humanoid/wrong-overrides", test_wrong_overrides);
    g_test_add_func("/humanoid/suggestions", test_suggestions);
    return g_test_run();
}
