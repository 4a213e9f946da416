#include "control/legs_kernel.h"

#include "control/legs_lanes.h"

void KERNEL(ab_legs_shift)(AbTroupe *troupe, const AbLegs *legs, AbVec3 shift, AbQuat turn) {
    shift_over_feet(troupe, legs, vec3s_of(shift), quats_of(turn), EVERYWHERE);
}
