/* The clips that a character has, under its names for them, out of its avatar's; and what
 * each class of controller has loaded. Characters that are configured alike in those share one. */
#pragma once

#include "scene/avatar.h"

typedef struct {
    int index; /* among the avatar's loose clips */
    char *name;
    char *alias; /* a second name, which holds unless a clip of the user's has it; or NULL */
} AbListedClip;

typedef struct {
    AbAvatar *avatar;       /* owned by the blueprint */
    const xmlNode *element; /* of its first character */
    GArray *listed;         /* of AbListedClip, until they are packed */
    xmlDoc *controller;     /* the elements that its <controller> stands for, or NULL */
    GArray *shared;         /* of AbControllerSettings, by class */

    const AbLayout *layout; /* the avatar's */
    AbClipSet clips;
} AbClipList;

/* Its seat clips are then fitted to keep the feet still. */
gboolean ab_character_plants_feet(const xmlNode *character);

/* Equal for characters that can share a clip list. */
char *ab_clip_list_key(const AbLoading *loading, const xmlNode *character);

/* A clip list is made in three steps. All the clip lists of an avatar take each before any takes
 * the next. */
AbClipList *ab_clip_list_new(AbLoading *loading, AbAvatar *avatar, const xmlNode *character,
                             GError **error);
gboolean ab_clip_list_load_classes(AbClipList *clip_list, const AbLoading *loading, GError **error);
gboolean ab_clip_list_pack(AbClipList *clip_list, const AbLoading *loading, GError **error);

void ab_clip_list_free(AbClipList *clip_list);

/* --- clip_list_files.c --- */

/* Lists the avatar's own clips, those of its <clips> and <controller>, and the built-in ones whose
 * names are still free. */
gboolean ab_clip_list_gather(AbClipList *clip_list, AbLoading *loading, GError **error);
