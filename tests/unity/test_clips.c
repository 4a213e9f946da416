/* .anim files, and the clips that a .meta cuts from an FBX, as they play on the gym. */
#include "support/data.h"
#include "support/humanoid.h"
#include "support/machines.h"
#include "support/models.h"
#include "unity/meta.h"

#define CURVE(attribute, class, keys)                                                              \
    "{curve: {m_Curve: [" keys "]}, attribute: " attribute ", classID: " #class "}, "
#define MUSCLE(attribute, value) CURVE(attribute, 95, "{time: 0, value: " #value "}")
#define STRAIGHT_LEGS                                                                              \
    MUSCLE("Left Upper Leg Front-Back", 0.6)                                                       \
    MUSCLE("Right Upper Leg Front-Back", 0.6)                                                      \
    MUSCLE("Left Lower Leg Stretch", 1) MUSCLE("Right Lower Leg Stretch", 1)

static TestStage *play_anim(const char *lists, const char *settings, const char *layer) {
    g_autofree char *object = g_strdup_printf(
        "74 7400000 %s, m_AnimationClipSettings: {m_StopTime: 1, %s}", lists, settings);
    g_autofree char *xml = g_strdup_printf("<clips file='%s'/><layer name='l' motion='A b' %s/>",
                                           test_write_asset("A b.anim", object), layer);
    return test_stage_new("gym", xml);
}

static void assert_points(const TestStage *stage, AbRole role, AbVec3 way) {
    AbVec3 bone = ab_vec3_sub(test_stage_model(stage, role + 1).t, test_stage_model(stage, role).t);
    g_assert_cmpfloat(ab_vec3_angle(bone, way) / AB_DEGREE, <, 0.5);
}

/* All zeros are a crouch: thighs 30 degrees forward and knees bent by 80. */
static void test_muscles(void) {
    g_autoptr(TestStage) stage = play_anim(
        "m_FloatCurves: [" MUSCLE("Left Upper Leg In-Out", 0) MUSCLE("Left Lower Leg Stretch", 0)
            MUSCLE("Right Upper Leg Front-Back", 0.6) MUSCLE("Right Lower Leg Stretch", 1)
                MUSCLE("Head Turn Left-Right", 1.5) "]",
        "", "");
    assert_points(stage, AB_ROLE_LEFT_UPPER_LEG, (AbVec3){0, -0.866F, 0.5F});
    assert_points(stage, AB_ROLE_LEFT_LOWER_LEG, (AbVec3){0, -0.643F, -0.766F});
    assert_points(stage, AB_ROLE_RIGHT_LOWER_LEG, (AbVec3){0, -1, 0});
    assert_points(stage, AB_ROLE_LEFT_UPPER_ARM, AB_VEC3_X); /* no curve, so not animated */
    assert_head(stage, -60 * AB_DEGREE);
}

static void test_mirror(void) {
    g_autoptr(TestStage) stage =
        play_anim("m_FloatCurves: [" MUSCLE("Right Forearm Stretch", 0) "]", "m_Mirror: 1", "");
    assert_points(stage, AB_ROLE_LEFT_LOWER_ARM, (AbVec3){0.174F, 0, 0.985F});
    assert_points(stage, AB_ROLE_RIGHT_LOWER_ARM, (AbVec3){-1, 0, 0});
}

/* The body stands a metre to Unity's right and faces that way, which it goes on along. */
static TestStage *play_stride(const char *settings, const char *layer) {
    TestStage *stage = play_anim(
        "m_FloatCurves: [" STRAIGHT_LEGS MUSCLE("RootT.y", 1) MUSCLE("RootQ.y", 0.7071068)
            MUSCLE("RootQ.w", 0.7071068)
                CURVE("RootT.x", 95,
                      "{time: 0, value: 1, outSlope: 1}, {time: 1, value: 2, inSlope: 1}") "]",
        settings, layer);
    test_stage_run(stage, 0.5);
    return stage;
}

