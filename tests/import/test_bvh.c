#include "support/data.h"
#include "support/humanoid.h"
#include "support/models.h"

static const char SAMPLE[] = "HIERARCHY\n"
                             "ROOT base\n"
                             "{\n"
                             " OFFSET 0 1.5 0\n"
                             " CHANNELS 5 Zrotation Zposition Xrotation Xposition Yrotation\n"
                             " JOINT long arm {\n"
                             "  OFFSET 2 0 0\n"
                             "  CHANNELS 3 Xrotation Yrotation Zrotation\n"
                             "  End Site\n"
                             "  {\n"
                             "   OFFSET 0.5 0 0\n"
                             "  }\n"
                             " }\n"
                             "}\n"
                             "MOTION\n"
                             "Frames: 2\n"
                             "Frame Time: .0083333\n"
                             "0 0 0 0 0 0 0 0\n"
                             "10 3 20 4 30.0 10 20 3e1\n";

static AbQuat turns(AbVec3 a, float a_degrees, AbVec3 b, float b_degrees, AbVec3 c,
                    float c_degrees) {
    return ab_quat_mul(ab_quat_mul(ab_quat_about(a, a_degrees * AB_DEGREE),
                                   ab_quat_about(b, b_degrees * AB_DEGREE)),
                       ab_quat_about(c, c_degrees * AB_DEGREE));
}

/* Takes the model. */
static void assert_sample(AbModel *loaded) {
    g_autoptr(AbModel) model = loaded;
    g_assert_nonnull(model);
    g_assert_cmpuint(model->warnings->len, ==, 0);
    g_assert_cmpstr(model->rig->joints[2].name, ==, "long arm_end");
    assert_vec3_near(model->rig->joints[2].model.t, ((AbVec3){2.5F, 1.5F, 0}), 0);
    const AbRawClip *clip = test_clip(model, "swing");
    g_assert_cmpfloat(clip->duration, ==, 1.0F / 120);
    g_autoptr(AbLocalPose) pose = test_pose_at(model->rig, clip, 1);
    assert_vec3_near(pose->joints[0].t, ((AbVec3){4, 1.5F, 3}), 0);
    assert_quat_near(pose->joints[0].r, turns(AB_VEC3_Z, 10, AB_VEC3_X, 20, AB_VEC3_Y, 30), 1e-3);
    assert_quat_near(pose->joints[1].r, turns(AB_VEC3_X, 10, AB_VEC3_Y, 20, AB_VEC3_Z, 30), 1e-3);
}

static void test_as_people_save_it(void) {
    static const char *const EDITS[][2] = {
        {"\n", "\n"},
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n", " \t\n\n"},
        {".", ","},
        {"HIERARCHY", "\xEF\xBB\xBF\nHierarchy"},
        {"Frames: ", "Frames:\t"},
        {"3e1\n", "3e1"},
        {"rotation", "ROTATION"},
        {" 0", "\xC2\xA0"
               "0"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(EDITS); i++) {
        g_autofree char *edited = test_replaced(SAMPLE, EDITS[i][0], EDITS[i][1]);
        assert_sample(test_load_text("swing.BVH", edited, NULL));
    }
    gsize size = 0;
    g_autofree char *wide = g_convert(SAMPLE, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    g_autofree char *path = test_write_file("swing.txt", wide, (gssize)size);
    assert_sample(ab_model_load(path, NULL, NULL));
}

static void test_inconsistent(void) {
    static const char *const EDITS[][3] = {
        {"OFFSET 2 0 0", "OFFSET 2 0", "bad.bvh:8: expected a finite number, not \"CHANNELS\""},
        {"OFFSET 2 0 0", "OFFSET 2 0 1e30", "out of range"},
        {"OFFSET 2",
         "OFFSET 22222222222222222222222222222222222222222222222222222222222222222222222222222222",
         "bad.bvh:7"},
        {"CHANNELS 3", "CHANNELS 30", "up to 9 channels"},
        {"Zposition", "Wposition", "bad.bvh:5: expected a channel"},
        {"Frames: 2", "Frames: 2000000000", "truncated"},
        {"Frames: 2", "Frames: -1", "a count of frames"},
        {".0083333", "0", "a frame time above 0"},
        {"30.0", "nan", "bad.bvh:19: expected a finite number"},
        {"0 0 0 0 0 0 0 0", "0 0 0 0 0 0 0 0 0", "bad.bvh:18: expected 8 numbers"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(EDITS); i++) {
        g_autofree char *edited = test_replaced(SAMPLE, EDITS[i][0], EDITS[i][1]);
        test_assert_refused("bad.bvh", edited, EDITS[i][2]);
    }
}

static void test_truncated(void) {
    for (gsize size = 1; size < strlen(SAMPLE) - strlen("3e1\n"); size++) {
        g_autofree char *cut = g_strndup(SAMPLE, size);
        test_assert_refused("cut.bvh", cut, "cut.bvh:");
    }
}

static void test_frame_counts(void) {
    g_autofree char *one = test_replaced(SAMPLE, "Frames: 2", "Frames: 1");
    g_autoptr(AbModel) pose = test_load_text("one.bvh", one, NULL);
    g_assert_cmpfloat(test_clip(pose, NULL)->duration, ==, 0);
    g_assert_true(test_warns(pose, "line 19"));
    g_autofree char *none = test_replaced(SAMPLE, "Frames: 2", "Frames: 0");
    g_autoptr(AbModel) skeleton = test_load_text("none.bvh", none, NULL);
    g_assert_cmpuint(skeleton->clips->len, ==, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bvh/as-people-save-it", test_as_people_save_it);
    g_test_add_func("/bvh/inconsistent", test_inconsistent);
    g_test_add_func("/bvh/truncated", test_truncated);
    g_test_add_func("/bvh/frame-counts", test_frame_counts);
    return g_test_run();
}
