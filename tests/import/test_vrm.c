#include "animblend/curves/retarget.h"
#include "support/humanoid.h"
#include "support/models.h"

#define START                                                                                      \
    "{'asset': {'version': '2.0'}, 'nodes': [{'name': 'a', 'children': [1, 2]}, {'name': 'b'},"    \
    " {'name': 'c'}, {'mesh': 0}, {'name': 'gaze'}], 'meshes': [{'primitives': [{'targets': [{}, " \
    "{}]}]}],"

static const char VRM_0[] = START
    "'extensions': {'VRM': {'humanoid': {'humanBones': [{'bone': 'hips', 'node': 0},"
    " {'bone': 'head', 'node': 1}, {'bone': 'leftThumbProximal', 'node': 2}, {'bone': 'jaw', "
    "'node': -1}]},"
    " 'firstPerson': {'lookAtTypeName': 'BlendShape', 'lookAtVerticalUp': {'xRange': 90, 'yRange': "
    "1}},"
    " 'blendShapeMaster': {'blendShapeGroups': ["
    "  {'name': 'Joy', 'presetName': 'joy', 'binds': [{'mesh': 0, 'index': 1, 'weight': 50}]},"
    "  {'name': 'Surprised', 'presetName': 'unknown', 'isBinary': true}]}}}}";

static const char VRM_1[] =
    START "'extensions': {'VRMC_vrm': {'humanoid': {'humanBones': {'hips': {'node': 0},"
          " 'head': {'node': 1}, 'leftThumbProximal': {'node': 2}}},"
          " 'lookAt': {'type': 'bone', 'rangeMapHorizontalOuter': {'inputMaxValue': 90, "
          "'outputScale': 9}},"
          " 'expressions': {'preset': {'happy': {'morphTargetBinds': [{'node': 3, 'index': 1, "
          "'weight': 0.5}]}},"
          "  'custom': {'blush': {'materialColorBinds': [{}]}}}}}}";

static void assert_happy(const AbRig *rig) {
    g_assert_cmpstr(rig->expressions[0].name, ==, "happy");
    g_assert_cmpint(rig->expressions[0].binding_count, ==, 1);
    g_assert_cmpstr(rig->shapes[rig->expressions[0].bindings[0].shape].name, ==, "mesh0.1");
    g_assert_cmpfloat(rig->expressions[0].bindings[0].weight, ==, 0.5);
}

static void test_version_0(void) {
    g_autoptr(AbModel) model = test_load_text("old.vrm", VRM_0, NULL);
    g_assert_cmpstr(test_role_joint(model->rig, AB_ROLE_LEFT_THUMB_METACARPAL), ==, "c");
    assert_happy(model->rig);
    g_assert_cmpstr(model->rig->expressions[1].name, ==, "surprised");
    g_assert_true(model->rig->expressions[1].binary);
    g_assert_true(model->rig->gaze.by_expression);
    g_assert_cmpfloat(model->rig->gaze.up.output, ==, 1);
}

static void test_version_1(void) {
    g_autoptr(AbModel) model = test_load_text("new.vrm", VRM_1, NULL);
    g_assert_cmpstr(test_role_joint(model->rig, AB_ROLE_LEFT_THUMB_PROXIMAL), ==, "c");
    assert_happy(model->rig);
    g_assert_cmpfloat_with_epsilon(model->rig->gaze.outer.output, 9 * AB_DEGREE, 1e-6);
    g_assert_true(test_warns(model, "\"blush\" changes materials"));
}

static void test_inconsistent(void) {
    static const char *const EDITS[][3] = {
        {"'head': {'node': 1}", "'head': {'node': 7}", "the VRM bone head: index 7"},
        {"'head': {'node': 1}", "'head': {'node': 0}", "head needs one node of its own"},
        {"'index': 1", "'index': 2", "\"happy\": a morph target's index"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(EDITS); i++) {
        g_autofree char *edited = test_replaced(VRM_1, EDITS[i][0], EDITS[i][1]);
        test_assert_refused("bad.vrm", edited, EDITS[i][2]);
    }
}

/* One key: "happy" at 0.8, and a gaze 60 degrees to the left. */
static AbModel *load_animation(void) {
    const float keys[] = {0, 0.8F, 0, 0, 0, 0.5F, 0, 0.8660254F};
    g_autofree char *base64 = g_base64_encode((const guchar *)keys, sizeof keys);
    g_autofree char *text = g_strconcat(
        START "'buffers': [{'byteLength': 32, 'uri': 'data:;base64,", base64,
        "'}], 'bufferViews': [{'buffer': 0, 'byteLength': 32}], 'accessors': ["
        " {'bufferView': 0, 'componentType': 5126, 'type': 'SCALAR', 'count': 1},"
        " {'bufferView': 0, 'byteOffset': 4, 'componentType': 5126, 'type': 'VEC3', 'count': 1},"
        " {'bufferView': 0, 'byteOffset': 16, 'componentType': 5126, 'type': 'VEC4', 'count': 1}],"
        "'animations': [{'samplers': [{'input': 0, 'output': 1}, {'input': 0, 'output': 2}], "
        "'channels': ["
        " {'sampler': 0, 'target': {'node': 2, 'path': 'translation'}},"
        " {'sampler': 1, 'target': {'node': 4, 'path': 'rotation'}}]}],"
        "'extensions': {'VRMC_vrm_animation': {'humanoid': {'humanBones': {'hips': {'node': 0},"
        " 'head': {'node': 1}}}, 'expressions': {'preset': {'happy': {'node': 2}}}, 'lookAt': "
        "{'node': 4}}}}",
        NULL);
    return test_load_text("glance.vrma", text, NULL);
}

static void test_animation(void) {
    g_autoptr(AbModel) animation = load_animation();
    g_autoptr(AbRig) rig = test_humanoid_new((const char *[]){"lips", NULL});
    ab_rig_add_expression(rig, "happy", FALSE, &(AbShapeBinding){0, 0.5F}, 1);
    rig->gaze.outer = (AbGazeRange){90 * AB_DEGREE, 9 * AB_DEGREE};
    g_autoptr(AbRawClip) clip =
        ab_retarget(test_clip(animation, "glance"), animation->rig, rig, NULL);
    g_autoptr(AbLocalPose) pose = test_pose_at(rig, clip, 0);
    g_assert_cmpfloat_with_epsilon(pose->shapes[0], 0.4, 1e-6);
    assert_quat_near(pose->joints[AB_ROLE_RIGHT_EYE].r, ab_quat_about(AB_VEC3_Y, 6 * AB_DEGREE),
                     0.01);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/vrm/version-0", test_version_0);
    g_test_add_func("/vrm/version-1", test_version_1);
    g_test_add_func("/vrm/inconsistent", test_inconsistent);
    g_test_add_func("/vrm/animation", test_animation);
    return g_test_run();
}
