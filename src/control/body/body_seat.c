/* Sitting down on an object, staying on it, and getting up. */
#include "control/body/body_state.h"

#define LOWERING_SECONDS 2.0F /* for size 1 */
#define RISING_SECONDS 1.8F
#define REVERSAL_SECONDS 0.12F
#define HEIGHT_SLACK 0.002F
#define SITTERS_WITHIN 2.0F /* metres beyond a seat's outline */
#define LOW_PELVIS 0.78F    /* of its height at rest */

static float top_of(const AbObject *seat, float floor) {
    return seat->centre.y + ab_object_half_height(seat) - floor;
}

gboolean ab_seat_check(const AbObject *seat, float floor, char cause[AB_CAUSE_BYTES]) {
    float height = top_of(seat, floor);
    if (height < AB_LOWEST_SEAT - HEIGHT_SLACK || height > AB_HIGHEST_SEAT + HEIGHT_SLACK) {
        g_snprintf(cause, AB_CAUSE_BYTES,
                   "the top of \"%s\" is %ld cm high; a seat's is %ld to %ld", seat->id,
                   lroundf(100 * height), lroundf(100 * AB_LOWEST_SEAT),
                   lroundf(100 * AB_HIGHEST_SEAT));
        return FALSE;
    }
    return TRUE;
}

typedef struct {
    const AbCharacterView *asker, *found;
    guint32 seat;
} Sitter;

static void find_sitter(const AbCharacterView *character, gpointer data) {
    Sitter *sitter = data;
    if (character != sitter->asker && ab_body_state(character).seat == sitter->seat) {
        sitter->found = character;
    }
}

gboolean ab_body_may_sit(const AbBody *body, const AbObject *seat, char cause[AB_CAUSE_BYTES]) {
    Sitter sitter = {.asker = body->binding->character, .seat = seat->serial};
    ab_world_visit_characters(ab_body_world(body), seat->centre,
                              ab_vec3_length(seat->size) / 2 + SITTERS_WITHIN, find_sitter,
                              &sitter);
    if (sitter.found) {
        g_snprintf(cause, AB_CAUSE_BYTES, "\"%s\" is occupied by \"%s\"", seat->id,
                   sitter.found->name);
    }
    return !sitter.found && ab_seat_check(seat, sitter.asker->position.y, cause);
}

AbSpot ab_body_seat_spot(const AbBody *body, const AbObject *seat, AbSeatFit *fit) {
    AbObstacle outline = ab_object_outline(seat);
    *fit = ab_seat_fit(&body->settings->legs, top_of(seat, body->binding->character->position.y),
                       2 * (float)outline.half.z);
    return (AbSpot){ab_point_add(outline.centre, outline.ahead, outline.half.z + fit->edge),
                    ab_point_yaw(outline.ahead)};
}

static AbVec3 upright_pelvis(const AbLegs *legs) {
    return (AbVec3){legs->pelvis.x, ab_steps_top(legs), legs->pelvis.z};
}

void ab_body_sit_down(AbBody *body, const AbObject *seat) {
    if (!body->posing) {
        ab_body_take_feet(body);
    }
    body->sitting = (AbSitting){
        .posture = AB_POSTURE_LOWERING, .object = seat->serial, .standing = body->seen.pelvis};
    body->sitting.box = *seat;
    ab_body_seat_spot(body, seat, &body->sitting.fit);
}

void ab_body_put_on_seat(AbBody *body, const AbObject *seat, float fade) {
    const AbLegs *legs = &body->settings->legs;
    body->sitting = (AbSitting){.posture = AB_POSTURE_SEATED,
                                .progress = 1,
                                .object = seat->serial,
                                .box = *seat,
                                .standing = upright_pelvis(legs)};
    ab_body_place(body, ab_body_seat_spot(body, seat, &body->sitting.fit));
    AbSpot prints[] = {ab_spot_from(body->root, ab_steps_plain_stance(legs, AB_SIDE_LEFT)),
                       ab_spot_from(body->root, ab_steps_plain_stance(legs, AB_SIDE_RIGHT))};
    ab_steps_begin(&body->steps, legs, prints, body->time);
    body->carriage.effort.value = 1;
    body->posing = TRUE;
    ab_body_fade_layers(body, fade);
}

void ab_body_rise(AbBody *body) {
    body->sitting.posture = AB_POSTURE_RISING;
}

gboolean ab_body_is_low(const AbBody *body) {
    return body->seen.pelvis.y < LOW_PELVIS * body->settings->legs.pelvis.y;
}

