/* Carries out orders: begins the journey, plans steps under it, and sees it to its end. */
#include "control/body/body_state.h"

#define LONGEST_CATCH_UP 60.0 /* seconds that one call walks through */
#define REVIEW_INTERVAL 0.25
#define REPLAN_INTERVAL 0.45
#define COMMITTED 0.05 /* seconds before a foot lands, up to which the root keeps to its plan */
#define GOAL_MOVES 0.1 /* metres */
#define GOAL_TURNS (6 * AB_DEGREE)
#define LONGEST_SHUFFLE 3.0 /* seconds that the feet get to come home once the root has */

/* A stance is the layers' own if they stand about like this, for size 1. */
#define STANCE_LIFT 0.04F
#define STANCE_REACH 0.4
#define STANCE_WIDTH 0.05

AbSpot ab_body_spot(const AbBody *body) {
    AbRootState root = ab_body_forecast(body->binding->character, 0);
    return ab_root_spot(&root);
}

void ab_body_place(AbBody *body, AbSpot spot) {
    AbPlacement placement = body->binding->character->placement;
    placement.position.x = (float)spot.at.x;
    placement.position.z = (float)spot.at.z;
    placement.remainder.x = (float)(spot.at.x - placement.position.x);
    placement.remainder.z = (float)(spot.at.z - placement.position.z);
    placement.yaw = ab_angle_wrap(spot.yaw);
    ab_binding_place(body->binding, placement);
    body->root = spot;
}

static void choose_stance(AbBody *body) {
    const AbLegs *legs = &body->settings->legs;
    AbSpot *stance = body->stance;
    gboolean own = !ab_body_base_steps(body);
    for (AbSide side = AB_SIDE_LEFT; side <= AB_SIDE_RIGHT; side++) {
        const AbFootPlace *foot = &body->seen.feet[side];
        stance[side] = ab_foot_print(&legs->of[side], foot);
        own = own && fabsf(foot->ankle.y - legs->ankle_height) < STANCE_LIFT * legs->size &&
              ab_point_length(stance[side].at) < STANCE_REACH * legs->size;
    }
    own = own && stance[AB_SIDE_LEFT].at.x - stance[AB_SIDE_RIGHT].at.x > STANCE_WIDTH * legs->size;
    for (AbSide side = AB_SIDE_LEFT; side <= AB_SIDE_RIGHT; side++) {
        stance[side] = own ? stance[side] : ab_steps_plain_stance(legs, side);
    }
    body->steps.crouch = own ? MAX(ab_steps_top(legs) - body->seen.pelvis.y, 0) : 0;
}

/* Leaves the course ready for a new plan. */
static void set_out(AbBody *body) {
    if (body->moving) {
        const AbSteps *steps = &body->steps;
        gboolean swings = body->posing && steps->last_side >= 0;
        double landing = swings ? steps->of[steps->last_side].land - COMMITTED : 0;
        ab_course_cut(&body->journey.course, MAX(body->time, landing));
        body->replanned_at = body->time;
        return;
    }
    AbRootState root = ab_body_forecast(body->binding->character, 0);
    if (body->settings->plants) {
        ab_body_take_feet(body);
        choose_stance(body);
        if (ab_body_base_is_empty(body) && !body->layers.hiding) {
            ab_body_hide_base(body);
            ab_body_fade_layers(body, AB_DEFAULT_FADE);
        }
    } else {
        ab_body_begin_fade(body, AB_DEFAULT_FADE);
        body->posing = FALSE;
    }
    ab_journey_begin(&body->journey, body->settings->legs.size, body->time, root);
    ab_body_own_speed(body, (float)ab_point_length(root.velocity), TRUE, AB_DEFAULT_FADE);
    body->gliding = FALSE;
    body->moving = TRUE;
    body->replanned_at = body->review_at = body->time;
}

void ab_body_halt(AbBody *body, float seconds) {
    if (body->moving || body->gliding) {
        set_out(body);
        ab_journey_halt(&body->journey, seconds);
    }
}

