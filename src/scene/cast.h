/* The clips that a character has, under its names for them, out of its avatar's stock; and what
 * each class of controller has loaded. Characters that are configured alike in those share one. */
#pragma once

#include "scene/stock.h"

typedef struct {
    int index; /* among the stock's loose clips */
    char *name;
    char *alias; /* a second name, which holds unless a clip of the user's has it; or NULL */
} AbListedClip;

typedef struct {
    AbStock *stock;         /* owned by the blueprint */
    const xmlNode *element; /* of its first character */
    GArray *listed;         /* of AbListedClip, until they are packed */
    xmlDoc *controller;     /* the elements that its <controller> stands for, or NULL */
    GArray *shared;         /* of AbControllerSettings, by class */

    const AbLayout *layout; /* the stock's */
    AbClipSet clips;
} AbCast;

/* Equal for characters that can share a cast. */
char *ab_cast_key(const AbLoading *loading, const xmlNode *character);

/* A cast is made in three steps. All the casts of a stock take each before any takes the next. */
AbCast *ab_cast_new(AbLoading *loading, AbStock *stock, const xmlNode *character, GError **error);
gboolean ab_cast_load_classes(AbCast *cast, const AbLoading *loading, GError **error);
gboolean ab_cast_pack(AbCast *cast, const AbLoading *loading, GError **error);

void ab_cast_free(AbCast *cast);

/* --- cast_clips.c --- */

/* Lists the avatar's own clips, those of its <clips> and <controller>, and the built-in ones whose
 * names are still free. */
gboolean ab_cast_list_clips(AbCast *cast, AbLoading *loading, GError **error);
