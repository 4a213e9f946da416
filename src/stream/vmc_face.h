/* The named weights that VMC sends: blendshapes, and VRM expressions worked out from them. */
#pragma once

#include "animblend/base/xml.h"
#include "animblend/rig/rig.h"

typedef struct AbVmcFace AbVmcFace;

/* Reads the attributes "shapes" and "expressions". Borrows the rig. */
AbVmcFace *ab_vmc_face_new(const AbRig *rig, const xmlNode *element);
void ab_vmc_face_free(AbVmcFace *face);

int ab_vmc_face_count(const AbVmcFace *face);
const char *ab_vmc_face_name(const AbVmcFace *face, int index);

/* A weight in 0..1 for each name, from the rig's blendshapes. They hold until the next call. */
const float *ab_vmc_face_solve(AbVmcFace *face, const float *shapes);
