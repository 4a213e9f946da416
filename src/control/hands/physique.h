/* All that the hands know of an avatar and its clips. Characters share it, read-only. */
#pragma once

#include "animblend/control/controller.h"
#include "control/hands/build.h"
#include "control/hands/flesh.h"
#include "control/hands/lean.h"
#include "control/hands/pads.h"

typedef struct {
    gboolean built_in;
    gboolean foreign; /* it was made on another body, of this build */
    AbBuild build;
} AbClipOrigin;

typedef struct {
    const AbRig *rig;
    float size; /* of the arms: 1 for an adult */
    AbHand hands[AB_ARMS];
    AbFlesh flesh;
    AbSpine spine;

    gboolean has_contacts; /* it is a whole humanoid; else the next two mean nothing */
    AbCarriers carriers;
    AbBuild greta;

    AbClipOrigin *clips; /* by AbMotion.origin */
} AbPhysique;

/* Reads the avatar's mesh, so it blocks. */
AbPhysique *ab_physique_new(const AbAvatarLoading *loading);
void ab_physique_free(AbPhysique *physique);

/* What is moving an arm, as shares of it. */
typedef struct {
    float greta;
    float users;          /* clips that did not come with the program */
    float foreign;        /* motion that was made on another body */
    const AbBuild *build; /* of the greatest part of that, or NULL */
} AbMovers;

/* Clips count as foreign only `with_clips`. */
AbMovers ab_physique_movers(const AbPhysique *physique, const AbBinding *binding, AbSide side,
                            gboolean with_clips);
