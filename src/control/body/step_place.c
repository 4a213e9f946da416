/* Where a foot lands. Lengths and speeds in the constants are for size 1. */
#include "control/body/step_plan.h"

#define LONGEST_STANCE 0.8F
#define TURN_LEAD 0.6F /* periods after landing, when the root faces as the foot does */
#define LANDING_TWIST (62 * AB_DEGREE)
#define WALKING_TRACK 0.066F /* from the middle to each foot, or else this share of the hips' */
#define TRACK_OF_HIPS 0.78F
#define STANDING_TRACK_OF_HIPS 1.2F
#define WALKING_SPLAY (5 * AB_DEGREE)
#define STANDING_SPLAY (7 * AB_DEGREE)
#define STANCE_ENDS_BY 0.5F /* m/s */

/* Beside the other foot. */
#define WIDEST_OPENING (100 * AB_DEGREE)
#define MOST_TOE_IN (30 * AB_DEGREE)
#define NUDGE 0.01F
#define MOST_NUDGES 25
#define CROSSING 0.55F      /* of how far a foot is ahead of the other, by which it may cross */
#define ROOM_FOR_SPIN 0.17F /* a radian, as the heel of a foot that pivots swings into the way */

/* The last steps. */
#define LAST_STEP_LEAD 0.31F
#define SHORTEST_CLOSING_STEP 0.24F
#define REACH 0.28F        /* from the hip joint */
#define REACH_ACROSS 0.38F /* in front of the other foot, over which the hips are */
#define LAST_STEPS_WITHIN 0.6
#define OWN_SIDE 0.05F
#define LONGEST_SIDESTEP 0.06F
#define BEHIND_BY 0.12F

/* A foot that is this near its place stays down. */
#define NEAR_ENOUGH 0.06F
#define TURNED_ENOUGH (12 * AB_DEGREE)
#define TURNED_HOME (4 * AB_DEGREE)

AbSpot ab_steps_plain_stance(const AbLegs *legs, AbSide side) {
    float track = MAX(STANDING_TRACK_OF_HIPS * legs->half_width, WALKING_TRACK * legs->size);
    return (AbSpot){{legs->pelvis.x + ab_outward(side) * track, legs->ankle_z},
                    ab_outward(side) * STANDING_SPLAY};
}

/* A foot's place as seen from the root: the feet close in as it gathers speed. Only the last steps
 * take up the stance, since turning in a wide one would make it crouch. */
static AbSpot place_under(const AbSteps *steps, AbSide side, const AbRootState *root) {
    const AbLegs *legs = steps->legs;
    float forward = (float)ab_point_dot(root->velocity, ab_point_ahead(root->yaw));
    float walking = ab_smooth(0, STANCE_ENDS_BY * sqrtf(legs->size), forward);
    float track = MAX(WALKING_TRACK * legs->size, TRACK_OF_HIPS * legs->half_width);
    AbPoint at = {legs->pelvis.x + ab_outward(side) * track, legs->ankle_z};
    AbSpot standing = ab_steps_plain_stance(legs, side);
    return (AbSpot){ab_point_lerp(standing.at, at, walking),
                    ab_mix(standing.yaw, ab_outward(side) * WALKING_SPLAY, walking)};
}

/* Keeps a foot from twisting further from the other than legs can, or than the stance has them. */
static float limit_opening(const AbSteps *steps, AbSide side, float yaw) {
    AbSide other = ab_other_side(side);
    float out = ab_outward(side);
    float stance = out * ab_turn_between(steps->stance[other].yaw, steps->stance[side].yaw);
    float opening = out * ab_turn_between(steps->of[other].to.yaw, yaw);
    return steps->of[other].to.yaw +
           out * ab_clamp(opening, MIN(-MOST_TOE_IN, stance), MAX(WIDEST_OPENING, stance));
}