static void test_root_options(void) {
    const char *baked = "m_LoopBlendPositionXZ: 1, m_LoopBlendOrientation: 1";
    g_autofree char *original =
        g_strconcat(baked, ", m_KeepOriginalPositionXZ: 1, m_KeepOriginalOrientation: 1", NULL);
    g_autoptr(TestStage) kept = play_stride(original, "root-motion='on'");
    AbTransform hips = test_stage_model(kept, AB_ROLE_HIPS);
    float unit = -hips.t.x / 1.5F; /* the height of its centre of mass */
    g_assert_cmpfloat_with_epsilon(unit, 1.03, 0.05);
    g_assert_cmpfloat_with_epsilon(hips.t.y, 1, 0.005);
    g_assert_cmpfloat_with_epsilon(ab_quat_twist(hips.r, AB_VEC3_Y), -AB_PI / 2, 0.01);
    g_assert_cmpfloat(ab_vec3_length(test_stage_view(kept)->position), ==, 0);

    g_autoptr(TestStage) centred = play_stride(baked, "");
    hips = test_stage_model(centred, AB_ROLE_HIPS);
    g_assert_cmpfloat(ab_vec3_distance(hips.t, (AbVec3){0, 1, unit / 2}), <, 0.01);
    g_assert_cmpfloat(ab_quat_angle(hips.r, AB_QUAT_IDENTITY), <, 0.01);

    g_autoptr(TestStage) carried = play_stride("m_Level: -0.1", "root-motion='on'");
    hips = test_stage_model(carried, AB_ROLE_HIPS);
    g_assert_cmpfloat_with_epsilon(hips.t.z, 0, 0.01);
    g_assert_cmpfloat_with_epsilon(test_stage_view(carried)->position.z, unit / 2, 0.01);
}

static void test_shapes_and_events(void) {
    g_autoptr(TestStage) stage =
        play_anim("m_Events: [{time: 0.25, functionName: Puff}], m_FloatCurves: [" CURVE(
                      "blendShape.jawOpen", 137, "{time: 0, value: 0}, {time: 1, value: 100}")
                      CURVE("blendShape.blush", 137,
                            "{time: 0, value: 20, outSlope: Infinity}, {time: .5, value: 80}")
                          CURVE("blendShape.browInnerUp", 137,
                                "{time: 0, value: 0, weightedMode: 2, outWeight: 1},"
                                "{time: 1, value: 100, weightedMode: 1, inWeight: 0}") "]",
                  "", "");
    test_stage_run(stage, 0.25);
    g_assert_cmpfloat_with_epsilon(test_stage_shape(stage, "jawOpen"), 0.15625, 1e-3);
    test_stage_run(stage, 14.0 / 60);
    g_assert_cmpfloat_with_epsilon(test_stage_shape(stage, "blush"), 0.2, 1e-3);
    test_stage_step(stage);
    g_assert_cmpfloat_with_epsilon(test_stage_shape(stage, "blush"), 0.8, 1e-3);
    /* Its time is 1 - (1 - u)^3, which is a half at u = 0.2063, and its value u^2 (3 - 2 u). */
    g_assert_cmpfloat_with_epsilon(test_stage_shape(stage, "browInnerUp"), 0.1101, 1e-3);
    assert_events(stage, "marker", "Puff@15");
}

static void test_transforms(void) {
    g_autoptr(TestStage) stage = play_anim(
        "m_EulerCurves: [{path: a/head, curve: {m_Curve: [{time: 0, value: {x: 0, y: 30, z: 0}}]}},"
        "{path: leftUpperArm, curve: {m_Curve: [{time: 0, value: {x: 0, y: 90, z: 90}}]}}],"
        "m_RotationCurves: [{path: rightUpperArm, curve: {m_Curve: [{value: {z: 1, w: 1}}]}}],"
        "m_PositionCurves: [{path: hips, curve: {m_Curve: [{value: {x: 0.2, y: 0.9, z: 0.1}}]}}]",
        "", "");
    assert_head(stage, -30 * AB_DEGREE);
    assert_points(stage, AB_ROLE_LEFT_UPPER_ARM, (AbVec3){0, -1, 0}); /* Z comes before Y */
    assert_points(stage, AB_ROLE_RIGHT_UPPER_ARM, AB_VEC3_Y);
    g_assert_cmpfloat(
        ab_vec3_distance(test_stage_model(stage, AB_ROLE_HIPS).t, (AbVec3){-0.2F, 0.9F, 0.1F}), <,
        1e-4);
}

/* The test humanoid with its joints named bone1, bone2..., at 24 frames a second. Its one take
 * turns a joint from 0 at frame 24 to 60 degrees at frame 72, though it claims to end at 48. */
