/* Feet under a walking clip that moves the root by itself. The steps are the clip's own: a sole
 * that is down is held still and on the floor, and one that swings is kept clear of it. */
#pragma once

#include "control/body/carriage.h"

typedef struct {
    AbPoint heel, ball; /* in the world, as the layers last had them */
    AbPoint offset;     /* from there to where it is shown */
    AbPoint slid;       /* by the layers, since it came down */
    AbPoint lead;       /* the offset to land with, so that the next slide is half over midway */
    AbEased grip;       /* 0 in the air, 1 down */
} AbFoothold;

typedef struct {
    AbFoothold of[2];
    AbEased weight;
    gboolean
        follows; /* the points are from the last tick, and the root has not been placed since */
} AbFootholds;

/* Fades in while `walks`, and out again. */
AbFigure ab_footholds_figure(AbFootholds *holds, const AbLegs *legs, const AbSeen *seen,
                             AbSpot root, gboolean walks, float seconds);

static inline gboolean ab_footholds_show(const AbFootholds *holds) {
    return holds->weight.value > 0;
}
