/* Binds the tables' body rows to a rig. */
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/names.h"
#include "mpeg4/body.h"

#define BAP_METRES 1e-3F
#define SAME_ROTATION 1e-5F

/* What the rows say of one joint of the rig. */
typedef struct {
    int follows; /* a joint of the skeleton, or -1 */
    int below;   /* the skeleton's joints down to this one do not count */
    gboolean helps;
    AbBodyHelper helper; /* its `bone` and `source` are joints of the rig */
    gboolean written;
    int bone; /* its index among the map's bones */
} Plan;

typedef struct {
    const AbTables *tables;
    const AbRig *rig;
    const AbTransform *neutral;
    AbBodyMap *body;
    Plan *plans;
} Binding;

static gboolean is_free(const Binding *binding, int joint) {
    return joint >= 0 && binding->plans[joint].follows < 0 && !binding->plans[joint].helps;
}

/* The nearest joint above that follows the skeleton, or -1. */
static int leader_of(const Binding *binding, int joint) {
    do {
        joint = binding->rig->joints[joint].parent;
    } while (joint >= 0 && binding->plans[joint].follows < 0);
    return joint;
}

static gboolean plan_followers(Binding *binding, GError **error) {
    const AbSkeleton *skeleton = &binding->body->skeleton;
    int last_bones[AB_SKELETON_JOINTS];
    memset(last_bones, -1, sizeof last_bones);
    AB_TABLES_FOR_EACH(row, binding->tables, "follow") {
        Plan plan = {.written = TRUE};
        int last = -1;
        if (!ab_skeleton_find(skeleton, row, "joint", &plan.follows, error) ||
            !ab_skeleton_find(skeleton, row, "below", &plan.below, error) ||
            !ab_skeleton_find(skeleton, row, "if-last", &last, error)) {
            return FALSE;
        }
        int joint = ab_tables_joint(binding->tables, row, "bone");
        if (joint >= 0 && last >= 0) {
            last_bones[last] = is_free(binding, joint) ? joint : -1;
        }
        if (is_free(binding, joint)) {
            binding->plans[joint] = plan;
        }
    }
    for (int last = 0; last < AB_SKELETON_JOINTS; last++) {
        if (last_bones[last] >= 0) {
            binding->plans[last_bones[last]].follows = last;
        }
    }
    return TRUE;
}

static void plan_helper(Binding *binding, AbBodyHelper helper) {
    if (is_free(binding, helper.bone) && helper.source >= 0 &&
        binding->plans[helper.source].follows >= 0) {
        Plan *plan = &binding->plans[helper.bone];
        plan->helps = plan->written = TRUE;
        plan->helper = helper;
    }
}

static void plan_named_helpers(Binding *binding, const char *kind_name, AbHelperKind kind) {
    AB_TABLES_FOR_EACH(row, binding->tables, kind_name) {
        AbBodyHelper helper = {kind, ab_tables_joint(binding->tables, row, "bone"),
                               ab_tables_joint(binding->tables, row, "of"),
                               (float)ab_xml_number(row, "share", 0), AB_VEC3_ZERO};
        if (kind == AB_HELPER_ROLL_ABOVE && helper.bone > helper.source) {
            helper.kind = AB_HELPER_ROLL_BELOW;
        }
        plan_helper(binding, helper);
    }
}

static gboolean is_named_twist(const char *name) {
    g_autofree char *folded = ab_name_fold(name);
    return strstr(folded, "twist") || strstr(folded, "roll");
}

/* A twist bone at a fraction f of a limb takes f of the twist at its far end, or undoes 1 - f of
 * that at its near end. */
static void plan_twist(Binding *binding, int joint, int from, int to, int source) {
    AbVec3 limb = ab_vec3_sub(binding->neutral[to].t, binding->neutral[from].t);
    AbVec3 to_end = ab_vec3_sub(binding->neutral[to].t, binding->neutral[joint].t);
    gboolean carries_end = ab_rig_is_within(binding->rig, to, joint);
    if (ab_vec3_length(limb) == 0 || (carries_end && source == from)) {
        return; /* skin bound to the limb above it has the whole twist already */
    }
    float fraction = ab_clamp(1 - ab_vec3_dot(to_end, limb) / ab_vec3_dot(limb, limb), 0, 1);
    /* About this axis, a bone that carries the limb's end leaves it where it is. */
    AbVec3 axis = ab_vec3_normalize(carries_end && fraction < 0.99F ? to_end : limb);
    plan_helper(binding, (AbBodyHelper){AB_HELPER_TWIST, joint, source,
                                        source == from ? fraction - 1 : fraction, axis});
}

