#include "control/gaze/look_eyes.h"

#include <string.h>

#include "animblend/base/names.h"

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

static void find_shapes(GArray *shapes, const AbRig *rig) {
    AbAngles turn;
    for (int i = 0; i < rig->shape_count; i++) {
        if (gaze_of(rig->shapes[i].name, &turn)) {
            g_array_append_vals(shapes, &(AbGazeShape){i, 1, .turn = turn}, 1);
        }
    }
    if (shapes->len > 0) {
        return;
    }
    for (int i = 0; i < rig->expression_count; i++) {
        const AbExpression *expression = &rig->expressions[i];
        for (int b = 0; b < expression->binding_count && gaze_of(expression->name, &turn); b++) {
            AbShapeBinding binding = expression->bindings[b];
            g_array_append_vals(shapes, &(AbGazeShape){binding.shape, binding.weight, .turn = turn},
                                1);
        }
    }
}

void ab_eyes_init(AbEyes *eyes, const AbRig *rig) {
    *eyes = (AbEyes){{rig->role_joints[AB_ROLE_LEFT_EYE], rig->role_joints[AB_ROLE_RIGHT_EYE]},
                     g_array_new(FALSE, FALSE, sizeof(AbGazeShape))};
    find_shapes(eyes->shapes, rig);
    AbAngles counts = {0}; /* of the shapes that turn left, and down */
    for (guint i = 0; i < eyes->shapes->len; i++) {
        AbAngles turn = g_array_index(eyes->shapes, AbGazeShape, i).turn;
        counts = (AbAngles){counts.yaw + MAX(turn.yaw, 0), counts.pitch + MAX(turn.pitch, 0)};
    }
    for (guint i = 0; i < eyes->shapes->len; i++) {
        AbGazeShape *shape = &g_array_index(eyes->shapes, AbGazeShape, i);
        float share = shape->gain > 0 ? 1 / shape->gain : 0;
        shape->shows =
            (AbAngles){AB_EYE_RANGE.yaw * share * shape->turn.yaw / MAX(counts.yaw, 1),
                       AB_EYE_RANGE.pitch * share * shape->turn.pitch / MAX(counts.pitch, 1)};
    }
}

void ab_eyes_clear(AbEyes *eyes) {
    g_array_unref(eyes->shapes);
}

int ab_eyes_probe(const AbEyes *eyes, const AbLayout *layout) {
    if (ab_eyes_use_bones(eyes, layout->rig)) {
        return ab_weights_index(layout, AB_CHANNEL_ROTATION, ab_eyes_either_bone(eyes));
    }
    return eyes->shapes->len == 0
               ? -1
               : ab_weights_index(layout, AB_CHANNEL_SHAPE,
                                  g_array_index(eyes->shapes, AbGazeShape, 0).shape);
}

AbAngles ab_eyes_shown(const AbEyes *eyes, const float *shapes) {
    AbAngles sum = {0};
    for (guint i = 0; i < eyes->shapes->len; i++) {
        const AbGazeShape *shape = &g_array_index(eyes->shapes, AbGazeShape, i);
        sum.yaw += shapes[shape->shape] * shape->shows.yaw;
        sum.pitch += shapes[shape->shape] * shape->shows.pitch;
    }
    return sum;
}
