/* Where a hand is near the other hand, the head, the trunk or a thigh at a motion's source, it is
 * pulled as near on the avatar. */
#pragma once

#include "control/hands/physique.h"
#include "control/hands/pull.h"

/* Zeroed, it pulls nothing. */
typedef struct {
    AbBuild build; /* follows that of whatever moves the arms */
    float weights[AB_ARMS], rates[AB_ARMS];
} AbContacts;

/* `movers` is for each arm. Returns whether either has any weight. */
gboolean ab_contacts_follow(AbContacts *contacts, const AbMovers *movers, float seconds);

/* Adds the pulls for the arms as the layers have posed them. `free` is each arm's share that has no
 * other use. Returns how far the hands are together, from 0 to 1. */
float ab_contacts_find(const AbContacts *contacts, const AbPhysique *physique, AbPosing *posing,
                       const AbFleshPose *flesh, const AbArmPose *arms, const float *free,
                       AbPulls *pulls);
