/* FAPs to a rig's face. Of the tables' groups of rows, the first that fits the rig shows each
 * feature, so an avatar with both visemes and a jaw bone does not open its mouth twice. */
#pragma once

#include "mpeg4/face_bones.h"
#include "mpeg4/face_voice.h"

typedef struct {
    gboolean exact;
    AbFapRanges ranges;
    AbSignals *signals;
    AbFaceBones *bones;
    AbFaceShapes *shapes;
    AbFaceVoice *voice;
    AbChannels *lip_channels;
    AbFaceFeature features[AB_FACE_FEATURES];
} AbFaceMapping;

/* Marks what it writes in `channels`. Borrows the tables' lookup. */
AbFaceMapping *ab_face_mapping_new(const AbTables *tables, AbChannels *channels, GError **error);
void ab_face_mapping_free(AbFaceMapping *face);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbFaceMapping, ab_face_mapping_free)

void ab_face_mapping_apply(const AbFaceMapping *face, AbFaceSolver *solver, const AbHeldFace *held,
                           AbLocalPose *pose);
void ab_face_mapping_speak(const AbFaceMapping *face, AbSpokenLips lips, AbLocalPose *pose);
