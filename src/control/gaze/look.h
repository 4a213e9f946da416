/* Turns eyes, head and trunk towards a point, on top of whatever the layers made them do. */
#pragma once

#include "animblend/anim/posing.h"

typedef enum {
    AB_LOOK_TRUNK,
    AB_LOOK_HEAD,
    AB_LOOK_EYES,
    AB_LOOK_PARTS,
} AbLookPart;

typedef struct {
    float shares[AB_LOOK_PARTS]; /* of the turn, in proportion; what one cannot do, others take */
    float speed;                 /* 1 is a calm glance */
    gboolean replace_head;       /* stills the neck and head instead of keeping their nods */
} AbLookSettings;

#define AB_LOOK_DEFAULTS ((AbLookSettings){{0.15F, 0.55F, 0.3F}, 1, FALSE})

typedef struct AbLook AbLook;

/* Marks the rotations that looking writes. */
void ab_look_mark_live(const AbRig *rig, AbChannels *live);

/* The rig must have a head. */
AbLook *ab_look_new(const AbLayout *layout, const AbLookSettings *settings);
void ab_look_free(AbLook *look);

/* Keeps the present gaze on a new layout. */
void ab_look_rebind(AbLook *look, const AbLayout *layout, const AbLookSettings *settings);

/* Moves the gaze `seconds` on, towards a point in model space or, for NULL, back to the layers'
 * own, and writes it into the pose. */
void ab_look_apply(AbLook *look, const AbVec3 *target, float seconds, AbPosing *posing);

/* Lets go at once. */
void ab_look_cut(AbLook *look);

/* Whether its last target was too far behind to be held. */
gboolean ab_look_has_given_up(const AbLook *look);