/* Moves a print outwards until it is clear of the other foot, and `room` short of crossing it. */
static AbSpot keep_apart(const AbSteps *steps, AbSide side, AbSpot print, float room) {
    const AbLegs *legs = steps->legs;
    AbSpot other = steps->of[ab_other_side(side)].to;
    print.yaw = limit_opening(steps, side, print.yaw);
    float facing = other.yaw + ab_turn_between(other.yaw, print.yaw) / 2;
    AbPoint out = ab_point_ahead(facing + ab_outward(side) * AB_PI / 2);
    AbPoint apart = ab_point_to_axes(ab_point_sub(print.at, other.at), out);
    double crossing = CROSSING * fabs(apart.x);
    print.at = ab_point_add(print.at, out, MAX(room - crossing - apart.z, 0));
    double least = MIN(AB_SOLES_APART * legs->size,
                       ab_soles_distance(legs, steps->stance[0], steps->stance[1]) - NUDGE);
    for (int i = 0; i < MOST_NUDGES && ab_soles_distance(legs, print, other) < least; i++) {
        print.at = ab_point_add(print.at, out, NUDGE * legs->size);
    }
    return print;
}

static gboolean is_near(const AbSteps *steps, AbSpot a, AbSpot b, float distance, float turn) {
    return ab_point_distance(a.at, b.at) < distance * steps->legs->size &&
           fabsf(ab_turn_between(a.yaw, b.yaw)) < turn;
}

gboolean ab_steps_is_home(const AbSteps *steps, AbSide side, AbSpot root) {
    return is_near(steps, steps->of[side].to, ab_spot_from(root, steps->stance[side]),
                   2 * AB_AT_HOME, 2 * TURNED_HOME);
}

/* It may pass near the end of its course on the way to turning round. */
static gboolean closes_in(const AbSteps *steps, const AbCourse *course, double time, AbPoint end) {
    double later = (time + ab_course_end_time(course)) / 2;
    return ab_point_distance(ab_course_at(course, later).at, end) <
           ab_point_distance(ab_course_at(course, time).at, end) + NEAR_ENOUGH * steps->legs->size;
}

/* A stance may have the foot well ahead of the root, which must then be nearly there. */
static gboolean is_nearly_there(const AbSteps *steps, AbSide side, AbSpot end, AbPoint root) {
    AbPoint plain = ab_steps_plain_stance(steps->legs, side).at;
    AbSpot beyond = {ab_point_sub(steps->stance[side].at, plain), 0};
    double left = ab_point_distance(end.at, root) / steps->legs->size;
    double reach = ab_point_distance(ab_spot_from(end, beyond).at, root) / steps->legs->size;
    return left < NEAR_ENOUGH || MAX(left, reach) < LAST_STEP_LEAD;
}

/* A foot that cannot turn all the way home in the air lands where a pivot will do the rest. */
AbSpot ab_steps_print(const AbSteps *steps, AbSide side, AbWish wish) {
    float lack = ab_turn_between(wish.print.yaw, limit_opening(steps, side, wish.print.yaw));
    if (wish.is_home && fabsf(lack) <= AB_LONGEST_PIVOT) {
        wish.print = ab_step_pivoted(&steps->legs->of[side], wish.print, lack);
    }
    const AbPivot *pivot = &steps->of[ab_other_side(side)].pivot;
    float spin =
        wish.is_home || pivot->start < steps->next_lift ? 0 : -ab_outward(side) * pivot->angle;
    return keep_apart(steps, side, wish.print, ROOM_FOR_SPIN * MAX(spin, 0) * steps->legs->size);
}

/* A wide stance is always in reach of hips that have turned to it. */
static gboolean is_in_reach(const AbSteps *steps, AbSide side, AbWish wish, AbSpot landing) {
    const AbLegs *legs = steps->legs;
    AbPoint hip = {legs->pelvis.x + ab_outward(side) * legs->half_width, legs->ankle_z};
    AbPoint foot = ab_spot_within(landing, ab_steps_print(steps, side, wish)).at;
    double settled = ab_point_distance(steps->stance[side].at, hip) / legs->size + AB_AT_HOME;
    AbPoint way = ab_point_scale(ab_point_sub(foot, hip), 1 / legs->size);
    gboolean across = way.z > 0 && -ab_outward(side) * way.x > way.z / 2;
    return ab_point_length(way) < MAX(settled, across ? REACH_ACROSS : REACH);
}

