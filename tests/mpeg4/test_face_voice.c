/* Speech, as visemes or as GRETA's FAPs, together with an expression. */
#include "support/humanoid.h"
#include "support/mapping.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define SMILE_SHAPES "mouthSmileLeft", "mouthSmileRight", "mouthUpperUpLeft", "jawOpen"
#define VISEMES "viseme_PP", "viseme_FF", "viseme_SS", "viseme_aa", "viseme_E", "viseme_U"
#define SMILE                                                                                      \
    "6=-300 7=-300 8=50 9=50 10=50 11=50 41=50 42=50 53=150 54=150 57=50 58=50 59=350 60=350"
#define VOWEL_A                                                                                    \
    "1=500 3=111 4=-62 5=-519 6=40 7=40 8=-62 9=-62 10=-519 11=-519 17=-6 41=27 42=27 51=-48 "     \
    "52=-173 53=40 54=40 55=-48 56=-48 57=-173 58=-173 59=1 60=1"

static AbMapper *mapper_on(AbRig *rig, const char *rows) {
    ab_rig_finish(rig);
    AbMapper *mapper = test_mapper_new(rig, NULL, rows, NULL);
    ab_rig_unref(rig);
    return mapper;
}

/* GRETA's expression and then its speech, either of which may be "". */
static AbLocalPose *gretas(const AbMapper *mapper, const char *expression, const char *speech) {
    AbFaps frames[2] = {0};
    AbHeldFace held = {0};
    for (int i = 0; i < 2; i++) {
        test_set_parameters(i ? speech : expression, frames[i].values, frames[i].mask);
        ab_held_face_merge(&held, &frames[i]);
    }
    g_autoptr(AbFaceSolver) solver = ab_face_solver_new(mapper);
    AbLocalPose *pose = ab_local_pose_new(ab_mapper_rig(mapper));
    ab_mapper_map_face(mapper, solver, &held, pose);
    return pose;
}

static AbLocalPose *spoken(const AbMapper *mapper, const char *expression, AbViseme viseme) {
    AbLocalPose *pose = gretas(mapper, expression, "");
    float visemes[AB_VISEME_COUNT] = {0};
    visemes[viseme] = (float)(viseme != AB_VISEME_SILENCE);
    ab_mapper_speak(mapper, (AbSpokenLips){visemes, visemes[viseme]}, pose);
    return pose;
}

#define assert_shape(mapper, pose, name, weight)                                                   \
    g_assert_cmpfloat_with_epsilon(                                                                \
        (pose)->shapes[ab_rig_find_shape(ab_mapper_rig(mapper), name, NULL)], weight, 0.03)

static void test_visemes_pass_unchanged(void) {
    g_autoptr(AbMapper) mapper = mapper_on(test_humanoid_new(NAMES(VISEMES)), NULL);
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(ab_mapper_rig(mapper));
    static const float WEIGHTS[AB_VISEME_COUNT] = {[AB_VISEME_PP] = 0.3F,
                                                   [AB_VISEME_FF] = 0.2F,
                                                   [AB_VISEME_SS] = 0.1F,
                                                   [AB_VISEME_AA] = 0.25F,
                                                   [AB_VISEME_DD] = 0.15F};
    pose->shapes[5] = 1; /* a viseme of a layer below */
    ab_mapper_speak(mapper, (AbSpokenLips){WEIGHTS, 1}, pose);
    static const float EXPECTED[] = {0.3F, 0.2F, 0.1F, 0.25F, 0.15F, 0}; /* E stands in for DD */
    for (gsize i = 0; i < G_N_ELEMENTS(EXPECTED); i++) {
        g_assert_cmpfloat_with_epsilon(pose->shapes[i], EXPECTED[i], 1e-5);
    }
}

static void test_every_kind_of_face_speaks(void) {
    static const struct {
        const char *shapes[3];
        AbViseme viseme;
        float weight; /* of the last shape */
    } CASES[] = {
        {{"jawOpen"}, AB_VISEME_AA, 0.45F},
        {{"jawOpen"}, AB_VISEME_KK, 0.3F},
        {{"jawOpen"}, AB_VISEME_PP, 0},
        {{"jawOpen", "mouthPucker"}, AB_VISEME_U, 0.8F},
        {{"jawOpen", "mouthRollLower"}, AB_VISEME_FF, 0.5F},
        {{"aa", "oh"}, AB_VISEME_O, 1},
        {{"aa", "ih"}, AB_VISEME_SS, 1},
        {{"mouthOpen"}, AB_VISEME_AA, 0.8F},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(AbMapper) mapper = mapper_on(test_humanoid_new(CASES[i].shapes), NULL);
        g_autoptr(AbLocalPose) pose = spoken(mapper, "", CASES[i].viseme);
        int last = ab_mapper_rig(mapper)->shape_count - 1;
        g_assert_cmpfloat_with_epsilon(pose->shapes[last], CASES[i].weight, 1e-5);
        g_assert_true(ab_mapper_lip_channels(mapper)->has[AB_CHANNEL_SHAPE][last]);
    }
}

static void test_a_users_table_speaks(void) {
    g_autoptr(AbMapper) mapper =
        mapper_on(test_humanoid_new(NAMES("talk")),
                  "<ramp name='open' fap='5' to='-1350'/>"
                  "<group name='mine' shows='speech'><shape name='talk' from='open'/></group>");
    g_autoptr(AbLocalPose) pose = spoken(mapper, "", AB_VISEME_AA);
    assert_shape(mapper, pose, "talk", 0.5);
}

