#include "support/data.h"
#include "support/humanoid.h"
#include "support/mapping.h"

#define QUARTER "157080"

static const AbVec3 UPPER_ARM_AT_REST = {0.0138446F, -0.9951645F, -0.0972420F};

typedef struct {
    AbTransform joints[AB_ROLE_COUNT + 4];
} Model;

static Model pose_with(const AbRig *rig, const char *settings, const char *rows, const char *list) {
    g_autoptr(GError) error = NULL;
    g_autoptr(AbMapper) mapper = test_mapper_new(rig, settings, rows, &error);
    g_assert_no_error(error);
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    AbBaps baps = {0};
    test_set_parameters(list, baps.values, baps.mask);
    ab_mapper_map_body(mapper, &baps, pose);
    Model model;
    ab_local_pose_to_model(pose, rig, model.joints);
    return model;
}

static Model pose_of(const AbRig *rig, const char *list) {
    return pose_with(rig, NULL, NULL, list);
}

static AbQuat about(AbVec3 axis, float degrees) {
    return ab_quat_about(axis, degrees * AB_DEGREE);
}

static void assert_points(const Model *model, int from, int to, AbVec3 direction) {
    AbVec3 actual = ab_vec3_sub(model->joints[to].t, model->joints[from].t);
    g_assert_cmpfloat(ab_vec3_angle(actual, direction) / AB_DEGREE, <, 0.01);
}

static void assert_turned(const Model *model, const Model *neutral, int joint, AbQuat turn) {
    assert_quat_near(model->joints[joint].r, ab_quat_mul(turn, neutral->joints[joint].r), 0.01);
}

static void test_neutral_pose_hangs_arms_with_palms_in(void) {
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    Model model = pose_of(rig, "");
    assert_points(&model, AB_ROLE_LEFT_UPPER_ARM, AB_ROLE_LEFT_LOWER_ARM, UPPER_ARM_AT_REST);
    assert_points(&model, AB_ROLE_RIGHT_THUMB_METACARPAL, AB_ROLE_RIGHT_THUMB_PROXIMAL,
                  (AbVec3){-0.0651678F, -0.2587424F, 0.9637456F});
    assert_quat_near(model.joints[AB_ROLE_LEFT_SHOULDER].r, about(AB_VEC3_Z, -9), 0.01);
    AbVec3 palm = ab_quat_rotate(model.joints[AB_ROLE_LEFT_HAND].r, (AbVec3){0, -1, 0});
    g_assert_cmpfloat(palm.x, <, -0.99);
}

static void test_angles_apply_x_first_and_vertebrae_add_up(void) {
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    Model neutral = pose_of(rig, "");
    Model model = pose_of(rig, "32=-" QUARTER " 36=" QUARTER " 70=17453 58=17453 52=17453");
    assert_turned(&model, &neutral, AB_ROLE_LEFT_HAND,
                  ab_quat_mul(about(AB_VEC3_Y, 90), about(AB_VEC3_X, -90)));
    assert_turned(&model, &neutral, AB_ROLE_NECK, about(AB_VEC3_Y, 10));
    assert_turned(&model, &neutral, AB_ROLE_HEAD, about(AB_VEC3_Y, 30));
    assert_turned(&model, &neutral, AB_ROLE_RIGHT_HAND, AB_QUAT_IDENTITY);
}

static void test_root_moves_in_millimetres(void) {
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    Model model = pose_of(rig, "181=-100 182=20 183=300");
    assert_vec3_near(model.joints[AB_ROLE_HIPS].t, ((AbVec3){0.02F, 0.9F, 0.3F}), 1e-6);
}

static void test_odd_trees(void) {
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    rig->joints[AB_ROLE_LEFT_UPPER_LEG].parent = AB_ROLE_SPINE;
    rig->joints[AB_ROLE_LEFT_SHOULDER].parent = AB_ROLE_NECK;
    rig->joints[AB_ROLE_UPPER_CHEST].role = AB_ROLE_NONE;
    ab_rig_finish(rig);
    Model neutral = pose_of(rig, "");
    Model model = pose_of(rig, "122=17453 77=17453 71=17453");
    assert_turned(&model, &neutral, AB_ROLE_LEFT_UPPER_LEG, AB_QUAT_IDENTITY);
    assert_turned(&model, &neutral, AB_ROLE_CHEST, about(AB_VEC3_X, 20));
    assert_turned(&model, &neutral, AB_ROLE_LEFT_UPPER_ARM, about(AB_VEC3_X, 20));
    assert_turned(&model, &neutral, AB_ROLE_NECK, about(AB_VEC3_X, 30));
}

