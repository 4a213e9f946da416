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

/* The body as the layers have posed it. Arrays are for each arm. */
typedef struct {
    const AbPhysique *physique;
    AbPosing *posing;
    const AbFleshPose *flesh;
    const AbArmPose *arms;
    const AbGrasp *grasps;                     /* of the last tick */
    float reaching[AB_ARMS], resting[AB_ARMS]; /* the shares that have those other uses */
} AbContactsView;

/* Adds the pulls. Returns how far the hands are together, from 0 to 1. */
float ab_contacts_find(const AbContacts *contacts, const AbContactsView *view, AbPulls *pulls);
