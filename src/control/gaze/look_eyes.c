#include "control/gaze/look_eyes.h"

#include <string.h>

#include "animblend/base/names.h"
#include "animblend/mpeg4/eye.h"

/* What a blendshape at 1 does to the gaze, as shares of AB_EYE_RANGE. */
typedef struct {
    int shape;
    float gain;
    AbAngles turn;
} GazeShape;

/* By folded name: ARKit's in both spellings, and VRM's expressions. */
static gboolean gaze_of(const char *name, AbAngles *turn) {
    static const struct {
        const char *endings[4];
        AbAngles turn;
    } KINDS[] = {
        {{"lookoutleft", "lookoutl", "lookinright", "lookinr"}, {1, 0}},
        {{"lookinleft", "lookinl", "lookoutright", "lookoutr"}, {-1, 0}},
        {{"lookleft"}, {1, 0}},
        {{"lookright"}, {-1, 0}},
        {{"lookupleft", "lookupl", "lookupright", "lookupr"}, {0, -1}},
        {{"lookdownleft", "lookdownl", "lookdownright", "lookdownr"}, {0, 1}},
        {{"lookup"}, {0, -1}},
        {{"lookdown"}, {0, 1}},
    };
    g_autofree char *folded = ab_name_fold(name);
    /* Ready Player Me's "eyesLookUp" repeats the ARKit pair. */
    if (strstr(folded, "eyeslook")) {
        return FALSE;
    }
    for (guint i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        for (guint e = 0; e < G_N_ELEMENTS(KINDS[i].endings) && KINDS[i].endings[e]; e++) {
            if (g_str_has_suffix(folded, KINDS[i].endings[e])) {
                *turn = KINDS[i].turn;
                return TRUE;
            }
        }
    }
    return FALSE;
}

void ab_eyes_init(AbEyes *eyes, const AbRig *rig) {
    *eyes = (AbEyes){{rig->role_joints[AB_ROLE_LEFT_EYE], rig->role_joints[AB_ROLE_RIGHT_EYE]},
                     g_array_new(FALSE, FALSE, sizeof(GazeShape))};
    AbAngles turn;
    for (int i = 0; i < rig->shape_count; i++) {
        if (gaze_of(rig->shapes[i].name, &turn)) {
            g_array_append_vals(eyes->shapes, &(GazeShape){i, 1, turn}, 1);
        }
    }
    if (eyes->shapes->len > 0) {
        return;
    }
    for (int i = 0; i < rig->expression_count; i++) {
        const AbExpression *expression = &rig->expressions[i];
        for (int b = 0; b < expression->binding_count && gaze_of(expression->name, &turn); b++) {
            GazeShape shape = {expression->bindings[b].shape, expression->bindings[b].weight, turn};
            g_array_append_val(eyes->shapes, shape);
        }
    }
}

void ab_eyes_clear(AbEyes *eyes) {
    g_array_unref(eyes->shapes);
}

static gboolean has_bones(const AbEyes *eyes) {
    return eyes->joints[0] >= 0 || eyes->joints[1] >= 0;
}

gboolean ab_eyes_can_turn(const AbEyes *eyes) {
    return has_bones(eyes) || eyes->shapes->len > 0;
}

/* `head` is the head's turn from its rest pose. */
static AbAngles in_socket(AbQuat head, AbVec3 from, AbVec3 to) {
    return ab_angles_in_eye_range(
        ab_angles_of(ab_quat_rotate(ab_quat_inverse(head), ab_vec3_sub(to, from))));
}

static void show_shapes(const AbEyes *eyes, AbAngles turn, float weight, float *shapes) {
    for (guint i = 0; i < eyes->shapes->len; i++) {
        const GazeShape *shape = &g_array_index(eyes->shapes, GazeShape, i);
        float along = shape->turn.yaw * turn.yaw / AB_EYE_RANGE.yaw +
                      shape->turn.pitch * turn.pitch / AB_EYE_RANGE.pitch;
        shapes[shape->shape] += (MAX(along, 0) * shape->gain - shapes[shape->shape]) * weight;
    }
}

static void aim_bone(const AbLayout *layout, int joint, AbTransform parent, AbQuat head,
                     AbVec3 point, float weight, float *pose) {
    AbTransform local = ab_pose_joint(layout, pose, joint);
    AbQuat turn = ab_angles_rotation(in_socket(head, ab_transform_point(parent, local.t), point));
    AbQuat model = ab_quat_mul(ab_quat_mul(head, turn), layout->rig->joints[joint].model.r);
    AbQuat aimed = ab_quat_mul(ab_quat_inverse(parent.r), model);
    ab_lanes_set_quat(pose, layout->lanes[AB_CHANNEL_ROTATION][joint],
                      ab_quat_nlerp(local.r, aimed, weight));
}

