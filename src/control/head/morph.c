/* A morph is the difference between two faces as the mapper shows them, so it follows the user's
 * own tables too. */
#include "control/head/morph.h"

#define MOST_FAPS 6
#define LEAST_SHAPE 0.3F /* of the strongest; the solver lends a little to its neighbours */
#define LEAST_TURN (0.5F * AB_DEGREE)
#define LEAST_MOVE 1e-4F /* metres */

typedef struct {
    int number, value;
} Fap;

static const Fap FAPS[AB_MORPH_KINDS][MOST_FAPS] = {
    [AB_MORPH_LIDS_SHUT] = {{19, 940}, {20, 940}, {21, 200}, {22, 200}},
    [AB_MORPH_LIDS_WIDE] = {{19, -300}, {20, -300}},
    [AB_MORPH_BROWS_UP] = {{31, 250}, {32, 250}, {33, 200}, {34, 200}, {35, 200}, {36, 200}},
};

static AbLocalPose *map_face(const AbMapper *mapper, const Fap *faps) {
    AbFaps frame = {0};
    for (int i = 0; faps && i < MOST_FAPS && faps[i].number; i++) {
        frame.values[faps[i].number] = faps[i].value;
        frame.mask[faps[i].number] = TRUE;
    }
    AbHeldFace held = {0};
    ab_held_face_merge(&held, &frame);
    g_autoptr(AbFaceSolver) solver = ab_face_solver_new(mapper);
    AbLocalPose *pose = ab_local_pose_new(ab_mapper_rig(mapper));
    ab_mapper_map_face(mapper, solver, &held, pose);
    return pose;
}

/* The solver stops a little short, and a blink must close fully. */
static void add_shapes(GArray *channels, const AbRig *rig, const float *none, const float *all,
                       gboolean whole) {
    float strongest = 0;
    for (int i = 0; i < rig->shape_count; i++) {
        strongest = MAX(strongest, all[i] - none[i]);
    }
    float gain = whole && strongest > 0.8F ? 1.02F / strongest : 1;
    for (int i = 0; i < rig->shape_count; i++) {
        if (all[i] - none[i] > LEAST_SHAPE * MAX(strongest, LEAST_SHAPE)) {
            AbMorphChannel channel = {.kind = AB_CHANNEL_SHAPE, .target = i};
            channel.ends[0].t.x = none[i];
            channel.ends[1].t.x = MIN(none[i] + (all[i] - none[i]) * gain, 1);
            g_array_append_val(channels, channel);
        }
    }
}

static void add_joints(GArray *channels, const AbRig *rig, const AbTransform *none,
                       const AbTransform *all) {
    for (int i = 0; i < rig->joint_count; i++) {
        int parent = rig->joints[i].parent;
        float scale = parent < 0 ? 1 : fabsf(rig->joints[parent].model.s.x);
        if (ab_vec3_distance(none[i].t, all[i].t) * scale > LEAST_MOVE) {
            g_array_append_vals(channels,
                                &(AbMorphChannel){AB_CHANNEL_TRANSLATION, i, {none[i], all[i]}}, 1);
        }
        if (ab_quat_angle(none[i].r, all[i].r) > LEAST_TURN) {
            g_array_append_vals(channels,
                                &(AbMorphChannel){AB_CHANNEL_ROTATION, i, {none[i], all[i]}}, 1);
        }
    }
}

AbMorph *ab_morph_new(const AbMapper *mapper, AbMorphKind kind) {
    const AbRig *rig = ab_mapper_rig(mapper);
    g_autoptr(AbLocalPose) none = map_face(mapper, NULL);
    g_autoptr(AbLocalPose) all = map_face(mapper, FAPS[kind]);
    GArray *channels = g_array_new(FALSE, FALSE, sizeof(AbMorphChannel));
    add_shapes(channels, rig, none->shapes, all->shapes, kind == AB_MORPH_LIDS_SHUT);
    add_joints(channels, rig, none->joints, all->joints);
    AbMorph *morph = g_new(AbMorph, 1);
    morph->count = (int)channels->len;
    morph->channels = (AbMorphChannel *)(void *)g_array_free(channels, FALSE);
    return morph;
}

void ab_morph_free(AbMorph *morph) {
    g_free(morph->channels);
    g_free(morph);
}

void ab_morph_mark_live(const AbMorph *morph, AbChannels *live) {
    for (int i = 0; i < morph->count; i++) {
        live->has[morph->channels[i].kind][morph->channels[i].target] = 1;
    }
}

int ab_morph_probe(const AbMorph *morph, const AbLayout *layout) {
    const AbMorphChannel *first = morph->channels;
    return morph->count > 0 ? ab_weights_index(layout, first->kind, first->target) : -1;
}
