#include "support/footwork.h"

#include "support/data.h"

#define RATE 60
#define ROOT_SPAN 6 /* frames each way */
#define DOWN 0.002F /* a sole is fully down below this height, and fully up above the next */
#define UP 0.008F
#define MOVES (0.2F / RATE)
#define RESTS 5 /* frames between two moves of a foot */

typedef enum {
    HEEL,
    BALL,
    TOE_BALL,
    TIP,
    SOLE_POINTS
} SolePoint;

typedef struct {
    AbVec3 sole[SOLE_POINTS], ankle;
    float height, slide, yaw, knee;
} Foot;

typedef struct {
    Foot feet[2];
    AbVec3 root;
    float pelvis_height;
} Frame;

struct TestFilm {
    TestStage *stage;
    GArray *frames;
};

static const AbRig *rig_of(const TestStage *stage) {
    return test_stage_view(stage)->layout->rig;
}

static AbTransform rest_of(const TestStage *stage, AbRole role) {
    return rig_of(stage)->joints[rig_of(stage)->role_joints[role]].model;
}

float test_stage_size(const TestStage *stage) {
    return rest_of(stage, AB_ROLE_LEFT_UPPER_LEG).t.y / 0.89F;
}

AbVec3 test_stage_pelvis(const TestStage *stage) {
    return ab_vec3_lerp(test_stage_world(stage, AB_ROLE_LEFT_UPPER_LEG),
                        test_stage_world(stage, AB_ROLE_RIGHT_UPPER_LEG), 0.5F);
}

static AbVec3 flat(AbVec3 v) {
    return (AbVec3){v.x, 0, v.z};
}

static AbQuat turn_from_rest(const TestStage *stage, AbRole role) {
    return ab_quat_mul(
        ab_quat_mul(test_stage_view(stage)->rotation, test_stage_model(stage, role).r),
        ab_quat_inverse(rest_of(stage, role).r));
}

/* Where a point of the rest pose, fixed to a bone, is now; in body sizes. */
static AbVec3 carried(const TestStage *stage, AbRole role, AbVec3 point) {
    AbVec3 arm =
        ab_quat_rotate(turn_from_rest(stage, role), ab_vec3_sub(point, rest_of(stage, role).t));
    return ab_vec3_scale(ab_vec3_add(test_stage_world(stage, role), arm),
                         1 / test_stage_size(stage));
}

/* How far the stillest point between two has moved along the floor. */
static float least_move(const Foot *before, const Foot *now, SolePoint first) {
    AbVec3 a = flat(ab_vec3_sub(now->sole[first], before->sole[first]));
    AbVec3 way = ab_vec3_sub(flat(ab_vec3_sub(now->sole[first + 1], before->sole[first + 1])), a);
    float along = ab_clamp(-ab_vec3_dot(a, way) / MAX(ab_vec3_dot(way, way), 1e-20F), 0, 1);
    return ab_vec3_length(ab_vec3_add(a, ab_vec3_scale(way, along)));
}

static Foot see_foot(const TestStage *stage, AbSide side, const Foot *before) {
    AbRole foot = ab_role_on_side(AB_ROLE_LEFT_FOOT, side);
    AbRole toes = rig_of(stage)->role_joints[foot + 1] < 0 ? foot : foot + 1;
    AbVec3 under = flat(rest_of(stage, foot).t);
    AbVec3 ahead = toes == foot ? (AbVec3){0, 0, 0.125F * test_stage_size(stage)}
                                : ab_vec3_sub(flat(rest_of(stage, toes).t), under);
    static const float ALONG[] = {-0.4F, 1, 1, 1.4F};
    Foot seen = {.ankle = carried(stage, foot, rest_of(stage, foot).t)};
    for (SolePoint i = HEEL; i < SOLE_POINTS; i++) {
        seen.sole[i] = carried(stage, i < TOE_BALL ? foot : toes,
                               ab_vec3_add(under, ab_vec3_scale(ahead, ALONG[i])));
    }
    seen.height = MIN(seen.sole[HEEL].y, MIN(seen.sole[TOE_BALL].y, seen.sole[TIP].y));
    seen.slide =
        before ? MIN(least_move(before, &seen, HEEL), least_move(before, &seen, TOE_BALL)) : 0;
    AbVec3 across = ab_quat_rotate(turn_from_rest(stage, foot), AB_VEC3_X);
    seen.yaw = atan2f(-across.z, across.x);
    AbVec3 knee = test_stage_model(stage, foot - 1).t;
    seen.knee = ab_vec3_angle(ab_vec3_sub(knee, test_stage_model(stage, foot - 2).t),
                              ab_vec3_sub(test_stage_model(stage, foot).t, knee)) /
                AB_DEGREE;
    return seen;
}

