/* An avatar with everything that is bound to it: clips, mapper, layout, and what each class of
 * controller has made of them. Characters that are configured alike in those share one. */
#pragma once

#include "animblend/control/controller.h"
#include "animblend/scene/blueprint.h"
#include "animblend/unity/clips.h"

/* What loading a blueprint has to hand. */
typedef struct {
    const AbConfig *config;
    const AbBlueprintOptions *options;
    const AbControllerClass *const *classes; /* ended by NULL */
    const AbWorld *objects;
    GPtrArray *warnings;
    GHashTable *models; /* each file read so far */
    GList *old_casts;   /* of the blueprint that is being replaced */
} AbLoading;

typedef struct {
    char *avatar_path; /* NULL for the mannequin */
    AbRig *rig;
    AbMapper *mapper;
    AbLayout *layout;
    AbArena *arena; /* for the clips' rows */
    AbClipSet clips;
    xmlDoc *controller;      /* the elements that its <controller> stands for, or NULL */
    GHashTable *masks;       /* of weights, by their contents */
    GHashTable *shape_clips; /* of AbMotion, by name; made as needed */

    GArray *shared; /* of AbControllerSettings, by class */

    /* For each part, the weight index of a channel that stands for it, or -1. */
    int probes[AB_PART_COUNT];
} AbCast;

/* Equal for characters that can share a cast. */
char *ab_cast_key(const AbLoading *loading, const xmlNode *character);

AbCast *ab_cast_new(AbLoading *loading, const xmlNode *character, GError **error);
void ab_cast_free(AbCast *cast);

/* Takes `weights`, and returns the cast's one copy of them. */
const float *ab_cast_share_mask(AbCast *cast, float *weights);

/* A still clip that shows a blendshape or a VRM expression in full; NULL for an unknown name. */
const AbMotion *ab_cast_expression_clip(AbCast *cast, const char *name, GError **error);

/* --- cast_clips.c --- */

/* Reads a file once however many characters use it. The loading owns the result. */
const AbModel *ab_loading_model(AbLoading *loading, const char *path, const xmlNode *humanoid,
                                GError **error);

/* The avatar's own clips, those of its <clips> and <controller>, and the built-in ones whose names
 * are still free. They borrow from the library. */
GArray *ab_cast_gather_clips(AbLoading *loading, AbCast *cast, const xmlNode *character,
                             AbUnityLibrary *unity, GError **error);

/* Appends an element as XML text; nothing for NULL. */
void ab_append_element(GString *text, const xmlNode *element);