void ab_body_cut(AbBody *body, float fade) {
    if (body->moving || body->gliding) {
        ab_body_own_speed(body, 0, FALSE, fade);
    }
    ab_body_begin_fade(body, fade);
    body->moving = body->gliding = body->posing = body->settling = FALSE;
    body->carriage = (AbCarriage){0};
    body->sitting = (AbSitting){.posture = AB_POSTURE_STANDING};
    ab_body_fade_layers(body, fade);
}

/* Plans for the order's goal, from the end of the course. */
static void head_for(AbBody *body, const AbGoal *goal) {
    AbRoom room = ab_body_room(body);
    AbOrderKind kind = body->order.kind;
    body->order.goal = *goal;
    for (AbSide side = AB_SIDE_LEFT; side <= AB_SIDE_RIGHT; side++) {
        body->steps.stance[side] = kind == AB_ORDER_SIT
                                       ? ab_steps_plain_stance(&body->settings->legs, side)
                                       : body->stance[side];
    }
    body->solids_version = ab_world_solids_version(room.world);
    body->steps.pace = (float)goal->speed;
    if (kind == AB_ORDER_TURN) {
        ab_journey_turn(&body->journey, goal->yaw);
    } else {
        ab_journey_go(&body->journey, &room, goal);
    }
}

static void fail_and_halt(AbBody *body, const char *cause) {
    ab_body_fail(body, cause);
    ab_body_halt(body, 0);
}

static void fail_held_down(AbBody *body, const char *layer) {
    char cause[AB_CAUSE_BYTES];
    g_snprintf(cause, sizeof cause, "the layer \"%s\" keeps it from standing", layer);
    ab_body_finish_stands(body, "failed", cause);
    fail_and_halt(body, cause);
}

/* A layer may begin to sit or lie in mid-walk. */
static void stay_up(AbBody *body) {
    if (!body->posing || !body->has_seen || !ab_body_is_low(body)) {
        return;
    }
    const char *layer = ab_body_upper_hips_layer(body);
    if (layer && body->order.kind != AB_ORDER_NONE) {
        fail_held_down(body, layer);
    } else if (!layer && !body->layers.hiding) {
        ab_body_hide_base(body);
        ab_body_fade_layers(body, AB_DEFAULT_FADE);
    }
}

/* Returns TRUE once it is on its feet. */
static gboolean get_up(AbBody *body) {
    if (body->sitting.posture != AB_POSTURE_STANDING) {
        ab_body_rise(body);
        return FALSE;
    }
    gboolean may_rise =
        body->settings->plants ||
        (body->settings->has_legs && (body->order.kind == AB_ORDER_SIT || body->stands > 0));
    if (!may_rise || body->moving || body->gliding || !ab_body_is_low(body)) {
        return TRUE;
    }
    const char *layer = ab_body_upper_hips_layer(body);
    if (layer || body->layers.hiding) {
        fail_held_down(body, layer ? layer : "");
    } else {
        ab_body_rise_from_clip(body);
    }
    return FALSE;
}

static void begin_order(AbBody *body) {
    AbSitting *sitting = &body->sitting;
    AbGoal goal;
    char cause[AB_CAUSE_BYTES];
    if (!ab_body_find_goal(body, &goal, cause)) {
        fail_and_halt(body, cause);
    } else if (body->order.kind == AB_ORDER_SIT && body->order.target.id == sitting->object) {
        body->order.begun = TRUE;
        sitting->posture = AB_POSTURE_LOWERING;
    } else if (get_up(body)) {
        body->order.begun = TRUE;
        if (!ab_body_glide(body)) {
            set_out(body);
            head_for(body, &goal);
        }
    }
}

/* From a standstill, nothing begins until `apply` has seen the pose. */
static void begin_waiting(AbBody *body) {
    if (body->settings->has_legs && !body->has_seen && !body->moving && !body->gliding) {
        return;
    }
    if (body->stands > 0 && get_up(body)) {
        ab_body_finish_stands(body, "standing", "");
    }
    if (body->order.kind != AB_ORDER_NONE && !body->order.begun &&
        body->binding->around->now > body->plans_at) {
        begin_order(body);
    }
}

static gboolean has_moved(const AbGoal *goal, const AbGoal *before) {
    return ab_point_distance(goal->place.centre, before->place.centre) > GOAL_MOVES ||
           fabsf(ab_turn_between(goal->yaw, before->yaw)) > GOAL_TURNS;
}

