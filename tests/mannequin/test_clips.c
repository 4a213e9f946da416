/* The mannequin's skeleton and clips, as the importer reads them from the generated file. */
#include "animblend/import/model.h"

#define MILLIMETRE 0.001F

static AbModel *model;

static const AbRawClip *clip_named(const char *name) {
    for (guint i = 0; i < model->clips->len; i++) {
        const AbRawClip *clip = model->clips->pdata[i];
        if (g_str_equal(clip->name, name)) {
            return clip;
        }
    }
    g_error("the mannequin has no clip \"%s\"", name);
}

static AbLocalPose *pose_at(const AbRawClip *clip, float phase) {
    AbLocalPose *pose = ab_local_pose_new(model->rig);
    ab_raw_clip_sample(clip, phase * clip->duration, pose);
    return pose;
}

static int joint_named(const char *name) {
    int joint = ab_rig_find_joint(model->rig, name, NULL);
    g_assert_cmpint(joint, >=, 0);
    return joint;
}

static AbVec3 at_rest(const char *joint) {
    return model->rig->joints[joint_named(joint)].model.t;
}

/* A point that a joint carries. */
static AbVec3 point_at(const AbRawClip *clip, float phase, const char *joint, AbVec3 offset) {
    g_autoptr(AbLocalPose) pose = pose_at(clip, phase);
    return ab_transform_point(ab_local_pose_model(pose, model->rig, joint_named(joint)), offset);
}

static AbVec3 joint_at(const AbRawClip *clip, float phase, const char *joint) {
    return point_at(clip, phase, joint, AB_VEC3_ZERO);
}

static void test_skeleton(void) {
    g_assert_cmpuint(model->warnings->len, ==, 0);
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        g_assert_cmpint(model->rig->role_joints[role] >= 0, ==, role != AB_ROLE_JAW);
    }
    g_assert_cmpint(model->rig->joint_count, ==, AB_ROLE_COUNT - 1);
    g_assert_cmpfloat_with_epsilon(at_rest("LeftHand").y, at_rest("LeftArm").y, MILLIMETRE);
    g_assert_cmpfloat(at_rest("LeftHand").x, >, 0.6F);
    g_assert_cmpfloat(at_rest("RightHand").x, ==, -at_rest("LeftHand").x);
    g_assert_cmpfloat(at_rest("LeftToeBase").z, >, at_rest("LeftFoot").z);
}

static void test_channels(void) {
    const AbRig *rig = model->rig;
    g_assert_cmpuint(model->clips->len, ==, 7);
    for (guint i = 0; i < model->clips->len; i++) {
        const AbRawClip *clip = model->clips->pdata[i];
        gboolean is_wave = g_str_equal(clip->name, "wave");
        g_autoptr(AbChannels) channels = ab_channels_new(rig);
        ab_raw_clip_mark_channels(clip, channels);
        guint expected_tracks = is_wave ? 0 : 1; /* the hips' translation */
        for (int joint = 0; joint < rig->joint_count; joint++) {
            gboolean expected = is_wave ? ab_rig_is_within(rig, joint, joint_named("RightShoulder"))
                                        : !g_str_has_suffix(rig->joints[joint].name, "Eye");
            g_assert_cmpint(channels->has[AB_CHANNEL_ROTATION][joint], ==, expected);
            expected_tracks += expected;
        }
        g_assert_cmpuint(clip->tracks->len, ==, expected_tracks);
    }
}

static void assert_leads_into(const char *first, const char *second) {
    g_autoptr(AbLocalPose) end = pose_at(clip_named(second), 0);
    g_autoptr(AbLocalPose) start = pose_at(clip_named(second), 0);
    ab_raw_clip_sample(clip_named(first), clip_named(first)->duration, end);
    for (int joint = 0; joint < model->rig->joint_count; joint++) {
        AbTransform a = end->joints[joint];
        AbTransform b = start->joints[joint];
        g_assert_cmpfloat(ab_quat_angle(a.r, b.r), <, 0.02F * AB_DEGREE);
        g_assert_cmpfloat(ab_vec3_distance(a.t, b.t), <, 0.01F * MILLIMETRE);
    }
}

