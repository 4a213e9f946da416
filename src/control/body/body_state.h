/* Inside the body's controller.
 *
 * A command only leaves an order, which begins in the next tick, once `apply` has seen how the
 * layers stand. An order moves the root by a journey; steps are planned under that, the carriage
 * follows the steps, and `apply` poses the figure that they come to. */
#pragma once

#include "animblend/control/body.h"
#include "control/body/foothold.h"
#include "control/body/journey.h"
#include "control/body/seat.h"
#include "control/body/walker.h"

typedef struct {
    AbLegs legs;
    gboolean has_legs;
    gboolean plants;
    gboolean clips_travel; /* a layer has root motion, under which it plants feet too */
    float speed;           /* of a walk that gives none */
    const char *seat;      /* the object that it starts on, or NULL */
    const AbMotion *idle, *walk, *run, *sit;
} AbBodySettings;

typedef enum {
    AB_ORDER_NONE,
    AB_ORDER_WALK,
    AB_ORDER_TURN,
    AB_ORDER_SIT,
} AbOrderKind;

typedef struct {
    AbOrderKind kind;
    gboolean begun;
    AbTarget target; /* what it goes to, turns to or sits on; none for a point or a yaw */
    AbGoal goal;     /* as the target last stood */
} AbOrder;

typedef enum {
    AB_POSTURE_STANDING,
    AB_POSTURE_LOWERING,
    AB_POSTURE_SEATED,
    AB_POSTURE_RISING,
} AbPosture;

typedef struct {
    AbPosture posture;
    float progress, rate;
    guint32 object; /* 0 if it was a layer's clip that had it sitting */
    AbObject box;   /* as that object last was; its pointers do not hold */
    AbSeatFit fit;
    AbVec3 standing;         /* the pelvis at progress 0 */
    AbPoint origin, to_feet; /* a clip's feet may be away from the root, which then joins them */
} AbSitting;

/* The hidden layers, just above the one that has the legs. */
typedef struct {
    int base;     /* that one, or -1 */
    int standing; /* hides a base that sits or lies */
    int moving;   /* walks, runs or sits, where the base does not */
    gboolean hiding;
    const AbMotion *hidden; /* what the base was playing then */
    gboolean runs;
    AbEased gait; /* the weight of the walk or run */
} AbBodyLayers;

/* From the figure that was shown, or from the layers' own pose, to the present one. */
typedef struct {
    AbFigure from;
    gboolean from_layers;
    float age, seconds;
} AbFigureFade;

typedef struct {
    AbBinding *binding;
    const AbBodySettings *settings;
    double time; /* runs only while it is active */
    int stands;  /* how many of that command await their event; they need no order */

    gboolean gliding; /* with the walker, which plants no feet */
    gboolean moving;  /* with the journey */
    gboolean posing;  /* the steps have the feet */
    gboolean settling;
    gboolean clip_walks; /* a layer's gait is moving the root */
    double review_at, replanned_at;
    guint32 solids_version; /* when it last looked */

    AbSpot root; /* that the footprints are seen from */
    AbSteps steps;
    AbCarriage carriage;
    AbBodyLayers layers;

    gboolean has_seen;
    AbSeen seen;
    AbFigure shown;
    AbFigureFade fade;
    float held_seconds; /* since it settled with its feet still held */

    AbOrder order;
    gint64 plans_at; /* it begins once this tick is over */
    AbSitting sitting;
    AbJourney journey;

    AbSpot stance[2]; /* as the layers stood when it set out */
    AbPoint *via;     /* the points of the latest `route` */
    gboolean homed;   /* `home` has taken the place of the configured seat */
    AbWalker walker;
    AbFootholds footholds;
    AbPoint travelled_to; /* by root motion, as of the last tick */
} AbBody;

static inline const AbWorld *ab_body_world(const AbBody *body) {
    return body->binding->around->world;
}

/* --- body_orders.c --- */