static const Frame *frame_at(const TestFilm *film, int index) {
    return &g_array_index(film->frames, Frame, index);
}

static void shoot(TestFilm *film) {
    const TestStage *stage = film->stage;
    Frame frame = {.root = flat(test_stage_view(stage)->position),
                   .pelvis_height = test_stage_pelvis(stage).y / test_stage_size(stage)};
    int count = (int)film->frames->len;
    for (AbSide side = AB_SIDE_LEFT; side <= AB_SIDE_RIGHT; side++) {
        frame.feet[side] =
            see_foot(stage, side, count ? &frame_at(film, count - 1)->feet[side] : NULL);
    }
    g_array_append_val(film->frames, frame);
}

TestFilm *test_film_new(TestStage *stage) {
    TestFilm *film = g_new(TestFilm, 1);
    *film = (TestFilm){stage, g_array_new(FALSE, FALSE, sizeof(Frame))};
    shoot(film);
    return film;
}

void test_film_free(TestFilm *film) {
    g_array_unref(film->frames);
    g_free(film);
}

void test_film_run(TestFilm *film, double seconds) {
    for (long i = lround(seconds * RATE); i > 0; i--) {
        test_stage_step(film->stage);
        shoot(film);
    }
}

void test_film_finish(TestFilm *film) {
    for (int i = 0; ab_scene_has_work(film->stage->scene); i++) {
        g_assert_cmpint(i, <, 60 * RATE);
        test_film_run(film, 1.0 / RATE);
    }
    test_film_run(film, 0.5);
}

static float lower_sole(const Frame *frame) {
    return MIN(frame->feet[0].height, frame->feet[1].height);
}

static float clearance(const Frame *frame, int side) {
    return frame->feet[side].height - MAX(lower_sole(frame), 0);
}

static void count_move(const TestFilm *film, int side, int first, int last, TestFootwork *work) {
    const Foot *from = &frame_at(film, first)->feet[side];
    const Foot *to = &frame_at(film, last)->feet[side];
    float lift = 0;
    for (int i = first; i <= last; i++) {
        lift = MAX(lift, clearance(frame_at(film, i), side));
    }
    if (ab_vec3_distance(flat(from->ankle), flat(to->ankle)) > 0.05F ||
        fabsf(remainderf(to->yaw - from->yaw, 2 * AB_PI)) > 15 * AB_DEGREE) {
        *(lift >= 0.01F ? &work->steps : &work->drags) += 1;
    }
}

static void measure_foot(const TestFilm *film, int side, TestFootwork *work) {
    int first = -1;
    int last = -1;
    for (int i = 1; i < (int)film->frames->len; i++) {
        const Frame *frame = frame_at(film, i);
        const Foot *foot = &frame->feet[side];
        float highest = MAX(clearance(frame, side), clearance(frame - 1, side));
        work->skate += 100 * foot->slide * ab_clamp((UP - highest) / (UP - DOWN), 0, 1);
        if (i > 1) {
            float change = foot->knee - 2 * frame[-1].feet[side].knee + frame[-2].feet[side].knee;
            work->knee = MAX(work->knee, fabsf(change));
        }
        if (foot->slide > MOVES || clearance(frame, side) > UP) {
            if (first >= 0 && i - last >= RESTS) {
                count_move(film, side, first, last, work);
            }
            first = first < 0 || i - last >= RESTS ? i - 1 : first;
            last = i;
        }
    }
    if (first >= 0) {
        count_move(film, side, first, last, work);
    }
}