static void test_seams(void) {
    static const char *const seams[][2] = {
        {"idle", "idle"},     {"walk", "walk"},    {"run", "run"},      {"sit", "sit"},
        {"idle", "sit_down"}, {"sit_down", "sit"}, {"sit", "stand_up"}, {"stand_up", "idle"},
        {"wave", "idle"},     {"wave", "wave"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(seams); i++) {
        assert_leads_into(seams[i][0], seams[i][1]);
    }
}

/* In rad/s^2. Velocity wraps round, so a clip that does not loop must start and end still. */
static float peak_acceleration(const AbTrack *track) {
    const AbQuat *keys = (const AbQuat *)track->values;
    int spans = track->key_count - 1;
    float step = track->times[1];
    float peak = 0;
    AbVec3 before = AB_VEC3_ZERO;
    for (int i = 0; i <= spans; i++) {
        const AbQuat *key = &keys[i % spans];
        AbVec3 turn = ab_quat_log(ab_quat_mul(ab_quat_inverse(key[0]), key[1]));
        peak = i == 0 ? 0 : fmaxf(peak, ab_vec3_distance(turn, before) / (step * step));
        before = turn;
    }
    return peak;
}

/* A knee that locks straight in the walk gives about 400. */
static void test_smoothness(void) {
    static const struct {
        const char *clip;
        float limit;
    } limits[] = {{"idle", 1},  {"sit", 1},    {"sit_down", 20}, {"stand_up", 20},
                  {"wave", 60}, {"walk", 220}, {"run", 380}};
    for (gsize i = 0; i < G_N_ELEMENTS(limits); i++) {
        const AbRawClip *clip = clip_named(limits[i].clip);
        for (guint t = 0; t < clip->tracks->len; t++) {
            const AbTrack *track = ab_raw_clip_track(clip, t);
            if (track->kind == AB_CHANNEL_ROTATION) {
                g_assert_cmpfloat(peak_acceleration(track), <, limits[i].limit);
            }
        }
    }
}

typedef struct {
    const char *clip;
    float speed;
    float flat, toe_off; /* the phases between which the ball of the left foot is down */
} Gait;

static const Gait walk = {"walk", 1.3F, 0.12F, 0.56F};
static const Gait run = {"run", 3, 0.1F, 0.31F};

static const AbVec3 heel = {0, -0.08F, -0.04F};
static const AbVec3 toe_tip = {0, -0.02F, 0.055F};

static void test_planted_foot(gconstpointer data) {
    const Gait *gait = data;
    const AbRawClip *clip = clip_named(gait->clip);
    AbVec3 landed = joint_at(clip, gait->flat, "LeftToeBase");
    g_assert_cmpfloat_with_epsilon(landed.y, at_rest("LeftToeBase").y, MILLIMETRE);
    for (int step = 0; step <= 20; step++) {
        float since = (gait->toe_off - gait->flat) * step / 20;
        AbVec3 expected = {landed.x, landed.y, landed.z - gait->speed * since * clip->duration};
        AbVec3 left = joint_at(clip, gait->flat + since, "LeftToeBase");
        AbVec3 right = joint_at(clip, fmodf(gait->flat + since + 0.5F, 1), "RightToeBase");
        right.x = -right.x;
        g_assert_cmpfloat(ab_vec3_distance(left, expected), <, 2 * MILLIMETRE);
        g_assert_cmpfloat(ab_vec3_distance(right, expected), <, 2 * MILLIMETRE);
    }
}

static void test_swinging_foot(gconstpointer data) {
    const Gait *gait = data;
    const AbRawClip *clip = clip_named(gait->clip);
    g_assert_cmpfloat_with_epsilon(point_at(clip, 0, "LeftFoot", heel).y, 0, MILLIMETRE);
    g_assert_cmpfloat(point_at(clip, 0, "LeftToeBase", toe_tip).y, >, 0.03F);
    for (int percent = (int)(100 * gait->toe_off) + 8; percent < 95; percent++) {
        g_assert_cmpfloat(point_at(clip, percent / 100.0F, "LeftFoot", heel).y, >, 0.005F);
        g_assert_cmpfloat(point_at(clip, percent / 100.0F, "LeftToeBase", toe_tip).y, >, 0.01F);
    }
    /* Each arm goes forward with the other leg. */
    g_assert_cmpfloat(joint_at(clip, 0, "RightHand").z, >, joint_at(clip, 0, "LeftHand").z + 0.2F);
}

static void test_feet_stay_put(void) {
    static const char *const names[] = {"idle", "sit_down", "sit", "stand_up"};
    AbVec3 place = joint_at(clip_named("idle"), 0, "RightToeBase");
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        for (int step = 0; step <= 50; step++) {
            AbVec3 toes = joint_at(clip_named(names[i]), step / 50.0F, "RightToeBase");
            g_assert_cmpfloat(ab_vec3_distance(toes, place), <, MILLIMETRE);
        }
    }
}

static void test_seat_height(void) {
    const float flesh = 0.08F;
    float hip_joint = joint_at(clip_named("sit"), 0, "LeftUpLeg").y;
    g_assert_cmpfloat_with_epsilon(hip_joint - flesh, 0.45F, 0.01F);
}

static void test_wave_is_raised(void) {
    g_assert_cmpfloat(joint_at(clip_named("wave"), 0, "RightHand").y, <, at_rest("Hips").y);
    g_assert_cmpfloat(joint_at(clip_named("wave"), 0.5F, "RightHand").y, >, at_rest("RightArm").y);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(AbModel) mannequin = ab_model_load(NULL, NULL, &error);
    g_assert_no_error(error);
    model = mannequin;

    g_test_add_func("/mannequin/skeleton", test_skeleton);
    g_test_add_func("/mannequin/channels", test_channels);
    g_test_add_func("/mannequin/seams", test_seams);
    g_test_add_func("/mannequin/smoothness", test_smoothness);
    g_test_add_data_func("/mannequin/walk/planted-foot", &walk, test_planted_foot);
    g_test_add_data_func("/mannequin/walk/swinging-foot", &walk, test_swinging_foot);
    g_test_add_data_func("/mannequin/run/planted-foot", &run, test_planted_foot);
    g_test_add_data_func("/mannequin/run/swinging-foot", &run, test_swinging_foot);
    g_test_add_func("/mannequin/feet-stay-put", test_feet_stay_put);
    g_test_add_func("/mannequin/seat-height", test_seat_height);
    g_test_add_func("/mannequin/wave-is-raised", test_wave_is_raised);
    return g_test_run();
}
