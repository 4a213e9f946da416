#include "mpeg4/neutral.h"

#define STRAIGHT_ELBOW (20 * AB_DEGREE)

/* `turns` carry each joint from its rest to its neutral rotation, in model space. */
typedef struct {
    const AbTables *tables;
    const AbRig *rig;
    AbQuat *turns;
} Posing;

typedef struct {
    int joint;
    const xmlNode *row;
} Step;

static AbVec3 rest_offset(const AbRig *rig, int from, int to) {
    return ab_vec3_sub(rig->joints[to].model.t, rig->joints[from].model.t);
}

/* Turns a joint with all that hangs from it. */
static void turn_by(Posing *posing, int top, AbQuat turn) {
    for (int i = top; i < posing->rig->joint_count; i++) {
        if (ab_rig_is_within(posing->rig, i, top)) {
            posing->turns[i] = ab_quat_normalize(ab_quat_mul(turn, posing->turns[i]));
        }
    }
}

static void turn_to(Posing *posing, int top, AbQuat turn) {
    turn_by(posing, top, ab_quat_mul(turn, ab_quat_inverse(posing->turns[top])));
}

static AbQuat row_rotation(const xmlNode *row) {
    return ab_quat_from_euler(ab_vec3_scale(ab_row_xyz(row), AB_DEGREE));
}

/* The rest direction that should come to face forward, which fixes the bone's roll; or zero. */
static AbVec3 forward_side(const Posing *posing, const xmlNode *row, int at, AbVec3 along) {
    int front = ab_tables_joint(posing->tables, row, "front");
    int back = ab_tables_joint(posing->tables, row, "back");
    if (front >= 0 && back >= 0) {
        return rest_offset(posing->rig, back, front);
    }
    if (!ab_xml_text(row, "bend", NULL)) {
        return AB_VEC3_ZERO;
    }
    int end = ab_tables_joint(posing->tables, row, "bend");
    AbVec3 beyond = end >= 0 ? rest_offset(posing->rig, at, end) : along;
    return ab_vec3_angle(along, beyond) > STRAIGHT_ELBOW ? beyond : AB_VEC3_Z;
}

static void aim(Posing *posing, int joint, const xmlNode *row) {
    int at = ab_tables_joint(posing->tables, row, "at");
    AbVec3 along = at >= 0 ? rest_offset(posing->rig, joint, at) : AB_VEC3_ZERO;
    AbVec3 direction = ab_row_vector(row, "direction");
    if (ab_vec3_length(along) == 0 || ab_vec3_length(direction) == 0) {
        return;
    }
    AbVec3 side = forward_side(posing, row, at, along);
    if (ab_vec3_length(ab_vec3_cross(along, side)) > 0) {
        turn_to(posing, joint, ab_quat_fit(along, side, direction, AB_VEC3_Z));
    } else {
        turn_by(posing, joint, ab_quat_arc(ab_quat_rotate(posing->turns[joint], along), direction));
    }
}

/* A collarbone sinks by a share of the way that its arm has to. */
static void sink(Posing *posing, int joint, const xmlNode *row) {
    int from = ab_tables_joint(posing->tables, row, "from");
    int to = ab_tables_joint(posing->tables, row, "to");
    if (from >= 0 && to >= 0) {
        AbVec3 arm = rest_offset(posing->rig, from, to);
        float raised = ab_vec3_angle(arm, (AbVec3){0, -1, 0});
        float share = (float)ab_xml_number(row, "share", 0);
        turn_by(posing, joint, ab_quat_about(AB_VEC3_Z, raised * share));
    }
}

static void turn(Posing *posing, int joint, const xmlNode *row) {
    if (ab_xml_text(row, "when", NULL) &&
        !ab_xml_flag(posing->tables->options->element, "seated", FALSE)) {
        return;
    }
    AbQuat rotation = row_rotation(row);
    int parent = posing->rig->joints[joint].parent;
    if (parent >= 0 && g_str_equal(ab_xml_text(row, "axes", "model"), "parent")) {
        AbQuat axes = ab_quat_mul(posing->turns[parent], posing->rig->joints[parent].model.r);
        rotation = ab_quat_mul(ab_quat_mul(axes, rotation), ab_quat_inverse(axes));
    }
    turn_by(posing, joint, rotation);
}