static void test_a_smile_speaks_with_its_upper_teeth(void) {
    g_autoptr(AbMapper) mapper = mapper_on(test_humanoid_new(NAMES(SMILE_SHAPES, VISEMES)), NULL);
    for (int from_greta = 0; from_greta < 2; from_greta++) {
        g_autoptr(AbLocalPose) pose =
            from_greta ? gretas(mapper, SMILE, VOWEL_A) : spoken(mapper, SMILE, AB_VISEME_AA);
        assert_shape(mapper, pose, "mouthSmileLeft", 0.45);
        assert_shape(mapper, pose, "mouthUpperUpLeft", 0.3);
        /* GRETA's a and e are so alike that the solver finds some of each. */
        assert_shape(mapper, pose, "viseme_aa", from_greta ? 0.41 : 0.5);
        assert_shape(mapper, pose, "viseme_E", from_greta ? 0.48 : 0.4);
    }
    g_autoptr(AbLocalPose) shut = spoken(mapper, SMILE, AB_VISEME_PP);
    assert_shape(mapper, shut, "mouthSmileLeft", 0.35);
    assert_shape(mapper, shut, "mouthUpperUpLeft", 0);
    assert_shape(mapper, shut, "viseme_PP", 1);
}

static void test_a_dropped_jaw_shuts_on_p(void) {
    g_autoptr(AbMapper) mapper = mapper_on(test_humanoid_new(NAMES(SMILE_SHAPES)), NULL);
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(ab_mapper_rig(mapper));
    pose->shapes[3] = 1;
    ab_mapper_speak(mapper, (AbSpokenLips){(float[AB_VISEME_COUNT]){[AB_VISEME_PP] = 1}, 0}, pose);
    assert_shape(mapper, pose, "jawOpen", 0);
}

static void test_silence_changes_no_expression(void) {
    static const char *const SHAPES[] = {SMILE_SHAPES, VISEMES, "mouthLowerDownLeft", NULL};
    g_autoptr(AbMapper) mapper = mapper_on(test_humanoid_new(SHAPES), NULL);
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(ab_mapper_rig(mapper));
    for (int i = 0; SHAPES[i]; i++) {
        pose->shapes[i] = 0.6F;
    }
    ab_mapper_speak(mapper, (AbSpokenLips){(float[AB_VISEME_COUNT]){0}, 0}, pose);
    for (int i = 0; SHAPES[i]; i++) {
        g_assert_cmpfloat_with_epsilon(pose->shapes[i], 0.6, 1e-6);
    }
}

static float jaw_degrees(const AbLocalPose *pose) {
    return ab_quat_log(pose->joints[AB_ROLE_JAW].r).x / AB_DEGREE;
}

static void test_bones_speak_and_keep_their_smile(void) {
    static const char *const BONES[] = {"LipCornerL", "LipCornerR", "Nostrils"};
    static const AbVec3 PLACES[] = {{0.025F, 0, 0.1F}, {-0.025F, 0, 0.1F}, {0, 0.03F, 0.1F}};
    AbRig *rig = test_humanoid_new(NULL);
    int corner = rig->joint_count;
    for (gsize i = 0; i < G_N_ELEMENTS(BONES); i++) {
        ab_rig_add_joint(rig, BONES[i], AB_ROLE_HEAD,
                         (AbTransform){PLACES[i], AB_QUAT_IDENTITY, AB_VEC3_ONE});
    }
    g_autoptr(AbMapper) mapper = mapper_on(rig, NULL);
    const double raised = 0.7 * 350 / 1024 * 0.03;
    g_autoptr(AbLocalPose) open = spoken(mapper, SMILE, AB_VISEME_AA);
    g_assert_cmpfloat_with_epsilon(jaw_degrees(open), 6.6, 0.1);
    g_assert_cmpfloat_with_epsilon(open->joints[corner].t.y, raised, 1e-4);
    g_autoptr(AbLocalPose) by_greta = gretas(mapper, SMILE, VOWEL_A);
    g_assert_cmpfloat_with_epsilon(by_greta->joints[corner].t.y, raised, 1e-4);
    g_autoptr(AbLocalPose) shut = spoken(mapper, "3=300", AB_VISEME_PP);
    g_assert_cmpfloat_with_epsilon(jaw_degrees(shut), 0, 1e-3);
    g_autoptr(AbLocalPose) round = spoken(mapper, "", AB_VISEME_U);
    g_assert_cmpfloat(round->joints[corner].t.x, <, 0.02);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/face-voice/visemes", test_visemes_pass_unchanged);
    g_test_add_func("/face-voice/kinds", test_every_kind_of_face_speaks);
    g_test_add_func("/face-voice/users-table", test_a_users_table_speaks);
    g_test_add_func("/face-voice/smile", test_a_smile_speaks_with_its_upper_teeth);
    g_test_add_func("/face-voice/dropped-jaw", test_a_dropped_jaw_shuts_on_p);
    g_test_add_func("/face-voice/silence", test_silence_changes_no_expression);
    g_test_add_func("/face-voice/bones", test_bones_speak_and_keep_their_smile);
    return g_test_run();
}
