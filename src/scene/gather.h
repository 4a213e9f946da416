/* Inside the gathering of one clip list's clips. */
#pragma once

#include "scene/clip_list.h"

typedef struct {
    AbLoading *loading;
    AbClipList *clip_list;
    AbAvatar *avatar;
    GHashTable *names;
    GHashTable *unchanged[2]; /* names by source clip: of those added as they are, and mirrored */
} AbGatherer;

/* Lists a clip for the clip list. `element` is its <clips>, or NULL. The result holds until the
 * next is added. */
AbListedClip *ab_gather_clip(AbGatherer *gatherer, const AbRawClip *source, const AbRig *source_rig,
                             const xmlNode *element, GError **error);

/* Sets the clip list's `controller` from a <controller>, and adds the clips that it plays. */
gboolean ab_gather_controller(AbGatherer *gatherer, const xmlNode *element, GError **error);
