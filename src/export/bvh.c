/* BVH has no rest rotations, so each joint's axes are the model's at rest, and a frame holds its
 * turn from there. */
#include "animblend/export/take.h"

#define CENTIMETRES 100
#define NOTICEABLE_SHIFT 1e-5F /* metres */

/* Joints are numbered as in the rig, with -1 for a root made to join several trees. */
typedef struct {
    const AbTake *take;
    const AbRig *rig;
    int root;
    gboolean *shifts; /* per joint: whether it needs position channels */
    AbTransform *model;
    GString *text;
} Writer;

static gboolean carries_everything(const AbRig *rig, int top, gboolean only_roles) {
    for (int i = 0; i < rig->joint_count; i++) {
        if ((!only_roles || rig->joints[i].role != AB_ROLE_NONE) &&
            !ab_rig_is_within(rig, i, top)) {
            return FALSE;
        }
    }
    return TRUE;
}

/* The hips where they carry the whole humanoid, since that is what other programs expect. */
static int choose_root(const AbRig *rig) {
    int root = rig->role_joints[AB_ROLE_HIPS];
    if (root < 0) {
        return carries_everything(rig, 0, FALSE) ? 0 : -1;
    }
    while (root >= 0 && !carries_everything(rig, root, TRUE)) {
        root = rig->joints[root].parent;
    }
    return root;
}

static int parent_of(const Writer *writer, int joint) {
    return joint == writer->root ? -1 : writer->rig->joints[joint].parent;
}

static AbVec3 offset_of(const Writer *writer, int joint) {
    const AbJoint *joints = writer->rig->joints;
    int parent = parent_of(writer, joint);
    return ab_vec3_sub(joints[joint].model.t, parent < 0 ? AB_VEC3_ZERO : joints[parent].model.t);
}

static AbTransform moved(const Writer *writer, int joint) {
    if (joint < 0) {
        return AB_TRANSFORM_IDENTITY;
    }
    AbQuat turn =
        ab_quat_mul(writer->model[joint].r, ab_quat_inverse(writer->rig->joints[joint].model.r));
    return (AbTransform){writer->model[joint].t, turn, AB_VEC3_ONE};
}

static AbTransform local_of(const Writer *writer, int joint) {
    return ab_transform_relative(moved(writer, parent_of(writer, joint)), moved(writer, joint));
}

static void pose_frame(Writer *writer, int frame) {
    AbLocalPose pose = ab_take_frame(writer->take, frame);
    ab_local_pose_to_model(&pose, writer->rig, writer->model);
}

static void find_shifts(Writer *writer) {
    for (int frame = 0; frame < writer->take->frame_count; frame++) {
        pose_frame(writer, frame);
        for (int i = 0; i < writer->rig->joint_count; i++) {
            float tolerance = NOTICEABLE_SHIFT * (1 + ab_vec3_length(writer->model[i].t));
            writer->shifts[i] |=
                i == writer->root ||
                ab_vec3_distance(local_of(writer, i).t, offset_of(writer, i)) > tolerance;
        }
    }
}

static void write_vector(GString *text, AbVec3 vector, float factor) {
    const float values[] = {vector.x, vector.y, vector.z};
    for (guint i = 0; i < G_N_ELEMENTS(values); i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append(text, g_ascii_formatd(digits, sizeof digits, "%.4f", values[i] * factor));
        g_string_append_c(text, ' ');
    }
}

static void end_line(GString *text) {
    text->str[text->len - 1] = '\n';
}

/* Degrees about Z, X and Y, where q = Rz * Rx * Ry. Y is found from what the others leave, which
 * keeps it exact in gimbal lock. */
static AbVec3 to_zxy(AbQuat q) {
    AbVec3 up = ab_quat_rotate(ab_quat_normalize(q), AB_VEC3_Y);
    float z = atan2f(-up.x, up.y);
    float x = atan2f(up.z, hypotf(up.x, up.y));
    AbQuat swing = ab_quat_mul(ab_quat_about(AB_VEC3_Z, z), ab_quat_about(AB_VEC3_X, x));
    float y = ab_quat_twist(ab_quat_mul(ab_quat_inverse(swing), q), AB_VEC3_Y);
    return ab_vec3_scale((AbVec3){z, x, y}, 1 / AB_DEGREE);
}

/* Appends the joints to `order` as it writes them. */
static void write_joint(Writer *writer, int joint, int depth, GArray *order) {
    GString *text = writer->text;
    g_autofree char *indent = g_strnfill(depth, '\t');
    g_autofree char *name = g_strdup(joint < 0 ? "Root" : writer->rig->joints[joint].name);
    g_string_append_printf(text, "%s%s %s\n%s{\n%s\tOFFSET ", indent, depth == 0 ? "ROOT" : "JOINT",
                           g_strdelimit(name, " \t\r\n{}", '_'), indent, indent);
    write_vector(text, joint < 0 ? AB_VEC3_ZERO : offset_of(writer, joint), CENTIMETRES);
    end_line(text);
    g_string_append_printf(text, "%s\tCHANNELS %s Zrotation Xrotation Yrotation\n", indent,
                           joint < 0 || writer->shifts[joint] ? "6 Xposition Yposition Zposition"
                                                              : "3");
    g_array_append_val(order, joint);
    guint count = order->len;
    for (int i = joint + 1; i < writer->rig->joint_count; i++) {
        if (writer->rig->joints[i].parent == joint) {
            write_joint(writer, i, depth + 1, order);
        }
    }
    if (order->len == count) {
        g_string_append_printf(text, "%1$s\tEnd Site\n%1$s\t{\n%1$s\t\tOFFSET 0 0 0\n%1$s\t}\n",
                               indent);
    }
    g_string_append_printf(text, "%s}\n", indent);
}

static void write_frame(Writer *writer, const GArray *order) {
    for (guint i = 0; i < order->len; i++) {
        int joint = g_array_index(order, int, i);
        AbTransform local = joint < 0 ? AB_TRANSFORM_IDENTITY : local_of(writer, joint);
        if (joint < 0 || writer->shifts[joint]) {
            write_vector(writer->text, local.t, CENTIMETRES);
        }
        write_vector(writer->text, to_zxy(local.r), 1);
    }
    end_line(writer->text);
}

GBytes *ab_take_to_bvh(const AbTake *take) {
    g_assert(take->frame_count > 0);
    const AbRig *rig = take->rig;
    g_autofree gboolean *shifts = g_new0(gboolean, rig->joint_count);
    g_autofree AbTransform *model = g_new(AbTransform, rig->joint_count);
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(int));
    Writer writer = {take, rig, choose_root(rig), shifts, model, g_string_new("HIERARCHY\n")};
    find_shifts(&writer);
    write_joint(&writer, writer.root, 0, order);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(writer.text, "MOTION\nFrames: %d\nFrame Time: %s\n", take->frame_count,
                           g_ascii_formatd(digits, sizeof digits, "%.9f", 1 / take->rate));
    for (int frame = 0; frame < take->frame_count; frame++) {
        pose_frame(&writer, frame);
        write_frame(&writer, order);
    }
    return g_string_free_to_bytes(writer.text);
}
