#include <string.h>

#include "animblend/base/xml.h"
#include "animblend/face/setup.h"
#include "animblend/face/tracker.h"
#include "support/data.h"
#include "support/humanoid.h"

#define SHAPES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define SRANIPAL SHAPES("Jaw_Left", "Jaw_Right", "Jaw_Open", "Mouth_Ape_Shape", "Cheek_Suck")
#define ARKIT SHAPES("jawOpen", "mouthClose", "eyeBlink_L", "eyeWide_L", "eyeSquint_L", "blush")
#define UNSMOOTHED "<face smoothing='0'/>"

typedef struct {
    AbRig *rig;
    AbFaceMap *map;
    AbFaceTracker *tracker;
    GPtrArray *warnings;
    GError *error;
} Face;

static void face_clear(Face *face) {
    ab_face_tracker_free(face->tracker);
    ab_face_map_free(face->map);
    ab_rig_unref(face->rig);
    g_ptr_array_unref(face->warnings);
    g_clear_error(&face->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Face, face_clear)

/* Takes the rig. */
static Face face_on(AbRig *rig, const char *element, double rate) {
    g_autoptr(GBytes) bytes = g_bytes_new(element, strlen(element));
    g_autoptr(xmlDoc) document = ab_xml_parse(bytes, "scene.xml", NULL);
    Face face = {.rig = rig, .warnings = g_ptr_array_new_with_free_func(g_free)};
    face.map = ab_face_map_new(rig, xmlDocGetRootElement(document), face.warnings, &face.error);
    face.tracker = face.map ? ab_face_tracker_new(face.map, rate, NULL) : NULL;
    return face;
}

static Face face_with(const char *const *shapes, const char *element) {
    return face_on(test_humanoid_new(shapes), element, 60);
}

static AbFaceVerdict deliver(Face *face, const char *name, double value, gboolean is_boolean) {
    g_autofree char *address = g_strconcat(AB_FACE_ADDRESS_PREFIX, name, NULL);
    return ab_face_tracker_receive(face->tracker, address, value, is_boolean);
}

static void tick(Face *face) {
    ab_face_tracker_decode(face->tracker);
    ab_face_tracker_advance(face->tracker, 1);
    ab_face_tracker_release(face->tracker);
}

static void set(Face *face, const char *name, double value) {
    g_assert_cmpint(deliver(face, name, value, FALSE), ==, AB_FACE_USED);
    tick(face);
}

static void flag(Face *face, const char *name, gboolean value) {
    g_assert_cmpint(deliver(face, name, value, TRUE), ==, AB_FACE_USED);
}

static AbFaceChannel channel(const Face *face, AbChannelKind kind, int target) {
    int count = 0;
    const AbFaceChannel *channels = ab_face_tracker_channels(face->tracker, &count);
    for (int i = 0; i < count; i++) {
        if (channels[i].kind == kind && channels[i].target == target) {
            return channels[i];
        }
    }
    return (AbFaceChannel){0};
}

static float shown_over(const Face *face, const char *shape, float below) {
    AbFaceChannel found =
        channel(face, AB_CHANNEL_SHAPE, ab_rig_find_shape(face->rig, shape, NULL));
    return below + found.coverage * (found.weight - below);
}

#define assert_shows(face, shape, weight)                                                          \
    g_assert_cmpfloat_with_epsilon(shown_over(face, shape, 0), weight, 5e-6)
#define assert_passes_through(face, shape)                                                         \
    g_assert_cmpfloat(shown_over(face, shape, 0.5F), ==, 0.5F)

static void test_smoothing_of_a_binary_negative(void) {
    g_auto(Face) face = face_with(SRANIPAL, "<face><parameter name='JawX' bits='3'/></face>");
    flag(&face, "JawXNegative", TRUE);
    flag(&face, "JawX4", TRUE);
    static const float EXPECTED[] = {0.17143F, 0.29143F, 0.37543F};
    for (guint i = 0; i < G_N_ELEMENTS(EXPECTED); i++) {
        tick(&face);
        assert_shows(&face, "Jaw_Left", EXPECTED[i]);
        assert_shows(&face, "Jaw_Right", 0);
    }
}

static void test_each_side_is_smoothed_by_itself(void) {
    g_auto(Face) face = face_with(SRANIPAL, "<face/>");
    set(&face, "JawX", 1);
    ab_face_tracker_advance(face.tracker, 1000);
    g_assert_false(ab_face_tracker_advance(face.tracker, 1));
    set(&face, "JawX", -1);
    assert_shows(&face, "Jaw_Right", 0.7);
    assert_shows(&face, "Jaw_Left", 0.3);
}

static void test_smoothing_ignores_the_rate_and_starts_from_below(void) {
    const char *element = "<face smoothing='0.5' undeclared='on'>"
                          "<parameter name='blush' smoothing='0.7'/></face>";
    g_auto(Face) face = face_on(test_humanoid_new(ARKIT), element, 20);
    deliver(&face, "blush", 1, FALSE);
    set(&face, "v2/JawOpen", 1);
    assert_shows(&face, "blush", 1 - 0.343);
    g_assert_cmpfloat_with_epsilon(shown_over(&face, "jawOpen", 0.2F), 1 - 0.8 * 0.125, 1e-6);
}

static void test_only_what_was_received_is_covered(void) {
    g_auto(Face) face = face_with(ARKIT, UNSMOOTHED);
    set(&face, "v2/JawOpen", 0);
    g_assert_cmpfloat(shown_over(&face, "jawOpen", 0.5F), ==, 0);
    assert_passes_through(&face, "eyeBlink_L");
    assert_passes_through(&face, "mouthClose");
}

static void test_lids(void) {
    g_auto(Face) face = face_with(ARKIT, UNSMOOTHED);
    set(&face, "LeftEyeLidExpandedSqueeze", -0.5);
    assert_shows(&face, "eyeBlink_L", 1);
    assert_shows(&face, "eyeSquint_L", 0.5);
    set(&face, "v2/EyeLid", 0.375);
    assert_shows(&face, "eyeBlink_L", 0.5);
    set(&face, "v2/EyeLid", 0.875);
    assert_shows(&face, "eyeBlink_L", 0);
    assert_shows(&face, "eyeWide_L", 0.5);
}

static void test_binary_lids_follow_their_toggles(void) {
    g_auto(Face) face = face_with(
        ARKIT, "<face smoothing='0'><parameter name='LeftEyeLidExpandedSqueeze' bits='2'/></face>");
    set(&face, "LeftEyeLidExpandedSqueeze1", 1);
    assert_shows(&face, "eyeBlink_L", 2 / 3.);
    set(&face, "LeftEyeWidenToggle", 1);
    assert_shows(&face, "eyeBlink_L", 0);
    assert_shows(&face, "eyeWide_L", 1 / 3.);
    flag(&face, "LeftEyeWidenToggle", FALSE);
    set(&face, "LeftEyeSqueezeToggle", 1);
    assert_shows(&face, "eyeBlink_L", 1);
    assert_shows(&face, "eyeSquint_L", 1 / 3.);
}

static void test_gaze_turns_bones_or_else_shapes(void) {
    const char *const *shapes = SHAPES("eyeLookInLeft", "eyeLookUpLeft", "eyeLookOutRight");
    g_auto(Face) face = face_with(shapes, UNSMOOTHED);
    set(&face, "v2/EyeX", 1);
    set(&face, "v2/EyeY", 0.5);
    AbQuat expected = ab_quat_mul(ab_quat_about(AB_VEC3_Y, -45 * AB_DEGREE),
                                  ab_quat_about(AB_VEC3_X, -26.565F * AB_DEGREE));
    for (AbRole eye = AB_ROLE_LEFT_EYE; eye <= AB_ROLE_RIGHT_EYE; eye++) {
        assert_quat_near(channel(&face, AB_CHANNEL_ROTATION, eye).rotation, expected, 0.01);
    }
    assert_passes_through(&face, "eyeLookInLeft");

    g_auto(Face) boneless = face_with(shapes, "<face smoothing='0' gaze='shapes'/>");
    set(&boneless, "EyesX", 0.25);
    assert_shows(&boneless, "eyeLookInLeft", 0.25);
    assert_shows(&boneless, "eyeLookOutRight", 0.25);
    g_assert_false(ab_face_map_channels(boneless.map)->has[AB_CHANNEL_ROTATION][AB_ROLE_LEFT_EYE]);
}

static void test_vocabularies_convert_and_the_finest_wins(void) {
    g_auto(Face) face = face_with(ARKIT, UNSMOOTHED);
    set(&face, "JawOpenApe", -0.4);
    assert_shows(&face, "jawOpen", 0.4);
    assert_shows(&face, "mouthClose", 0.4);
    set(&face, "FT/v2/JawOpen", 0.9);
    set(&face, "JawOpen", 0.1);
    assert_shows(&face, "jawOpen", 0.9);

    g_auto(Face) vive = face_with(SRANIPAL, UNSMOOTHED);
    set(&vive, "jawOpen", 0.9);
    set(&vive, "v2/MouthClosed", 0.3);
    assert_shows(&vive, "Jaw_Open", 0.6);
    assert_shows(&vive, "Mouth_Ape_Shape", 0.3);
}

static void test_an_avatar_with_two_sets_of_shapes_moves_once(void) {
    g_auto(Face) face =
        face_with(SHAPES("Jaw_Open", "Mouth_Pout", "jawOpen", "mouthPucker", "mouthFunnel", "aa"),
                  UNSMOOTHED);
    set(&face, "JawOpen", 1);
    set(&face, "MouthPout", 1);
    assert_shows(&face, "jawOpen", 1);
    assert_shows(&face, "mouthPucker", 1);
    assert_passes_through(&face, "Jaw_Open");
    assert_passes_through(&face, "Mouth_Pout");
    assert_passes_through(&face, "aa");
}

static void test_vrm_expressions(void) {
    AbRig *rig = test_humanoid_new(SHAPES("m0", "m1", "m2"));
    ab_rig_add_expression(rig, "aa", FALSE, (AbShapeBinding[]){{0, 1}, {1, 0.5F}}, 2);
    ab_rig_add_expression(rig, "blink", TRUE, (AbShapeBinding[]){{2, 1}}, 1);
    ab_rig_finish(rig);
    g_auto(Face) face = face_on(rig, UNSMOOTHED, 60);
    set(&face, "v2/JawOpen", 0.8);
    set(&face, "v2/EyeClosed", 0.6);
    assert_shows(&face, "m0", 0.8);
    assert_shows(&face, "m1", 0.4);
    assert_shows(&face, "m2", 1);
}

static void test_switches(void) {
    g_auto(Face) face = face_with(ARKIT, UNSMOOTHED);
    set(&face, "v2/JawOpen", 1);
    set(&face, "v2/EyeClosed", 1);
    set(&face, "LipTrackingActive", 0);
    assert_passes_through(&face, "jawOpen");
    assert_shows(&face, "eyeBlink_L", 1);
    set(&face, "FaceTracking", 0);
    assert_passes_through(&face, "eyeBlink_L");
    set(&face, "ExpressionTrackingActive", 1);
    set(&face, "FaceTracking", 1);
    assert_shows(&face, "jawOpen", 1);
    ab_face_tracker_clear(face.tracker);
    tick(&face);
    assert_passes_through(&face, "jawOpen");
}

static void test_bad_messages(void) {
    g_auto(Face) face = face_with(ARKIT, UNSMOOTHED);
    set(&face, "v2/JawOpen", INFINITY);
    g_assert_cmpint(deliver(&face, "v2/JawOpen", NAN, FALSE), ==, AB_FACE_INVALID);
    g_assert_cmpint(deliver(&face, "v2/JawOpen", 0, TRUE), ==, AB_FACE_DUPLICATE);
    for (const char *const *name = SHAPES("v2/Max", "v3/JawOpen", "v2/jawopen", "", "/"); *name;
         name++) {
        g_assert_cmpint(deliver(&face, *name, 0, FALSE), ==, AB_FACE_UNKNOWN);
    }
    tick(&face);
    assert_shows(&face, "jawOpen", 1);
    set(&face, "v2/JawOpen", -3);
    assert_shows(&face, "jawOpen", 0);
}

static void test_users_parameters_and_shapes(void) {
    g_auto(Face) face = face_with(
        ARKIT,
        "<face smoothing='0'><parameter name='Mood' positive='blush tears' negative='JawOpen'/>"
        "<parameter name='v2/EyeClosedLeft'/><shape name='horns' value='JawOpen'/>"
        "<shape name='eyeSquint_L' value='min(0.5 * EyeClosedLeft, 0.3) + 0.1'/></face>");
    g_assert_cmpuint(face.warnings->len, ==, 1);
    g_assert_cmpstr(face.warnings->pdata[0], ==,
                    "scene.xml:1: face tracking cannot show what the avatar lacks: tears, horns");
    set(&face, "Mood", 0.5);
    assert_shows(&face, "blush", 0.5);
    set(&face, "Mood", -0.25);
    set(&face, "v2/EyeClosedLeft", 1);
    assert_shows(&face, "jawOpen", 0.25);
    assert_shows(&face, "eyeSquint_L", 0.4);
    g_assert_cmpint(deliver(&face, "v2/JawOpen", 1, FALSE), ==, AB_FACE_UNKNOWN);
}

static void test_a_new_map_keeps_the_values(void) {
    g_auto(Face) face = face_with(ARKIT, UNSMOOTHED);
    set(&face, "v2/JawOpen", 0.6);
    g_auto(Face) next = face_with(SRANIPAL, "<face><parameter name='v2/JawOpen'/></face>");
    ab_face_tracker_free(next.tracker);
    next.tracker = ab_face_tracker_new(next.map, 60, face.tracker);
    assert_shows(&next, "Jaw_Open", 0.6);
}

static void test_bit_cost_and_bits_declared_one_by_one(void) {
    g_auto(Face) face = face_with(SRANIPAL, "<face smoothing='0'><parameter name='JawOpen'/>"
                                            "<parameter name='JawX1'/><parameter name='JawX4'/>"
                                            "<parameter name='JawX2'/>"
                                            "<parameter name='CheekPuff' bits='2'/></face>");
    g_assert_cmpint(ab_face_map_bit_cost(face.map), ==, 15);
    set(&face, "JawX2", 1);
    assert_shows(&face, "Jaw_Right", 2 / 7.);
}

static void test_clashes(void) {
    static const char *const CASES[][3] = {
        {"JawX", "JawLeft", "Jaw_Left"},
        {"PuffSuckLeft", "PuffSuckRight", "Cheek_Suck"},
        {"JawOpen", "v2/JawOpen", "JawOpen"},
        {"JawOpen", "MouthApeShape", NULL},
        {"v2/MouthCornerPullLeft", "v2/MouthCornerSlantLeft", NULL},
    };
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *element = g_strdup_printf(
            "<face><parameter name='%s'/><parameter name='%s'/></face>", CASES[i][0], CASES[i][1]);
        g_auto(Face) face = face_with(ARKIT, element);
        g_autoptr(GPtrArray) clashes = ab_face_map_list_clashes(face.map);
        g_assert_cmpuint(clashes->len, ==, CASES[i][2] != NULL);
        g_assert_true(!CASES[i][2] || g_str_has_suffix(clashes->pdata[0], CASES[i][2]));
    }
}

