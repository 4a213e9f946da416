#include "control/gaze/look.h"

#include "animblend/control/target.h"
#include "control/gaze/eyes_lanes.h"

/* Eyes arrive first, and the trunk last. */
static const float STIFFNESS[AB_LOOK_PARTS] = {5, 8, 20};

/* The head's own direction is followed this slowly: nods and shakes ride on top of the gaze, while
 * a head that stays turned is brought round. */
#define POSTURE_STIFFNESS 3.0F

#define NEAREST_FOCUS 0.15F /* metres; any nearer, and a small move would swing the eyes */
#define AT_REST 1e-4F
#define FASTEST_EYES (450 * AB_DEGREE) /* a second, in their sockets */

/* From the way that the hips face: a target past the first is given up until it is within the
 * second again. */
#define HARDEST_TURN (125 * AB_DEGREE)
#define EASY_TURN (110 * AB_DEGREE)

#define MOST_LINKS (AB_ROLE_HEAD - AB_ROLE_SPINE + 1)

typedef struct {
    Floats shares[AB_LOOK_PARTS];
    Floats speed, replace_head, has_target;
    Vec3s target;
} Aims;

typedef struct {
    Springs yaw, pitch;
} Followers;

typedef struct {
    Floats engaged, given_up;
    Followers posture;
    Followers turns[AB_LOOK_PARTS]; /* added turns; for the eyes, the gaze's direction itself */
    Springs eye_weight, head_weight;
    Springs nearness; /* 1 / distance */
    Angles socket;    /* where the eyes were aimed, from the head, at the last tick */
    Vec3s origin;     /* between the eyes, at the last tick */
    Vec3s anchor; /* the gaze is measured from this still point, so a swaying head makes no lag */
} States;

ASSERT_TWINS(Aims, AbLookAim);
ASSERT_TWINS(States, AbLookState);

/* The joints that take a share of the turn, from the head downwards. */
typedef struct {
    int count;
    int joints[MOST_LINKS];
    AbLookPart parts[MOST_LINKS];
    int part_counts[AB_LOOK_PARTS];
} Chain;

typedef struct {
    Aims aim;
    States now;
    Ints aimed;  /* the lanes that have a target in sight */
    Ints active; /* those, and the ones that are still letting go */
    SpringSteps steps[AB_LOOK_PARTS];
    AbTroupe *troupe;
    const AbEyes *eyes;
    int head;
    Chain chain;
} Looks;

static Chain find_chain(const AbLayout *layout, const AbEyes *eyes) {
    Chain chain = {.part_counts[AB_LOOK_EYES] = ab_eyes_can_turn(eyes)};
    for (int joint = layout->rig->role_joints[AB_ROLE_HEAD]; joint >= 0;
         joint = layout->parents[joint]) {
        AbRole role = layout->rig->joints[joint].role;
        if (role >= AB_ROLE_SPINE && role <= AB_ROLE_HEAD) {
            AbLookPart part = role >= AB_ROLE_NECK ? AB_LOOK_HEAD : AB_LOOK_TRUNK;
            chain.joints[chain.count] = joint;
            chain.parts[chain.count++] = part;
            chain.part_counts[part]++;
        }
    }
    return chain;
}

static Angles head_direction(const Looks *looks) {
    return angles_of(front_of(turn_from_rest(looks->troupe, looks->head)));
}

static Vec3s between_eyes(const Looks *looks) {
    return transform_point(model_of(looks->troupe, looks->head),
                           vec3s_of(ab_eye_offset(looks->troupe->layout->rig)));
}

INLINE Followers follow_angles(Followers followers, Angles target, SpringSteps steps) {
    return (Followers){follow(followers.yaw, target.yaw, steps),
                       follow(followers.pitch, target.pitch, steps)};
}

