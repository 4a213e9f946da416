/* FAPs to the bones of a face: each slides, turns or scales one in proportion to its value. */
#pragma once

#include "mpeg4/ranges.h"
#include "mpeg4/signals.h"

typedef struct AbFaceBones AbFaceBones;

/* Borrows both. If `exact`, nothing is clamped. */
AbFaceBones *ab_face_bones_new(const AbRig *rig, const AbFapRanges *ranges, gboolean exact);
void ab_face_bones_free(AbFaceBones *bones);

/* Binds those of a <group>'s <bone> rows that the rig has, and marks their channels. */
gboolean ab_face_bones_add(AbFaceBones *bones, const AbTables *tables, const xmlNode *group,
                           AbChannels *channels, GError **error);

void ab_face_bones_apply(const AbFaceBones *bones, const AbFaps *faps, AbLocalPose *pose);

/* After the last group: marks the channels that speech moves. */
void ab_face_bones_find_lips(AbFaceBones *bones, const AbSignals *signals, AbChannels *channels);

/* Moves those channels on from where `pose` has them, once that has given way by `speaking`. */
void ab_face_bones_speak(const AbFaceBones *bones, const AbFaps *faps, float speaking,
                         AbLocalPose *pose);
