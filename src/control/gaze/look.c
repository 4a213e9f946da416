#include "control/gaze/look.h"

#include "animblend/control/target.h"
#include "animblend/math/spring.h"
#include "control/gaze/look_eyes.h"

/* Eyes arrive first, and the trunk last. */
static const float STIFFNESS[AB_LOOK_PARTS] = {5, 8, 20};

/* The head's own direction is followed this slowly: nods and shakes ride on top of the gaze, while
 * a head that stays turned is brought round. */
#define POSTURE_STIFFNESS 3.0F

#define NEAREST_FOCUS 0.05F /* metres */
#define AT_REST 1e-4F
#define FASTEST_EYES (450 * AB_DEGREE) /* a second, in their sockets */

/* From the way that the hips face: a target past the first is given up until it is within the
 * second again. */
#define HARDEST_TURN (125 * AB_DEGREE)
#define EASY_TURN (110 * AB_DEGREE)

/* A joint on the way from the top of the rig to the head. */
typedef struct {
    int joint;
    AbLookPart part; /* whose turn it takes a share of */
    float share;     /* 0 if it takes none */
} Link;

typedef struct {
    AbAngles value, velocity;
} Follower;

struct AbLook {
    const AbLayout *layout;
    AbLookSettings settings;
    AbEyes eyes;
    GArray *chain;     /* of Link */
    AbVec3 eye_offset; /* from the head, in its own space */

    gboolean engaged, given_up;
    Follower posture;
    Follower turns[AB_LOOK_PARTS]; /* added turns; for the eyes, the gaze's direction itself */
    float eye_weight, eye_weight_rate;
    float head_weight, head_weight_rate;
    float nearness, nearness_rate; /* 1 / distance */
    AbAngles socket;               /* where the eyes were aimed, from the head, at the last tick */
    AbVec3 origin;                 /* between the eyes, at the last tick */
    AbVec3 anchor; /* the gaze is measured from this still point, so a swaying head makes no lag */
};

void ab_look_mark_live(const AbRig *rig, AbChannels *live) {
    for (AbRole role = AB_ROLE_SPINE; role <= AB_ROLE_RIGHT_EYE; role++) {
        if (rig->role_joints[role] >= 0) {
            live->has[AB_CHANNEL_ROTATION][rig->role_joints[role]] = 1;
        }
    }
}

/* Each part's turn is spread evenly over its joints. `counts` gets how many those are. */
static GArray *find_chain(const AbLayout *layout, int *counts) {
    GArray *chain = g_array_new(FALSE, FALSE, sizeof(Link));
    for (int joint = layout->rig->role_joints[AB_ROLE_HEAD]; joint >= 0;
         joint = layout->parents[joint]) {
        AbRole role = layout->rig->joints[joint].role;
        gboolean turns = role >= AB_ROLE_SPINE && role <= AB_ROLE_HEAD;
        Link link = {joint, role >= AB_ROLE_NECK ? AB_LOOK_HEAD : AB_LOOK_TRUNK, turns};
        counts[link.part] += turns;
        g_array_prepend_val(chain, link);
    }
    for (guint i = 0; i < chain->len; i++) {
        Link *link = &g_array_index(chain, Link, i);
        link->share /= MAX(counts[link->part], 1);
    }
    return chain;
}

static void bind_rig(AbLook *look, const AbLayout *layout, const AbLookSettings *settings) {
    int counts[AB_LOOK_PARTS] = {0};
    look->layout = layout;
    look->settings = *settings;
    look->chain = find_chain(layout, counts);
    look->eye_offset = ab_eye_offset(layout->rig);
    ab_eyes_init(&look->eyes, layout->rig);
    counts[AB_LOOK_EYES] = ab_eyes_can_turn(&look->eyes);
    for (AbLookPart part = 0; part < AB_LOOK_PARTS; part++) {
        look->settings.shares[part] *= counts[part] > 0;
    }
}

static void unbind_rig(AbLook *look) {
    ab_eyes_clear(&look->eyes);
    g_array_unref(look->chain);
}

