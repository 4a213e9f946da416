/* Real files from many exporters. */
#include "animblend/curves/retarget.h"
#include "animblend/curves/stance.h"
#include "support/data.h"
#include "support/models.h"

typedef struct {
    const char *file;
    int roles;
    int shapes;
    guint clips;
} Asset;

static const Asset ASSETS[] = {
    {"autodesk/Ingrid.FBX", 55, 0, 1},
    {"autodesk/Paul.fbx", 55, 0, 0},
    {"bvh/bandai-bow.bvh", 21, 0, 1},
    {"bvh/bandai-walk.bvh", 21, 0, 1},
    {"bvh/cmu-01_01.bvh", 24, 0, 1},
    {"bvh/makehuman-tpose.bvh", 55, 0, 1},
    {"bvh/makehuman-walk1.bvh", 55, 0, 1},
    {"bvh/xia-neutral.bvh", 26, 0, 1},
    {"fbx/cmu-91_48.fbx", 41, 0, 1},
    {"fbx/maya_anim_pivot_rotate_7700_ascii.fbx", 0, 0, 1},
    {"fbx/maya_blend_shape_cube_7700_binary.fbx", 0, 2, 1},
    {"fbx/maya_human_ik_7400_binary.fbx", 52, 0, 0},
    {"fbx/maya_kenney_character_7700_binary.fbx", 32, 0, 1},
    {"fbx/pab-walk.fbx", 52, 0, 1},
    {"fbx/rocketbox-Female_Adult_01.fbx", 55, 0, 1},
    {"fbx/test-kun.fbx", 54, 211, 0},
    {"gltf/AnimatedMorphCube/AnimatedMorphCube.gltf", 0, 2, 1},
    {"gltf/CesiumMan.gltf", 19, 0, 1},
    {"gltf/Fox.glb", 0, 0, 3},
    {"gltf/InterpolationTest.gltf", 0, 0, 9},
    {"gltf/MorphStressTest.gltf", 0, 8, 3},
    {"gltf/RiggedSimple.gltf", 0, 0, 1},
    {"gltf/SimpleSkin.gltf", 0, 0, 1},
    {"gltf/box_sparse.glb", 0, 1, 1},
    {"rigs/RobotExpressive.glb", 34, 3, 14},
    {"rigs/kaykit-mage.glb", 18, 0, 76},
    {"rigs/mannequiny.glb", 45, 0, 10},
    {"rigs/quaternius-male.glb", 52, 0, 0},
    {"rigs/rpm-a-pose.glb", 54, 2, 0},
    {"rigs/rpm-brunette-t.glb", 54, 67, 0},
    {"rigs/sintel.glb", 52, 20, 0},
    {"rigs/quaternius-ual/AnimationLibrary_Godot_Standard.gltf", 52, 0, 46},
    {"vrm/Godette-vrm0.vrm", 45, 15, 0},
    {"vrm/debug_robot-vrm1.vrm", 53, 0, 0},
    {"vrm/hips_spine_twisting.vrma", 17, 0, 1},
    {"vrm/isBinary_Overrides-vrm1.vrm", 22, 0, 0},
    {"vrm/test.vrma", 53, 1, 1},
};

static GHashTable *loaded; /* file to AbModel */

static const AbModel *asset(const char *file) {
    if (!g_hash_table_lookup(loaded, file)) {
        g_hash_table_insert(loaded, (char *)file, test_load_asset(file));
    }
    return g_hash_table_lookup(loaded, file);
}

static void test_loads(gconstpointer data) {
    const Asset *expected = data;
    const AbModel *model = asset(expected->file);
    if (!model) {
        return;
    }
    const AbRig *rig = model->rig;
    int roles = 0;
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        roles += rig->role_joints[role] >= 0;
    }
    g_assert_cmpint(roles, ==, expected->roles);
    g_assert_cmpint(rig->shape_count, ==, expected->shapes);
    g_assert_cmpuint(model->clips->len, ==, expected->clips);
    if (roles > 0) {
        AbVec3 head = rig->joints[rig->role_joints[AB_ROLE_HEAD]].model.t;
        g_assert_true(head.y > 0.5F && head.y < 3);
        g_assert_cmpfloat(rig->joints[rig->role_joints[AB_ROLE_LEFT_LOWER_ARM]].model.t.x, >,
                          head.x);
    }
}