/* Returns the lanes that can hold their target. */
static Ints keep_in_sight(Looks *looks) {
    AbTroupe *troupe = looks->troupe;
    Ints has_target = looks->aim.has_target > 0;
    Vec3s ahead = front_of(turn_from_rest(troupe, troupe->layout->rig->role_joints[AB_ROLE_HIPS]));
    Vec3s way = sub3(looks->aim.target, model_of(troupe, looks->head)->t);
    Floats limit =
        choose(looks->now.given_up > 0, splat(cosf(EASY_TURN)), splat(cosf(HARDEST_TURN)));
    Ints behind = dot3(ahead, way) < limit * length3(way);
    looks->now.given_up = choose(has_target, only(behind, splat(1)), looks->now.given_up);
    return has_target & ~behind;
}

static void engage(Looks *looks, Ints where) {
    Angles ahead = head_direction(looks);
    Followers still = {{.value = ahead.yaw}, {.value = ahead.pitch}};
    Vec3s eyes = between_eyes(looks);
    States fresh = {.posture = still, .turns[AB_LOOK_EYES] = still, .origin = eyes, .anchor = eyes};
    TAKE_WHERE(where, &looks->now, &fresh);
}

static void still_head(const Looks *looks, Ints where) {
    const AbLayout *layout = looks->troupe->layout;
    for (int joint = looks->head; joint >= 0; joint = layout->parents[joint]) {
        int lane = layout->lanes[AB_CHANNEL_ROTATION][joint];
        if (lane >= 0 && layout->rig->joints[joint].part == AB_PART_HEAD) {
            Quats rest = quats_of(ab_lanes_get_quat(layout->rest, lane));
            Quats own = local_rotation(looks->troupe, joint);
            set_local_rotation(looks->troupe, joint, nlerp(own, rest, looks->now.head_weight.value),
                               where);
        }
    }
}

static void follow_posture(Looks *looks, Floats seconds) {
    Followers *posture = &looks->now.posture;
    Angles own = head_direction(looks);
    own.yaw = posture->yaw.value + wrapped(own.yaw - posture->yaw.value);
    *posture = follow_angles(*posture, own, spring_steps(splat(POSTURE_STIFFNESS), seconds));
}

/* Splits an angle by the shares. What a part cannot do goes to those that have room. */
static void share_out(Floats angle, const Floats *shares, const float *limits, Floats *parts) {
    Floats left = absolute(angle);
    Floats taken[AB_LOOK_PARTS] = {0};
    for (int round = 0; round < AB_LOOK_PARTS; round++) {
        Floats open = {0};
        for (int i = 0; i < AB_LOOK_PARTS; i++) {
            open += only(taken[i] < limits[i], shares[i]);
        }
        Floats offered = only(open > 0, left / open);
        for (int i = 0; i < AB_LOOK_PARTS; i++) {
            Floats now = at_most(taken[i] + offered * shares[i], limits[i]);
            left -= now - taken[i];
            taken[i] = now;
        }
    }
    for (int i = 0; i < AB_LOOK_PARTS; i++) {
        parts[i] = flip(taken[i], angle);
    }
}