static char *write_fbx_of(const char *importer, AbRole turned, float hips_drop) {
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    rig->joints[0].rest.t.y -= hips_drop;
    g_autoptr(GString) text = g_string_new(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
        "GlobalSettings: {\n Properties70: {\n  P: 'UnitScaleFactor', 'double', 'Number', '',100\n"
        "  P: 'TimeMode', 'enum', '', '',11\n }\n}\nObjects: {\n"
        " AnimationStack: 103, 'AnimStack::take', '' {\n  Properties70: {\n"
        "   P: 'LocalStart', 'KTime', 'Time', '',46186158000\n"
        "   P: 'LocalStop', 'KTime', 'Time', '',92372316000\n  }\n }\n"
        " AnimationLayer: 104, 'AnimLayer::base', '' {\n }\n"
        " AnimationCurveNode: 105, 'AnimCurveNode::R', '' {\n }\n"
        " AnimationCurve: 106, 'AnimCurve::', '' {\n  KeyTime: *2 {\n"
        "   a: 46186158000,138558474000\n  }\n  KeyValueFloat: *2 {\n   a: 0,60\n  }\n }\n");
    g_autoptr(GString) links = g_string_new(NULL);
    for (int i = 0; i < rig->joint_count; i++) {
        AbVec3 t = rig->joints[i].rest.t;
        g_string_append_printf(text,
                               " Model: %d, 'Model::bone%d', 'LimbNode' {\n  Version: 232\n"
                               "  Properties70: {\n   P: 'Lcl Translation', 'Lcl Translation', '', "
                               "'A',%g,%g,%g\n  }\n }\n",
                               i + 1, i + 1, t.x, t.y, t.z);
        g_string_append_printf(links, " C: 'OO',%d,%d\n", i + 1, rig->joints[i].parent + 1);
    }
    g_string_append_printf(text,
                           "}\nConnections: {\n%s C: 'OO',104,103\n C: 'OO',105,104\n"
                           " C: 'OP',105,%d, 'Lcl Rotation'\n C: 'OP',106,105, 'd|Y'\n}\n",
                           links->str, turned + 1);
    g_autofree char *meta =
        g_strdup_printf("guid: fbx\nModelImporter: {animationType: 3, %s}", importer);
    g_autofree char *quoted = test_quoted(text->str);
    g_free(test_write_file("Assets/figure.fbx.meta", meta, -1));
    return test_write_file("Assets/figure.fbx", quoted, -1);
}

static char *write_fbx(const char *importer) {
    return write_fbx_of(importer, AB_ROLE_HEAD, 0);
}

#define CUTS                                                                                       \
    "animations: {clipAnimations: ["                                                               \
    "{name: late, takeName: other, firstFrame: 48, lastFrame: 72, loopTime: 1, internalID: 5,"     \
    " events: [{time: 0.5, functionName: Half}]},"                                                 \
    "{name: flipped, firstFrame: 36, lastFrame: 60, mirror: 1}, {name: gone, firstFrame: 99, "     \
    "lastFrame: 120}]}"

static void test_meta_cuts(void) {
    g_autofree char *path = write_fbx(CUTS);
    g_autofree char *xml =
        g_strdup_printf("<clips file='%s'/><layer name='l' motion='late'/>", path);
    g_autoptr(TestStage) stage = test_stage_new("gym", xml);
    test_stage_run(stage, 0.5);
    assert_head(stage, 45 * AB_DEGREE);
    assert_events(stage, "marker", "Half@30");
    test_stage_send(stage, "layer/l/hold flipped 0");
    test_stage_step(stage);
    assert_head(stage, -15 * AB_DEGREE);
    test_stage_send(stage, "layer/l/hold take 0"); /* as before the .meta was read */
    const GPtrArray *warnings = ab_blueprint_warnings(ab_scene_blueprint(stage->scene));
    g_assert_nonnull(
        strstr(warnings->pdata[warnings->len - 1], "\"gone\" is left out: its frames"));
}

static void test_file_ids(void) {
    g_assert_cmpint(ab_unity_clip_id("mixamo.com"), ==, -203655887218126122);
    g_free(write_fbx(CUTS ", fileIDToRecycleName: {7400002: flipped},"
                          "internalIDToNameTable: [{first: {74: -6}, second: flipped}]"));
    g_autofree char *hashed = g_strdup_printf("%" G_GINT64_FORMAT, ab_unity_clip_id("late"));
    const char *const CASES[][2] = {
        {"5", "late"}, {"7400002", "flipped"}, {"-6", "flipped"}, {hashed, "late"}};
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *objects =
            g_strdup_printf("91 1 m_AnimatorLayers: [{m_Name: l, m_StateMachine: {fileID: 2}}]\n"
                            "1107 2 m_ChildStates: [{m_State: {fileID: 3}}]\n"
                            "1102 3 m_Name: s, m_Motion: {fileID: %s, guid: fbx}",
                            CASES[i][0]);
        g_autofree char *xml =
            g_strdup_printf("<controller file='%s'/>", test_write_asset("c.controller", objects));
        g_autoptr(TestStage) stage = test_stage_new("gym", xml);
        test_stage_send(stage, "layer/l/state s");
        g_assert_nonnull(strstr(stage->events->str, CASES[i][1]));
    }
}

