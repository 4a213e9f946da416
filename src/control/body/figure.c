#include "control/body/figure.h"

#define FREEING_MOVE 0.2F /* metres */

void ab_figure_mark_live(const AbLegs *legs, const AbRig *rig, AbChannels *live) {
    static const AbRole TURNED[] = {AB_ROLE_SPINE, AB_ROLE_CHEST,          AB_ROLE_NECK,
                                    AB_ROLE_HEAD,  AB_ROLE_LEFT_UPPER_ARM, AB_ROLE_RIGHT_UPPER_ARM};
    ab_legs_mark_live(legs, live);
    for (guint i = 0; i < G_N_ELEMENTS(TURNED); i++) {
        if (rig->role_joints[TURNED[i]] >= 0) {
            live->has[AB_CHANNEL_ROTATION][rig->role_joints[TURNED[i]]] = 1;
        }
    }
}

AbFigure ab_figure_plain(const AbSeen *seen) {
    return (AbFigure){.feet = {seen->feet[0], seen->feet[1]}};
}

AbFigure ab_figure_mix(const AbFigure *from, const AbFigure *to, float t) {
    AbFigure mixed = {.shift = ab_vec3_lerp(from->shift, to->shift, t),
                      .pelvis_turn = ab_mix(from->pelvis_turn, to->pelvis_turn, t),
                      .chest_turn = ab_mix(from->chest_turn, to->chest_turn, t),
                      .head_turn = ab_mix(from->head_turn, to->head_turn, t),
                      .lean = ab_mix(from->lean, to->lean, t),
                      .tilt = ab_mix(from->tilt, to->tilt, t),
                      .effort = ab_mix(from->effort, to->effort, t)};
    for (int side = 0; side < 2; side++) {
        const AbFootPlace *a = &from->feet[side];
        const AbFootPlace *b = &to->feet[side];
        /* A foot on its way between two places is as free as one that swings. */
        float moving = ab_smooth(0, FREEING_MOVE, ab_vec3_distance(a->ankle, b->ankle));
        float air = ab_mix(ab_mix(a->air, b->air, t), 1, moving * 4 * t * (1 - t));
        mixed.feet[side] =
            (AbFootPlace){ab_vec3_lerp(a->ankle, b->ankle, t), ab_quat_nlerp(a->foot, b->foot, t),
                          ab_quat_nlerp(a->toes, b->toes, t), air};
        mixed.arm_swings[side] = ab_mix(from->arm_swings[side], to->arm_swings[side], t);
    }
    return mixed;
}
