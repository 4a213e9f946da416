/* A character as hosts and controllers see it. */
#pragma once

#include "animblend/anim/layout.h"
#include "animblend/control/grid.h"
#include "animblend/control/placement.h"
#include "animblend/mpeg4/mapper.h"

typedef struct AbControllerClass AbControllerClass;
typedef struct AbBinding AbBinding;

/* What one class of controller has loaded for a character. */
typedef struct {
    const AbControllerClass *class;
    gpointer settings;
    gboolean from_start; /* it is bound before its first use */
} AbControllerSettings;

/* One <character> of the configuration. */
typedef struct {
    const char *name;
    int index; /* in the configuration */
    const xmlNode *element;
    const char *avatar_path; /* NULL for the mannequin */
    const AbRig *rig;
    const AbMapper *mapper;
    gboolean exact; /* --greta-only: GRETA's frames alone, with no delay, fade or correction */

    /* For each part, the weight index of a channel that stands for it, or -1. */
    const int *probes;

    int controller_count;
    const AbControllerClass *const *classes; /* the same for every character of a blueprint */
    AbControllerSettings *controllers;       /* in the order of running */
} AbCharacterInfo;

/* A class's settings for that character. The class must be one of the blueprint's. */
gconstpointer ab_character_settings(const AbCharacterInfo *info, const AbControllerClass *class);

/* What a character's voice is doing, from whatever source. */
typedef struct {
    gboolean speaking; /* from a sound's start to its end */
    float loudness;    /* 0 in a pause, about 1 in an ordinary vowel */
    float stress;      /* 0..1: how far this syllable stands out */
} AbVoiceState;

/* A character as the last step left it. The pointer holds until the character is removed. */
typedef struct {
    guint32 id; /* never reused within a scene; never 0 */
    const char *name;
    const AbCharacterInfo *info; /* of the configured character that it is, or is a copy of */
    gboolean spawned;            /* a copy, which has no ports */
    const AbLayout *layout;      /* and through it the rig */
    const float *pose;           /* finished (anim/layout.h); see ab_scene_step_then() */
    AbBinding *binding;          /* NULL until it has a controller */
    AbGridItem cell;
    AbVec3 position; /* of the root, in world space */
    AbQuat rotation;
    AbVec3 eyes;                        /* between them, in model space... */
    gboolean knows_eyes;                /* ...if the last pose happened to find that */
    float greta_weights[AB_PART_COUNT]; /* GRETA's present share of each part, 0..1 */

    AbPlacement placement; /* the same place, as it is steered; see ab_world_place() */
    AbVoiceState voice;
} AbCharacterView;
