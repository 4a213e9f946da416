#include "mpeg4/body.h"

/* The rotation's angles as Rz * Ry * Rx, with y within a quarter turn. */
static AbVec3 euler_angles(AbQuat q) {
    AbVec3 x = ab_quat_rotate(q, AB_VEC3_X);
    AbVec3 y = ab_quat_rotate(q, AB_VEC3_Y);
    AbVec3 z = ab_quat_rotate(q, AB_VEC3_Z);
    return (AbVec3){atan2f(y.z, z.z), atan2f(-x.z, hypotf(x.x, x.y)), atan2f(x.y, x.x)};
}

static AbQuat share_of_heading(AbQuat turn, float share) {
    AbVec3 forward = ab_quat_rotate(turn, AB_VEC3_Z);
    return ab_quat_about(AB_VEC3_Y, share * atan2f(forward.x, forward.z));
}

static gboolean is_no_turn(AbQuat turn) {
    return turn.x == 0 && turn.y == 0 && turn.z == 0;
}

static void apply_helper(const AbBodyHelper *helper, AbQuat *turns) {
    AbQuat source = turns[helper->source];
    AbQuat *turn = &turns[helper->bone];
    if (is_no_turn(source)) {
        return;
    }
    if (helper->kind == AB_HELPER_COUNTER) {
        *turn = ab_quat_from_euler(ab_vec3_scale(euler_angles(source), helper->share));
    } else if (helper->kind == AB_HELPER_TWIST) {
        *turn = ab_quat_about(helper->axis, helper->share * ab_quat_twist(source, helper->axis));
    } else {
        *turn = share_of_heading(source, helper->share);
    }
    if (helper->kind == AB_HELPER_ROLL_BELOW) {
        turns[helper->source] = ab_quat_mul(source, ab_quat_inverse(*turn));
    }
}

static AbQuat chain_turn(const AbBodyMap *body, const AbBodyBone *bone, const AbBaps *baps) {
    AbQuat turn = AB_QUAT_IDENTITY;
    for (int i = 0; i < bone->link_count; i++) {
        AbChainLink link = g_array_index(body->links, AbChainLink, bone->first_link + i);
        AbQuat rotation;
        if (ab_skeleton_rotation(&body->skeleton.joints[link.joint], baps, &rotation)) {
            rotation = link.undo ? ab_quat_inverse(rotation) : rotation;
            turn = is_no_turn(turn) ? rotation : ab_quat_mul(turn, rotation);
        }
    }
    return turn;
}

static void apply_move(const AbBodyMove *move, const AbBaps *baps, AbLocalPose *pose) {
    AbVec3 position = move->rest;
    for (int axis = 0; axis < 3; axis++) {
        float value = move->baps[axis] ? (float)baps->values[move->baps[axis]] : 0;
        position = ab_vec3_add(position, ab_vec3_scale(move->axes[axis], value));
    }
    pose->joints[move->joint].t = position;
}

void ab_body_map_apply(const AbBodyMap *body, const AbBaps *baps, AbLocalPose *pose) {
    AbQuat turns[AB_MAX_BODY_BONES];
    for (guint i = 0; i < body->bones->len; i++) {
        turns[i] = chain_turn(body, &g_array_index(body->bones, AbBodyBone, i), baps);
    }
    for (guint i = 0; i < body->helpers->len; i++) {
        apply_helper(&g_array_index(body->helpers, AbBodyHelper, i), turns);
    }
    for (guint i = 0; i < body->undos->len; i++) {
        AbBodyUndo undo = g_array_index(body->undos, AbBodyUndo, i);
        turns[undo.bone] = ab_quat_mul(ab_quat_inverse(turns[undo.helper]), turns[undo.bone]);
    }
    for (guint i = 0; i < body->bones->len; i++) {
        const AbBodyBone *bone = &g_array_index(body->bones, AbBodyBone, i);
        pose->joints[bone->joint].r =
            is_no_turn(turns[i]) ? bone->neutral
                                 : ab_quat_mul(ab_quat_mul(bone->before, turns[i]), bone->after);
    }
    for (guint i = 0; i < body->moves->len; i++) {
        apply_move(&g_array_index(body->moves, AbBodyMove, i), baps, pose);
    }
}
