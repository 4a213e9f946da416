#include "curves/retarget_pose.h"

#include "animblend/curves/stance.h"
#include "curves/retarget_internal.h"

/* Where each role of the posed rig is: its turn from the T-pose, and its position. */
typedef struct {
    AbQuat turns[AB_ROLE_COUNT];
    AbVec3 positions[AB_ROLE_COUNT];
} Figure;

static AbRole top_of_trunk(const AbRig *rig) {
    int joint = ab_rig_humanoid_parent(rig, AB_ROLE_NECK);
    return joint < 0 ? AB_ROLE_NONE : rig->joints[joint].role;
}

/* Motion capture often stands one bone in for a whole hand's fingers. */
static gboolean is_token_finger(const AbRig *from, const AbRig *to, AbRole role) {
    AbRole parent = ab_role_parent(role);
    return (parent == AB_ROLE_LEFT_HAND || parent == AB_ROLE_RIGHT_HAND) &&
           from->role_joints[role + 1] < 0 && to->role_joints[role + 1] >= 0;
}

static void choose_drivers(AbPoser *poser) {
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        gboolean is_shared =
            poser->from->role_joints[role] >= 0 && poser->to->role_joints[role] >= 0;
        poser->drivers[role] =
            is_shared && !is_token_finger(poser->from, poser->to, role) ? role : AB_ROLE_NONE;
    }
    /* The bone that carries the arms follows the one that does, however many are below it. */
    AbRole to_top = top_of_trunk(poser->to);
    AbRole from_top = top_of_trunk(poser->from);
    if (to_top > AB_ROLE_HIPS && from_top > to_top) {
        poser->drivers[to_top] = from_top;
    }
}

AbPoser *ab_poser_new(const AbRig *from, const AbRig *to) {
    AbPoser *poser = g_new(AbPoser, 1);
    *poser = (AbPoser){.from = from,
                       .to = to,
                       .placement = AB_TRANSFORM_IDENTITY,
                       .stride = 1,
                       .twist_places = g_new(float, to->joint_count),
                       .twist_bones = g_new(AbRole, to->joint_count),
                       .from_model = ab_stance_at_rest(from),
                       .to_model = ab_stance_at_rest(to)};
    choose_drivers(poser);
    ab_find_t_pose(from, to, poser->from_turns);
    ab_find_t_pose(to, from, poser->to_turns);
    if (ab_stance_has_legs(from) && ab_stance_has_legs(to)) {
        poser->stride = ab_stance_leg_length(to) / ab_stance_leg_length(from);
    }
    for (int i = 0; i < to->joint_count; i++) {
        poser->twist_places[i] = ab_twist_bone_place(to, i, &poser->twist_bones[i]);
    }
    return poser;
}

void ab_poser_free(AbPoser *poser) {
    g_free(poser->twist_places);
    g_free(poser->twist_bones);
    g_free(poser->from_model);
    g_free(poser->to_model);
    g_free(poser);
}

gboolean ab_role_is_stray(const AbRig *rig, AbRole role) {
    int above = rig->joints[rig->role_joints[role]].parent;
    while (above >= 0 && rig->joints[above].role == AB_ROLE_NONE) {
        above = rig->joints[above].parent;
    }
    int parent = ab_rig_humanoid_parent(rig, role);
    return parent >= 0 && parent != above;
}

static AbQuat turn_of_source(const AbPoser *poser, AbRole role) {
    int joint = poser->from->role_joints[role];
    AbQuat t_pose = ab_quat_mul(poser->from_turns[role], poser->from->joints[joint].model.r);
    return ab_quat_mul(poser->from_model[joint].r, ab_quat_inverse(t_pose));
}

static AbQuat turn_from_rest(const AbPoser *poser, const Figure *figure, AbRole role) {
    return ab_quat_mul(figure->turns[role], poser->to_turns[role]);
}

