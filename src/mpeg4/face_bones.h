/* FAPs to the bones of a face: each slides, turns or scales one in proportion to its value. */
#pragma once

#include "mpeg4/ranges.h"

typedef struct AbFaceBones AbFaceBones;

/* Borrows both. With no ranges nothing is clamped. */
AbFaceBones *ab_face_bones_new(const AbRig *rig, const AbFapRanges *ranges);
void ab_face_bones_free(AbFaceBones *bones);

/* Binds those of a <group>'s <bone> rows that the rig has, and marks their channels. */
gboolean ab_face_bones_add(AbFaceBones *bones, const AbTables *tables, const xmlNode *group,
                           AbChannels *channels, GError **error);

void ab_face_bones_apply(const AbFaceBones *bones, const AbFaps *faps, AbLocalPose *pose);