static void plan_twists(Binding *binding) {
    AB_TABLES_FOR_EACH(row, binding->tables, "twist") {
        int from = ab_tables_joint(binding->tables, row, "from");
        int to = ab_tables_joint(binding->tables, row, "to");
        int source = ab_tables_joint(binding->tables, row, "of");
        for (int i = 0; from >= 0 && to >= 0 && i < binding->rig->joint_count; i++) {
            if (leader_of(binding, i) == from &&
                (is_named_twist(binding->rig->joints[i].name) ||
                 (i != to && ab_rig_is_within(binding->rig, to, i)))) {
                plan_twist(binding, i, from, to, source);
            }
        }
    }
}

static AbQuat parent_neutral(const Binding *binding, int joint) {
    int parent = binding->rig->joints[joint].parent;
    return parent < 0 ? AB_QUAT_IDENTITY : binding->neutral[parent].r;
}

static AbQuat local_neutral(const Binding *binding, int joint) {
    return ab_quat_mul(ab_quat_inverse(parent_neutral(binding, joint)), binding->neutral[joint].r);
}

/* Bones between two that follow are held still, or a clip below would bend the limb there. So are
 * those that the neutral pose has moved. */
static void plan_still_bones(Binding *binding) {
    for (int i = 0; i < binding->rig->joint_count; i++) {
        const AbJoint *joint = &binding->rig->joints[i];
        int leader = binding->plans[i].follows >= 0 ? leader_of(binding, i) : -1;
        for (int link = joint->parent; leader >= 0 && link > leader;
             link = binding->rig->joints[link].parent) {
            binding->plans[link].written = TRUE;
        }
        if (ab_quat_angle(local_neutral(binding, i), joint->rest.r) > SAME_ROTATION) {
            binding->plans[i].written = TRUE;
        }
    }
}

static void add_links_down(AbBodyMap *body, int top, int joint) {
    if (joint != top) {
        add_links_down(body, top, body->skeleton.joints[joint].parent);
        AbChainLink link = {(guint8)joint, FALSE};
        g_array_append_val(body->links, link);
    }
}

/* The path through the skeleton from the joint that the leader follows to the bone's own. */
static void add_chain(Binding *binding, int joint) {
    const AbSkeleton *skeleton = &binding->body->skeleton;
    const Plan *plan = &binding->plans[joint];
    int leader = leader_of(binding, joint);
    int top = leader < 0 ? -1 : binding->plans[leader].follows;
    if (plan->below >= 0 && ab_skeleton_is_within(skeleton, plan->below, top)) {
        top = plan->below;
    }
    for (; !ab_skeleton_is_within(skeleton, plan->follows, top);
         top = skeleton->joints[top].parent) {
        AbChainLink link = {(guint8)top, TRUE};
        g_array_append_val(binding->body->links, link);
    }
    add_links_down(binding->body, top, plan->follows);
}

static void add_bone(Binding *binding, int joint) {
    AbBodyMap *body = binding->body;
    AbBodyBone bone = {.joint = joint,
                       .first_link = (int)body->links->len,
                       .before = ab_quat_inverse(parent_neutral(binding, joint)),
                       .after = binding->neutral[joint].r,
                       .neutral = local_neutral(binding, joint)};
    if (binding->plans[joint].follows >= 0) {
        add_chain(binding, joint);
    }
    bone.link_count = (int)body->links->len - bone.first_link;
    binding->plans[joint].bone = (int)body->bones->len;
    g_array_append_val(body->bones, bone);
}

static void add_helper_and_undo(Binding *binding, int joint) {
    const Plan *plans = binding->plans;
    if (plans[joint].helps) {
        AbBodyHelper helper = plans[joint].helper;
        helper.bone = plans[joint].bone;
        helper.source = plans[helper.source].bone;
        g_array_append_val(binding->body->helpers, helper);
    }
    int above = binding->rig->joints[joint].parent;
    while (is_free(binding, above)) {
        above = binding->rig->joints[above].parent;
    }
    if (!is_free(binding, joint) && above >= 0 && plans[above].helps &&
        plans[above].helper.kind != AB_HELPER_ROLL_BELOW) {
        AbBodyUndo undo = {plans[joint].bone, plans[above].bone};
        g_array_prepend_val(binding->body->undos, undo);
    }
}

static void note_part(Binding *binding, const int *baps, int joint) {
    AbPart part = binding->rig->joints[joint].part;
    for (int axis = 0; axis < 3 && part != AB_PART_NONE; axis++) {
        binding->body->parts[baps[axis]] |= baps[axis] ? AB_PART_BIT(part) : 0;
    }
}