static float share_of_gaze(const AbRig *rig) {
    AbGazeRange range = rig->gaze.outer;
    return rig->gaze.by_expression || range.input <= 0 || range.output <= 0
               ? 1
               : range.output / range.input;
}

/* A VRM's large, flat eyes turn only part of the way. */
static float eye_share(const AbPoser *poser) {
    return MIN(1, share_of_gaze(poser->to) / share_of_gaze(poser->from));
}

/* Builds the figure along the humanoid's hierarchy, with the hips where they rest. */
static void pose_figure(const AbPoser *poser, Figure *figure) {
    const AbRig *rig = poser->to;
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        AbRole above = ab_role_parent(role);
        if (poser->drivers[role] != AB_ROLE_NONE) {
            figure->turns[role] = turn_of_source(poser, poser->drivers[role]);
        } else {
            figure->turns[role] = above == AB_ROLE_NONE ? AB_QUAT_IDENTITY : figure->turns[above];
        }
        if (role == AB_ROLE_LEFT_EYE || role == AB_ROLE_RIGHT_EYE) {
            figure->turns[role] =
                ab_quat_slerp(figure->turns[above], figure->turns[role], eye_share(poser));
        }
        int joint = rig->role_joints[role];
        int parent = ab_rig_humanoid_parent(rig, role);
        figure->positions[role] = joint < 0 ? AB_VEC3_ZERO : rig->joints[joint].model.t;
        if (joint >= 0 && parent >= 0) {
            above = rig->joints[parent].role;
            AbVec3 bone = ab_vec3_sub(rig->joints[joint].model.t, rig->joints[parent].model.t);
            figure->positions[role] =
                ab_vec3_add(figure->positions[above],
                            ab_quat_rotate(turn_from_rest(poser, figure, above), bone));
        }
    }
}

/* The turn of role `below` against the bone above it, about the axis of `bone`. */
static float twist_between(const Figure *figure, AbRole below, AbRole bone) {
    AbQuat above = figure->turns[ab_role_parent(below)];
    return ab_quat_twist(ab_quat_mul(ab_quat_inverse(above), figure->turns[below]),
                         ab_t_pose_direction(bone));
}

static gboolean is_forearm(AbRole role) {
    return role == AB_ROLE_LEFT_LOWER_ARM || role == AB_ROLE_RIGHT_LOWER_ARM;
}

/* The model rotation of a joint that goes with `bone`, turned further about that bone's axis. */
static AbQuat twisted(const AbPoser *poser, const Figure *figure, int joint, AbRole bone,
                      float angle) {
    AbQuat turn = ab_quat_mul(figure->turns[bone], ab_quat_about(ab_t_pose_direction(bone), angle));
    return ab_quat_mul(ab_quat_mul(turn, poser->to_turns[bone]), poser->to->joints[joint].model.r);
}

static gboolean is_in_chain(const AbPoser *poser, int joint) {
    return ab_rig_is_within(poser->to, poser->to->role_joints[poser->twist_bones[joint] + 1],
                            joint);
}

/* A forearm's twist bone takes its share of the wrist's twist. One beside an upper bone gives back
 * part of that bone's own; one inside the chain keeps it all, and the bone gives back instead. */
static AbQuat twist_bone_rotation(const AbPoser *poser, const Figure *figure, int joint) {
    AbRole bone = poser->twist_bones[joint];
    float place = poser->twist_places[joint];
    float angle = 0;
    if (is_forearm(bone)) {
        angle = place * twist_between(figure, bone + 1, bone);
    } else if (!is_in_chain(poser, joint)) {
        angle = (place - 1) * twist_between(figure, bone, bone);
    }
    return twisted(poser, figure, joint, bone, angle);
}

