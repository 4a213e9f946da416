/* From the body's state to the pose. */
#include "control/body/body_state.h"

#define TAKING_SECONDS 0.18F /* for size 1: before the first foot lifts */
#define RAISED 0.03F
#define SEAT_HAS_PELVIS 0.25F /* from this progress on */
#define ARM_WITH_LEAN 0.8F
#define ARM_WITH_THIGH 0.75F
#define DANGLING_PITCH (18 * AB_DEGREE)

/* Feet that have stopped are held until the layers move them by this much, for size 1. */
#define HOLDS_AT_LEAST 0.2F /* seconds, for fades to end */
#define LEAVING_SPEED 0.2F
#define LEAVING_DISTANCE 0.3F

static gboolean is_fading(const AbBody *body) {
    return body->fade.age < body->fade.seconds;
}

static gboolean shows_figure(const AbBody *body) {
    return body->posing || is_fading(body) || ab_footholds_show(&body->footholds);
}

void ab_body_begin_fade(AbBody *body, float seconds) {
    body->fade = (AbFigureFade){body->shown, !shows_figure(body), 0, seconds};
    body->footholds = (AbFootholds){0};
}

void ab_body_take_feet(AbBody *body) {
    const AbLegs *legs = &body->settings->legs;
    AbSpot root = ab_body_spot(body);
    body->shown = shows_figure(body) ? body->shown : ab_figure_plain(&body->seen);
    AbSpot prints[2];
    for (int side = 0; side < 2; side++) {
        const AbFootPlace *foot = &body->shown.feet[side];
        prints[side] =
            ab_spot_from(root, body->posing ? ab_spot_within(body->root, body->steps.of[side].to)
                                            : ab_foot_print(&legs->of[side], foot));
    }
    ab_steps_begin(&body->steps, legs, prints, body->time);
    if (!body->posing) {
        /* The feet are taken from where they are, since the walk's clip will move them. */
        ab_body_begin_fade(body, TAKING_SECONDS * sqrtf(legs->size));
        body->fade.from_layers = FALSE;
        body->carriage = (AbCarriage){0};
        float left_higher = body->shown.feet[0].ankle.y - body->shown.feet[1].ankle.y;
        if (fabsf(left_higher) > RAISED * legs->size || ab_body_base_steps(body)) {
            ab_steps_lead_with(&body->steps, left_higher > 0 ? AB_SIDE_LEFT : AB_SIDE_RIGHT,
                               body->time);
        }
    }
    body->root = root;
    body->posing = TRUE;
}

static void add_seat(const AbBody *body, AbFigure *figure) {
    static const AbPart ARMS[] = {AB_PART_LEFT_ARM, AB_PART_RIGHT_ARM};
    const AbLegs *legs = &body->settings->legs;
    AbSeatPose seat = ab_body_seat_pose(body);
    figure->shift = ab_vec3_lerp(figure->shift, ab_vec3_sub(seat.pelvis, body->seen.pelvis),
                                 ab_smooth(0, SEAT_HAS_PELVIS, body->sitting.progress));
    figure->lean += seat.lean;
    for (int side = 0; side < 2; side++) {
        float resting = 1 - body->binding->character->greta_weights[ARMS[side]];
        figure->arm_swings[side] =
            ARM_WITH_LEAN * seat.lean + ARM_WITH_THIGH * seat.thigh_rise * resting;
        AbFootPose foot = {.print = ab_spot_within(body->root, body->steps.of[side].to),
                           .pitch = seat.heel_raise + DANGLING_PITCH * seat.airborne,
                           .toe_bend = seat.heel_raise,
                           .clearance = seat.dangle};
        figure->feet[side] = ab_foot_place(&legs->of[side], &foot);
        figure->feet[side].air = seat.airborne;
    }
}

