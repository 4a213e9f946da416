#include "control/hands/guard.h"

#define MARGIN 0.003F      /* that a hand keeps from a surface */
#define SLEEVE_GIVE 0.015F /* by which a forearm may press into the body */
#define TOUCH_GIVE 0.014F  /* and a hand into what it touches, since its palm is to be there */
#define SLEEVE_WEIGHT 0.9F

#define CLOSING_SECONDS 0.05F /* in which a gap may shrink to a third */
#define ESCAPE_SPEED 0.5F     /* of a hand that finds itself inside, in m/s */
#define ESCAPE_ONSET 0.1F     /* seconds over which that builds up once the guard is on */
#define LINGER_SECONDS 0.4F

/* For an adult. */
#define RANGE 0.1F   /* past this, a surface is not looked at */
#define NOTICE 0.02F /* a demand that is met by this much is not made */

gboolean ab_guard_switch(AbGuard *guard, gboolean wanted, float seconds) {
    guard->linger = wanted ? LINGER_SECONDS : MAX(guard->linger - seconds, 0);
    gboolean is_on = guard->linger > 0;
    guard->watched = is_on ? MIN(guard->watched + seconds, ESCAPE_ONSET) : 0;
    guard->recalls &= is_on;
    return is_on;
}

void ab_watch_read_pads(AbWatch *watch, AbPosing *posing, const AbArmPose *pose) {
    const AbPads *pads = &watch->hand->pads;
    for (int i = 0; i < pads->count; i++) {
        AbVec3 way = ab_vec3_sub(ab_pad_place(&pads->pads[i], posing), pose->wrist);
        watch->pads[i] = ab_quat_unrotate(i < AB_FOREARM_PADS ? pose->lower : pose->hand, way);
    }
}

static AbVec3 pad_place(const AbWatch *watch, const AbArmPose *pose, int pad) {
    AbQuat frame = pad < AB_FOREARM_PADS ? pose->lower : pose->hand;
    return ab_vec3_add(pose->wrist, ab_quat_rotate(frame, watch->pads[pad]));
}

typedef struct {
    AbWatch *watch;
    const AbArmPose *pose;
    AbArmSolver *solver;
    float size;
    float kept;   /* the share of a gap that must outlast this tick */
    float escape; /* the furthest that a hand is brought out in it */
} Round;

/* Gaps are from the margin. */
static void keep_gap(const Round *round, int pad, AbVec3 normal, float gap, float gap_before) {
    float least = gap_before * round->kept;
    if (gap_before < 0) {
        least = round->watch->at_once ? 0 : MIN(least, gap_before + round->escape);
    }
    if (gap < least + NOTICE * round->size) {
        gboolean on_hand = pad >= AB_FOREARM_PADS;
        AbSlopes slopes = {0};
        ab_slopes_add(&slopes, round->watch->hand->arm.side, round->pose, round->watch->places[pad],
                      on_hand, normal);
        ab_arm_solver_demand(round->solver, &slopes, least - gap, on_hand ? 1 : SLEEVE_WEIGHT,
                             TRUE);
    }
}

static void keep_from_bulk(const Round *round, AbBulk bulk, int first, int end) {
    AbWatch *watch = round->watch;
    for (int i = first; i < end; i++) {
        AbClearance clearance = ab_flesh_clearance(watch->flesh, bulk, round->watch->places[i]);
        float give = i < AB_FOREARM_PADS ? SLEEVE_GIVE : -MARGIN;
        float gap = clearance.distance - watch->hand->pads.pads[i].radius + give * round->size;
        float before = watch->before->recalls ? watch->before->gaps[i][bulk] : gap;
        watch->gaps[i][bulk] = (AbClearance){gap, clearance.normal};
        keep_gap(round, i, clearance.normal, gap, isfinite(before) ? before : 0);
    }
}

static gboolean is_near(const Round *round, AbBulk bulk, AbVec3 centre, float radius) {
    const AbFleshPose *flesh = round->watch->flesh;
    float range = radius + RANGE * round->size;
    return ab_flesh_has(flesh->flesh, bulk) && ab_flesh_is_near(flesh, bulk, centre, range) &&
           ab_flesh_clearance(flesh, bulk, centre).distance < range;
}

