#include "control/hands/guard.h"

#include <string.h>

/* Metres, for an adult. */
#define MARGIN 0.002F      /* that a hand keeps from a surface */
#define SLEEVE_GIVE 0.015F /* by which a forearm may press into the body */
#define NOTICE 0.003F      /* a demand that is met by this much is not made */
#define MOST_NOTICE 0.03F  /* and by this much more, while the solver is far from its answer */
#define SWING 0.008F       /* that a pad may travel in a tick, beyond its piece's middle */

#define SLEEVE_WEIGHT 0.9F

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

static AbRigid frame_of(const AbArmPose *pose, AbPiece piece) {
    return piece == AB_PIECE_HAND ? (AbRigid){pose->hand, pose->wrist}
                                  : (AbRigid){pose->lower, pose->elbow};
}

/* The demands on one piece, in one round of the solver. */
typedef struct {
    AbWatch *watch;
    const AbArmPose *pose;
    AbArmSolver *solver;
    float size;
    float notice;
    float kept;   /* the share of a gap that must outlast this tick */
    float escape; /* the furthest that a pad is brought out in it */

    AbPiece piece;
    int first, end; /* its pads */
    AbRigid frame, frame_before;
    const AbVec3 *centres, *centres_before;
    AbVec3 middle, middle_before; /* of a sphere round it */
    float radius;
} Round;

/* How much wider a gap must be made. */
static inline float find_lack(const Round *round, float gap, float gap_before) {
    float least = round->watch->at_once ? MAX(gap_before * round->kept, 0)
                                        : MIN(gap_before * round->kept, gap_before + round->escape);
    return least - gap;
}

/* Unless the wrist `bends`, the rest of the arm does it all. */
static void push(const Round *round, int pad, AbVec3 way, float lack, gboolean bends) {
    gboolean on_hand = round->piece == AB_PIECE_HAND;
    AbFreedoms slopes = {0};
    ab_slopes_set(&slopes, round->watch->hand->arm.side, round->pose,
                  ab_rigid_carry(round->frame, round->centres[pad]), on_hand && bends, way);
    ab_arm_solver_demand(round->solver, &slopes, lack, on_hand ? 1 : SLEEVE_WEIGHT, TRUE);
}

/* Whether a surface can matter that was that far from the piece's middle, and is now this far. */
static gboolean matters(const Round *round, float distance, float distance_before) {
    return find_lack(round, distance - round->radius, distance_before - round->radius) >
           -SWING * round->size - round->notice;
}

static void keep_from_bulk(const Round *round, AbBulk bulk) {
    AbWatch *watch = round->watch;
    const AbHull *hull = watch->flesh->hulls[bulk];
    AbRigid to_hull = ab_flesh_to_hull(watch->flesh, bulk, round->middle);
    AbRigid was = watch->before->recalls ? watch->before->to_hull[round->piece][bulk] : to_hull;
    watch->to_hull[round->piece][bulk] = to_hull;
    if (watch->points && (bulk == AB_BULK_HEAD || round->piece == AB_PIECE_FOREARM)) {
        return;
    }
    AbFour place = ab_four(ab_rigid_carry(to_hull, round->middle), 1);
    AbPlane plane = ab_hull_plane(hull, place);
    if (!matters(round, ab_plane_distance(plane, place),
                 ab_plane_distance(plane, ab_four(ab_rigid_carry(was, round->middle_before), 1)))) {
        return;
    }
    AbMatrix now = ab_matrix_of(ab_rigid_mul(to_hull, round->frame));
    AbMatrix before = ab_matrix_of(ab_rigid_mul(was, round->frame_before));
    float give = (round->piece == AB_PIECE_HAND ? -MARGIN : SLEEVE_GIVE) * round->size;
    for (int i = round->first; i < round->end; i++) {
        place = ab_matrix_carry(&now, round->centres[i]);
        plane = ab_hull_plane(hull, place);
        plane[3] += give - watch->hand->pads.pads[i].radius;
        float lack =
            find_lack(round, ab_plane_distance(plane, place),
                      ab_plane_distance(plane, ab_matrix_carry(&before, round->centres_before[i])));
        if (lack > -round->notice) {
            push(round, i, ab_quat_unrotate(to_hull.r, ab_four_vec3(plane)), lack, TRUE);
        }
    }
}

/* `surface` is as seen from where the pad `was`, so that it cannot pass through a thin board. */
static float find_lack_at(const Round *round, int pad, AbVec3 was, AbClearance surface) {
    float gap = surface.distance - round->watch->hand->pads.pads[pad].radius;
    AbVec3 travel = ab_vec3_sub(ab_rigid_carry(round->frame, round->centres[pad]), was);
    return find_lack(round, gap + ab_vec3_dot(travel, surface.normal), gap);
}

/* A pad that is inside a box below the shoulder comes out on top, with the rest of the hand.
 * One that catches on its side, while the hand is bound for the top, is lifted over the edge. */
