#include "import/fbx.h"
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
    g_autofree char *pivot =
        test_replaced(SAMPLE, "'A',100,0,0\n",
                      "'A',100,0,0\n   P: 'RotationPivot', 'Vector3D', 'Vector', '',1,2,3\n");
    test_assert_refused("pivot.fbx", pivot, "assimp reads clip \"swing\" wrongly");
}

static void test_shape_names(void) {
    static const char FILE_TEXT[] =
        "Deformer: 7, \"SubDeformer::morphs.jawOpen\", \"BlendShapeChannel\" {\n"
        "Deformer: 8, \"SubDeformer::\", \"Cluster\" {\n"
        "S\x12\0\0\0blink\0\1SubDeformerS\x11\0\0\0BlendShapeChannel";
    g_autoptr(GPtrArray) names = ab_fbx_find_shape_names(FILE_TEXT, sizeof FILE_TEXT - 1);
    g_assert_cmpuint(names->len, ==, 2);
    g_assert_cmpstr(names->pdata[0], ==, "jawOpen");
    g_assert_cmpstr(names->pdata[1], ==, "blink");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/fbx/text", test_text);
    g_test_add_func("/fbx/assimp-stays-out", test_assimp_stays_out);
    g_test_add_func("/fbx/refusals", test_refusals);
    g_test_add_func("/fbx/shape-names", test_shape_names);
    return g_test_run();
}
