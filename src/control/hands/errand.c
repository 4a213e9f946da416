#include "control/hands/errand.h"

#include "animblend/control/body.h"
#include "animblend/math/spring.h"
#include "control/hands/places.h"

#define FOLLOW_STIFFNESS 34.0F

/* A place that moves further in one tick has jumped, and is reached for afresh: one that was still,
 * and any. In metres, or for pointing in radians. */
#define SMALL_JUMP 0.06F
#define LARGE_JUMP 0.25F
#define STILL_SECONDS 0.25F

/* Likewise. A hand has arrived within the first, or after a wait within the second; it has lost its
 * target beyond the third. */
#define EXACT 0.008F
#define NEAR 0.03F
#define LOST 0.08F
#define WAIT_SECONDS 0.4F
#define STRUGGLE_SECONDS 1.0F /* for which a hand that is held up may yet get round */

#define WALKING_EFFORT 0.2F

const char *ab_grip_name(AbGrip grip) {
    static const char *const NAMES[] = {"", "touch", "shake", "offer", "point"};
    return NAMES[grip];
}

const char *ab_errand_state_name(AbErrandState state) {
    static const char *const NAMES[] = {"released", "moving", "arrived", "unreachable",
                                        "releasing"};
    return NAMES[state];
}

static void enter(AbErrand *errand, const AbErrandView *view, AbErrandState state) {
    errand->state = state;
    errand->doubt = 0;
    errand->arrived_us = ab_binding_now_us(view->binding);
    ab_binding_emit(view->binding, "reach", ab_hand_name(view->side), ab_errand_state_name(state),
                    errand->name ? errand->name : "");
}

void ab_errand_begin(AbErrand *errand, const AbErrandView *view, AbGrip grip, AbTarget target,
                     char *name) {
    /* A host may send a moving point as one command after another. */
    gboolean goes_on = grip == errand->grip && target.kind == errand->target.kind &&
                       target.id == errand->target.id && target.role == errand->target.role &&
                       ab_vec3_distance(target.point, errand->target.point) < LARGE_JUMP;
    if (errand->state == AB_ERRAND_RELEASING || (errand->state == AB_ERRAND_MOVING && !goes_on)) {
        enter(errand, view, AB_ERRAND_IDLE);
    }
    errand->follows &= goes_on;
    errand->face = goes_on ? errand->face : 0;
    errand->state = AB_ERRAND_MOVING;
    errand->doubt = 0;
    errand->grip = grip;
    errand->target = target;
    g_free(errand->name);
    errand->name = name;
}

void ab_errand_release(AbErrand *errand) {
    if (errand->grip != AB_GRIP_NONE) {
        *errand = (AbErrand){
            .state = AB_ERRAND_RELEASING, .name = errand->name, .move = errand->move + 1};
    }
}

void ab_errand_withdraw(AbErrand *errand) {
    if (errand->state == AB_ERRAND_IDLE) {
        g_clear_pointer(&errand->name, g_free);
        errand->state = AB_ERRAND_RELEASING;
    }
    ab_errand_release(errand);
}

void ab_errand_drop(AbErrand *errand, const AbErrandView *view) {
    ab_errand_release(errand);
    if (errand->state == AB_ERRAND_RELEASING) {
        enter(errand, view, AB_ERRAND_IDLE);
    }
}

static void follow(AbErrand *errand, const AbCharacterView *character, AbVec3 given,
                   float seconds) {
    float step = ab_vec3_distance(given, errand->given);
    if (errand->grip == AB_GRIP_POINT) {
        step /= MAX(ab_vec3_distance(given, character->position), 1);
    }
    if (!errand->follows || step > (errand->still > STILL_SECONDS ? SMALL_JUMP : LARGE_JUMP)) {
        errand->move++;
        errand->place = given;
        errand->velocity = AB_VEC3_ZERO;
    }
    errand->follows = TRUE;
    errand->still = step > SMALL_JUMP / 10 ? 0 : errand->still + seconds;
    errand->given = given;
    ab_spring_follow(&errand->place.x, &errand->velocity.x, given.x, FOLLOW_STIFFNESS, seconds);
    ab_spring_follow(&errand->place.y, &errand->velocity.y, given.y, FOLLOW_STIFFNESS, seconds);
    ab_spring_follow(&errand->place.z, &errand->velocity.z, given.z, FOLLOW_STIFFNESS, seconds);
}

/* Judges the last tick's pose. */
static void report(AbErrand *errand, const AbErrandView *view, const AbIntent *intent,
                   float seconds) {
    const AbReach *reach = view->reach;
    if (!ab_reach_has_settled(reach, intent)) {
        errand->doubt = 0;
        return;
    }
    gboolean is_near = reach->miss < (errand->state == AB_ERRAND_ARRIVED ? LOST : NEAR);
    AbErrandState state = is_near ? AB_ERRAND_ARRIVED : AB_ERRAND_UNREACHABLE;
    gboolean is_exact = reach->miss + ab_vec3_distance(errand->place, errand->given) < EXACT;
    gboolean is_clear = is_near ? is_exact : !reach->in_range && !intent->held_out;
    errand->doubt = state == errand->state ? 0 : errand->doubt + seconds;
    if (state != errand->state &&
        (is_clear || errand->doubt > (is_near ? WAIT_SECONDS : STRUGGLE_SECONDS))) {
        enter(errand, view, state);
    }
}

AbIntent ab_errand_prepare(AbErrand *errand, const AbErrandView *view, float seconds) {
    const AbCharacterView *character = view->binding->character;
    if (!ab_target_follow(&errand->target, view->binding->around->world)) {
        ab_errand_release(errand);
        if (errand->state == AB_ERRAND_RELEASING && !view->reach->glide.active) {
            enter(errand, view, AB_ERRAND_IDLE);
        }
        return (AbIntent){.move = errand->move};
    }
    AbIntent intent = ab_errand_find_place(errand, view);
    follow(errand, character, intent.place, seconds);
    intent.move = errand->move;
    intent.place =
        ab_quat_unrotate(character->rotation, ab_vec3_sub(errand->place, character->position));
    intent.facing = ab_quat_unrotate(character->rotation, intent.facing);
    intent.ahead = ab_quat_unrotate(character->rotation, intent.ahead);
    if (ab_body_state(character).moving) {
        intent.effort = MIN(intent.effort, WALKING_EFFORT);
    }
    report(errand, view, &intent, seconds);
    return intent;
}
