#include "control/hands/guard.h"

/* Metres, for an adult. */
#define MARGIN 0.002F      /* that a hand keeps from a surface */
#define SLEEVE_GIVE 0.015F /* by which a forearm may press into the body */
#define NOTICE 0.003F      /* a demand that is met by this much is not made */
#define MOST_NOTICE 0.03F  /* and by this much more, while the solver is far from its answer */

#define SLEEVE_WEIGHT 0.9F
#define SWING 1.5F /* how much further than its middle the rest of a piece may travel */

#define CLOSING_SECONDS 0.05F /* in which a gap may shrink to a third */
#define CALM_CLOSING_SECONDS 0.12F
#define ESCAPE_SPEED 0.5F /* of a hand that finds itself inside, in m/s */
#define ESCAPE_ONSET 0.1F /* seconds over which that builds up once the guard is on */
#define LINGER_SECONDS 0.4F

gboolean ab_guard_switch(AbGuard *guard, gboolean wanted, float seconds) {
    guard->linger = wanted ? LINGER_SECONDS : MAX(guard->linger - seconds, 0);
    gboolean is_on = guard->linger > 0;
    guard->watched = is_on ? MIN(guard->watched + seconds, ESCAPE_ONSET) : 0;
    guard->recalls &= is_on;
    return is_on;
}

static void set_frames(AbArmStance *stance, const AbArmPose *pose) {
    stance->frames[AB_PIECE_FOREARM] = (AbRigid){pose->lower, pose->elbow};
    stance->frames[AB_PIECE_HAND] = (AbRigid){pose->hand, pose->wrist};
}

static AbVec3 place_of(const AbArmStance *stance, int pad) {
    return ab_rigid_carry(stance->frames[pad < AB_FOREARM_PADS ? AB_PIECE_FOREARM : AB_PIECE_HAND],
                          ab_pad_place(&stance->centres, pad));
}

/* The demands on one arm, in one round of the solver. */
typedef struct {
    const AbWatch *watch;
    const AbArmPose *pose;
    AbArmSolver *solver;
    const AbPads *pads;
    const AbArmStance *now, *before;
    float size;
    AbClosing closing;
} Round;

/* Unless the wrist `bends`, the rest of the arm does it all. */
static void push(const Round *round, int pad, AbVec3 way, float lack, gboolean bends) {
    if (lack > -round->closing.notice) {
        gboolean on_hand = pad >= AB_FOREARM_PADS;
        AbFreedoms slopes = {0};
        ab_slopes_set(&slopes, round->watch->hand->arm.side, round->pose, place_of(round->now, pad),
                      on_hand && bends, way);
        ab_arm_solver_demand(round->solver, &slopes, lack, on_hand ? 1 : SLEEVE_WEIGHT, TRUE);
    }
}

static void keep_from_body(const Round *round) {
    const AbWatch *watch = round->watch;
    AbPadSurvey survey = {.now = round->now,
                          .before = round->before,
                          .pads = round->pads,
                          .gives = {[AB_PIECE_FOREARM] = SLEEVE_GIVE * round->size,
                                    [AB_PIECE_HAND] = -MARGIN * round->size},
                          .closing = round->closing};
    for (AbBulk bulk = 0; bulk < AB_BULKS; bulk++) {
        survey.hulls[bulk] =
            watch->points && bulk == AB_BULK_HEAD ? NULL : watch->flesh->hulls[bulk];
    }
    AbPadLacks lacks;
    AB_CHOSEN(ab_find_pad_lacks)(&survey, &lacks);
    for (const AbPadLack *each = lacks.of; each < lacks.of + lacks.count; each++) {
        if (!watch->points || each->pad >= AB_FOREARM_PADS) {
            push(round, each->pad, each->normal, each->lack, TRUE);
        }
    }
}

/* `surface` is as seen from where the pad `was`, so that it cannot pass through a thin board. */
static float find_lack(const Round *round, int pad, AbVec3 was, AbClearance surface) {
    float gap = surface.distance - round->pads->radii[pad];
    float travel = ab_vec3_dot(ab_vec3_sub(place_of(round->now, pad), was), surface.normal);
    return ab_closing_lack(&round->closing, gap + travel, gap);
}

/* Whether the box can matter to any of the pads that are within `radius` of that one. */
static gboolean is_near(const Round *round, const AbBox *box, int pad, float radius) {
    AbVec3 was = ab_rigid_carry(round->watch->moved, place_of(round->before, pad));
    float gap = ab_box_clearance(box, was).distance - radius;
    float travel = SWING * ab_vec3_distance(was, place_of(round->now, pad));
    return ab_closing_lack(&round->closing, gap - travel, gap) > -round->closing.notice;
}

