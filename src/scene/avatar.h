/* An avatar with everything that is bound to it: its mapper, its layout, and the clips of all the
 * characters that use it. Each clip is brought onto the rig and packed once. */
#pragma once

#include "animblend/control/controller.h"
#include "animblend/scene/blueprint.h"
#include "animblend/unity/clips.h"
#include "scene/clip_store.h"

/* What loading a blueprint has to hand. */
typedef struct {
    const AbConfig *config;
    const AbBlueprintOptions *options;
    const AbControllerClass *const *classes; /* ended by NULL */
    const AbWorld *objects;
    GPtrArray *warnings;
    GHashTable *models; /* each file read so far */
    AbClipStore *store;
    const AbClipStore *old_store; /* of the blueprint that is being replaced; or NULL */
    GList *old_avatars;
} AbLoading;

typedef struct {
    char *path; /* NULL for the mannequin */
    AbRig *rig;
    AbMapper *mapper;

    /* Only while loading. */
    AbUnityLibrary *unity;
    const AbModel *own_clips;  /* those of the avatar's file; NULL for the mannequin */
    GHashTable *frame_clips;   /* of AbRawClip, by the path of a .bap or .fap file */
    GArray *loose;             /* of AbLooseClip */
    GHashTable *loose_indices; /* by their sources and attributes */
    AbChannels *live;

    AbLayout *layout;        /* NULL until every clip list has listed its clips */
    GHashTable *settings;    /* of AbControllerSettings, by what `load_shared` was given */
    GHashTable *masks;       /* of weights, by their contents */
    GHashTable *motions;     /* clips and trees, by their names and contents */
    GHashTable *shape_clips; /* of AbMotion, by name; made as needed */
    AbClipStore *store;      /* the blueprint's */

    /* For each part, the weight index of a channel that stands for it, or -1. */
    int probes[AB_PART_COUNT];
} AbAvatar;

/* Equal for characters whose avatars are set up alike. */
char *ab_avatar_key(const xmlNode *character);

AbAvatar *ab_avatar_new(AbLoading *loading, const xmlNode *character, GError **error);
void ab_avatar_free(AbAvatar *avatar);

/* Loading goes on in this order. First the clips are listed, each as its index in `loose`, or -1.
 * `element` is its <clips>, or NULL. */
int ab_avatar_fit_clip(AbAvatar *avatar, const AbLoading *loading, const AbRawClip *source,
                       const AbRig *source_rig, const xmlNode *element, gboolean plants_feet,
                       GError **error);

/* What a class makes of the avatar, for a character; owned by the avatar. */
const AbControllerSettings *ab_avatar_load_class(AbAvatar *avatar, const AbLoading *loading,
                                                 const AbControllerClass *class,
                                                 const xmlNode *character, GError **error);

void ab_avatar_lay_out(AbAvatar *avatar, const AbLoading *loading);

/* A listed clip under a name, packed if it has not been; owned by the avatar. */
AbMotion *ab_avatar_clip_motion(AbAvatar *avatar, const AbLoading *loading, int index,
                                const char *name, GError **error);

/* These take a tree or weights, and give the avatar's one copy of it. */
const AbMotion *ab_avatar_share_tree(AbAvatar *avatar, AbMotion *tree);
const float *ab_avatar_share_mask(AbAvatar *avatar, float *weights);

/* A still clip that shows a blendshape or a VRM expression in full; NULL for an unknown name. */
const AbMotion *ab_avatar_expression_clip(AbAvatar *avatar, const char *name, GError **error);

void ab_avatar_end_loading(AbAvatar *avatar);

/* Reads a file once however many characters use it. The loading owns the result. */
const AbModel *ab_loading_model(AbLoading *loading, const char *path, const xmlNode *humanoid,
                                GError **error);

/* Appends an element as XML text; nothing for NULL. */
void ab_append_element(GString *text, const xmlNode *element);

/* Appends all of a character that decides what a class's `load_shared` is given. */
void ab_append_class_key(GString *text, const AbControllerClass *class, const xmlNode *character);
