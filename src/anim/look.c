#include "animblend/anim/look.h"

#include "anim/look_eyes.h"
#include "animblend/math/spring.h"

/* Eyes arrive first, and the trunk last. */
static const float STIFFNESS[AB_LOOK_PARTS] = {5, 8, 20};

/* The head's own direction is followed this slowly: nods and shakes ride on top of the gaze, while
 * a head that stays turned is brought round. */
#define POSTURE_STIFFNESS 3.0F

#define NEAREST_FOCUS 0.05F      /* metres */
#define BEHIND (150 * AB_DEGREE) /* beyond this, it keeps to the shoulder it looks over */
#define AT_REST 1e-4F

static const AbRole CHAIN[] = {AB_ROLE_SPINE, AB_ROLE_CHEST, AB_ROLE_UPPER_CHEST, AB_ROLE_NECK,
                               AB_ROLE_HEAD};
#define FIRST_OF_HEAD 3

typedef struct {
    AbAngles value, velocity;
} Follower;

struct AbLook {
    const AbLayout *layout;
    AbLookSettings settings;
    AbEyes eyes;

    gboolean engaged;
    Follower posture;
    Follower turns[AB_LOOK_PARTS]; /* added turns; for the eyes, the gaze's direction itself */
    float eye_weight, eye_weight_rate;
    float head_weight, head_weight_rate;
    float nearness, nearness_rate; /* 1 / distance */
    float target_yaw;
    AbVec3 origin; /* between the eyes, at the last tick */
    AbVec3 anchor; /* the gaze is measured from this still point, so a swaying head makes no lag */
};

void ab_look_mark_live(const AbRig *rig, AbChannels *live) {
    for (AbRole role = AB_ROLE_SPINE; role <= AB_ROLE_RIGHT_EYE; role++) {
        if (rig->role_joints[role] >= 0) {
            live->has[AB_CHANNEL_ROTATION][rig->role_joints[role]] = 1;
        }
    }
}

static void bind_rig(AbLook *look, const AbLayout *layout, const AbLookSettings *settings) {
    look->layout = layout;
    look->settings = *settings;
    ab_eyes_init(&look->eyes, layout->rig);
    if (!ab_eyes_can_turn(&look->eyes)) {
        look->settings.shares[AB_LOOK_EYES] = 0;
    }
    if (ab_rig_humanoid_parent(layout->rig, AB_ROLE_NECK) ==
        layout->rig->role_joints[AB_ROLE_HIPS]) {
        look->settings.shares[AB_LOOK_TRUNK] = 0;
    }
}

AbLook *ab_look_new(const AbLayout *layout, const AbLookSettings *settings) {
    AbLook *look = g_new0(AbLook, 1);
    bind_rig(look, layout, settings);
    return look;
}

void ab_look_rebind(AbLook *look, const AbLayout *layout, const AbLookSettings *settings) {
    ab_eyes_clear(&look->eyes);
    bind_rig(look, layout, settings);
}

void ab_look_free(AbLook *look) {
    if (look) {
        ab_eyes_clear(&look->eyes);
        g_free(look);
    }
}

/* Between the eyes, or where they would be, given the head's model transform. */
static AbVec3 eye_point(const AbRig *rig, AbTransform head) {
    AbTransform rest = rig->joints[rig->role_joints[AB_ROLE_HEAD]].model;
    int left = rig->role_joints[AB_ROLE_LEFT_EYE];
    int right = rig->role_joints[AB_ROLE_RIGHT_EYE];
    AbTransform eyes = rest;
    eyes.t = left >= 0 && right >= 0
                 ? ab_vec3_lerp(rig->joints[left].model.t, rig->joints[right].model.t, 0.5F)
                 : ab_vec3_add(rest.t, ab_vec3_scale((AbVec3){0, 0.045F, 0.05F}, rest.t.y));
    return ab_transform_point(head, ab_transform_relative(rest, eyes).t);
}

AbVec3 ab_look_eye_point(const AbLayout *layout, const float *pose) {
    int joint = layout->rig->role_joints[AB_ROLE_HEAD];
    if (joint < 0) {
        return AB_VEC3_ZERO;
    }
    AbTransform head = AB_TRANSFORM_IDENTITY;
    for (; joint >= 0; joint = layout->rig->joints[joint].parent) {
        head = ab_transform_mul(ab_pose_joint(layout, pose, joint), head);
    }
    return eye_point(layout->rig, head);
}