static void keep_from_box(const Round *round, const AbBox *box) {
    const AbWatch *watch = round->watch;
    const AbPads *pads = &watch->hand->pads;
    AbVec3 middle = ab_rigid_carry(watch->moved, round->middle_before);
    float distance = ab_box_clearance(box, middle).distance;
    if (!matters(round, distance - ab_vec3_distance(middle, round->middle), distance)) {
        return;
    }
    AbRigid before = ab_rigid_mul(watch->moved, round->frame_before);
    AbVec3 up = ab_quat_rotate(box->rotation, AB_VEC3_Y);
    AbPlane top = ab_plane_through(ab_vec3_along(box->centre, up, box->half.y), up);
    gboolean is_low = ab_plane_distance(top, ab_four(round->pose->shoulder, 1)) > pads->length;
    float give = box->serial == watch->touched ? pads->thickness - ab_pads_standoff(pads) + MARGIN
                                               : -MARGIN * round->size;
    gboolean climbs = is_low && ab_plane_distance(top, ab_four(watch->own_palm, 1)) > 0;
    for (int i = round->first; i < round->end; i++) {
        AbVec3 was = ab_rigid_carry(before, round->centres_before[i]);
        AbClearance surface = ab_box_clearance(box, was);
        float rise = ab_vec3_dot(surface.normal, up);
        if (is_low && (surface.distance < 0 || (box->serial == watch->table && rise < -0.9F))) {
            surface = (AbClearance){ab_plane_distance(top, ab_four(was, 1)), up};
        }
        gboolean catches = climbs && surface.distance > 0 && fabsf(rise) < 0.7F;
        surface.distance += give;
        float lack = find_lack_at(round, i, was, surface);
        if (lack > -round->notice) {
            push(round, i, surface.normal, lack, !catches || watch->calm == 0);
        }
        if (lack > 0 && catches) {
            push(round, i, up, MIN(lack, round->escape) * (0.2F + 0.8F * watch->calm), TRUE);
        }
    }
}

static void keep_above_floor(const Round *round) {
    for (int i = round->first; i < round->end; i++) {
        AbVec3 was = ab_rigid_carry(round->frame_before, round->centres_before[i]);
        float lack =
            find_lack_at(round, i, was, (AbClearance){was.y - round->watch->floor, AB_VEC3_Y});
        if (lack > -round->notice) {
            push(round, i, AB_VEC3_Y, lack, TRUE);
        }
    }
}

static void choose_piece(Round *round, AbPiece piece) {
    const AbGuard *before = round->watch->before;
    const AbPads *pads = &round->watch->hand->pads;
    const AbPad *forearm = &pads->pads[AB_FOREARM_PADS / 2];
    gboolean is_hand = piece == AB_PIECE_HAND;
    AbVec3 middle = is_hand ? (AbVec3){0, 0, pads->length / 2} : forearm->centre;
    round->piece = piece;
    round->first = is_hand ? AB_FOREARM_PADS : 0;
    round->end = is_hand ? pads->count : AB_FOREARM_PADS;
    round->radius = is_hand ? middle.z : middle.z - pads->pads[0].centre.z + forearm->radius;
    round->frame = frame_of(round->pose, piece);
    round->frame_before = before->recalls ? before->frames[piece] : round->frame;
    round->middle = ab_rigid_carry(round->frame, middle);
    round->middle_before = ab_rigid_carry(round->frame_before, middle);
}

void ab_watch_demand(AbWatch *watch, const AbArmPose *pose, AbArmSolver *solver) {
    const AbGuard *before = watch->before;
    float closing = CLOSING_SECONDS + (CALM_CLOSING_SECONDS - CLOSING_SECONDS) * watch->calm;
    Round round = {.watch = watch,
                   .pose = pose,
                   .solver = solver,
                   .size = watch->hand->arm.limb.length / AB_ADULT_ARM,
                   .notice = NOTICE + MIN(solver->unrest, MOST_NOTICE),
                   .kept = closing / (closing + solver->seconds),
                   .escape =
                       ESCAPE_SPEED * ab_ramp(before->watched, 0, ESCAPE_ONSET) * solver->seconds,
                   .centres = watch->grasp->centres,
                   .centres_before = before->recalls ? before->centres : watch->grasp->centres};
    for (AbPiece piece = 0; piece < AB_PIECES; piece++) {
        choose_piece(&round, piece);
        for (AbBulk bulk = 0; bulk < AB_BULKS; bulk++) {
            if (ab_flesh_has(watch->flesh->flesh, bulk)) {
                keep_from_bulk(&round, bulk);
            }
        }
        for (int i = 0; i < watch->room->count; i++) {
            keep_from_box(&round, &watch->room->boxes[i]);
        }
        if (piece == AB_PIECE_HAND && isfinite(watch->floor)) {
            keep_above_floor(&round);
        }
    }
}

void ab_guard_remember(AbGuard *guard, const AbWatch *watch, const AbArmPose *pose) {
    for (AbPiece piece = 0; piece < AB_PIECES; piece++) {
        guard->frames[piece] = frame_of(pose, piece);
    }
    memcpy(guard->to_hull, watch->to_hull, sizeof guard->to_hull);
    memcpy(guard->centres, watch->grasp->centres, sizeof guard->centres);
    guard->recalls = TRUE;
}