static AbQuat role_rotation(const AbPoser *poser, const Figure *figure, int joint) {
    const AbRig *rig = poser->to;
    AbRole role = rig->joints[joint].role;
    int next = role + 1 < AB_ROLE_COUNT ? rig->role_joints[role + 1] : -1;
    int link = next < 0 ? -1 : rig->joints[next].parent;
    gboolean hands_on = link >= 0 && poser->twist_places[link] >= 0 &&
                        poser->twist_bones[link] == role && !is_forearm(role);
    return twisted(poser, figure, joint, role,
                   hands_on ? -twist_between(figure, role, role) / 2 : 0);
}

/* How far the figure must move to go where the source goes, in its own strides, with its lowest
 * foot as far from the floor. */
static AbVec3 find_travel(AbPoser *poser, const Figure *figure) {
    const AbRig *from = poser->from;
    const AbRig *to = poser->to;
    if (!ab_stance_has_legs(from) || !ab_stance_has_legs(to)) {
        int hips = from->role_joints[AB_ROLE_HIPS];
        return ab_vec3_sub(poser->from_model[hips].t, from->joints[hips].model.t);
    }
    AbVec3 travel = AB_VEC3_ZERO;
    for (AbSide side = AB_SIDE_LEFT; side < AB_SIDE_NONE; side++) {
        AbRole role = ab_role_on_side(AB_ROLE_LEFT_UPPER_LEG, side);
        int thigh = from->role_joints[role];
        AbVec3 went = ab_vec3_sub(poser->from_model[thigh].t, from->joints[thigh].model.t);
        AbVec3 has_gone =
            ab_vec3_sub(figure->positions[role], to->joints[to->role_joints[role]].model.t);
        travel = ab_vec3_add(travel, ab_vec3_sub(ab_vec3_scale(went, poser->stride), has_gone));
        int foot = to->role_joints[role + 2];
        poser->to_model[to->role_joints[role]].t = figure->positions[role];
        poser->to_model[foot].t = figure->positions[role + 2];
        poser->to_model[foot].r = role_rotation(poser, figure, foot);
    }
    float lift = poser->stride * ab_stance_clearance(from, poser->from_model) -
                 ab_stance_clearance(to, poser->to_model);
    travel = ab_vec3_scale(travel, 0.5F);
    if (poser->holds_feet) {
        AbVec3 wanted =
            ab_vec3_scale(ab_stance_way_to_feet(from, poser->from_model), poser->stride);
        travel =
            ab_vec3_add(travel, ab_vec3_sub(wanted, ab_stance_way_to_feet(to, poser->to_model)));
    }
    return (AbVec3){travel.x, lift, travel.z};
}

void ab_poser_pose(AbPoser *poser, const AbLocalPose *source, gboolean travels,
                   AbLocalPose *result) {
    const AbRig *rig = poser->to;
    Figure figure;
    ab_local_pose_to_model(source, poser->from, poser->from_model);
    for (int i = 0; i < poser->from->joint_count; i++) {
        poser->from_model[i] = ab_transform_mul(poser->placement, poser->from_model[i]);
    }
    pose_figure(poser, &figure);
    AbVec3 travel = travels ? find_travel(poser, &figure) : AB_VEC3_ZERO;
    for (int i = 0; i < rig->joint_count; i++) {
        const AbJoint *joint = &rig->joints[i];
        AbTransform parent =
            joint->parent < 0 ? AB_TRANSFORM_IDENTITY : poser->to_model[joint->parent];
        AbTransform *model = &poser->to_model[i];
        *model = ab_transform_mul(parent, joint->rest);
        if (joint->role != AB_ROLE_NONE) {
            model->r = role_rotation(poser, &figure, i);
            if (joint->role == AB_ROLE_HIPS || ab_role_is_stray(rig, joint->role)) {
                model->t = ab_vec3_add(figure.positions[joint->role], travel);
            }
        } else if (poser->twist_places[i] >= 0) {
            model->r = twist_bone_rotation(poser, &figure, i);
        }
        result->joints[i] = ab_transform_relative(parent, *model);
    }
}