static void test_parts_set_by(void) {
    static const struct {
        const char *baps;
        AbPart part;
    } CASES[] = {{"122=0", AB_PART_TRUNK},       {"71=0", AB_PART_HEAD},
                 {"28=0", AB_PART_LEFT_ARM},     {"43=0", AB_PART_RIGHT_ARM},
                 {"147=0", AB_PART_LEFT_HAND},   {"181=0", AB_PART_HIPS},
                 {"0=0 11=0", AB_PART_RIGHT_LEG}};
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    g_autoptr(AbMapper) mapper = ab_mapper_new(rig, NULL, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        AbBaps baps = {0};
        test_set_parameters(CASES[i].baps, baps.values, baps.mask);
        g_assert_cmphex(ab_mapper_parts_set_by(mapper, &baps), ==, AB_PART_BIT(CASES[i].part));
    }
}

static void test_twist_bones(void) {
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    AbTransform rest = {{0.13F, 0, 0}, AB_QUAT_IDENTITY, AB_VEC3_ONE};
    int forearm = ab_rig_add_joint(rig, "lowerarm_twist_01_l", AB_ROLE_LEFT_LOWER_ARM, rest);
    int sleeve = ab_rig_add_joint(rig, "sleeve", AB_ROLE_LEFT_LOWER_ARM, rest);
    rest.t.x = 0.07F;
    int arm = ab_rig_add_joint(rig, "upperarm_twist_01_l", AB_ROLE_LEFT_UPPER_ARM, rest);
    ab_rig_finish(rig);
    Model neutral = pose_of(rig, "");
    Model wrist = pose_of(rig, "46=" QUARTER);
    assert_quat_near(wrist.joints[forearm].r,
                     ab_quat_mul(about(AB_VEC3_Y, 45), neutral.joints[forearm].r), 2);
    assert_turned(&wrist, &neutral, sleeve, AB_QUAT_IDENTITY);
    assert_turned(&wrist, &neutral, AB_ROLE_LEFT_HAND, about(AB_VEC3_Y, 90));
    Model shoulder = pose_of(rig, "36=" QUARTER);
    g_assert_cmpfloat_with_epsilon(ab_quat_angle(shoulder.joints[arm].r, neutral.joints[arm].r),
                                   22.5 * AB_DEGREE, 2 * AB_DEGREE);
}

static void test_settings(void) {
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    Model plain = pose_of(rig, "");
    Model model = pose_with(rig,
                            "<mapper seated='on' arm-spread='8'><turn bone='head' y='5'/>"
                            "<neutral bone='rightThumbMetacarpal' z='80'/></mapper>",
                            NULL, "");
    assert_points(&model, AB_ROLE_LEFT_UPPER_LEG, AB_ROLE_LEFT_LOWER_LEG, AB_VEC3_Z);
    assert_points(&model, AB_ROLE_LEFT_FOOT, AB_ROLE_LEFT_LOWER_LEG, AB_VEC3_Y);
    assert_turned(&model, &plain, AB_ROLE_LEFT_HAND, about(AB_VEC3_Z, 8));
    assert_turned(&model, &plain, AB_ROLE_RIGHT_LOWER_ARM, about(AB_VEC3_Z, -8));
    assert_turned(&model, &plain, AB_ROLE_HEAD, about(AB_VEC3_Y, 5));
    assert_quat_near(model.joints[AB_ROLE_RIGHT_THUMB_METACARPAL].r, about(AB_VEC3_Z, 72), 0.01);
}

static void test_users_rows_come_first(void) {
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    int ear = ab_rig_add_joint(rig, "rig:Ear.L", AB_ROLE_HEAD, AB_TRANSFORM_IDENTITY);
    ab_rig_finish(rig);
    Model neutral = pose_of(rig, "");
    Model model = pose_with(rig, NULL,
                            "<follow bone='neck' joint='skullbase'/>"
                            "<counter bone='LeftEar' of='neck' share='-0.5'/>",
                            "50=34907");
    assert_turned(&model, &neutral, AB_ROLE_NECK, about(AB_VEC3_X, 20));
    assert_turned(&model, &neutral, AB_ROLE_HEAD, about(AB_VEC3_X, 20));
    assert_turned(&model, &neutral, ear, about(AB_VEC3_X, 10));
    model = pose_with(rig, "<mapper built-in='off'/>", NULL, "32=50000");
    assert_quat_near(model.joints[AB_ROLE_LEFT_HAND].r, AB_QUAT_IDENTITY, 0);
}

