#include <json-glib/json-glib.h>

#include "animblend/base/file.h"
#include "animblend/base/xml.h"
#include "animblend/rig/lookup.h"
#include "support/data.h"
#include "support/humanoid.h"
#include "support/mapping.h"

#define SHAPES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ARKIT                                                                                      \
    "jawOpen", "eyeBlinkLeft", "eyeBlinkRight", "eyeWideLeft", "mouthSmileLeft",                   \
        "mouthSmileRight", "mouthLowerDownLeft", "browDownLeft", "eyeLookDownLeft"

#define BLINK "19=940 20=940 21=200 22=200"
#define SMILE                                                                                      \
    "6=-300 7=-300 8=50 9=50 10=50 11=50 16=-10 17=-10 41=50 42=50 53=150 54=150 55=10 56=10 "     \
    "57=50 58=50 59=350 60=350"
#define DROPPED_JAW "3=300 53=-50 54=-50 55=30 56=30 57=30 58=30 59=-200 60=-200"
#define VOWEL_U                                                                                    \
    "1=500 3=61 4=-48 5=-403 6=-118 7=-118 8=-48 9=-48 10=-403 11=-403 16=32 17=48 41=15 42=15 "   \
    "51=-53 52=-221 53=-118 54=-118 55=-53 56=-53 57=-221 58=-221"
#define RUNAWAY_GAZE "19=3669 20=3669 21=-2636 22=-2636 25=390400 26=390400"

typedef struct {
    AbRig *rig;
    AbMapper *mapper;
    AbFaceSolver *solver;
    AbLocalPose *pose;
    AbHeldFace held;
} Face;

static void face_clear(Face *face) {
    ab_local_pose_free(face->pose);
    ab_face_solver_free(face->solver);
    ab_mapper_free(face->mapper);
    ab_rig_unref(face->rig);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Face, face_clear)

/* Takes the rig. */
static Face face_on(AbRig *rig, const char *settings, const char *rows) {
    ab_rig_finish(rig);
    g_autoptr(GError) error = NULL;
    AbMapper *mapper = test_mapper_new(rig, settings, rows, &error);
    g_assert_no_error(error);
    return (Face){.rig = rig,
                  .mapper = mapper,
                  .solver = ab_face_solver_new(mapper),
                  .pose = ab_local_pose_new(rig)};
}

static void show(Face *face, const char *list) {
    AbFaps frame = {0};
    test_set_parameters(list, frame.values, frame.mask);
    ab_held_face_merge(&face->held, &frame);
    ab_mapper_map_face(face->mapper, face->solver, &face->held, face->pose);
}

static float shape(const Face *face, const char *name) {
    return face->pose->shapes[ab_rig_find_shape(face->rig, name, NULL)];
}

#define assert_shape(face, name, weight)                                                           \
    g_assert_cmpfloat_with_epsilon(shape(face, name), weight, 0.03)

static void test_built_in_tables_pass_the_schema(void) {
    for (const char *const *name = SHAPES(
             "humanoid", "autodesk", "eye-bones", "face-bones", "face-shapes", "face-signals",
             "action-units/autodesk", "action-units/default", "action-units/obadiah",
             "action-units/poppy", "action-units/prudence", "action-units/spike");
         *name; name++) {
        g_autofree char *path = g_strdup_printf("config/tables/mpeg4/%s.xml", *name);
        g_autoptr(GBytes) bytes = ab_resource_load(path);
        g_autoptr(GError) error = NULL;
        g_autoptr(xmlDoc) document = ab_xml_parse_valid(bytes, path, "mapper-table.xsd", &error);
        g_assert_no_error(error);
        g_assert_nonnull(document);
    }
}

static void test_any_spelling(void) {
    for (const char *const *name =
             SHAPES("eyeBlink_L", "EyeBlinkLeft", "Eye_Blink_L", "Eye_Left_Blink", "eyeblinkleft",
                    "blendShape1.eyeBlink.L", "A14_Eye_Blink_Left", "L_eyeBlink");
         *name; name++) {
        g_autoptr(AbRig) rig =
            test_humanoid_new(SHAPES("eyeBlinkRight", *name, "eyeBlinkLeftHalf"));
        g_autoptr(AbLookup) lookup = ab_lookup_new(rig);
        const AbExpression *found = ab_lookup_shape(lookup, "wink|eyeBlinkLeft");
        g_assert_cmpint(found->binding_count, ==, 1);
        g_assert_cmpint(found->bindings[0].shape, ==, 1);
        g_assert_null(ab_lookup_shape(lookup, "blink"));
    }
}

