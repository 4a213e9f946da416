/* Where an order leads, as the scene now stands. */
#include "control/body/body_state.h"

#define SAME_PLACE 0.02 /* metres within which there is no direction to turn to */
#define TARGET_LEAD 1.0 /* seconds: someone who is walking is met where they will be */

AbRootState ab_body_forecast(const AbCharacterView *character, double seconds) {
    const AbBody *body = ab_character_controller(character, &AB_BODY_CONTROLLER);
    if (body && body->moving) {
        return ab_course_at(&body->journey.course, body->time + seconds);
    }
    const AbPlacement *placement = &character->placement;
    AbRootState root = {.at = {(double)placement->position.x + placement->remainder.x,
                               (double)placement->position.z + placement->remainder.z},
                        .yaw = placement->yaw};
    if (body && body->gliding) {
        root.velocity = ab_point_scale(ab_point_ahead(root.yaw), body->walker.speed);
        root.turn_rate = body->walker.turn_rate;
        root.at = ab_point_add(root.at, root.velocity, seconds);
    }
    return root;
}

static void trace(const AbCharacterView *character, double step, int count, AbPoint *places) {
    const AbBody *body = ab_character_controller(character, &AB_BODY_CONTROLLER);
    for (int i = 0; i < count; i++) {
        places[i] =
            body && body->moving
                ? ab_moment_place(ab_course_moment(&body->journey.course, body->time + i * step))
                : ab_body_forecast(character, i * step).at;
    }
}

static void prefetch(const AbCharacterView *const *characters, int count) {
    for (int i = 0; i < count; i++) {
        ab_prefetch(characters[i]->binding, 2 * AB_CACHE_LINE);
    }
    for (int i = 0; i < count; i++) {
        const AbBody *body = ab_character_controller(characters[i], &AB_BODY_CONTROLLER);
        if (body && body->moving) {
            const AbCourse *course = &body->journey.course;
            ab_prefetch(ab_course_sample(course, course->count - 2), 1);
            ab_prefetch(ab_course_end(course), 1);
        }
    }
}

static gboolean is_going(const AbCharacterView *character) {
    const AbBody *body = ab_character_controller(character, &AB_BODY_CONTROLLER);
    if (!body || body->order.kind == AB_ORDER_NONE || body->order.kind == AB_ORDER_TURN) {
        return FALSE;
    }
    return !body->order.begun || body->gliding || (body->moving && !body->journey.stopping);
}

AbRoom ab_body_room(const AbBody *body) {
    const AbWorld *world = ab_body_world(body);
    return (AbRoom){.world = world,
                    .walker = body->binding->character,
                    .size = body->settings->legs.size,
                    .forecast = ab_body_forecast,
                    .trace = trace,
                    .prefetch = prefetch,
                    .is_going = is_going,
                    .met = ab_target_owner(&body->order.target, world),
                    .object = body->order.kind == AB_ORDER_SIT
                                  ? ab_target_object(&body->order.target, world)
                                  : NULL};
}

static AbObstacle place_of(const AbTarget *target, const AbWorld *world) {
    const AbObject *object = ab_target_object(target, world);
    const AbCharacterView *character = ab_target_owner(target, world);
    if (object) {
        return ab_object_outline(object);
    }
    return ab_obstacle_at(character && target->role == AB_ROLE_NONE
                              ? ab_body_forecast(character, TARGET_LEAD).at
                              : (AbPoint){target->point.x, target->point.z});
}

static float yaw_towards(const AbBody *body, AbPoint point) {
    AbRootState root = ab_body_forecast(body->binding->character, TARGET_LEAD);
    AbPoint way = ab_point_sub(point, root.at);
    return ab_point_length(way) < SAME_PLACE ? root.yaw : ab_point_yaw(way);
}

gboolean ab_body_find_goal(const AbBody *body, AbGoal *goal, char cause[AB_CAUSE_BYTES]) {
    const AbWorld *world = ab_body_world(body);
    AbTarget target = body->order.target;
    *goal = body->order.goal;
    if (target.kind == AB_TARGET_NONE) {
        return TRUE;
    }
    if (!ab_target_follow(&target, world)) {
        g_strlcpy(cause, "its target has been removed", AB_CAUSE_BYTES);
        return FALSE;
    }
    if (body->order.kind == AB_ORDER_SIT) {
        const AbObject *seat = ab_target_object(&target, world);
        AbSeatFit fit;
        AbSpot spot = ab_body_seat_spot(body, seat, &fit);
        goal->place = ab_obstacle_at(spot.at);
        goal->yaw = spot.yaw;
        return ab_body_may_sit(body, seat, cause);
    }
    goal->place = place_of(&target, world);
    goal->place.name = NULL;
    if (body->order.kind == AB_ORDER_TURN) {
        goal->yaw = yaw_towards(body, goal->place.centre);
    }
    return TRUE;
}