/* Without a target, the trunk and the head turn back, and the eyes' gaze stays while it fades. */
static void follow_target(Looks *looks) {
    /* The eyes' share stops short of their range, which leaves them room to undo a nod. */
    static const float YAW_LIMITS[] = {40 * AB_DEGREE, 70 * AB_DEGREE, 30 * AB_DEGREE};
    static const float PITCH_LIMITS[] = {15 * AB_DEGREE, 40 * AB_DEGREE, 20 * AB_DEGREE};
    States *now = &looks->now;
    Angles goal = angles_of(sub3(looks->aim.target, now->origin));
    goal.yaw = wrapped(goal.yaw - now->posture.yaw.value);

    Floats yaws[AB_LOOK_PARTS];
    Floats pitches[AB_LOOK_PARTS];
    Floats left = now->head_weight.value;
    share_out(goal.yaw, looks->aim.shares, YAW_LIMITS, yaws);
    share_out(goal.pitch - now->posture.pitch.value, looks->aim.shares, PITCH_LIMITS, pitches);
    for (int i = AB_LOOK_TRUNK; i <= AB_LOOK_HEAD; i++) {
        Angles turn = {only(looks->aimed, yaws[i]), only(looks->aimed, pitches[i])};
        now->turns[i] = follow_angles(now->turns[i], turn, looks->steps[i]);
        left += absolute(now->turns[i].yaw.value) + absolute(now->turns[i].pitch.value);
    }
    now->engaged = only(looks->aimed | (looks->active & (left > AT_REST)), splat(1));

    Vec3s way = sub3(looks->aim.target, now->anchor);
    Angles gaze = angles_of(way);
    Floats ahead = now->posture.yaw.value + goal.yaw;
    gaze.yaw = ahead + wrapped(gaze.yaw - ahead);
    Followers eyes = follow_angles(now->turns[AB_LOOK_EYES], gaze, looks->steps[AB_LOOK_EYES]);
    Springs nearness = follow(now->nearness, 1 / at_least(length3(way), NEAREST_FOCUS),
                              looks->steps[AB_LOOK_EYES]);
    TAKE_WHERE(looks->aimed, &now->turns[AB_LOOK_EYES], &eyes);
    TAKE_WHERE(looks->aimed, &now->nearness, &nearness);
}

/* Adds the turns to the pose, each spread evenly over its joints. Pitch is about the axis that is
 * sideways to the head, wherever the layers have turned it. */
static void turn_chain(const Looks *looks) {
    const Chain *chain = &looks->chain;
    Angles so_far = {.yaw = looks->now.posture.yaw.value};
    Quats before = rotation_by(so_far);
    for (int i = chain->count - 1; i >= 0; i--) {
        const Followers *turn = &looks->now.turns[chain->parts[i]];
        float share = 1.0F / (float)chain->part_counts[chain->parts[i]];
        so_far.yaw += turn->yaw.value * share;
        so_far.pitch += turn->pitch.value * share;
        Quats after = rotation_by(so_far);
        turn_joint(looks->troupe, chain->joints[i], multiply(after, inverse(before)),
                   looks->active);
        before = after;
    }
}

/* `facing` is the head's turn from its rest pose. */
static Angles in_socket(Quats facing, Vec3s from, Vec3s to) {
    Angles angles = angles_of(rotate(inverse(facing), sub3(to, from)));
    return (Angles){clamp(angles.yaw, -AB_EYE_RANGE.yaw, AB_EYE_RANGE.yaw),
                    clamp(angles.pitch, -AB_EYE_RANGE.pitch, AB_EYE_RANGE.pitch)};
}

/* The point to aim the eyes at, so that they turn towards their focus no faster than eyes can. It
 * is always within their range: eyes that converge on a point outside it would jump to its edge. */
static Vec3s pace_eyes(Looks *looks, Quats facing, Floats seconds) {
    States *now = &looks->now;
    const Followers *gaze = &now->turns[AB_LOOK_EYES];
    Vec3s way = front_of(rotation_by((Angles){gaze->yaw.value, gaze->pitch.value}));
    Vec3s focus = add3(now->anchor, scale3(way, 1 / at_least(now->nearness.value, 1e-3F)));
    Angles was = now->socket;
    Angles wanted = in_socket(facing, now->origin, focus);
    Floats turn = hypotenuse(wanted.yaw - was.yaw, wanted.pitch - was.pitch);
    /* A gaze that is fading in or out moves them already. */
    Floats fading =
        absolute(now->eye_weight.rate) * looks->aim.speed * hypotenuse(was.yaw, was.pitch);
    Floats most = at_least(FASTEST_EYES - fading, 0) * seconds;
    Floats share = choose(turn > most, most / turn, splat(1));
    now->socket = (Angles){mix(was.yaw, wanted.yaw, share), mix(was.pitch, wanted.pitch, share)};
    Vec3s paced = front_of(multiply(facing, rotation_by(now->socket)));
    return add3(now->origin, scale3(paced, at_least(distance3(focus, now->origin), NEAREST_FOCUS)));
}