static void test_bad_declarations(void) {
    static const char *const CASES[][2] = {
        {"<parameter name='v2/JawOpn'/>", "scene.xml:2: unknown face parameter \"v2/JawOpn\"; did"},
        {"<parameter name='JawX'/><parameter name='FT/JawX'/>", "declared twice"},
        {"<parameter name='JawX1'/><parameter name='JawX2'/><parameter name='JawX8'/>",
         "scene.xml:2: there is a gap in the bits of \"JawX\": \"JawX4\" is not declared"},
        {"<parameter name='A' bits='2' positive='blush'/><parameter name='A1' positive='blush'/>",
         "already in use"},
        {"<parameter name='A'><ramp from='1' to='1' drives='blush'/></parameter>", "to differ"},
        {"<shape name='blush' value='JawOpn'/>", "did you mean \"JawOpen\"?"},
        {"<shape name='blush' value='max(JawOpen 1)'/>", "expected \",\" in the formula"},
        {"<shape name='blush' value='JawOpen / 2'/>", "expected +, - or *"},
        {"<shape name='blush' value='(((((((((((((((((1'/>", "nested more than 16 deep"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *element = g_strdup_printf("<face>\n%s</face>", CASES[i][0]);
        g_auto(Face) face = face_with(ARKIT, element);
        g_assert_null(face.map);
        assert_error_says(face.error, CASES[i][1]);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tracker/binary-negative", test_smoothing_of_a_binary_negative);
    g_test_add_func("/tracker/sides", test_each_side_is_smoothed_by_itself);
    g_test_add_func("/tracker/rate", test_smoothing_ignores_the_rate_and_starts_from_below);
    g_test_add_func("/tracker/coverage", test_only_what_was_received_is_covered);
    g_test_add_func("/tracker/lids", test_lids);
    g_test_add_func("/tracker/binary-lids", test_binary_lids_follow_their_toggles);
    g_test_add_func("/tracker/gaze", test_gaze_turns_bones_or_else_shapes);
    g_test_add_func("/tracker/vocabularies", test_vocabularies_convert_and_the_finest_wins);
    g_test_add_func("/tracker/two-sets", test_an_avatar_with_two_sets_of_shapes_moves_once);
    g_test_add_func("/tracker/vrm", test_vrm_expressions);
    g_test_add_func("/tracker/switches", test_switches);
    g_test_add_func("/tracker/bad-messages", test_bad_messages);
    g_test_add_func("/tracker/users", test_users_parameters_and_shapes);
    g_test_add_func("/tracker/new-map", test_a_new_map_keeps_the_values);
    g_test_add_func("/tracker/bit-cost", test_bit_cost_and_bits_declared_one_by_one);
    g_test_add_func("/tracker/clashes", test_clashes);
    g_test_add_func("/tracker/bad-declarations", test_bad_declarations);
    return g_test_run();
}