void ab_body_rise_from_clip(AbBody *body) {
    const AbLegs *legs = &body->settings->legs;
    ab_body_take_feet(body);
    AbPoint feet = ab_point_lerp(body->steps.of[0].to.at, body->steps.of[1].to.at, 0.5);
    feet = ab_point_add(feet, ab_point_ahead(body->root.yaw), -legs->ankle_z);
    body->sitting = (AbSitting){.posture = AB_POSTURE_RISING,
                                .progress = 1,
                                .fit = {.pelvis = body->seen.pelvis},
                                .standing = upright_pelvis(legs),
                                .origin = body->root.at,
                                .to_feet = ab_point_sub(feet, body->root.at)};
    ab_body_hide_base(body);
}

/* A point that is given as if the root were at `origin`. */
static AbVec3 seen_from_root(const AbBody *body, AbVec3 point, AbPoint origin) {
    AbPoint way = ab_spot_within(body->root, (AbSpot){origin, 0}).at;
    return ab_vec3_add(point, (AbVec3){(float)way.x, 0, (float)way.z});
}

AbSeatPose ab_body_seat_pose(const AbBody *body) {
    const AbSitting *sitting = &body->sitting;
    AbSeatFit fit = sitting->fit;
    AbVec3 standing = sitting->standing;
    if (!sitting->object) {
        fit.pelvis = seen_from_root(body, fit.pelvis, sitting->origin);
        standing =
            seen_from_root(body, standing, ab_point_add(sitting->origin, sitting->to_feet, 1));
    }
    return ab_seat_pose(&body->settings->legs, &fit, standing, sitting->progress);
}

/* It rides a seat that is moved, and gets up from one that is no longer a seat. */
static void stay_on_seat(AbBody *body) {
    const AbObject *seat = ab_world_object(ab_body_world(body), body->sitting.object);
    char cause[AB_CAUSE_BYTES] = "its seat has been removed";
    if (seat && ab_seat_check(seat, body->binding->character->position.y, cause)) {
        AbSpot spot = ab_body_seat_spot(body, seat, &body->sitting.fit);
        ab_steps_carry(&body->steps, body->root, spot);
        ab_body_place(body, spot);
        return;
    }
    if (body->order.begun) {
        ab_body_fail(body, cause);
    }
    ab_body_rise(body);
}

static gboolean seat_has_changed(AbBody *body) {
    const AbObject *seat = ab_world_object(ab_body_world(body), body->sitting.object);
    gboolean changed = !seat || !ab_object_has_box_of(seat, &body->sitting.box);
    body->sitting.box = seat ? *seat : body->sitting.box;
    return changed;
}

static void end_change(AbBody *body) {
    const AbObject *seat = ab_world_object(ab_body_world(body), body->sitting.object);
    const char *name = seat ? seat->id : "";
    if (body->sitting.posture == AB_POSTURE_LOWERING) {
        body->sitting.posture = AB_POSTURE_SEATED;
        body->sitting.rate = 0;
        ab_body_finish(body, "seated", name);
        return;
    }
    body->sitting = (AbSitting){.posture = AB_POSTURE_STANDING};
    body->has_seen = FALSE;
    body->stands = MAX(body->stands, 1);
    ab_body_finish_stands(body, "standing", name);
}

void ab_body_advance_sitting(AbBody *body, float seconds) {
    AbSitting *sitting = &body->sitting;
    if (sitting->posture != AB_POSTURE_STANDING && sitting->posture != AB_POSTURE_RISING &&
        seat_has_changed(body)) {
        stay_on_seat(body);
    }
    if (sitting->posture == AB_POSTURE_STANDING || sitting->posture == AB_POSTURE_SEATED) {
        return;
    }
    gboolean lowering = sitting->posture == AB_POSTURE_LOWERING;
    float rate =
        (lowering ? 1 / LOWERING_SECONDS : -1 / RISING_SECONDS) / sqrtf(body->settings->legs.size);
    sitting->rate = ab_mix(rate, sitting->rate, expf(-seconds / REVERSAL_SECONDS));
    sitting->progress = ab_clamp(sitting->progress + sitting->rate * seconds, 0, 1);
    if (!sitting->object) {
        AbPoint at =
            ab_point_add(sitting->origin, sitting->to_feet, ab_smoother(1, 0, sitting->progress));
        ab_body_place(body, (AbSpot){at, body->root.yaw});
    }
    if (sitting->progress == (lowering ? 1 : 0)) {
        end_change(body);
    }
}
