/* The body's commands, and the events that end them. */
#include "animblend/base/error.h"
#include "animblend/control/hands.h"
#include "control/body/body_state.h"

#define MOST_ROUTE_POINTS 1024
#define PLANS_A_SECOND 2400 /* in a whole scene; the others wait their turn */
#define LEAST_DISTANCE 0.01 /* metres, since a goal's distance of 0 means a point */

void ab_body_finish(AbBody *body, const char *state, const char *detail) {
    static const char *const EVENTS[] = {
        [AB_ORDER_WALK] = "walk", [AB_ORDER_TURN] = "turn", [AB_ORDER_SIT] = "posture"};
    AbOrderKind kind = body->order.kind;
    body->order = (AbOrder){.kind = AB_ORDER_NONE};
    if (kind != AB_ORDER_NONE) {
        ab_binding_emit(body->binding, EVENTS[kind], "", state, detail);
    }
}

void ab_body_finish_stands(AbBody *body, const char *state, const char *detail) {
    for (; body->stands > 0; body->stands--) {
        ab_binding_emit(body->binding, "posture", "", state, detail);
    }
}

void ab_body_fail(AbBody *body, const char *cause) {
    AbOrderKind kind = body->order.kind;
    ab_body_finish(body,
                   kind == AB_ORDER_WALK   ? "blocked"
                   : kind == AB_ORDER_TURN ? "interrupted"
                                           : "failed",
                   cause);
}

static void give(AbBody *body, AbOrder order) {
    ab_body_finish(body, "interrupted", "");
    body->order = order;
    body->order.begun = ab_body_glide(body);
    const AbSurroundings *around = body->binding->around;
    if (!body->order.begun && body->plans_at < around->now) {
        body->plans_at = ab_world_book_planning(around->world, around->now,
                                                (int)ceil(PLANS_A_SECOND / around->rate));
    }
}

static AbPoint point_at(const AbCall *call, int first) {
    return (AbPoint){call->arguments[first].number, call->arguments[first + 1].number};
}

static gboolean find_other(const AbBody *body, const AbCall *call, AbTarget *target,
                           GError **error) {
    const char *name = call->arguments[0].data;
    if (!ab_target_find(ab_body_world(body), name, target, error)) {
        return FALSE;
    }
    return ab_target_owner(target, ab_body_world(body)) != body->binding->character ||
           ab_fail(error, AB_ERROR_INVALID, "\"%s\" is the character itself", name);
}

static gboolean do_walk(gpointer self, const AbCall *call, GError **error) {
    AbBody *body = self;
    AbOrder order = {.kind = AB_ORDER_WALK};
    if (!ab_call_has_string(call, 0)) {
        order.goal.place = ab_obstacle_at(point_at(call, 0));
        order.goal.speed = ab_call_number(call, 2, body->settings->speed);
    } else if (find_other(body, call, &order.target, error)) {
        float usual = AB_SOCIAL_DISTANCE / (order.target.kind == AB_TARGET_OBJECT ? 2 : 1);
        order.goal.speed = ab_call_number(call, 1, body->settings->speed);
        order.goal.distance = MAX(ab_call_number(call, 2, usual), LEAST_DISTANCE);
    } else {
        return FALSE;
    }
    give(body, order);
    return TRUE;
}

static gboolean do_route(gpointer self, const AbCall *call, GError **error) {
    AbBody *body = self;
    int count = call->count / 2;
    if (count > MOST_ROUTE_POINTS) {
        return ab_fail(error, AB_ERROR_LIMIT, "past the limit of %d points", MOST_ROUTE_POINTS);
    }
    ab_body_halt(body, 0); /* so that the journey is done with the old points */
    body->via = g_renew(AbPoint, body->via, count);
    for (int i = 0; i < count; i++) {
        body->via[i] = point_at(call, 2 * i);
    }
    give(body, (AbOrder){.kind = AB_ORDER_WALK,
                         .goal = {.place = ab_obstacle_at(body->via[count - 1]),
                                  .speed = body->settings->speed,
                                  .via = body->via,
                                  .via_count = count - 1}});
    return TRUE;
}

static gboolean do_halt(gpointer self, const AbCall *call, G_GNUC_UNUSED GError **error) {
    AbBody *body = self;
    ab_body_finish(body, "interrupted", "");
    if (body->sitting.posture == AB_POSTURE_LOWERING) {
        ab_body_rise(body);
    } else if (call->fade > 0) {
        ab_body_halt(body, call->fade);
    } else if (body->moving || body->gliding) {
        ab_body_cut(body, 0);
    }
    return TRUE;
}

static gboolean do_turn(gpointer self, const AbCall *call, GError **error) {
    AbBody *body = self;
    AbOrder order = {.kind = AB_ORDER_TURN,
                     .goal = {.speed = body->settings->speed, .has_yaw = TRUE}};
    if (call->count == 2) {
        AbPoint point = point_at(call, 0);
        order.target = ab_target_at((AbVec3){(float)point.x, 0, (float)point.z});
    } else if (!ab_call_has_string(call, 0)) {
        order.goal.yaw = ab_call_angle(call, 0, 0);
    } else if (!find_other(body, call, &order.target, error)) {
        return FALSE;
    }
    give(body, order);
    return TRUE;
}

static gboolean do_sit(gpointer self, const AbCall *call, GError **error) {
    AbBody *body = self;
    AbOrder order = {.kind = AB_ORDER_SIT,
                     .goal = {.speed = body->settings->speed, .has_yaw = TRUE}};
    if (!body->settings->has_legs) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "the avatar has no joints known as its legs; name them in <humanoid>");
    }
    if (!find_other(body, call, &order.target, error)) {
        return FALSE;
    }
    if (order.target.kind != AB_TARGET_OBJECT) {
        return ab_fail(error, AB_ERROR_INVALID, "\"%s\" is a character; expected an object",
                       call->arguments[0].data);
    }
    ab_binding_need(body->binding, &AB_HANDS_CONTROLLER); /* to rest them on the thighs */
    ab_body_finish_stands(body, "interrupted", "");
    give(body, order);
    return TRUE;
}

static gboolean do_stand(gpointer self, G_GNUC_UNUSED const AbCall *call,
                         G_GNUC_UNUSED GError **error) {
    AbBody *body = self;
    if (body->order.kind == AB_ORDER_SIT) {
        ab_body_finish(body, "interrupted", "");
        ab_body_halt(body, 0);
    }
    body->stands++;
    return TRUE;
}

const AbCommandRow AB_BODY_COMMANDS[] = {
    {{"/character/C/walk", "x z [speed], or name [speed [distance]]"},
     "nn|p,s|p|l",
     do_walk,
     AB_ACTION_NONE},
    {{"/character/C/route", "x z x z ..."}, "nn+", do_route, AB_ACTION_NONE},
    {{"/character/C/halt", "[fade]"}, "|f", do_halt, AB_ACTION_NONE},
    {{"/character/C/turn", "yaw, or x z, or name"}, "n|n,s", do_turn, AB_ACTION_NONE},
    {{"/character/C/sit", "object"}, "s", do_sit, AB_ACTION_NONE},
    {{"/character/C/stand", ""}, "", do_stand, AB_ACTION_NONE},
    AB_END_OF_COMMANDS,
};