void ab_eyes_aim(const AbEyes *eyes, const AbLayout *layout, AbTransform head, AbVec3 origin,
                 AbVec3 point, float weight, float *pose) {
    int head_joint = layout->rig->role_joints[AB_ROLE_HEAD];
    AbQuat facing = ab_quat_mul(head.r, ab_quat_inverse(layout->rig->joints[head_joint].model.r));
    for (int side = 0; side < 2; side++) {
        int joint = eyes->joints[side];
        if (joint >= 0) {
            int above = layout->parents[joint];
            AbTransform parent = above == head_joint ? head : ab_pose_model(layout, pose, above);
            aim_bone(layout, joint, parent, facing, point, weight, pose);
        }
    }
    /* Where bones turn the eyes, the shapes must not turn them again. */
    AbAngles turn = has_bones(eyes) ? (AbAngles){0} : in_socket(facing, origin, point);
    show_shapes(eyes, turn, weight, pose + layout->scalar_offset);
}

gboolean ab_eyes_use_bones(const AbEyes *eyes, const AbRig *rig) {
    return has_bones(eyes) && !(rig->gaze.by_expression && eyes->shapes->len > 0);
}

static int either_bone(const AbEyes *eyes) {
    return eyes->joints[eyes->joints[0] < 0];
}

int ab_eyes_probe(const AbEyes *eyes, const AbLayout *layout) {
    if (ab_eyes_use_bones(eyes, layout->rig)) {
        return ab_weights_index(layout, AB_CHANNEL_ROTATION, either_bone(eyes));
    }
    return eyes->shapes->len == 0
               ? -1
               : ab_weights_index(layout, AB_CHANNEL_SHAPE,
                                  g_array_index(eyes->shapes, GazeShape, 0).shape);
}

AbAngles ab_eyes_shown(const AbEyes *eyes, const float *shapes) {
    AbAngles sum = {0};
    AbAngles counts = {0}; /* of the shapes that turn left, and down */
    for (guint i = 0; i < eyes->shapes->len; i++) {
        const GazeShape *shape = &g_array_index(eyes->shapes, GazeShape, i);
        float share = shape->gain > 0 ? shapes[shape->shape] / shape->gain : 0;
        sum = (AbAngles){sum.yaw + share * shape->turn.yaw, sum.pitch + share * shape->turn.pitch};
        counts = (AbAngles){counts.yaw + MAX(shape->turn.yaw, 0),
                            counts.pitch + MAX(shape->turn.pitch, 0)};
    }
    return (AbAngles){AB_EYE_RANGE.yaw * sum.yaw / MAX(counts.yaw, 1),
                      AB_EYE_RANGE.pitch * sum.pitch / MAX(counts.pitch, 1)};
}

AbAngles ab_eyes_read(const AbEyes *eyes, const AbPosing *posing) {
    const AbLayout *layout = posing->layout;
    if (!ab_eyes_use_bones(eyes, layout->rig)) {
        return ab_eyes_shown(eyes, ab_posing_shapes(posing));
    }
    int joint = either_bone(eyes);
    int parent = layout->parents[joint];
    AbQuat above = parent < 0 ? AB_QUAT_IDENTITY : layout->rig->joints[parent].model.r;
    AbQuat turn = ab_quat_mul(ab_quat_mul(above, ab_pose_rotation(layout, posing->pose, joint)),
                              ab_quat_inverse(layout->rig->joints[joint].model.r));
    return ab_angles_of(ab_quat_rotate(turn, AB_VEC3_Z));
}

/* Eyes that something else has turned past their range are not pulled back. */
static float within(float from, float by, float range) {
    return ab_clamp(from + by, MIN(from, -range), MAX(from, range));
}

void ab_eyes_turn(const AbEyes *eyes, AbAngles by, AbPosing *posing) {
    const AbRig *rig = posing->layout->rig;
    AbAngles from = ab_eyes_read(eyes, posing);
    AbAngles to = {within(from.yaw, by.yaw, AB_EYE_RANGE.yaw),
                   within(from.pitch, by.pitch, AB_EYE_RANGE.pitch)};
    if (!ab_eyes_use_bones(eyes, rig)) {
        show_shapes(eyes, to, 1, ab_posing_shapes(posing));
        return;
    }
    AbVec3 down = {to.pitch - from.pitch, 0, 0};
    AbVec3 left = {0, to.yaw - from.yaw, 0};
    for (int side = 0; side < 2; side++) {
        int joint = eyes->joints[side];
        AbVec3 about = {down.x * ab_eye_share(rig, joint, down),
                        left.y * ab_eye_share(rig, joint, left), 0};
        ab_posing_bend_from_above(posing, joint, about);
    }
}