static AbTransform head_model(const AbLook *look, const float *pose) {
    return ab_pose_model(look->layout, pose, look->layout->rig->role_joints[AB_ROLE_HEAD]);
}

static AbAngles head_direction(const AbLook *look, const float *pose) {
    const AbRig *rig = look->layout->rig;
    AbQuat rest = rig->joints[rig->role_joints[AB_ROLE_HEAD]].model.r;
    AbQuat turn = ab_quat_mul(head_model(look, pose).r, ab_quat_inverse(rest));
    return ab_angles_of(ab_quat_rotate(turn, AB_VEC3_Z));
}

static void follow(Follower *follower, AbAngles target, float stiffness, float seconds) {
    ab_spring_follow(&follower->value.yaw, &follower->velocity.yaw, target.yaw, stiffness, seconds);
    ab_spring_follow(&follower->value.pitch, &follower->velocity.pitch, target.pitch, stiffness,
                     seconds);
}

/* Splits an angle by the shares. What a part cannot do goes to those that have room. */
static void share_out(float angle, const float *shares, const float *limits, float *parts) {
    float left = fabsf(angle);
    float taken[AB_LOOK_PARTS] = {0};
    for (int round = 0; round < AB_LOOK_PARTS; round++) {
        float open = 0;
        for (int i = 0; i < AB_LOOK_PARTS; i++) {
            open += taken[i] < limits[i] ? shares[i] : 0;
        }
        float offered = left;
        for (int i = 0; open > 0 && i < AB_LOOK_PARTS; i++) {
            float now = MIN(taken[i] + offered * shares[i] / open, limits[i]);
            left -= now - taken[i];
            taken[i] = now;
        }
    }
    for (int i = 0; i < AB_LOOK_PARTS; i++) {
        parts[i] = copysignf(taken[i], angle);
    }
}

static void follow_target(AbLook *look, AbVec3 target, float seconds) {
    /* The eyes' share stops short of their range, which leaves them room to undo a nod. */
    static const float YAW_LIMITS[] = {40 * AB_DEGREE, 70 * AB_DEGREE, 30 * AB_DEGREE};
    static const float PITCH_LIMITS[] = {15 * AB_DEGREE, 40 * AB_DEGREE, 20 * AB_DEGREE};
    AbVec3 way = ab_vec3_sub(target, look->origin);
    AbAngles goal = ab_angles_of(way);
    goal.yaw = remainderf(goal.yaw - look->posture.value.yaw, 2 * AB_PI);
    if (fabsf(goal.yaw) > BEHIND && look->target_yaw != 0) {
        goal.yaw = copysignf(goal.yaw, look->target_yaw);
    }
    look->target_yaw = goal.yaw;

    float yaws[AB_LOOK_PARTS];
    float pitches[AB_LOOK_PARTS];
    share_out(goal.yaw, look->settings.shares, YAW_LIMITS, yaws);
    share_out(goal.pitch - look->posture.value.pitch, look->settings.shares, PITCH_LIMITS, pitches);
    way = ab_vec3_sub(target, look->anchor);
    AbAngles gaze = ab_angles_of(way);
    float ahead = look->posture.value.yaw + goal.yaw;
    yaws[AB_LOOK_EYES] = ahead + remainderf(gaze.yaw - ahead, 2 * AB_PI);
    pitches[AB_LOOK_EYES] = gaze.pitch;
    for (int i = 0; i < AB_LOOK_PARTS; i++) {
        follow(&look->turns[i], (AbAngles){yaws[i], pitches[i]}, STIFFNESS[i], seconds);
    }
    ab_spring_follow(&look->nearness, &look->nearness_rate,
                     1 / MAX(ab_vec3_length(way), NEAREST_FOCUS), STIFFNESS[AB_LOOK_EYES], seconds);
}

static void release(AbLook *look, float seconds) {
    float left = look->head_weight;
    for (int i = AB_LOOK_TRUNK; i <= AB_LOOK_HEAD; i++) {
        follow(&look->turns[i], (AbAngles){0}, STIFFNESS[i], seconds);
        left += fabsf(look->turns[i].value.yaw) + fabsf(look->turns[i].value.pitch);
    }
    look->engaged = left > AT_REST;
}