/* A BAP belongs to the nearest bones at or below its joint in the skeleton, whatever the rig's
 * tree. */
static void note_parts(Binding *binding) {
    const AbSkeletonJoint *joints = binding->body->skeleton.joints;
    gboolean followed[AB_SKELETON_JOINTS] = {0};
    for (int i = 0; i < binding->rig->joint_count; i++) {
        if (binding->plans[i].follows >= 0) {
            followed[binding->plans[i].follows] = TRUE;
        }
    }
    for (int i = 0; i < binding->rig->joint_count; i++) {
        const Plan *plan = &binding->plans[i];
        for (int j = plan->follows;
             j >= 0 && j != plan->below && (j == plan->follows || !followed[j]);
             j = joints[j].parent) {
            note_part(binding, joints[j].baps, i);
        }
    }
}

static void add_moves(Binding *binding, AbChannels *channels) {
    AB_TABLES_FOR_EACH(row, binding->tables, "move") {
        int joint = ab_tables_joint(binding->tables, row, "bone");
        if (joint < 0 || channels->has[AB_CHANNEL_TRANSLATION][joint]) {
            continue;
        }
        int parent = binding->rig->joints[joint].parent;
        AbTransform space = parent < 0 ? AB_TRANSFORM_IDENTITY : binding->neutral[parent];
        space.t = AB_VEC3_ZERO;
        AbVec3 baps = ab_row_xyz(row);
        AbBodyMove move = {.joint = joint,
                           .baps = {(int)baps.x, (int)baps.y, (int)baps.z},
                           .rest = binding->rig->joints[joint].rest.t,
                           .axes = {AB_VEC3_X, AB_VEC3_Y, AB_VEC3_Z}};
        for (int axis = 0; axis < 3; axis++) {
            AbTransform step = {ab_vec3_scale(move.axes[axis], BAP_METRES), space.r, space.s};
            move.axes[axis] = ab_transform_relative(space, step).t;
        }
        g_array_append_val(binding->body->moves, move);
        channels->has[AB_CHANNEL_TRANSLATION][joint] = 1;
        note_part(binding, move.baps, joint);
    }
}

static gboolean add_bones(Binding *binding, AbChannels *channels, GError **error) {
    for (int i = 0; i < binding->rig->joint_count; i++) {
        if (binding->plans[i].written) {
            add_bone(binding, i);
            channels->has[AB_CHANNEL_ROTATION][i] = 1;
        }
    }
    for (int i = 0; i < binding->rig->joint_count; i++) {
        add_helper_and_undo(binding, i);
    }
    return binding->body->bones->len <= AB_MAX_BODY_BONES ||
           ab_fail(error, AB_ERROR_LIMIT, "the mapper tables turn more than the limit of %d bones",
                   AB_MAX_BODY_BONES);
}

AbBodyMap *ab_body_map_new(const AbTables *tables, const AbTransform *neutral, AbChannels *channels,
                           GError **error) {
    g_autoptr(AbBodyMap) body = g_new0(AbBodyMap, 1);
    body->bones = g_array_new(FALSE, FALSE, sizeof(AbBodyBone));
    body->links = g_array_new(FALSE, FALSE, sizeof(AbChainLink));
    body->helpers = g_array_new(FALSE, FALSE, sizeof(AbBodyHelper));
    body->undos = g_array_new(FALSE, FALSE, sizeof(AbBodyUndo));
    body->moves = g_array_new(FALSE, FALSE, sizeof(AbBodyMove));
    ab_skeleton_read(&body->skeleton, tables);
    g_autofree Plan *plans = g_new(Plan, tables->rig->joint_count + 1);
    for (int i = 0; i < tables->rig->joint_count; i++) {
        plans[i] = (Plan){.follows = -1, .below = -1};
    }
    Binding binding = {tables, tables->rig, neutral, body, plans};
    if (!plan_followers(&binding, error)) {
        return NULL;
    }
    plan_named_helpers(&binding, "roll", AB_HELPER_ROLL_ABOVE);
    plan_named_helpers(&binding, "counter", AB_HELPER_COUNTER);
    plan_twists(&binding);
    plan_still_bones(&binding);
    note_parts(&binding);
    add_moves(&binding, channels);
    return add_bones(&binding, channels, error) ? g_steal_pointer(&body) : NULL;
}

void ab_body_map_free(AbBodyMap *body) {
    if (body) {
        g_array_unref(body->bones);
        g_array_unref(body->links);
        g_array_unref(body->helpers);
        g_array_unref(body->undos);
        g_array_unref(body->moves);
        g_free(body);
    }
}