static gboolean layers_move_feet(const AbBody *body, const AbSeen *seen, float seconds) {
    float size = body->settings->legs.size;
    for (int side = 0; side < 2; side++) {
        AbVec3 ankle = seen->feet[side].ankle;
        if (ab_vec3_distance(ankle, body->seen.feet[side].ankle) >
                LEAVING_SPEED * sqrtf(size) * seconds ||
            ab_vec3_distance(ankle, body->shown.feet[side].ankle) > LEAVING_DISTANCE * size) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Letting go at once would slide the feet by whatever the idle differs from their stance. */
static void hold_feet(AbBody *body, const AbSeen *seen, float seconds) {
    gboolean holds = body->posing && !body->moving && body->order.kind == AB_ORDER_NONE &&
                     body->sitting.posture == AB_POSTURE_STANDING;
    body->held_seconds = holds ? body->held_seconds + seconds : 0;
    if (body->held_seconds > HOLDS_AT_LEAST && seconds > 0 &&
        layers_move_feet(body, seen, seconds)) {
        ab_body_begin_fade(body, AB_DEFAULT_FADE);
        body->posing = FALSE;
    }
}

static gboolean needs_to_see(const AbBody *body) {
    gboolean waits = (body->order.kind != AB_ORDER_NONE || body->stands > 0) && !body->gliding;
    return body->settings->has_legs && (shows_figure(body) || waits || body->clip_walks);
}

/* Returns whether it has one to show. While the steps have the feet, those are left as soles. */
static gboolean begin_figure(AbBody *body, const AbSeen *seen, float seconds, AbSole soles[2]) {
    hold_feet(body, seen, seconds);
    body->seen = *seen;
    body->fade.age += seconds;
    if (body->posing) {
        ab_carriage_figure(&body->carriage, &body->steps, body->root, body->time, seen,
                           &body->shown, soles);
    } else if (body->clip_walks || ab_footholds_show(&body->footholds)) {
        body->shown = ab_footholds_figure(&body->footholds, &body->settings->legs, seen,
                                          ab_body_spot(body), body->clip_walks, seconds);
    } else if (is_fading(body) && !body->fade.from_layers) {
        body->shown = ab_figure_plain(seen);
    } else {
        body->fade.seconds = 0;
        return FALSE;
    }
    return TRUE;
}

static void finish_figure(AbBody *body) {
    if (body->sitting.posture != AB_POSTURE_STANDING) {
        add_seat(body, &body->shown);
    }
    if (is_fading(body)) {
        AbFigure from = body->fade.from_layers ? ab_figure_plain(&body->seen) : body->fade.from;
        body->shown =
            ab_figure_mix(&from, &body->shown, ab_smooth(0, body->fade.seconds, body->fade.age));
    }
}

/* Returns a bit for each of the troupe that has a figure to show. */
static guint make_figures(const AbRows *selves, const AbTroupe *troupe, const AbLegs *legs,
                          const AbSeen *seen) {
    AbSole soles[AB_MOST_LANES][2];
    AbRows from;
    AbRows to;
    int stepping = 0;
    guint showing = 0;
    for (int i = 0; i < troupe->count; i++) {
        AbBody *body = selves->of[i];
        if (body->has_seen && begin_figure(body, &seen[i], troupe->seconds[i], soles[i])) {
            showing |= 1U << i;
            from.of[stepping] = soles[i];
            to.of[stepping] = body->shown.feet;
            stepping += body->posing;
        }
    }
    if (stepping > 0) {
        ab_rows_pad(&from, stepping);
        ab_rows_pad(&to, stepping);
        AB_CHOSEN(ab_feet_place)(legs, from, to);
    }
    for (int i = 0; i < troupe->count; i++) {
        if (showing >> i & 1) {
            finish_figure(selves->of[i]);
        }
    }
    return showing;
}

void ab_body_apply(const AbRows *selves, AbTroupe *troupe) {
    const AbLegs *legs = &((const AbBody *)selves->of[0])->settings->legs;
    AbSeen seen[AB_MOST_LANES];
    AbRows rows;
    gboolean any_sees = FALSE;
    for (int i = 0; i < troupe->count; i++) {
        AbBody *body = selves->of[i];
        body->has_seen = needs_to_see(body);
        any_sees |= body->has_seen;
        rows.of[i] = &seen[i];
    }
    if (!any_sees) {
        return;
    }
    ab_rows_pad(&rows, troupe->count);
    AB_CHOSEN(ab_figures_see)(troupe, legs, rows);
    guint showing = make_figures(selves, troupe, legs, seen);
    if (showing) {
        AB_CHOSEN(ab_figures_pose)(troupe, legs, AB_ROWS_OF(selves, AbBody, shown), showing);
    }
}