static void keep_from_body(const Round *round) {
    const AbPads *pads = &round->watch->hand->pads;
    AbVec3 middle = ab_arm_point(round->pose, (AbVec3){0, 0, pads->length / 2});
    float forearm = ab_vec3_distance(round->pose->elbow, round->pose->wrist);
    for (AbBulk bulk = 0; bulk < AB_BULKS; bulk++) {
        for (int i = 0; i < pads->count; i++) {
            round->watch->gaps[i][bulk] = (AbClearance){.distance = INFINITY};
        }
        if (is_near(round, bulk, middle, pads->length / 2)) {
            keep_from_bulk(round, bulk, AB_FOREARM_PADS, pads->count);
        }
        if (is_near(round, bulk, round->watch->places[AB_FOREARM_PADS / 2], forearm / 2)) {
            keep_from_bulk(round, bulk, 0, AB_FOREARM_PADS);
        }
    }
}

static AbVec3 place_before(const Round *round, int pad) {
    const AbWatch *watch = round->watch;
    return watch->before->recalls
               ? ab_vec3_add(watch->moved.t,
                             ab_quat_rotate(watch->moved.r, watch->before->places[pad]))
               : round->watch->places[pad];
}

/* The way out is taken from where the pad was, so that it cannot pass through a thin board. One
 * that is inside a box below the shoulder comes out on top, with the rest of the hand. */
static void keep_from_box(const Round *round, const AbBox *box) {
    const AbPads *pads = &round->watch->hand->pads;
    float give = (box->serial == round->watch->touched ? TOUCH_GIVE : -MARGIN) * round->size;
    AbVec3 up = ab_quat_rotate(box->rotation, AB_VEC3_Y);
    AbVec3 top = ab_vec3_along(box->centre, up, box->half.y);
    gboolean is_low = ab_vec3_dot(ab_vec3_sub(round->pose->shoulder, top), up) > pads->length;
    for (int i = 0; i < pads->count; i++) {
        AbVec3 was = place_before(round, i);
        AbClearance before = ab_box_clearance(box, was);
        if (is_low && before.distance < 0) {
            before = (AbClearance){ab_vec3_dot(ab_vec3_sub(was, top), up), up};
        }
        float gap = before.distance - pads->pads[i].radius + give;
        float travel = ab_vec3_dot(ab_vec3_sub(round->watch->places[i], was), before.normal);
        keep_gap(round, i, before.normal, gap + travel, gap);
    }
}

static void keep_above_floor(const Round *round) {
    const AbPads *pads = &round->watch->hand->pads;
    for (int i = AB_FOREARM_PADS; i < pads->count; i++) {
        float least = round->watch->floor + pads->pads[i].radius;
        keep_gap(round, i, AB_VEC3_Y, round->watch->places[i].y - least,
                 place_before(round, i).y - least);
    }
}

void ab_watch_demand(AbWatch *watch, const AbArmPose *pose, AbArmSolver *solver) {
    float onset = ab_ramp(watch->before->watched, 0, ESCAPE_ONSET);
    Round round = {.watch = watch,
                   .pose = pose,
                   .solver = solver,
                   .size = watch->hand->arm.limb.length / AB_ADULT_ARM,
                   .kept = expf(-solver->seconds / CLOSING_SECONDS),
                   .escape = ESCAPE_SPEED * onset * solver->seconds};
    for (int i = 0; i < watch->hand->pads.count; i++) {
        watch->places[i] = pad_place(watch, pose, i);
    }
    keep_from_body(&round);
    for (int i = 0; i < watch->room->count; i++) {
        const AbBox *box = &watch->room->boxes[i];
        if (box->serial != watch->ignored &&
            ab_box_clearance(box, pose->wrist).distance < watch->hand->arm.limb.length * 0.7F) {
            keep_from_box(&round, box);
        }
    }
    if (isfinite(watch->floor)) {
        keep_above_floor(&round);
    }
}

void ab_guard_remember(AbGuard *guard, const AbWatch *watch, const AbArmPose *pose) {
    for (int i = 0; i < watch->hand->pads.count; i++) {
        guard->places[i] = pad_place(watch, pose, i);
        AbVec3 step = ab_vec3_sub(guard->places[i], watch->places[i]);
        for (AbBulk bulk = 0; bulk < AB_BULKS; bulk++) {
            AbClearance gap = watch->gaps[i][bulk];
            guard->gaps[i][bulk] = gap.distance + ab_vec3_dot(step, gap.normal);
        }
    }
    guard->recalls = TRUE;
}
