/* Faces, hair and clothes often come on a copy of the body's skeleton. */
#pragma once

#include "animblend/rig/rig.h"

typedef struct {
    int joint;          /* in a second armature */
    int leader;         /* the body's joint of that name */
    gboolean is_astray; /* they rest in different places */
} AbTwin;

/* A new array of AbTwin, parents first. */
GArray *ab_rig_find_twins(const AbRig *rig);