/* The last step but two leaves the way home free for the other foot, by keeping its ball to its own
 * side. That matters in a sharp turn, after which the feet have changed sides. */
static AbSpot on_own_side(const AbSteps *steps, AbSide side, AbSpot print, AbSpot end) {
    float size = steps->legs->size;
    AbPoint ball = ab_point_add(print.at, ab_point_ahead(print.yaw), steps->legs->of[side].ball.z);
    AbPoint seen = ab_point_scale(ab_spot_within(end, (AbSpot){ball, 0}).at, 1 / size);
    if (ab_point_length(seen) < LAST_STEPS_WITHIN) {
        float lack = ab_clamp(OWN_SIDE - ab_outward(side) * (float)seen.x, 0, LONGEST_SIDESTEP);
        AbPoint out = ab_point_ahead(end.yaw + ab_outward(side) * AB_PI / 2);
        print.at =
            ab_point_add(print.at, out, lack * ab_smooth(0, BEHIND_BY, (float)-seen.z) * size);
    }
    return print;
}

/* Sets `wish` to the foot's home, or else to beside the root's last place, if either is in reach.
 */
static gboolean can_arrive(const AbSteps *steps, AbSide side, AbSpot end, AbSpot landing, float yaw,
                           AbWish *wish) {
    *wish = (AbWish){ab_spot_from(end, steps->stance[side]), .arrives = TRUE, .is_home = TRUE};
    if (fabsf(ab_turn_between(landing.yaw, end.yaw)) < LANDING_TWIST &&
        is_in_reach(steps, side, *wish, landing)) {
        return TRUE;
    }
    AbSpot plain = ab_steps_plain_stance(steps->legs, side);
    *wish = (AbWish){ab_spot_from((AbSpot){end.at, yaw}, plain), .arrives = TRUE};
    return is_in_reach(steps, side, *wish, landing);
}

AbWish ab_steps_wish(const AbSteps *steps, AbSide side, const AbCourse *course, const AbSpot *end,
                     AbRhythm rhythm) {
    float size = steps->legs->size;
    double land = steps->next_lift + rhythm.swing;
    AbRootState landing = ab_course_at(course, land);
    AbRootState over = ab_course_at(course, land + steps->build.lead * rhythm.stance);
    AbPoint lead = ab_point_limit(ab_point_sub(over.at, landing.at),
                                  steps->build.lead * LONGEST_STANCE * steps->build.stride * size);
    float turn =
        ab_turn_between(landing.yaw, ab_course_at(course, land + TURN_LEAD * rhythm.period).yaw);
    AbSpot root = {ab_point_add(landing.at, lead, 1),
                   landing.yaw + ab_clamp(turn, -LANDING_TWIST, LANDING_TWIST)};
    AbSpot place = place_under(steps, side, &over);
    if (!end || !closes_in(steps, course, land, end->at)) {
        return (AbWish){.print = ab_spot_from(root, place)};
    }
    if (is_nearly_there(steps, side, *end, landing.at)) {
        AbWish wish;
        if (can_arrive(steps, side, *end, ab_root_spot(&landing), root.yaw, &wish)) {
            return wish;
        }
    } else if (ab_point_distance(end->at, root.at) < SHORTEST_CLOSING_STEP * size) {
        AbPoint back = ab_point_unit(ab_point_sub(landing.at, end->at));
        root.at = ab_point_add(end->at, back, SHORTEST_CLOSING_STEP * size);
    }
    return (AbWish){.print = on_own_side(steps, side, ab_spot_from(root, place), *end)};
}

gboolean ab_steps_is_worth(const AbSteps *steps, AbSide side, AbWish wish) {
    return !is_near(steps, ab_steps_print(steps, side, wish), steps->of[side].to,
                    wish.arrives ? AB_AT_HOME : NEAR_ENOUGH,
                    wish.arrives ? TURNED_HOME : TURNED_ENOUGH);
}
