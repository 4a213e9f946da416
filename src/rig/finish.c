/* What a rig derives from its tree, roles and names. */
#include "animblend/rig/rig.h"

static AbPart part_of_joint(const AbRig *rig, int index) {
    const AbJoint *joint = &rig->joints[index];
    if (joint->role != AB_ROLE_NONE) {
        return ab_role_part(joint->role);
    }
    /* What carries the hips moves the legs. */
    if (ab_rig_is_within(rig, rig->role_joints[AB_ROLE_HIPS], index)) {
        return AB_PART_HIPS;
    }
    if (ab_rig_is_within(rig, index, rig->role_joints[AB_ROLE_HEAD])) {
        AbPart face = ab_part_of_face_name(joint->name);
        if (face != AB_PART_NONE) {
            return face;
        }
    }
    return joint->parent < 0 ? AB_PART_NONE : rig->joints[joint->parent].part;
}

/* A roleless bone between a joint and the next part, such as a metacarpal, moves
 * only that part, so it goes with it. */
static void hand_over_links(AbRig *rig, AbRole from, AbPart to) {
    int top = rig->role_joints[from];
    for (int i = 0; i < rig->joint_count; i++) {
        if (rig->joints[i].role == AB_ROLE_NONE || rig->joints[i].part != to ||
            !ab_rig_is_within(rig, i, top)) {
            continue;
        }
        for (int link = rig->joints[i].parent; link > top; link = rig->joints[link].parent) {
            rig->joints[link].part = to;
        }
    }
}

static void assign_shape_parts(AbRig *rig) {
    for (int i = 0; i < rig->shape_count; i++) {
        AbPart part = ab_part_of_face_name(rig->shapes[i].name);
        rig->shapes[i].part = part == AB_PART_NONE ? AB_PART_FACE : part;
    }
    /* A morph with an opaque name is known by the expression that uses it. */
    for (int i = 0; i < rig->expression_count; i++) {
        const AbExpression *expression = &rig->expressions[i];
        AbPart part = ab_part_of_face_name(expression->name);
        for (int b = 0; part != AB_PART_NONE && b < expression->binding_count; b++) {
            AbShape *shape = &rig->shapes[expression->bindings[b].shape];
            shape->part = shape->part == AB_PART_FACE ? part : shape->part;
        }
    }
}

void ab_rig_finish(AbRig *rig) {
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        rig->role_joints[role] = -1;
    }
    for (int i = 0; i < rig->joint_count; i++) {
        AbJoint *joint = &rig->joints[i];
        joint->model = joint->parent < 0
                           ? joint->rest
                           : ab_transform_mul(rig->joints[joint->parent].model, joint->rest);
        if (joint->role != AB_ROLE_NONE) {
            rig->role_joints[joint->role] = i;
        }
    }
    for (int i = 0; i < rig->joint_count; i++) {
        rig->joints[i].part = part_of_joint(rig, i);
    }
    hand_over_links(rig, AB_ROLE_LEFT_HAND, AB_PART_LEFT_HAND);
    hand_over_links(rig, AB_ROLE_RIGHT_HAND, AB_PART_RIGHT_HAND);
    assign_shape_parts(rig);
}
