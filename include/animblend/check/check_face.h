/* The parts of `animblend check` about GRETA's mapping and face tracking. */
#pragma once

#include "animblend/check/report.h"
#include "animblend/scene/blueprint.h"

/* Both of the below, for an avatar with no settings. */
void ab_check_avatar_face(AbReport *report, const AbRig *rig);

/* The profile, and how the avatar shows each feature of GRETA's face. */
void ab_check_mapper(AbReport *report, const AbMapper *mapper);

/* What tracking can move, and faults among the declared parameters. `face` is a <face> element that
 * has loaded, or NULL. */
void ab_check_tracking(AbReport *report, const AbRig *rig, const xmlNode *face);

/* Writes VRCFaceTracking's avatar file for the first character that declares parameters. */
gboolean ab_check_write_avatar_file(AbReport *report, const AbBlueprint *blueprint,
                                    const char *path, GError **error);