static void test_one_name_drives_every_mesh(void) {
    g_auto(Face) face =
        face_on(test_humanoid_new(SHAPES("head.jawOpen", "teeth.jawOpen")), NULL, NULL);
    show(&face, VOWEL_U);
    assert_shape(&face, "head.jawOpen", 0.1);
    assert_shape(&face, "teeth.jawOpen", 0.1);
}

static void test_a_second_spelling_is_left_alone(void) {
    g_auto(Face) face =
        face_on(test_humanoid_new(SHAPES("Jaw_Open", "jawOpen", "Mouth.Joy", "Joy")), NULL, NULL);
    show(&face, SMILE);
    assert_shape(&face, "Joy", 0.9);
    assert_shape(&face, "Mouth.Joy", 0);
    show(&face, VOWEL_U);
    assert_shape(&face, "jawOpen", 0.1);
    assert_shape(&face, "Jaw_Open", 0);
}

static void test_action_units_come_back(void) {
    g_auto(Face) face = face_on(test_humanoid_new(SHAPES(ARKIT)), NULL, NULL);
    show(&face, SMILE " 19=940 21=200");
    assert_shape(&face, "mouthSmileLeft", 0.85);
    assert_shape(&face, "eyeBlinkLeft", 1);
    assert_shape(&face, "eyeBlinkRight", 0);
    assert_shape(&face, "jawOpen", 0);
    assert_shape(&face, "browDownLeft", 0);
}

static void test_the_answer_does_not_depend_on_earlier_frames(void) {
    g_auto(Face) warm = face_on(test_humanoid_new(SHAPES(ARKIT)), NULL, NULL);
    g_autoptr(AbLocalPose) cold = ab_local_pose_new(warm.rig);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int frame = 0; frame < 300; frame++) {
        int reach = frame % 10 ? 400 : G_MAXINT32 / 2;
        for (int fap = 3; fap < AB_FAP_COUNT; fap++) {
            warm.held.speech.values[fap] = g_rand_int_range(random, -reach, reach);
            warm.held.expression.values[fap] = g_rand_int_range(random, -reach, reach);
        }
        show(&warm, "");
        g_autoptr(AbFaceSolver) fresh = ab_face_solver_new(warm.mapper);
        ab_mapper_map_face(warm.mapper, fresh, &warm.held, cold);
        for (int i = 0; i < warm.rig->shape_count; i++) {
            g_assert_cmpfloat_with_epsilon(warm.pose->shapes[i], cold->shapes[i], 1e-5);
            g_assert_true(cold->shapes[i] >= 0 && cold->shapes[i] <= 1);
        }
    }
}

static void test_lips_meet_whatever_the_expression(void) {
    g_auto(Face) face =
        face_on(test_humanoid_new(SHAPES(ARKIT, "viseme_PP", "viseme_aa", "viseme_U")), NULL, NULL);
    show(&face, DROPPED_JAW);
    assert_shape(&face, "jawOpen", 0.5);
    show(&face, VOWEL_U);
    assert_shape(&face, "viseme_U", 1);
    show(&face, "1=1000");
    assert_shape(&face, "viseme_PP", 0.9);
    assert_shape(&face, "viseme_U", 0);
    assert_shape(&face, "jawOpen", 0);
}