static void replace(Posing *posing, int joint, const xmlNode *row) {
    turn_to(posing, joint, row_rotation(row));
}

static int compare_steps(gconstpointer a, gconstpointer b) {
    return ((const Step *)a)->joint - ((const Step *)b)->joint;
}

/* Parents first; on one joint, in the order given, and only its first row unless that is a turn. */
static void take_steps(Posing *posing, GArray *steps) {
    g_array_sort(steps, compare_steps);
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = &g_array_index(steps, Step, i);
        if (ab_xml_is(step->row, "turn")) {
            turn(posing, step->joint, step->row);
        } else if (i > 0 && step[-1].joint == step->joint) {
            continue;
        } else if (ab_xml_is(step->row, "neutral")) {
            replace(posing, step->joint, step->row);
        } else {
            (ab_xml_is(step->row, "aim") ? aim : sink)(posing, step->joint, step->row);
        }
    }
}

static void follow_tables(Posing *posing) {
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    for (const char *const *kind = (const char *const[]){"aim", "sink", "turn", NULL}; *kind;
         kind++) {
        AB_TABLES_FOR_EACH(row, posing->tables, *kind) {
            Step step = {ab_tables_joint(posing->tables, row, "bone"), row};
            g_array_append_vals(steps, &step, step.joint >= 0);
        }
    }
    take_steps(posing, steps);
}

static gboolean add_settings(const Posing *posing, const char *kind, GArray *steps,
                             GError **error) {
    AB_XML_FOR_EACH (row, posing->tables->options->element) {
        if (!ab_xml_is(row, kind)) {
            continue;
        }
        const char *name = ab_xml_text(row, "bone", "");
        Step step = {ab_lookup_joint(posing->tables->lookup, name), row};
        if (step.joint < 0 && ab_role_from_name(name, NULL) != AB_ROLE_NONE) {
            return ab_xml_fail(error, row, "no joint of the avatar has the role \"%s\"", name);
        }
        if (step.joint < 0 && (step.joint = ab_rig_find_joint(posing->rig, name, error)) < 0) {
            ab_xml_locate_error(error, row);
            return FALSE;
        }
        g_array_append_val(steps, step);
    }
    return TRUE;
}

static void spread_arm(Posing *posing, AbRole role, float angle) {
    if (posing->rig->role_joints[role] >= 0) {
        turn_by(posing, posing->rig->role_joints[role], ab_quat_about(AB_VEC3_Z, angle));
    }
}

static gboolean follow_settings(Posing *posing, GError **error) {
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    if (!add_settings(posing, "neutral", steps, error) ||
        !add_settings(posing, "turn", steps, error)) {
        return FALSE;
    }
    take_steps(posing, steps);
    float spread = (float)ab_xml_number(posing->tables->options->element, "arm-spread", 0);
    spread_arm(posing, AB_ROLE_LEFT_UPPER_ARM, spread * AB_DEGREE);
    spread_arm(posing, AB_ROLE_RIGHT_UPPER_ARM, -spread * AB_DEGREE);
    return TRUE;
}

AbTransform *ab_neutral_pose_new(const AbTables *tables, GError **error) {
    const AbRig *rig = tables->rig;
    g_autofree AbQuat *turns = g_new(AbQuat, rig->joint_count + 1);
    for (int i = 0; i < rig->joint_count; i++) {
        turns[i] = AB_QUAT_IDENTITY;
    }
    Posing posing = {tables, rig, turns};
    follow_tables(&posing);
    if (!follow_settings(&posing, error)) {
        return NULL;
    }
    AbTransform *model = g_new(AbTransform, rig->joint_count + 1);
    for (int i = 0; i < rig->joint_count; i++) {
        const AbJoint *joint = &rig->joints[i];
        model[i] = joint->model;
        model[i].r = ab_quat_normalize(ab_quat_mul(turns[i], joint->model.r));
        if (joint->parent >= 0) {
            model[i].t = ab_transform_point(model[joint->parent], joint->rest.t);
        }
    }
    return model;
}
