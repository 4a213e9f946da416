/* Turns eyes, head and trunk towards a point, on top of whatever the layers made them do. */
#pragma once

#include "animblend/anim/troupe.h"
#include "control/gaze/look_eyes.h"

typedef enum {
    AB_LOOK_TRUNK,
    AB_LOOK_HEAD,
    AB_LOOK_EYES,
    AB_LOOK_PARTS,
} AbLookPart;

/* These structs are all floats, so that they can be gathered into lanes. A flag is 0 or 1. */

typedef struct {
    float shares[AB_LOOK_PARTS]; /* of the turn, in proportion; what one cannot do, others take */
    float speed;                 /* 1 is a calm glance */
    float replace_head;          /* stills the neck and head instead of keeping their nods */
} AbLookSettings;

#define AB_LOOK_DEFAULTS ((AbLookSettings){{0.15F, 0.55F, 0.3F}, 1, 0})

typedef struct {
    AbLookSettings settings;
    float has_target; /* without one it goes back to the layers' own gaze */
    AbVec3 target;    /* in model space */
} AbLookAim;

/* Zeroed, it has let go. */
typedef struct {
    float engaged;
    float given_up;   /* its last target was too far behind to be held */
    float motion[30]; /* the kernel's own */
} AbLookState;

/* Moves each AbLookState on towards its AbLookAim, and shows it. The rig must have a head. */
AB_KERNEL_FUNCTION(ab_look_apply, AbTroupe *troupe, const AbEyes *eyes, AbRows aims, AbRows states);
