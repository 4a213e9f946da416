#include "import/fbx.h"
#include "support/data.h"
#include "support/humanoid.h"
#include "support/models.h"

/* Two bones in inches with Z up; the second turns 90 degrees about Z in one second. */
static const char SAMPLE[] =
    "; FBX 7.4.0 project file\n"
    "FBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
    "GlobalSettings: {\n Properties70: {\n"
    "  P: 'UpAxis', 'int', 'Integer', '',2\n  P: 'FrontAxis', 'int', 'Integer', '',1\n"
    "  P: 'FrontAxisSign', 'int', 'Integer', '',-1\n"
    "  P: 'UnitScaleFactor', 'double', 'Number', '',2.54\n  P: 'TimeMode', 'enum', '', '',6\n "
    "}\n}\n"
    "Objects: {\n"
    " Model: 1, 'Model::post', 'LimbNode' {\n  Version: 232\n  Properties70: {\n"
    "   P: 'Lcl Translation', 'Lcl Translation', '', 'A',0,0,10\n  }\n }\n"
    " Model: 2, 'Model::boom', 'LimbNode' {\n  Version: 232\n  Properties70: {\n"
    "   P: 'Lcl Translation', 'Lcl Translation', '', 'A',100,0,0\n"
    "   P: 'Lcl Rotation', 'Lcl Rotation', '', 'A+',0,0,0\n  }\n }\n"
    " AnimationStack: 3, 'AnimStack::swing', '' {\n }\n"
    " AnimationLayer: 4, 'AnimLayer::base', '' {\n }\n"
    " AnimationCurveNode: 5, 'AnimCurveNode::R', '' {\n }\n"
    " AnimationCurve: 6, 'AnimCurve::', '' {\n"
    "  KeyTime: *2 {\n   a: 0,46186158000\n  }\n  KeyValueFloat: *2 {\n   a: 0,90\n  }\n }\n"
    "}\n"
    "Connections: {\n C: 'OO',1,0\n C: 'OO',2,1\n C: 'OO',4,3\n C: 'OO',5,4\n"
    " C: 'OP',5,2, 'Lcl Rotation'\n C: 'OP',6,5, 'd|Z'\n}\n";