static void test_vrm_expressions(void) {
    AbRig *rig = test_humanoid_new(SHAPES("m0", "m1", "m2", "m3"));
    ab_rig_add_expression(rig, "aa", FALSE, (AbShapeBinding[]){{0, 1}}, 1);
    ab_rig_add_expression(rig, "ou", FALSE, (AbShapeBinding[]){{1, 0.5F}}, 1);
    ab_rig_add_expression(rig, "blink", TRUE, (AbShapeBinding[]){{2, 1}}, 1);
    ab_rig_add_expression(rig, "happy", FALSE, (AbShapeBinding[]){{3, 1}}, 1);
    g_auto(Face) face = face_on(rig, NULL, NULL);
    show(&face, SMILE " 19=600 20=600 21=128 22=128");
    assert_shape(&face, "m2", 1);
    assert_shape(&face, "m3", 0.9);
    show(&face, VOWEL_U);
    assert_shape(&face, "m0", 0);
    assert_shape(&face, "m1", 0.5);
    g_assert_cmpstr(ab_mapper_face_features(face.mapper)[0].shown_by, ==, "VRM expressions");
    g_assert_cmpuint(ab_mapper_face_features(face.mapper)[0].missing->len, ==, 3);
}

static float eye_degrees(const Face *face) {
    return ab_quat_log(face->pose->joints[AB_ROLE_LEFT_EYE].r).x / AB_DEGREE;
}

static void test_runaway_gaze(void) {
    g_auto(Face) face = face_on(test_humanoid_new(SHAPES(ARKIT)), NULL, NULL);
    show(&face, RUNAWAY_GAZE " 50=36000");
    g_assert_cmpfloat_with_epsilon(eye_degrees(&face), 22.92, 0.01);
    assert_shape(&face, "eyeBlinkLeft", 0.4);
    assert_shape(&face, "eyeLookDownLeft", 0);
    show(&face, "19=0 20=0 21=0 22=0");
    g_assert_cmpfloat(eye_degrees(&face), ==, 0);
    assert_shape(&face, "eyeWideLeft", 0);
    show(&face, "25=20000 26=20000");
    show(&face, BLINK);
    g_assert_cmpfloat_with_epsilon(eye_degrees(&face), 11.46, 0.01);
}

static void test_a_vrm_limits_its_eyes(void) {
    AbRig *rig = test_humanoid_new(SHAPES("lookDown"));
    rig->gaze.down = (AbGazeRange){0.2F, 5 * AB_DEGREE};
    g_auto(Face) face = face_on(rig, NULL, NULL);
    show(&face, "25=10000");
    g_assert_cmpfloat_with_epsilon(eye_degrees(&face), 2.5, 0.01);
    show(&face, "25=40000");
    g_assert_cmpfloat_with_epsilon(eye_degrees(&face), 5, 0.01);

    rig->gaze.by_expression = TRUE;
    g_auto(Face) still = face_on(ab_rig_ref(rig), NULL, NULL);
    show(&still, "19=250 20=250 21=-350 22=-350 25=40000 26=40000");
    g_assert_cmpfloat(eye_degrees(&still), ==, 0);
    assert_shape(&still, "lookDown", 1);
}

static int add_bone(AbRig *rig, const char *name, AbVec3 position) {
    return ab_rig_add_joint(rig, name, AB_ROLE_HEAD,
                            (AbTransform){position, AB_QUAT_IDENTITY, AB_VEC3_ONE});
}

static void test_face_bones_move_by_the_faces_own_measures(void) {
    AbRig *rig = test_humanoid_new(NULL);
    int corner = add_bone(rig, "Bip01 LMouthCorner", (AbVec3){0.025F, 0, 0.1F});
    add_bone(rig, "Bip01 RMouthCorner", (AbVec3){-0.025F, 0, 0.1F});
    add_bone(rig, "Bip01 MNose", (AbVec3){0, 0.03F, 0.1F});
    g_auto(Face) face = face_on(rig, NULL, NULL);
    show(&face, "3=9000 53=128 59=256");
    assert_vec3_near(face.pose->joints[corner].t, ((AbVec3){0.029375F, 0.003F, 0.1F}), 1e-6);
    assert_quat_near(face.pose->joints[AB_ROLE_JAW].r, ab_quat_about(AB_VEC3_X, 0.4F), 0.01);
}

static void test_the_library_is_a_setting(void) {
    const char *rows = "<group name='g'><shape name='up' from='AU63L'/></group>";
    g_auto(Face) face =
        face_on(test_humanoid_new(SHAPES("up", ARKIT)),
                "<mapper action-units='default'><table file='table.xml'/></mapper>", rows);
    g_auto(Face) wrong = face_on(test_humanoid_new(SHAPES("up", ARKIT)), NULL, rows);
    show(&face, "19=-700 21=230 25=-40000");
    show(&wrong, "19=-700 21=230 25=-40000");
    assert_shape(&face, "up", 1);
    assert_shape(&face, "eyeWideLeft", 0);
    assert_shape(&wrong, "eyeWideLeft", 1);
}