/* A pad that is inside a box below the shoulder comes out on top, with the rest of the hand.
 * One that catches on its side, while the hand is bound for the top, is lifted over the edge. */
static void keep_from_box(const Round *round, const AbBox *box, int first, int end) {
    const AbWatch *watch = round->watch;
    const AbPads *pads = round->pads;
    AbVec3 up = ab_quat_rotate(box->rotation, AB_VEC3_Y);
    AbPlane top = ab_plane_through(ab_vec3_along(box->centre, up, box->half.y), up);
    gboolean is_low = ab_plane_distance(top, ab_four(round->pose->shoulder, 1)) > pads->length;
    gboolean climbs = is_low && ab_plane_distance(top, ab_four(watch->own_palm, 1)) > 0;
    float give = box->serial == watch->touched ? pads->thickness - ab_pads_standoff(pads) + MARGIN
                                               : -MARGIN * round->size;
    for (int i = first; i < end; i++) {
        AbVec3 was = ab_rigid_carry(watch->moved, place_of(round->before, i));
        AbClearance surface = ab_box_clearance(box, was);
        float rise = ab_vec3_dot(surface.normal, up);
        gboolean catches = climbs && surface.distance > 0 && fabsf(rise) < 0.7F;
        if (is_low && (surface.distance < 0 || (box->serial == watch->table && rise < -0.9F))) {
            surface = (AbClearance){ab_plane_distance(top, ab_four(was, 1)), up};
        }
        surface.distance += give;
        float lack = find_lack(round, i, was, surface);
        push(round, i, surface.normal, lack, !catches || watch->calm == 0);
        if (lack > 0 && catches) {
            push(round, i, up, MIN(lack, round->closing.escape) * (0.2F + 0.8F * watch->calm),
                 TRUE);
        }
    }
}

static void keep_from_room(const Round *round) {
    const AbRoom *room = round->watch->room;
    const AbPads *pads = round->pads;
    for (const AbBox *box = room->boxes; box < room->boxes + room->count; box++) {
        if (is_near(round, box, AB_FOREARM_PADS / 2, round->watch->hand->arm.limb.length / 3)) {
            keep_from_box(round, box, 0, AB_FOREARM_PADS);
        }
        if (is_near(round, box, pads->knuckle, 0.75F * pads->length)) {
            keep_from_box(round, box, AB_FOREARM_PADS, pads->count);
        }
    }
    for (int i = AB_FOREARM_PADS; isfinite(round->watch->floor) && i < pads->count; i++) {
        AbVec3 was = place_of(round->before, i);
        AbClearance floor = {was.y - round->watch->floor, AB_VEC3_Y};
        push(round, i, AB_VEC3_Y, find_lack(round, i, was, floor), TRUE);
    }
}

static void take_stance(AbWatch *watch, const AbArmPose *pose) {
    AbArmStance *stance = &watch->stance;
    set_frames(stance, pose);
    stance->centres = watch->grasp->centres;
    const AbVec3 middles[AB_PIECES] = {place_of(stance, AB_FOREARM_PADS / 2),
                                       place_of(stance, watch->hand->pads.knuckle)};
    for (AbBulk bulk = 0; bulk < AB_BULKS; bulk++) {
        for (AbPiece piece = 0; piece < AB_PIECES && watch->flesh->hulls[bulk]; piece++) {
            stance->to_hull[bulk][piece] = ab_flesh_to_hull(watch->flesh, bulk, middles[piece]);
        }
    }
}

void ab_watch_demand(AbWatch *watch, const AbArmPose *pose, AbArmSolver *solver) {
    const AbGuard *guard = watch->before;
    float closing = CLOSING_SECONDS + (CALM_CLOSING_SECONDS - CLOSING_SECONDS) * watch->calm;
    float escape = ESCAPE_SPEED * ab_smooth(0, ESCAPE_ONSET, guard->watched) * solver->seconds;
    take_stance(watch, pose);
    Round round = {.watch = watch,
                   .pose = pose,
                   .solver = solver,
                   .pads = &watch->hand->pads,
                   .now = &watch->stance,
                   .before = guard->recalls ? &guard->stance : &watch->stance,
                   .size = watch->hand->arm.limb.length / AB_ADULT_ARM,
                   .closing = {.kept = closing / (closing + solver->seconds),
                               .escape = escape,
                               .least = watch->at_once ? 0 : -INFINITY,
                               .notice = NOTICE + MIN(solver->unrest, MOST_NOTICE)}};
    keep_from_body(&round);
    keep_from_room(&round);
}

void ab_guard_remember(AbGuard *guard, const AbWatch *watch, const AbArmPose *pose) {
    guard->stance = watch->stance;
    set_frames(&guard->stance, pose);
    guard->recalls = TRUE;
}
