/* What the body makes of the blended pose, in model space: where the feet go, and how the pelvis
 * and the trunk move from where the layers have them. These structs are all floats. */
#pragma once

#include "animblend/anim/troupe.h"
#include "control/body/foot.h"

/* The pose as the layers give it. */
typedef struct {
    AbVec3 pelvis;
    AbFootPlace feet[2];
} AbSeen;

typedef struct {
    AbFootPlace feet[2];
    AbVec3 shift;
    float pelvis_turn, chest_turn, head_turn; /* each about the vertical */
    float lean, tilt;                         /* of the trunk, forwards and to the left */
    float arm_swings[2];                      /* forwards */
    float effort; /* 0 keeps the layers' knees and height as far as it can; 1 is on the move */
} AbFigure;

/* Marks the channels that figures write. */
void ab_figure_mark_live(const AbLegs *legs, const AbRig *rig, AbChannels *live);

/* Sets the AbSeen in each row. */
AB_KERNEL_FUNCTION(ab_figures_see, AbTroupe *troupe, const AbLegs *legs, AbRows rows);

/* The figure that changes nothing. */
AbFigure ab_figure_plain(const AbSeen *seen);

AbFigure ab_figure_mix(const AbFigure *from, const AbFigure *to, float t);

/* Shows the AbFigure in each row that has its bit in `lanes`. */
AB_KERNEL_FUNCTION(ab_figures_pose, AbTroupe *troupe, const AbLegs *legs, AbRows rows, guint lanes);