static void aim_eye_bone(const Looks *looks, int joint, Quats facing, Vec3s point, Ints where) {
    AbTroupe *troupe = looks->troupe;
    const Transforms *parent = parent_model(troupe, joint);
    Vec3s eye = transform_point(parent, local_position(troupe, joint));
    Quats model = multiply(multiply(facing, rotation_by(in_socket(facing, eye, point))),
                           quats_of(troupe->layout->rig->joints[joint].model.r));
    set_local_rotation(troupe, joint,
                       nlerp(local_rotation(troupe, joint), relative(parent->r, model),
                             looks->now.eye_weight.value),
                       where);
}

static void aim_eyes(Looks *looks, Floats seconds) {
    const AbEyes *eyes = looks->eyes;
    Ints where = looks->active & (looks->aim.shares[AB_LOOK_EYES] > 0);
    Quats facing = turn_from_rest(looks->troupe, looks->head);
    Vec3s point = pace_eyes(looks, facing, seconds);
    for (int side = 0; side < 2; side++) {
        if (eyes->joints[side] >= 0) {
            aim_eye_bone(looks, eyes->joints[side], facing, point, where);
        }
    }
    /* Where bones turn the eyes, the shapes must not turn them again. */
    Angles turn = ab_eyes_have_bones(eyes) ? (Angles){0} : looks->now.socket;
    show_gaze_shapes(looks->troupe, eyes, turn, looks->now.eye_weight.value, where);
}

static void move_on(Looks *looks, Floats real_seconds) {
    States *now = &looks->now;
    Floats seconds = real_seconds * looks->aim.speed;
    for (AbLookPart part = 0; part < AB_LOOK_PARTS; part++) {
        looks->aim.shares[part] *= (float)(looks->chain.part_counts[part] > 0);
        looks->steps[part] = spring_steps(splat(STIFFNESS[part]), seconds);
    }
    Floats wanted = only(looks->aimed, splat(1));
    SpringSteps eye_steps = looks->steps[AB_LOOK_HEAD];
    TAKE_WHERE(looks->aimed, &eye_steps, &looks->steps[AB_LOOK_EYES]);
    now->eye_weight = follow(now->eye_weight, wanted, eye_steps);
    now->head_weight = follow(now->head_weight, wanted, looks->steps[AB_LOOK_HEAD]);
    Ints stilled = looks->active & (looks->aim.replace_head > 0);
    if (any(stilled)) {
        still_head(looks, stilled);
    }
    follow_posture(looks, seconds);
    follow_target(looks);
    turn_chain(looks);
    now->origin = between_eyes(looks);
    aim_eyes(looks, real_seconds);
}

void KERNEL(ab_look_apply)(AbTroupe *troupe, const AbEyes *eyes, AbRows aims, AbRows states) {
    Looks looks;
    looks.troupe = troupe;
    looks.eyes = eyes;
    looks.head = troupe->layout->rig->role_joints[AB_ROLE_HEAD];
    GATHER(&looks.aim, &aims);
    GATHER(&looks.now, &states);
    if (!any((looks.aim.has_target > 0) | (looks.now.engaged > 0))) {
        return;
    }
    looks.chain = find_chain(troupe->layout, eyes);
    looks.aimed = keep_in_sight(&looks);
    looks.active = looks.aimed | (looks.now.engaged > 0);
    Ints starting = looks.aimed & (looks.now.engaged == 0);
    if (any(starting)) {
        engage(&looks, starting);
    }
    move_on(&looks, only(~starting, load(troupe->seconds)));
    SCATTER(&looks.now, &states);
}