TestFootwork test_film_measure(const TestFilm *film) {
    TestFootwork work = {.ankles = INFINITY};
    for (int i = 0; i < (int)film->frames->len; i++) {
        const Frame *frame = frame_at(film, i);
        work.glide += 100 * MIN(frame->feet[0].slide, frame->feet[1].slide);
        work.sink = MAX(work.sink, -100 * lower_sole(frame));
        work.hover = MAX(work.hover, 100 * lower_sole(frame));
        work.dip = MAX(work.dip, 89 - 100 * frame->pelvis_height);
        work.ankles =
            MIN(work.ankles, 100 * ab_vec3_distance(frame->feet[0].ankle, frame->feet[1].ankle));
        work.metres += i > 0 ? ab_vec3_distance(frame->root, frame[-1].root) : 0;
        if (i >= 2 * ROOT_SPAN) {
            AbVec3 middle = ab_vec3_lerp(frame->root, frame[-2 * ROOT_SPAN].root, 0.5F);
            double seconds = (double)ROOT_SPAN / RATE;
            work.root = MAX(work.root, 2 * ab_vec3_distance(middle, frame[-ROOT_SPAN].root) /
                                           (seconds * seconds));
        }
    }
    measure_foot(film, AB_SIDE_LEFT, &work);
    measure_foot(film, AB_SIDE_RIGHT, &work);
    return work;
}

void test_expect_within(const char *what, const char *measure, double value, double most) {
    if (!(value <= most)) {
        g_test_message("%s: %s is %.2f, over %.2f", what, measure, value, most);
        g_test_fail();
    }
}

void test_expect_sound_steps(const char *what, TestFootwork work) {
    test_expect_within(what, "drags", work.drags, 0);
    test_expect_within(what, "sink", work.sink, 0.5);
    test_expect_within(what, "hover", work.hover, 0.5);
    test_expect_within(what, "dip", work.dip, 8);
    test_expect_within(what, "knee", work.knee, 8);
    test_expect_within(what, "root", work.root, 3);
    test_expect_within(what, "crowding of the ankles", 4 - work.ankles, 0);
}

void test_expect_walk(const char *what, TestFootwork work) {
    test_expect_within(what, "glide", work.glide, work.metres);
    test_expect_within(what, "skate", work.skate, 3 * work.metres);
    test_expect_within(what, "missing steps", MAX(2, work.metres / 1.2) - work.steps, 0);
    test_expect_sound_steps(what, work);
}

void test_add_adults(const char *prefix, GTestDataFunc test) {
    static const char *const AVATARS[] = {
        NULL,
        "gym",
        "strays",
        "assets/rigs/rpm-brunette-t.glb",
        "assets/rigs/rpm-a-pose.glb",
        "assets/rigs/mannequiny.glb",
        "assets/rigs/quaternius-male.glb",
        "assets/rigs/sintel.glb",
        "assets/rigs/quaternius-ual/AnimationLibrary_Godot_Standard.gltf",
        "assets/fbx/rocketbox-Female_Adult_01.fbx",
        "assets/fbx/maya_human_ik_7400_binary.fbx",
        "assets/autodesk/Paul.fbx",
        "assets/autodesk/Ingrid.FBX",
    };
    test_add_avatars(prefix, AVATARS, G_N_ELEMENTS(AVATARS), test);
}

void test_add_stylised(const char *prefix, GTestDataFunc test) {
    static const char *const AVATARS[] = {
        "assets/vrm/Godette-vrm0.vrm",     "assets/rigs/kaykit-mage.glb",
        "assets/rigs/RobotExpressive.glb", "assets/vrm/debug_robot-vrm1.vrm",
        "assets/gltf/CesiumMan.gltf",      "assets/fbx/maya_kenney_character_7700_binary.fbx",
    };
    test_add_avatars(prefix, AVATARS, G_N_ELEMENTS(AVATARS), test);
}

TestStage *test_body_stage(const char *avatar, const char *inside) {
    if (!avatar || !strchr(avatar, '/')) {
        return test_stage_new(avatar, inside);
    }
    g_autofree char *path = test_data_path(avatar);
    return path ? test_stage_new(path, inside) : NULL;
}

void test_stage_expect_events(TestStage *stage, const char *events) {
    g_autoptr(GRegex) spare = g_regex_new(" *@\\d+| (?= )", 0, 0, NULL);
    g_autofree char *seen = g_regex_replace_literal(spare, stage->events->str, -1, 0, "", 0, NULL);
    g_assert_cmpstr(g_strchomp(seen), ==, events);
    g_string_truncate(stage->events, 0);
}

float test_stage_yaw(const TestStage *stage) {
    return test_stage_view(stage)->placement.yaw / AB_DEGREE;
}