static void test_bad_tables(void) {
    static const char *const CASES[][3] = {
        {NULL, "<follow bone='head' joint='skulbase'/>",
         "table.xml:2: unknown MPEG-4 joint \"skulbase\"; did you mean \"skullbase\"?"},
        {NULL, "<move bone='hips' x='187'/>", "table.xml:2:"},
        {NULL, "<viseme name='x' faps='69=1'/>", "table.xml:2:"},
        {NULL, "<group name='g'><shape name='x' from='closur'/></group>", "mean \"closure\""},
        {NULL, "<ramp name='r' fap='3' to='0'/>", "table.xml:2: a ramp's"},
        {NULL,
         "<group name='g'><bone name='jaw'><translate fap='3' along='0 1 0' unit='cm'/></bone>"
         "</group>",
         "table.xml:2: unknown unit \"cm\""},
        {"<mapper><table file='none.xml'/></mapper>", NULL, "scene.xml:1: "},
        {"<mapper><turn bone='lefHand'/></mapper>", NULL, "did you mean \"leftHand\"?"},
    };
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(test_mapper_new(rig, CASES[i][0], CASES[i][1], &error));
        assert_error_says(error, CASES[i][2]);
    }
    g_autoptr(AbMapper) mapper = test_mapper_new(rig, NULL, "<turn bone='Tail' x='1'/>", NULL);
    g_assert_cmpuint(ab_mapper_warnings(mapper)->len, ==, 1);
    g_assert_nonnull(g_strrstr(ab_mapper_warnings(mapper)->pdata[0], "table.xml:2: unknown joint"));
}

static void test_clip_has_only_the_parts_that_its_file_sets(void) {
    g_autoptr(GString) masks = g_string_new(NULL);
    for (int bap = 1; bap < AB_BAP_COUNT; bap++) {
        g_string_append(masks, bap == 50 ? "1 " : "0 ");
    }
    g_autofree char *text =
        g_strdup_printf("2.1 x 25 1\n%s\n4 0\n%s\n14 17453\n", masks->str, masks->str);
    g_autofree char *path = test_write_file("nod.BAP", text, -1);
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    g_autoptr(AbMapper) mapper = ab_mapper_new(rig, NULL, NULL);
    g_autoptr(AbRawClip) clip = ab_mapper_load_clip(mapper, path, NULL);
    g_assert_cmpstr(clip->name, ==, "nod");
    g_assert_cmpfloat_with_epsilon(clip->duration, 0.4, 1e-6);
    g_assert_cmpuint(clip->tracks->len, ==, 2);
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    ab_raw_clip_sample(clip, 0.36F, pose);
    assert_quat_near(pose->joints[AB_ROLE_HEAD].r, AB_QUAT_IDENTITY, 0.01);
    ab_raw_clip_sample(clip, 0.4F, pose);
    assert_quat_near(pose->joints[AB_ROLE_HEAD].r, about(AB_VEC3_X, 10), 0.01);

    g_autoptr(AbRig) empty = ab_rig_new();
    ab_rig_finish(empty);
    g_autoptr(AbMapper) idle = ab_mapper_new(empty, NULL, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(ab_mapper_load_clip(idle, path, &error));
    assert_error_says(error, "nod.BAP: it moves nothing");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/body/neutral", test_neutral_pose_hangs_arms_with_palms_in);
    g_test_add_func("/body/angles", test_angles_apply_x_first_and_vertebrae_add_up);
    g_test_add_func("/body/root", test_root_moves_in_millimetres);
    g_test_add_func("/body/odd-trees", test_odd_trees);
    g_test_add_func("/body/parts", test_parts_set_by);
    g_test_add_func("/body/twist", test_twist_bones);
    g_test_add_func("/body/settings", test_settings);
    g_test_add_func("/body/users-rows", test_users_rows_come_first);
    g_test_add_func("/body/bad-tables", test_bad_tables);
    g_test_add_func("/body/clip", test_clip_has_only_the_parts_that_its_file_sets);
    return g_test_run();
}