static void test_users_groups_take_features_first(void) {
    g_auto(Face) face = face_on(test_humanoid_new(SHAPES(ARKIT, "talk")), NULL,
                                "<ramp name='open' fap='5' to='-806'/>"
                                "<group name='mine' shows='speech'>"
                                "<shape name='talk' from='open' gain='0.8'/></group>");
    show(&face, VOWEL_U);
    assert_shape(&face, "talk", 0.4);
    assert_shape(&face, "jawOpen", 0);
}

/* The greatest error in the action units that the lips do not blur. */
static double error_in(Face *face, JsonObject *expression) {
    face->held = (AbHeldFace){0};
    JsonObject *faps = json_object_get_object_member(expression, "fap");
    for (int fap = 1; fap < AB_FAP_COUNT; fap++) {
        g_autofree char *key = g_strdup_printf("%d", fap);
        face->held.expression.values[fap] =
            (gint32)json_object_get_int_member_with_default(faps, key, 0);
    }
    show(face, "");
    double errors[] = {shape(face, "4"), shape(face, "12"), shape(face, "15")};
    JsonArray *units = json_object_get_array_member(expression, "aus");
    for (guint i = 0; i < json_array_get_length(units); i++) {
        JsonArray *unit = json_array_get_array_element(units, i);
        g_autofree char *name = g_strdup_printf("%d", (int)json_array_get_int_element(unit, 0));
        int index = ab_rig_find_shape(face->rig, name, NULL);
        if (index >= 0 && strchr(json_array_get_string_element(unit, 1), 'L')) {
            errors[index] -= MIN(json_array_get_double_element(unit, 2), 1);
        }
    }
    return fmax(fabs(errors[0]), fmax(fabs(errors[1]), fabs(errors[2])));
}

static void test_gretas_library_of_expressions(void) {
    g_autofree char *path = test_data_path("golden/expressions.json");
    if (!path) {
        return;
    }
    g_autoptr(JsonParser) parser = json_parser_new();
    g_assert_true(json_parser_load_from_file(parser, path, NULL));
    JsonArray *expressions = json_node_get_array(json_parser_get_root(parser));
    g_auto(Face) face = face_on(test_humanoid_new(SHAPES("4", "12", "15")), NULL,
                                "<group name='g'><shape name='4' from='AU4L'/>"
                                "<shape name='12' from='AU12L'/><shape name='15' from='AU15L'/>"
                                "</group>");
    guint close = 0;
    for (guint i = 0; i < json_array_get_length(expressions); i++) {
        close += error_in(&face, json_array_get_object_element(expressions, i)) < 0.15;
    }
    g_test_message("%u of %u are close", close, json_array_get_length(expressions));
    g_assert_cmpuint(close, >, 0.9 * json_array_get_length(expressions));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/face/schema", test_built_in_tables_pass_the_schema);
    g_test_add_func("/face/spelling", test_any_spelling);
    g_test_add_func("/face/meshes", test_one_name_drives_every_mesh);
    g_test_add_func("/face/second-spelling", test_a_second_spelling_is_left_alone);
    g_test_add_func("/face/action-units", test_action_units_come_back);
    g_test_add_func("/face/history", test_the_answer_does_not_depend_on_earlier_frames);
    g_test_add_func("/face/lips", test_lips_meet_whatever_the_expression);
    g_test_add_func("/face/vrm", test_vrm_expressions);
    g_test_add_func("/face/runaway-gaze", test_runaway_gaze);
    g_test_add_func("/face/vrm-eyes", test_a_vrm_limits_its_eyes);
    g_test_add_func("/face/bones", test_face_bones_move_by_the_faces_own_measures);
    g_test_add_func("/face/library", test_the_library_is_a_setting);
    g_test_add_func("/face/users-groups", test_users_groups_take_features_first);
    g_test_add_func("/face/expressions", test_gretas_library_of_expressions);
    return g_test_run();
}