static void still_head(const AbLook *look, float *pose) {
    const AbLayout *layout = look->layout;
    for (int lane = 0; lane < layout->counts[AB_CHANNEL_ROTATION]; lane++) {
        int joint = layout->targets[AB_CHANNEL_ROTATION][lane];
        if (layout->rig->joints[joint].part == AB_PART_HEAD &&
            ab_layout_hangs_from(layout, layout->rig->role_joints[AB_ROLE_HEAD], joint)) {
            AbQuat rest = ab_lanes_get_quat(layout->rest, lane);
            ab_lanes_set_quat(
                pose, lane, ab_quat_nlerp(ab_lanes_get_quat(pose, lane), rest, look->head_weight));
        }
    }
}

/* Spreads a part's turn evenly over its joints. `done` is the turn of the joints below, and comes
 * back with this part's added. */
static void turn_joints(const AbLook *look, AbLookPart part, AbAngles *done, float *pose) {
    const AbLayout *layout = look->layout;
    int joints[G_N_ELEMENTS(CHAIN)];
    int count = 0;
    for (guint i = 0; i < G_N_ELEMENTS(CHAIN); i++) {
        joints[count] = layout->rig->role_joints[CHAIN[i]];
        count += joints[count] >= 0 && (i >= FIRST_OF_HEAD) == (part == AB_LOOK_HEAD);
    }
    for (int i = 0; i < count; i++) {
        AbAngles posture = look->posture.value;
        AbQuat before = ab_angles_rotation((AbAngles){posture.yaw + done->yaw, done->pitch});
        done->yaw += look->turns[part].value.yaw / count;
        done->pitch += look->turns[part].value.pitch / count;
        AbQuat after = ab_angles_rotation((AbAngles){posture.yaw + done->yaw, done->pitch});
        AbQuat turn = ab_quat_mul(after, ab_quat_inverse(before));

        AbQuat parent = ab_pose_model(layout, pose, layout->parents[joints[i]]).r;
        AbQuat local_turn = ab_quat_mul(ab_quat_inverse(parent), ab_quat_mul(turn, parent));
        int lane = layout->lanes[AB_CHANNEL_ROTATION][joints[i]];
        ab_lanes_set_quat(
            pose, lane, ab_quat_normalize(ab_quat_mul(local_turn, ab_lanes_get_quat(pose, lane))));
    }
}

static void engage(AbLook *look, const float *pose) {
    *look = (AbLook){.layout = look->layout, .settings = look->settings, .eyes = look->eyes};
    look->engaged = TRUE;
    look->posture.value = look->turns[AB_LOOK_EYES].value = head_direction(look, pose);
    look->origin = look->anchor = eye_point(look->layout->rig, head_model(look, pose));
}

static void follow_posture(AbLook *look, const float *pose, float seconds) {
    AbAngles own = head_direction(look, pose);
    own.yaw = look->posture.value.yaw + remainderf(own.yaw - look->posture.value.yaw, 2 * AB_PI);
    follow(&look->posture, own, POSTURE_STIFFNESS, seconds);
}

void ab_look_apply(AbLook *look, const AbVec3 *target, float seconds, float *pose) {
    if (!look->engaged) {
        if (!target) {
            return;
        }
        engage(look, pose);
        seconds = 0;
    }
    seconds *= look->settings.speed;
    float wanted = target ? 1 : 0;
    ab_spring_follow(&look->eye_weight, &look->eye_weight_rate, wanted,
                     STIFFNESS[target ? AB_LOOK_EYES : AB_LOOK_HEAD], seconds);
    ab_spring_follow(&look->head_weight, &look->head_weight_rate, wanted, STIFFNESS[AB_LOOK_HEAD],
                     seconds);
    if (look->settings.replace_head) {
        still_head(look, pose);
    }
    follow_posture(look, pose, seconds);
    if (target) {
        follow_target(look, *target, seconds);
    } else {
        release(look, seconds);
    }
    AbAngles done = {0};
    turn_joints(look, AB_LOOK_TRUNK, &done, pose);
    turn_joints(look, AB_LOOK_HEAD, &done, pose);
    look->origin = eye_point(look->layout->rig, head_model(look, pose));
    if (look->settings.shares[AB_LOOK_EYES] > 0) {
        AbVec3 gaze =
            ab_quat_rotate(ab_angles_rotation(look->turns[AB_LOOK_EYES].value), AB_VEC3_Z);
        AbVec3 focus =
            ab_vec3_add(look->anchor, ab_vec3_scale(gaze, 1 / MAX(look->nearness, 1e-3F)));
        ab_eyes_aim(&look->eyes, look->layout, look->origin, focus, look->eye_weight, pose);
    }
}
