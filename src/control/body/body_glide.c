/* Without planted feet, a plain walk over an empty floor is left to the walker, whose slow turns
 * suit feet that pivot. Anything more becomes a journey. */
#include "control/body/body_state.h"

#define REVIEW_INTERVAL 0.25
#define AVOIDS_AHEAD 2.5 /* seconds */
#define BRAKING_TIME 0.6 /* seconds at its speed, within which a new target would jolt it */
#define STANDING_SPEED 0.1F

static gboolean way_is_free(const AbBody *body) {
    AbRoom room = ab_body_room(body);
    AbRootState root = ab_body_forecast(body->binding->character, 0);
    AbPoint goal = body->order.goal.place.centre;
    AbPoint way = ab_point_sub(goal, root.at);
    double speed = body->order.goal.speed;
    AbNearby nearby;
    ab_room_survey(&room, root.at, 0, &nearby);
    AbSwerve swerve =
        ab_avoid(&nearby, root.at, root.velocity, ab_point_scale(ab_point_unit(way), speed),
                 MIN(AVOIDS_AHEAD, ab_point_length(way) / speed), 0);
    return swerve.turn == 0 && swerve.pace == 1 && ab_room_is_open(&room, root.at, goal, goal);
}

static gboolean can_glide(const AbBody *body) {
    const AbOrder *order = &body->order;
    if (body->settings->plants || order->kind != AB_ORDER_WALK || order->goal.via_count > 0 ||
        order->target.kind != AB_TARGET_NONE || body->moving ||
        body->sitting.posture != AB_POSTURE_STANDING) {
        return FALSE;
    }
    double distance = ab_point_distance(order->goal.place.centre, ab_body_spot(body).at);
    gboolean jolts = body->gliding && body->walker.speed > STANDING_SPEED &&
                     distance < BRAKING_TIME * body->walker.speed;
    return !jolts && way_is_free(body);
}

gboolean ab_body_glide(AbBody *body) {
    if (!can_glide(body)) {
        return FALSE;
    }
    const AbGoal *goal = &body->order.goal;
    AbVec3 target = {(float)goal->place.centre.x, 0, (float)goal->place.centre.z};
    if (!body->gliding) {
        int parameter = body->binding->spec->speed_parameter;
        float on_the_spot = parameter < 0 ? 0 : ab_mixer_parameter(body->binding->mixer, parameter);
        ab_body_begin_fade(body, AB_DEFAULT_FADE);
        body->posing = body->settling = FALSE;
        body->walker = ab_walker_start(target, 0, ab_clamp(on_the_spot, 0, (float)goal->speed));
        body->gliding = TRUE;
        ab_body_own_speed(body, body->walker.speed, TRUE, AB_DEFAULT_FADE);
    }
    body->walker.target = target;
    body->walker.top_speed = (float)goal->speed;
    body->review_at = body->time + REVIEW_INTERVAL;
    return TRUE;
}

void ab_body_glide_on(AbBody *body, double seconds) {
    AbPlacement placement = body->binding->character->placement;
    gboolean arrived = ab_walker_advance(&body->walker, &placement, seconds);
    ab_binding_place(body->binding, placement);
    if (arrived) {
        ab_body_cut(body, AB_DEFAULT_FADE);
        ab_body_finish(body, "arrived", "");
    } else if (body->time >= body->review_at) {
        body->review_at = body->time + REVIEW_INTERVAL;
        body->order.begun = way_is_free(body);
    }
}
