#include "support/arms.h"

#include <string.h>

#include "support/data.h"

void test_add_for_adults(const char *path, GTestDataFunc test) {
    static const char *const ADULTS[] = {
        "mannequin",
        "strays",
        "assets/rigs/rpm-brunette-t.glb",
        "assets/rigs/rpm-a-pose.glb",
        "assets/rigs/mannequiny.glb",
        "assets/rigs/quaternius-male.glb",
        "assets/rigs/quaternius-ual/AnimationLibrary_Godot_Standard.gltf",
        "assets/rigs/sintel.glb",
        "assets/fbx/rocketbox-Female_Adult_01.fbx",
        "assets/autodesk/Paul.fbx",
        "assets/autodesk/Ingrid.FBX",
    };
    test_add_avatars(path, ADULTS, G_N_ELEMENTS(ADULTS), test);
}

AbBlueprint *test_adult_blueprint(gconstpointer adult) {
    g_autofree char *path = strchr(adult, '/') ? test_data_path(adult) : g_strdup(adult);
    if (!path) {
        return NULL;
    }
    g_autofree char *avatar =
        g_str_equal(path, "mannequin") ? g_strdup("") : g_strdup_printf("avatar='%s'", path);
    g_autofree char *xml = g_strdup_printf(
        "<animblend>" TEST_CHAIR "<character name='a' %s><greta/></character></animblend>", avatar);
    g_autoptr(GError) error = NULL;
    AbBlueprint *blueprint = test_blueprint_new(NULL, xml, &error);
    g_assert_no_error(error);
    return blueprint;
}

void test_stage_sit(TestStage *stage) {
    test_stage_send(stage, "sit chair");
    test_stage_run(stage, 6);
    g_assert_nonnull(strstr(stage->events->str, "seated chair"));
}

static int joint_of(const AbCharacterView *character, AbRole role, AbSide side) {
    return character->layout->rig->role_joints[ab_role_on_side(role, side)];
}

AbVec3 test_joint(const AbCharacterView *character, AbRole role, AbSide side) {
    const AbRig *rig = character->layout->rig;
    AbVec3 place = AB_VEC3_ZERO;
    g_assert_cmpint(joint_of(character, role, side), >=, 0);
    for (int i = joint_of(character, role, side); i >= 0; i = rig->joints[i].parent) {
        place = ab_transform_point(ab_pose_joint(character->layout, character->pose, i), place);
    }
    return ab_vec3_add(character->position, ab_quat_rotate(character->rotation, place));
}

AbVec3 test_palm(const AbCharacterView *character, AbSide side) {
    return ab_vec3_lerp(test_joint(character, AB_ROLE_LEFT_HAND, side),
                        test_joint(character, AB_ROLE_LEFT_MIDDLE_PROXIMAL, side), 0.5F);
}

float test_arm_length(const AbCharacterView *character) {
    AbVec3 elbow = test_joint(character, AB_ROLE_LEFT_LOWER_ARM, AB_SIDE_LEFT);
    return ab_vec3_distance(elbow, test_joint(character, AB_ROLE_LEFT_UPPER_ARM, AB_SIDE_LEFT)) +
           ab_vec3_distance(elbow, test_joint(character, AB_ROLE_LEFT_HAND, AB_SIDE_LEFT));
}

float test_ray_miss(const AbCharacterView *character, AbSide side, AbVec3 target) {
    AbVec3 from = test_joint(character, AB_ROLE_LEFT_INDEX_PROXIMAL, side);
    AbVec3 through = test_joint(character, AB_ROLE_LEFT_INDEX_DISTAL, side);
    return ab_vec3_angle(ab_vec3_sub(through, from), ab_vec3_sub(target, from)) / AB_DEGREE;
}

float test_thumb_rise(const AbCharacterView *character, AbSide side) {
    return ab_vec3_normalize(ab_vec3_sub(test_joint(character, AB_ROLE_LEFT_INDEX_PROXIMAL, side),
                                         test_joint(character, AB_ROLE_LEFT_RING_PROXIMAL, side)))
        .y;
}

void test_meter_add(TestArmMeter *meter, const AbCharacterView *character) {
    for (guint i = 0; i < G_N_ELEMENTS(meter->turns); i++) {
        int joint = joint_of(character, AB_ROLE_LEFT_SHOULDER + i / 2, i % 2);
        AbQuat rotation = ab_pose_joint(character->layout, character->pose, joint).r;
        AbVec3 turn = ab_quat_log(ab_quat_mul(rotation, ab_quat_inverse(meter->rotations[i])));
        g_assert_true(isfinite(ab_quat_dot(rotation, rotation)));
        if (meter->ticks >= 2) {
            meter->jolt = MAX(meter->jolt, ab_vec3_distance(turn, meter->turns[i]) / AB_DEGREE);
        }
        meter->rotations[i] = rotation;
        meter->turns[i] = turn;
    }
    meter->ticks++;
}

void test_meter_run(TestArmMeter *meter, TestStage *stage, double seconds) {
    for (gint64 ticks = llround(seconds * 60); ticks > 0; ticks--) {
        test_stage_step(stage);
        test_meter_add(meter, test_stage_view(stage));
    }
}