static gboolean solid_has_come(AbBody *body, const AbRoom *room) {
    guint32 before = body->solids_version;
    body->solids_version = ab_world_solids_version(room->world);
    return body->solids_version != before && !body->journey.stopping &&
           !ab_journey_route_holds(&body->journey, room);
}

/* The course is a second long, and the scene may have changed since it was laid. */
static void review(AbBody *body) {
    AbRoom room = ab_body_room(body);
    AbGoal goal;
    char cause[AB_CAUSE_BYTES];
    if (!ab_body_find_goal(body, &goal, cause)) {
        fail_and_halt(body, cause);
    } else if (body->time < body->replanned_at + REPLAN_INTERVAL) {
        return;
    } else if (has_moved(&goal, &body->order.goal)) {
        set_out(body);
        head_for(body, &goal);
    } else if (body->order.kind != AB_ORDER_TURN &&
               (solid_has_come(body, &room) ||
                ab_room_conflicts(&room, &body->journey.course, body->time))) {
        set_out(body);
        ab_journey_resume(&body->journey, &room);
    }
}

static void arrive(AbBody *body) {
    const AbObject *seat = ab_target_object(&body->order.target, ab_body_world(body));
    AbGoal goal;
    char cause[AB_CAUSE_BYTES];
    body->moving = FALSE;
    body->settling = body->posing;
    ab_body_own_speed(body, 0, FALSE, AB_DEFAULT_FADE);
    ab_body_fade_layers(body, AB_DEFAULT_FADE);
    if (!body->order.begun) {
        return;
    }
    if (body->journey.cause[0]) {
        ab_body_fail(body, body->journey.cause);
    } else if (body->order.kind != AB_ORDER_SIT) {
        ab_body_finish(body, "arrived", "");
    } else if (ab_body_find_goal(body, &goal, cause)) {
        ab_body_sit_down(body, seat);
    } else {
        ab_body_fail(body, cause);
    }
}

static void move_on(AbBody *body, float seconds) {
    AbJourney *journey = &body->journey;
    stay_up(body);
    if (body->order.begun && body->time >= body->review_at) {
        body->review_at = body->time + REVIEW_INTERVAL;
        review(body);
    }
    if (ab_journey_is_due(journey, body->time)) {
        AbRoom room = ab_body_room(body);
        ab_journey_advance(journey, &room, body->time);
    }
    if (journey->gave_up && body->order.begun) {
        ab_body_fail(body, journey->cause);
    }
    AbMoment now = ab_course_moment(&journey->course, body->time);
    ab_body_place(body, (AbSpot){ab_moment_place(now), ab_moment_yaw(now)});
    if (body->posing) {
        const AbSpot *end = ab_journey_end(journey);
        if (ab_steps_plan(&body->steps, &journey->course, end, body->time)) {
            ab_carriage_keep_step(&body->carriage, &body->steps, body->time - seconds);
        }
        ab_carriage_advance(&body->carriage, &body->steps, &journey->course, end, body->time,
                            seconds);
    }
    if (ab_journey_is_over(journey, body->time) &&
        (!body->posing || ab_steps_are_home(&body->steps, body->root, body->time) ||
         ab_journey_is_over(journey, body->time - LONGEST_SHUFFLE))) {
        arrive(body);
    }
}

static void advance_briefly(AbBody *body, double seconds) {
    begin_waiting(body);
    body->time += seconds;
    if (body->gliding) {
        ab_body_glide_on(body, seconds);
    } else if (body->moving) {
        move_on(body, (float)seconds);
    } else {
        ab_body_advance_sitting(body, (float)seconds);
        gboolean sits = body->sitting.posture != AB_POSTURE_STANDING;
        body->settling = ab_carriage_relax(&body->carriage, sits ? 1 : 0, body->settings->legs.size,
                                           (float)seconds);
    }
}

void ab_body_advance(AbBody *body, double seconds) {
    seconds = MIN(seconds, LONGEST_CATCH_UP);
    int count = MAX((int)ceil(seconds / AB_COURSE_STEP - 1e-6), 1);
    for (int i = 0; i < count; i++) {
        advance_briefly(body, seconds / count);
    }
}