AbLook *ab_look_new(const AbLayout *layout, const AbLookSettings *settings) {
    AbLook *look = g_new0(AbLook, 1);
    bind_rig(look, layout, settings);
    return look;
}

void ab_look_rebind(AbLook *look, const AbLayout *layout, const AbLookSettings *settings) {
    unbind_rig(look);
    bind_rig(look, layout, settings);
}

void ab_look_free(AbLook *look) {
    if (look) {
        unbind_rig(look);
        g_free(look);
    }
}

void ab_look_cut(AbLook *look) {
    look->engaged = look->given_up = FALSE;
}

gboolean ab_look_has_given_up(const AbLook *look) {
    return look->given_up;
}

static AbAngles head_direction(const AbLook *look, const float *pose) {
    const AbRig *rig = look->layout->rig;
    AbQuat turn = ab_quat_inverse(rig->joints[rig->role_joints[AB_ROLE_HEAD]].model.r);
    for (guint i = look->chain->len; i-- > 0;) {
        int joint = g_array_index(look->chain, Link, i).joint;
        turn = ab_quat_mul(ab_pose_rotation(look->layout, pose, joint), turn);
    }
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

static void still_head(const AbLook *look, AbPosing *posing) {
    const AbLayout *layout = look->layout;
    for (guint i = 0; i < look->chain->len; i++) {
        int joint = g_array_index(look->chain, Link, i).joint;
        int lane = layout->lanes[AB_CHANNEL_ROTATION][joint];
        if (lane >= 0 && layout->rig->joints[joint].part == AB_PART_HEAD) {
            AbQuat own = ab_lanes_get_quat(posing->pose, lane);
            AbQuat rest = ab_lanes_get_quat(layout->rest, lane);
            ab_posing_set_local_rotation(posing, joint,
                                         ab_quat_nlerp(own, rest, look->head_weight));
        }
    }
}

/* Adds the turns to the pose. Pitch is about the axis that is sideways to the head, wherever the
 * layers have turned it. */
static void turn_chain(const AbLook *look, AbPosing *posing) {
    AbAngles so_far = {look->posture.value.yaw, 0};
    AbQuat before = ab_angles_rotation(so_far);
    for (guint i = 0; i < look->chain->len; i++) {
        const Link *link = &g_array_index(look->chain, Link, i);
        if (link->share > 0) {
            so_far.yaw += look->turns[link->part].value.yaw * link->share;
            so_far.pitch += look->turns[link->part].value.pitch * link->share;
            AbQuat after = ab_angles_rotation(so_far);
            ab_posing_turn(posing, link->joint, ab_quat_mul(after, ab_quat_inverse(before)));
            before = after;
        }
    }
}

static void engage(AbLook *look, const float *pose) {
    const AbLayout *layout = look->layout;
    AbTransform head = ab_pose_model(layout, pose, layout->rig->role_joints[AB_ROLE_HEAD]);
    AbAngles ahead = head_direction(look, pose);
    AbVec3 eyes = ab_transform_point(head, look->eye_offset);
    *look = (AbLook){.layout = layout,
                     .settings = look->settings,
                     .eyes = look->eyes,
                     .chain = look->chain,
                     .eye_offset = look->eye_offset,
                     .engaged = TRUE,
                     .posture.value = ahead,
                     .turns[AB_LOOK_EYES].value = ahead,
                     .origin = eyes,
                     .anchor = eyes};
}

static void follow_posture(AbLook *look, const float *pose, float seconds) {
    AbAngles own = head_direction(look, pose);
    own.yaw = look->posture.value.yaw + remainderf(own.yaw - look->posture.value.yaw, 2 * AB_PI);
    follow(&look->posture, own, POSTURE_STIFFNESS, seconds);
}

/* A joint's turn from its rest pose. */
static AbQuat turn_of(AbPosing *posing, int joint) {
    return joint < 0 ? AB_QUAT_IDENTITY
                     : ab_quat_mul(ab_posing_model(posing, joint).r,
                                   ab_quat_inverse(posing->layout->rig->joints[joint].model.r));
}

static gboolean can_hold(AbLook *look, AbVec3 target, AbPosing *posing) {
    const int *joints = look->layout->rig->role_joints;
    AbVec3 ahead = ab_quat_rotate(turn_of(posing, joints[AB_ROLE_HIPS]), AB_VEC3_Z);
    AbVec3 way = ab_vec3_sub(target, ab_posing_model(posing, joints[AB_ROLE_HEAD]).t);
    float limit = cosf(look->given_up ? EASY_TURN : HARDEST_TURN);
    look->given_up = ab_vec3_dot(ahead, way) < limit * ab_vec3_length(way);
    return !look->given_up;
}

/* The point to aim the eyes at, so that they turn towards `focus` no faster than eyes can. It is
 * always within their range: eyes that converge on a point outside it would jump to its edge. */
static AbVec3 pace_eyes(AbLook *look, AbVec3 focus, AbPosing *posing, float seconds) {
    AbQuat facing = turn_of(posing, look->layout->rig->role_joints[AB_ROLE_HEAD]);
    AbVec3 way = ab_quat_rotate(ab_quat_inverse(facing), ab_vec3_sub(focus, look->origin));
    AbAngles was = look->socket;
    look->socket = ab_angles_in_eye_range(ab_angles_of(way));
    float turn = hypotf(look->socket.yaw - was.yaw, look->socket.pitch - was.pitch);
    /* A gaze that is fading in or out moves them already. */
    float fading = fabsf(look->eye_weight_rate) * look->settings.speed * hypotf(was.yaw, was.pitch);
    float most = MAX(FASTEST_EYES - fading, 0) * seconds;
    float share = turn > most ? most / turn : 1;
    look->socket = (AbAngles){was.yaw + (look->socket.yaw - was.yaw) * share,
                              was.pitch + (look->socket.pitch - was.pitch) * share};
    AbVec3 paced = ab_quat_rotate(ab_quat_mul(facing, ab_angles_rotation(look->socket)), AB_VEC3_Z);
    return ab_vec3_add(look->origin, ab_vec3_scale(paced, ab_vec3_length(way)));
}

static void aim_eyes(AbLook *look, AbTransform head, AbPosing *posing, float seconds) {
    AbVec3 gaze = ab_quat_rotate(ab_angles_rotation(look->turns[AB_LOOK_EYES].value), AB_VEC3_Z);
    AbVec3 focus = ab_vec3_add(look->anchor, ab_vec3_scale(gaze, 1 / MAX(look->nearness, 1e-3F)));
    ab_eyes_aim(&look->eyes, look->layout, head, look->origin,
                pace_eyes(look, focus, posing, seconds), look->eye_weight, posing->pose);
}

void ab_look_apply(AbLook *look, const AbVec3 *target, float seconds, AbPosing *posing) {
    float *pose = posing->pose;
    target = target && can_hold(look, *target, posing) ? target : NULL;
    if (!look->engaged) {
        if (!target) {
            return;
        }
        engage(look, pose);
        seconds = 0;
    }
    float real_seconds = seconds;
    seconds *= look->settings.speed;
    float wanted = target ? 1 : 0;
    ab_spring_follow(&look->eye_weight, &look->eye_weight_rate, wanted,
                     STIFFNESS[target ? AB_LOOK_EYES : AB_LOOK_HEAD], seconds);
    ab_spring_follow(&look->head_weight, &look->head_weight_rate, wanted, STIFFNESS[AB_LOOK_HEAD],
                     seconds);
    if (look->settings.replace_head) {
        still_head(look, posing);
    }
    follow_posture(look, pose, seconds);
    if (target) {
        follow_target(look, *target, seconds);
    } else {
        release(look, seconds);
    }
    turn_chain(look, posing);
    AbTransform head = ab_posing_model(posing, look->layout->rig->role_joints[AB_ROLE_HEAD]);
    look->origin = ab_transform_point(head, look->eye_offset);
    if (look->settings.shares[AB_LOOK_EYES] > 0) {
        aim_eyes(look, head, posing, real_seconds);
    }
}