static void test_refusals(void) {
    static const char *const REFUSED[][2] = {
        {"fbx/maya_character_6100_binary.fbx", "FBX 6.1"},
        {"gltf/get_elements_sparse.gltf", "no nodes"},
        {"rigs/facecap.glb", "animation data is compressed"},
        {"unity/AvatarMask.mask", "Unity"},
        {"unity/greta-Idle.anim", "Unity"},
        {"unity/greta-IdleAnimator.controller", "Unity"},
        {"unity/humanoid-point.anim", "Unity"},
    };
    g_autofree char *folder = test_data_path("assets");
    for (guint i = 0; folder && i < G_N_ELEMENTS(REFUSED); i++) {
        g_autofree char *path = g_build_filename(folder, REFUSED[i][0], NULL);
        g_autoptr(GError) error = NULL;
        g_assert_null(ab_model_load(path, NULL, &error));
        assert_error_says(error, REFUSED[i][1]);
    }
}

static AbVec3 direction(const AbSurvey *survey, AbRole role) {
    const int *joints = survey->rig->role_joints;
    return ab_vec3_sub(survey->model[joints[role + 1]].t, survey->model[joints[role]].t);
}

static float worst_limb_angle(const AbSurvey *source, const AbSurvey *result, AbQuat facing) {
    static const AbRole LIMBS[] = {AB_ROLE_LEFT_UPPER_LEG, AB_ROLE_LEFT_LOWER_LEG,
                                   AB_ROLE_LEFT_UPPER_ARM, AB_ROLE_LEFT_LOWER_ARM};
    float worst = 0;
    for (guint i = 0; i < 2 * G_N_ELEMENTS(LIMBS); i++) {
        AbRole role = LIMBS[i / 2] + (i % 2) * AB_ROLE_LEFT_TO_RIGHT;
        worst = MAX(worst, ab_vec3_angle(ab_quat_rotate(facing, direction(source, role)),
                                         direction(result, role)));
    }
    return worst / AB_DEGREE;
}

static void assert_walks(const AbModel *source, const AbRawClip *walk, const AbRig *rig) {
    g_autoptr(AbRawClip) moved = ab_retarget(walk, source->rig, rig, NULL);
    AbQuat facing = ab_stance_place_capture(source->rig, walk).r;
    g_auto(AbSurvey) before = ab_survey_begin(source->rig, walk);
    g_auto(AbSurvey) after = ab_survey_begin(rig, moved);
    float worst = 0;
    float nearest = INFINITY;
    while (ab_survey_next(&before) && ab_survey_next(&after)) {
        worst = MAX(worst, worst_limb_angle(&before, &after, facing));
        nearest = MIN(nearest, fabsf(ab_stance_clearance(rig, after.model)));
    }
    g_test_message("%s: limbs within %.2f degrees", walk->name, worst);
    g_assert_cmpfloat(worst, <, 5);
    g_assert_cmpfloat(nearest, <, 0.01);
}

static void test_walks(void) {
    static const char *const WALKS[][2] = {
        {"rigs/quaternius-ual/AnimationLibrary_Godot_Standard.gltf", "Walk_Loop"},
        {"bvh/bandai-walk.bvh", NULL},
        {"bvh/xia-neutral.bvh", NULL},
        {"bvh/makehuman-walk1.bvh", NULL},
        {"fbx/pab-walk.fbx", NULL},
        {"fbx/cmu-91_48.fbx", NULL},
    };
    static const char *const AVATARS[] = {"rigs/rpm-a-pose.glb", "vrm/Godette-vrm0.vrm",
                                          "rigs/kaykit-mage.glb", "autodesk/Ingrid.FBX",
                                          "fbx/rocketbox-Female_Adult_01.fbx"};
    for (guint w = 0; w < G_N_ELEMENTS(WALKS) && asset(WALKS[w][0]); w++) {
        const AbModel *source = asset(WALKS[w][0]);
        for (guint a = 0; a < G_N_ELEMENTS(AVATARS); a++) {
            assert_walks(source, test_clip(source, WALKS[w][1]), asset(AVATARS[a])->rig);
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    loaded = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)ab_model_free);
    for (guint i = 0; i < G_N_ELEMENTS(ASSETS); i++) {
        g_autofree char *path = g_strconcat("/assets/", ASSETS[i].file, NULL);
        g_test_add_data_func(path, &ASSETS[i], test_loads);
    }
    g_test_add_func("/assets/refusals", test_refusals);
    g_test_add_func("/assets/walks", test_walks);
    int status = g_test_run();
    g_hash_table_unref(loaded);
    return status;
}