/* The map calls the jaw's joint an eye, and the T-pose has bent the knees by 10 degrees,
 * which a muscle then measures from. */
static void test_meta_humanoid(void) {
    g_autofree char *path = write_fbx(
        "humanDescription: {human: [{boneName: bone9, humanName: LeftEye},"
        "{boneName: bone19, humanName: Left Thumb Intermediate}], skeleton: [{name: root},"
        "{name: bone11, rotation: {x: 0.0871557, y: 0, z: 0, w: 0.9961947}},"
        "{name: bone34, rotation: {x: 0.0871557, y: 0, z: 0, w: 0.9961947}}]}");
    g_autofree char *xml = g_strdup_printf(
        "<clips file='%s'/><layer name='l' motion='legs'/>",
        test_write_asset("legs.anim", "74 7400000 m_FloatCurves: [" STRAIGHT_LEGS "]"));
    g_autoptr(TestStage) stage = test_stage_new(path, xml);
    const AbRig *rig = test_stage_view(stage)->layout->rig;
    g_assert_cmpstr(test_role_joint(rig, AB_ROLE_LEFT_EYE), ==, "bone9");
    g_assert_cmpstr(test_role_joint(rig, AB_ROLE_LEFT_THUMB_PROXIMAL), ==, "bone19");
    assert_points(stage, AB_ROLE_RIGHT_UPPER_LEG, (AbVec3){0, -1, 0});
    assert_points(stage, AB_ROLE_RIGHT_LOWER_LEG, (AbVec3){0, -0.985F, -0.174F});
}

/* The file crouches, so its legs go through the floor once the T-pose has straightened them. */
static void test_meta_keeps_a_crouch(void) {
    g_autofree char *path = write_fbx_of(
        "humanDescription: {skeleton: [{name: root}, {name: bone1}]}, animations: {clipAnimations: "
        "[{name: low, firstFrame: 24, lastFrame: 72, keepOriginalPositionY: 1}]}",
        AB_ROLE_HIPS, 0.3F);
    g_autofree char *xml =
        g_strdup_printf("<clips file='%s'/><layer name='l' motion='low'/>", path);
    g_autoptr(TestStage) low = test_stage_new("gym", xml);
    g_autoptr(TestStage) resting = test_stage_new("gym", "<layer name='l'/>");
    g_assert_cmpfloat_with_epsilon(test_stage_model(low, AB_ROLE_HIPS).t.y,
                                   test_stage_model(resting, AB_ROLE_HIPS).t.y - 0.3, 0.03);
}

/* A position curve is in Unity's units, and must not stretch the avatar. */
static void test_meta_scale_factor(void) {
    g_autofree char *path = write_fbx("meshes: {globalScale: 4, useFileScale: 1}");
    g_autofree char *xml = g_strdup_printf(
        "<clips file='%s'/><layer name='l' motion='low'/>",
        test_write_asset("low.anim", "74 7400000 m_PositionCurves: [{path: bone1, curve: "
                                     "{m_Curve: [{value: {y: 2}}]}}]"));
    g_autoptr(TestStage) stage = test_stage_new(path, xml);
    g_assert_cmpfloat_with_epsilon(test_stage_model(stage, AB_ROLE_HIPS).t.y, 0.5, 1e-4);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/clips/muscles", test_muscles);
    g_test_add_func("/clips/mirror", test_mirror);
    g_test_add_func("/clips/root-options", test_root_options);
    g_test_add_func("/clips/shapes-and-events", test_shapes_and_events);
    g_test_add_func("/clips/transforms", test_transforms);
    g_test_add_func("/clips/meta-cuts", test_meta_cuts);
    g_test_add_func("/clips/file-ids", test_file_ids);
    g_test_add_func("/clips/meta-humanoid", test_meta_humanoid);
    g_test_add_func("/clips/meta-crouch", test_meta_keeps_a_crouch);
    g_test_add_func("/clips/meta-scale", test_meta_scale_factor);
    return g_test_run();
}
