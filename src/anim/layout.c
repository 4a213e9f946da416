#include "animblend/anim/layout.h"

#define SCALE_TOLERANCE 1e-5F

static int nearest_ancestor_with_role(const AbRig *rig, int joint) {
    do {
        joint = rig->joints[joint].parent;
    } while (joint >= 0 && rig->joints[joint].role == AB_ROLE_NONE);
    return joint;
}

gboolean ab_layout_hangs_from(const AbLayout *layout, int joint, int top) {
    while (joint >= 0 && joint != top) {
        joint = layout->parents[joint];
    }
    return joint == top;
}

static void adopt_strays(AbLayout *layout) {
    const AbRig *rig = layout->rig;
    layout->parents = g_new(int, rig->joint_count);
    layout->adopted = g_new(int, AB_ROLE_COUNT);
    for (int joint = 0; joint < rig->joint_count; joint++) {
        layout->parents[joint] = rig->joints[joint].parent;
    }
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        int joint = rig->role_joints[role];
        int parent = ab_rig_humanoid_parent(rig, role);
        if (joint >= 0 && parent >= 0 && parent != nearest_ancestor_with_role(rig, joint) &&
            !ab_layout_hangs_from(layout, parent, joint)) {
            layout->parents[joint] = parent;
            layout->adopted[layout->adopted_count++] = joint;
        }
    }
}

static void append_with_ancestors(AbLayout *layout, int joint, guint8 *listed, int *count) {
    if (joint >= 0 && !listed[joint]) {
        listed[joint] = TRUE;
        append_with_ancestors(layout, layout->parents[joint], listed, count);
        layout->order[(*count)++] = joint;
    }
}

static void order_joints(AbLayout *layout) {
    g_autofree guint8 *listed = g_new0(guint8, layout->rig->joint_count);
    int count = 0;
    layout->order = g_new(int, layout->rig->joint_count);
    for (int joint = 0; joint < layout->rig->joint_count; joint++) {
        append_with_ancestors(layout, joint, listed, &count);
    }
}

static void link_children(AbLayout *layout) {
    layout->first_children = g_new(int, layout->rig->joint_count);
    layout->next_siblings = g_new(int, layout->rig->joint_count);
    for (int i = 0; i < layout->rig->joint_count; i++) {
        int joint = layout->order[i];
        int parent = layout->parents[joint];
        layout->first_children[joint] = -1;
        layout->next_siblings[joint] = parent < 0 ? -1 : layout->first_children[parent];
        if (parent >= 0) {
            layout->first_children[parent] = joint;
        }
    }
}

/* An adopted joint moves against its real parent even while nothing animates it. */
static void mark_adopted(const AbLayout *layout, AbChannels *live) {
    const AbJoint *joints = layout->rig->joints;
    for (int i = 0; i < layout->adopted_count; i++) {
        int joint = layout->adopted[i];
        AbTransform held =
            ab_transform_relative(joints[layout->parents[joint]].model, joints[joint].model);
        live->has[AB_CHANNEL_TRANSLATION][joint] = 1;
        live->has[AB_CHANNEL_ROTATION][joint] = 1;
        live->has[AB_CHANNEL_SCALE][joint] |=
            ab_vec3_distance(held.s, joints[joint].rest.s) > SCALE_TOLERANCE;
    }
}

/* Returns the lane after the last that it gave out. */
static int assign_lanes(AbLayout *layout, const AbChannels *live, AbChannelKind kind, int lane) {
    int count = ab_channel_count(layout->rig, kind);
    layout->targets[kind] = g_new(int, count);
    layout->lanes[kind] = g_new(int, count);
    for (int target = 0; target < count; target++) {
        layout->lanes[kind][target] = -1;
        if (kind == AB_CHANNEL_SHAPE || live->has[kind][target]) {
            layout->targets[kind][layout->counts[kind]++] = target;
            layout->lanes[kind][target] = lane;
            lane += ab_weights_width(kind);
        }
    }
    return lane;
}

static void pack_rest(AbLayout *layout) {
    layout->rest = ab_lanes_new(layout->size);
    for (int lane = 0; lane < layout->rotation_blocks * AB_LANES; lane++) {
        ab_lanes_set_quat(layout->rest, lane, AB_QUAT_IDENTITY);
    }
    g_autoptr(AbLocalPose) rest = ab_local_pose_new(layout->rig);
    ab_pose_pack(layout, rest, layout->rest);
    for (int lane = 0; lane < layout->counts[AB_CHANNEL_ROTATION]; lane++) {
        AbQuat q = ab_lanes_get_quat(layout->rest, lane);
        layout->rest_turns |= q.x != 0 || q.y != 0 || q.z != 0;
    }
}

static void find_ranges(AbLayout *layout) {
    int count = layout->scalar_blocks * AB_LANES;
    layout->lowest = ab_lanes_new(count);
    layout->highest = ab_lanes_new(count);
    for (int i = 0; i < count; i++) {
        gboolean is_shape = i < layout->counts[AB_CHANNEL_SHAPE];
        float rest = layout->rest[layout->scalar_offset + i];
        layout->lowest[i] = is_shape ? MIN(rest, 0) : -INFINITY;
        layout->highest[i] = is_shape ? MAX(rest, 1) : INFINITY;
    }
}

AbLayout *ab_layout_new(const AbRig *rig, const AbChannels *live) {
    AbLayout *layout = g_new0(AbLayout, 1);
    layout->rig = ab_rig_ref(rig);
    adopt_strays(layout);
    order_joints(layout);
    link_children(layout);

    g_autoptr(AbChannels) needed = ab_channels_new(rig);
    ab_channels_add_all(needed, live, rig);
    mark_adopted(layout, needed);
    int rotations = assign_lanes(layout, needed, AB_CHANNEL_ROTATION, 0);
    int scalars = assign_lanes(layout, needed, AB_CHANNEL_SHAPE, 0);
    scalars = assign_lanes(layout, needed, AB_CHANNEL_TRANSLATION, scalars);
    scalars = assign_lanes(layout, needed, AB_CHANNEL_SCALE, scalars);

    layout->rotation_blocks = ab_lanes_blocks(rotations);
    layout->scalar_blocks = ab_lanes_blocks(scalars);
    layout->scalar_offset = layout->rotation_blocks * AB_QUAT_BLOCK;
    layout->size = layout->scalar_offset + layout->scalar_blocks * AB_LANES;
    layout->weight_count = (layout->rotation_blocks + layout->scalar_blocks) * AB_LANES;
    pack_rest(layout);
    find_ranges(layout);
    return layout;
}

void ab_layout_free(AbLayout *layout) {
    if (!layout) {
        return;
    }
    for (AbChannelKind kind = 0; kind < AB_CHANNEL_KINDS; kind++) {
        g_free(layout->targets[kind]);
        g_free(layout->lanes[kind]);
    }
    g_aligned_free(layout->rest);
    g_aligned_free(layout->lowest);
    g_aligned_free(layout->highest);
    g_free(layout->parents);
    g_free(layout->order);
    g_free(layout->first_children);
    g_free(layout->next_siblings);
    g_free(layout->adopted);
    ab_rig_unref(layout->rig);
    g_free(layout);
}
