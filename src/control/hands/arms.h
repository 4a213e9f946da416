/* Corrects both arms in a blended pose: the lap, then a reach, then contacts and the guard. */
#pragma once

#include "control/hands/contacts.h"
#include "control/hands/guard.h"
#include "control/hands/lap.h"
#include "control/hands/reach.h"

/* One character's <hands>. */
typedef struct {
    const AbPhysique *physique;
    gboolean avoid, contacts, clips;
    gboolean has_greta; /* the character has that element */
} AbHandsSettings;

/* What is remembered from tick to tick. Zeroed, the arms are the layers' own. */
typedef struct {
    AbReach reaches[AB_ARMS];
    AbLap laps[AB_ARMS];
    AbGrasp grasps[AB_ARMS];
    AbGuard guards[AB_ARMS];
    AbContacts contacts;
    AbCorrection correction;
    AbSpinePose spine;
    AbVec3 chest;     /* between the shoulders at the last tick; zero before the first */
    AbTransform root; /* at the last tick */
    gboolean at_once; /* the next pose follows a cut, so it is corrected without any easing */
} AbArms;

typedef struct {
    const AbHandsSettings *settings;
    const AbBinding *binding;
    const AbIntent *intents; /* for each arm */
    const AbRoom *room;
    gboolean minds_built_in; /* the program's own clips are kept out of the body too */
} AbArmsInput;

/* The trunk's part, which comes before the gaze. */
void ab_arms_lean(AbArms *arms, const AbPhysique *physique, AbPosing *posing);

void ab_arms_apply(AbArms *arms, const AbArmsInput *input, AbPosing *posing, float seconds);

static inline gboolean ab_arms_are_guarded(const AbArms *arms) {
    return arms->guards[AB_SIDE_LEFT].linger > 0 || arms->guards[AB_SIDE_RIGHT].linger > 0;
}

/* The point between the shoulders, in model space, as near as is known before a tick. */
AbVec3 ab_arms_chest(const AbArms *arms, const AbPhysique *physique);
