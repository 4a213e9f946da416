/* The face-tracking tables bound to one rig and one <face> element. A map is read-only, so
 * characters share it. */
#pragma once

#include <libxml/tree.h>

#include "animblend/rig/local_pose.h"

#define AB_FACE_ADDRESS_PREFIX "/avatar/parameters/"

typedef struct AbFaceMap AbFaceMap;

/* `element` may be NULL. Appends a string to `warnings`, which may be NULL, for what does not fit
 * the rig. */
AbFaceMap *ab_face_map_new(const AbRig *rig, const xmlNode *element, GPtrArray *warnings,
                           GError **error);
void ab_face_map_free(AbFaceMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbFaceMap, ab_face_map_free)

/* The channels that tracking can drive. */
const AbChannels *ab_face_map_channels(const AbFaceMap *map);

/* The silence after which a tracker counts as lost; 0 for never, and below 0 if the
 * element does not say. */
gint64 ab_face_map_timeout_us(const AbFaceMap *map);

/* Whether trackers are known to send it, even if a map does not take it. */
gboolean ab_face_address_is_known(const char *address);

/* For an address that is not known: the name that it is likely a misspelling of, or NULL. */
const char *ab_face_map_nearest_name(const AbFaceMap *map, const char *address);