static void assert_sample(const char *text) {
    g_autoptr(GError) error = NULL;
    g_autoptr(AbModel) model = test_load_text("crâne 1.FBX", text, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(model->rig->joints[1].name, ==, "boom");
    assert_vec3_near(model->rig->joints[1].model.t, ((AbVec3){2.54F, 0.254F, 0}), 1e-5);
    const AbRawClip *clip = test_clip(model, "swing");
    g_assert_cmpfloat_with_epsilon(clip->duration, 1, 1e-5);
    g_autoptr(AbLocalPose) pose = test_pose_at(model->rig, clip, 0.5F);
    assert_quat_near(pose->joints[1].r, ab_quat_about(AB_VEC3_Z, AB_PI / 4), 0.01);
}

static void test_text(void) {
    assert_sample(SAMPLE);
    g_autofree char *windows = test_replaced(SAMPLE, "\n", "\r\n");
    g_autofree char *marked = g_strconcat("\xEF\xBB\xBF", windows, NULL);
    assert_sample(marked);
}

static void test_assimp_stays_out(void) {
    assert_sample(SAMPLE);
    g_autofree char *maps = NULL;
    g_assert_true(g_file_get_contents("/proc/self/maps", &maps, NULL, NULL));
    g_assert_null(strstr(maps, "libassimp"));
}

static void test_refusals(void) {
    g_autofree char *old = test_replaced(SAMPLE, "7400", "6100");
    test_assert_refused("old.fbx", old, "FBX 6.1, which is too old");
    g_autofree char *cut = g_strndup(SAMPLE, strstr(SAMPLE, "KeyValue") - SAMPLE);
    test_assert_refused("cut.fbx", cut, "truncated or damaged");
    test_assert_refused("head.fbx", "Kaydara FBX Binary  ", "truncated or damaged");
}

static AbModel *load_changed(const char *old, const char *with) {
    g_autofree char *text = test_replaced(SAMPLE, old, with);
    g_autoptr(GError) error = NULL;
    AbModel *model = test_load_text("changed.fbx", text, &error);
    g_assert_no_error(error);
    return model;
}

static void test_pivots(void) {
    g_autoptr(AbModel) model = load_changed(
        "'A',100,0,0\n", "'A',100,0,0\n   P: 'RotationPivot', 'Vector3D', 'Vector', '',10,0,0\n");
    g_autoptr(AbLocalPose) pose = test_pose_at(model->rig, test_clip(model, "swing"), 1);
    g_assert_cmpint(model->rig->joint_count, ==, 2);
    assert_vec3_near(pose->joints[1].t, ((AbVec3){2.794F, -0.254F, 0}), 1e-5);
    assert_quat_near(pose->joints[1].r, ab_quat_about(AB_VEC3_Z, AB_PI / 2), 0.01);
}

static void test_post_rotation(void) {
    g_autoptr(AbModel) model = load_changed(
        "'A',100,0,0\n", "'A',100,0,0\n   P: 'PostRotation', 'Vector3D', 'Vector', '',0,0,30\n");
    g_autoptr(AbLocalPose) pose = test_pose_at(model->rig, test_clip(model, "swing"), 1);
    assert_quat_near(model->rig->joints[1].rest.r, ab_quat_about(AB_VEC3_Z, -30 * AB_DEGREE), 0.01);
    assert_quat_near(pose->joints[1].r, ab_quat_about(AB_VEC3_Z, 60 * AB_DEGREE), 0.01);
}

/* assimp alone would play the second layer's 10 degrees in place of the first's 90. */
static void test_layers(void) {
    g_autoptr(AbModel) model = load_changed(
        "}\nConnections: {\n C: 'OO',1,0\n C: 'OO',2,1\n C: 'OO',4,3\n",
        " AnimationLayer: 7, 'AnimLayer::more', '' {\n }\n"
        " AnimationCurveNode: 8, 'AnimCurveNode::R', '' {\n }\n"
        " AnimationCurve: 9, 'AnimCurve::', '' {\n"
        "  KeyTime: *1 {\n   a: 0\n  }\n  KeyValueFloat: *1 {\n   a: 10\n  }\n }\n"
        "}\nConnections: {\n C: 'OO',1,0\n C: 'OO',2,1\n C: 'OO',4,3\n"
        " C: 'OO',7,3\n C: 'OO',8,7\n C: 'OP',8,2, 'Lcl Rotation'\n C: 'OP',9,8, 'd|Z'\n");
    g_autoptr(AbLocalPose) pose = test_pose_at(model->rig, test_clip(model, "swing"), 1);
    assert_quat_near(pose->joints[1].r, ab_quat_about(AB_VEC3_Z, AB_PI / 2), 0.01);
    g_assert_true(test_warns(model, "without its animation layers after the first"));
}

static void test_curves_that_assimp_drops(void) {
    g_autoptr(AbModel) flagged = load_changed(
        "   a: 0,90\n  }\n", "   a: 0,90\n  }\n  KeyAttrFlags: *1 {\n   a: -2147475192\n  }\n");
    g_assert_cmpfloat_with_epsilon(test_clip(flagged, "swing")->duration, 1, 1e-5);
    g_assert_cmpuint(flagged->warnings->len, ==, 0);
    g_autoptr(AbModel) broken = load_changed(
        "}\nConnections: {\n",
        " AnimationCurve: 7, 'AnimCurve::', '' {\n  KeyTime: *2 {\n   a: 5,0\n  }\n"
        "  KeyValueFloat: *2 {\n   a: 0,9\n  }\n }\n}\nConnections: {\n C: 'OP',7,5, 'd|X'\n");
    g_assert_true(test_warns(broken, "without some of its curves"));
}

/* The keys run from 0.5 s to 4.5 s, and the boom turns 22.5 degrees in each. */
static void test_ranges(void) {
    static const struct {
        double start, stop;
        gboolean whole_takes;
        double origin, duration, first_degrees;
    } TAKES[] = {
        {1.5, 3.5, FALSE, 1.5, 2, 22.5},   {1.5, 3.5, TRUE, 0.5, 4, 0},
        {0, 40, FALSE, 0, 4.5, 0},         {0, 0.4, FALSE, 0.5, 4, 0},
        {1 / 30.0, 0.8, FALSE, 0.5, 4, 0}, {6, 9, FALSE, 0.5, 4, 0},
    };
    const double second = 46186158000;
    g_autofree char *late = test_replaced(SAMPLE, "0,46186158000", "23093079000,207837711000");
    for (guint i = 0; i < G_N_ELEMENTS(TAKES); i++) {
        g_autofree char *range = g_strdup_printf(
            "swing', '' {\n Properties70: {\n  P: 'LocalStart', 'KTime', 'Time', '',%.0f\n"
            "  P: 'LocalStop', 'KTime', 'Time', '',%.0f\n }\n",
            TAKES[i].start * second, TAKES[i].stop * second);
        g_autofree char *text = test_replaced(late, "swing', '' {\n", range);
        g_autofree char *path = test_write_file("range.fbx", g_strdelimit(text, "'", '"'), -1);
        g_autoptr(AbModel) model =
            ab_model_load_hinted(path, &(AbModelHints){.whole_takes = TAKES[i].whole_takes}, NULL);
        const AbRawClip *clip = test_clip(model, "swing");
        g_autoptr(AbLocalPose) pose = test_pose_at(model->rig, clip, 0);
        g_assert_cmpfloat(model->frame_rate, ==, 30);
        g_assert_cmpfloat_with_epsilon(clip->origin, TAKES[i].origin, 1e-5);
        g_assert_cmpfloat_with_epsilon(clip->duration, TAKES[i].duration, 1e-5);
        assert_quat_near(pose->joints[1].r,
                         ab_quat_about(AB_VEC3_Z, TAKES[i].first_degrees * AB_DEGREE), 0.01);
    }
}

static void test_scan_of_text(void) {
    static const char TEXT[] = "Deformer: 7, \"SubDeformer::morphs.jawOpen\", "
                               "\"BlendShapeChannel\" {\n DeformPercent: 25\n"
                               "Deformer: 8, \"SubDeformer::\", \"Cluster\" {\n";
    g_auto(AbFbxScan) scan = ab_fbx_scan(TEXT, sizeof TEXT - 1);
    g_assert_cmpuint(scan.shapes->len, ==, 1);
    g_assert_cmpstr(g_array_index(scan.shapes, AbFbxShape, 0).name, ==, "jawOpen");
    g_assert_cmpfloat(g_array_index(scan.shapes, AbFbxShape, 0).weight, ==, 0.25);
}

/* Wherever it is cut off, it keeps its size. */
static void test_scan_of_binary(void) {
    static const char BYTES[] =
        "KaydaraS\22\0\0\0blink\0\1SubDeformerS\21\0\0\0BlendShapeChannel"
        "\15DeformPercentD\0\0\0\0\0\0\x49\x40"
        "S\16\0\0\0run\0\1AnimStack"
        "S\11\0\0\0LocalStopS\5\0\0\0KTimeS\4\0\0\0TimeS\0\0\0\0L\xB0\xFF\xE8\xC0\x0A\0\0\0";
    for (gsize size = 1; size < sizeof BYTES - 1; size++) {
        g_autofree char *cut = g_memdup2(BYTES, size);
        g_auto(AbFbxScan) part = ab_fbx_scan(cut, size);
        g_assert_cmpuint(part.widened->len, ==, size);
    }
    g_auto(AbFbxScan) scan = ab_fbx_scan(BYTES, sizeof BYTES - 1);
    g_assert_cmpstr(g_array_index(scan.shapes, AbFbxShape, 0).name, ==, "blink");
    g_assert_cmpfloat(g_array_index(scan.shapes, AbFbxShape, 0).weight, ==, 0.5);
    g_assert_cmpstr(g_array_index(scan.takes, AbFbxTake, 0).name, ==, "run");
    g_assert_cmpfloat_with_epsilon(g_array_index(scan.takes, AbFbxTake, 0).stop, 1, 1e-4);
    g_auto(AbFbxScan) again = ab_fbx_scan((const char *)scan.widened->data, scan.widened->len);
    g_assert_cmpfloat_with_epsilon(g_array_index(again.takes, AbFbxTake, 0).stop, AB_FBX_LATEST, 1);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/fbx/text", test_text);
    g_test_add_func("/fbx/assimp-stays-out", test_assimp_stays_out);
    g_test_add_func("/fbx/refusals", test_refusals);
    g_test_add_func("/fbx/pivots", test_pivots);
    g_test_add_func("/fbx/post-rotation", test_post_rotation);
    g_test_add_func("/fbx/layers", test_layers);
    g_test_add_func("/fbx/curves-that-assimp-drops", test_curves_that_assimp_drops);
    g_test_add_func("/fbx/ranges", test_ranges);
    g_test_add_func("/fbx/scan-of-text", test_scan_of_text);
    g_test_add_func("/fbx/scan-of-binary", test_scan_of_binary);
    return g_test_run();
}