extern const AbCommandRow AB_BODY_COMMANDS[];

/* Ends the order, if there is one, with its event. */
void ab_body_finish(AbBody *body, const char *state, const char *detail);
void ab_body_finish_stands(AbBody *body, const char *state, const char *detail);
void ab_body_fail(AbBody *body, const char *cause);

/* --- body_move.c --- */

AbSpot ab_body_spot(const AbBody *body);
void ab_body_place(AbBody *body, AbSpot spot);

/* Carries out the order, and moves everything on. */
void ab_body_advance(AbBody *body, double seconds);

/* Steps to a stop, in at least that time. */
void ab_body_halt(AbBody *body, float seconds);

/* Stops the root where it is, and fades to the layers' pose. */
void ab_body_cut(AbBody *body, float fade);

/* --- body_glide.c: a plain walk without planted feet --- */

/* Takes on the order if it can. */
gboolean ab_body_glide(AbBody *body);
void ab_body_glide_on(AbBody *body, double seconds);

/* --- body_goal.c --- */

AbRoom ab_body_room(const AbBody *body);
AbRootState ab_body_forecast(const AbCharacterView *character, double seconds);

/* The order's goal as its target now stands. FALSE, with the cause, if there is none. */
gboolean ab_body_find_goal(const AbBody *body, AbGoal *goal, char cause[AB_CAUSE_BYTES]);

/* --- body_seat.c --- */

/* As ab_seat_check(), and that nobody else is on it. */
gboolean ab_body_may_sit(const AbBody *body, const AbObject *seat, char cause[AB_CAUSE_BYTES]);

/* Where the root is while it sits there. */
AbSpot ab_body_seat_spot(const AbBody *body, const AbObject *seat, AbSeatFit *fit);

void ab_body_sit_down(AbBody *body, const AbObject *seat);
void ab_body_put_on_seat(AbBody *body, const AbObject *seat, float fade);
void ab_body_rise(AbBody *body);

/* Whether the layers have it sitting or lying; and getting up from that. */
gboolean ab_body_is_low(const AbBody *body);
void ab_body_rise_from_clip(AbBody *body);

void ab_body_advance_sitting(AbBody *body, float seconds);
AbSeatPose ab_body_seat_pose(const AbBody *body);

/* --- body_layers.c --- */

void ab_body_add_layers(AbCharacterLoading *loading);
void ab_body_find_layers(AbBody *body);

/* Sets `speed` and the hidden layers for the coming advance of the mixer. */
void ab_body_drive_layers(AbBody *body, double seconds);

/* Takes `speed` over from whatever set it, or gives it back at 0, with a fade. */
void ab_body_own_speed(AbBody *body, float speed, gboolean walking, float fade);

/* Shows the hidden layers as they should be, with a fade. */
void ab_body_fade_layers(AbBody *body, float fade);

void ab_body_hide_base(AbBody *body);

/* Stops hiding a base that has been given something new to play. */
void ab_body_watch_base(AbBody *body);

/* Whether the base shows nothing, which would leave the arms in the rest pose. */
gboolean ab_body_base_is_empty(const AbBody *body);

/* Whether a layer that moves the root shows a walk or a run. */
gboolean ab_body_clip_walks(const AbBody *body);

/* Whether the base is stepping on the spot. */
gboolean ab_body_base_steps(const AbBody *body);

/* The name of a layer that has the hips and cannot be hidden, or NULL. */
const char *ab_body_upper_hips_layer(const AbBody *body);

/* --- body_pose.c --- */

/* Gives the feet to the steps, from where they are. */
void ab_body_take_feet(AbBody *body);

/* Call it before anything that makes the figure jump. */
void ab_body_begin_fade(AbBody *body, float seconds);

void ab_body_apply(const AbRows *selves, AbTroupe *troupe);

/* --- body_status.c --- */

/* NULL stands for a body that has not been used. */
void ab_body_describe(gconstpointer self, JsonBuilder *json);
