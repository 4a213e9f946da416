/* A rig with the names and bone axes of Autodesk Character Generator, as far as the left hand. */
#include "support/data.h"
#include "support/humanoid.h"
#include "support/mapping.h"

enum {
    HIPS,
    SPINE,
    BELLY,
    CHEST,
    NECK,
    ARM,
    ARM_ROLL,
    FOREARM,
    FOREARM_ROLL,
    HAND,
    COUNT
};

/* `roll` turns the axes of the arm's parent about the arm, as another exporter might. */
static AbRig *rig_new(float roll) {
    static const struct {
        const char *name;
        int parent;
        AbRole role;
    } JOINTS[] = {
        {"Hips", -1, AB_ROLE_HIPS},
        {"Spine", HIPS, AB_ROLE_SPINE},
        {"SpineV", SPINE, AB_ROLE_NONE},
        {"Spine4", SPINE, AB_ROLE_CHEST},
        {"Neck", CHEST, AB_ROLE_NECK},
        {"LeftArm", CHEST, AB_ROLE_LEFT_UPPER_ARM},
        {"LeftArmRoll", ARM, AB_ROLE_NONE},
        {"LeftForeArm", ARM_ROLL, AB_ROLE_LEFT_LOWER_ARM},
        {"LeftForeArmRoll", FOREARM, AB_ROLE_NONE},
        {"LeftHand", FOREARM_ROLL, AB_ROLE_LEFT_HAND},
        {"RightArm", CHEST, AB_ROLE_NONE},
    };
    AbRig *rig = ab_rig_new();
    for (guint i = 0; i < G_N_ELEMENTS(JOINTS); i++) {
        g_autofree char *name = g_strconcat("paul:", JOINTS[i].name, NULL);
        AbTransform rest = {{i >= ARM ? 0.1F : 0, 0, 0},
                            ab_quat_about(AB_VEC3_X, i == CHEST ? roll : 0),
                            AB_VEC3_ONE};
        int joint = ab_rig_add_joint(rig, name, JOINTS[i].parent, rest);
        rig->joints[joint].role = JOINTS[i].role;
    }
    ab_rig_finish(rig);
    return rig;
}

static void pose_of(const AbMapper *mapper, const char *list, AbTransform *model) {
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(ab_mapper_rig(mapper));
    AbBaps baps = {0};
    test_set_parameters(list, baps.values, baps.mask);
    ab_mapper_map_body(mapper, &baps, pose);
    ab_local_pose_to_model(pose, ab_mapper_rig(mapper), model);
}

/* How far each joint turns about Y, in degrees. */
static void assert_turns(const char *profile, const char *list, const float *degrees) {
    g_autoptr(AbRig) rig = rig_new(0);
    g_autoptr(AbMapper) mapper = ab_mapper_new(rig, &(AbMapperOptions){.profile = profile}, NULL);
    AbTransform neutral[COUNT + 1];
    AbTransform model[COUNT + 1];
    pose_of(mapper, "", neutral);
    pose_of(mapper, list, model);
    for (int i = 0; i < COUNT; i++) {
        AbQuat turn = ab_quat_about(AB_VEC3_Y, degrees[i] * AB_DEGREE);
        assert_quat_near(model[i].r, ab_quat_mul(turn, neutral[i].r), profile ? 2 : 0.01);
    }
}

static void test_belly_and_chains(void) {
    assert_turns(NULL, "121=69813", (float[]){0, 40, 20, 40, 40, 40, 40, 40, 40, 40});
    assert_turns(NULL, "115=34907 106=34907", (float[]){0, 0, 0, 40, 40, 40, 40, 40, 40, 40});
}

static void test_the_arms_miss_the_upper_back_only_in_this_profile(void) {
    assert_turns(NULL, "76=69813", (float[COUNT]){[NECK] = 40});
    assert_turns("humanoid", "76=69813", (float[]){0, 0, 0, 40, 40, 40, 40, 40, 40, 40});
}

static void test_roll_bones(void) {
    assert_turns(NULL, "36=69813", (float[]){[ARM] = 20, 40, 40, 40, 40});
    assert_turns(NULL, "46=69813", (float[]){[FOREARM_ROLL] = 30, 40});
    assert_turns("humanoid", "46=69813", (float[]){[FOREARM_ROLL] = 20, 40});
}

static void test_the_profile_needs_both_names_and_axes(void) {
    g_autoptr(AbRig) rig = rig_new(0);
    g_autoptr(AbRig) rolled = rig_new(90 * AB_DEGREE);
    g_autoptr(AbMapper) mapper = ab_mapper_new(rig, NULL, NULL);
    g_autoptr(AbMapper) other = ab_mapper_new(rolled, NULL, NULL);
    g_assert_cmpstr(ab_mapper_profile(mapper), ==, "autodesk");
    g_assert_cmpstr(ab_mapper_profile(other), ==, "humanoid");
    g_autoptr(GError) error = NULL;
    g_assert_null(ab_mapper_new(rig, &(AbMapperOptions){.profile = "autodsk"}, &error));
    assert_error_says(error, "did you mean \"autodesk\"?");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/autodesk/chains", test_belly_and_chains);
    g_test_add_func("/autodesk/upper-back", test_the_arms_miss_the_upper_back_only_in_this_profile);
    g_test_add_func("/autodesk/roll", test_roll_bones);
    g_test_add_func("/autodesk/choice", test_the_profile_needs_both_names_and_axes);
    return g_test_run();
}
