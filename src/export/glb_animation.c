/* A take as a glTF animation. Channels that stay at rest are left out. */
#include "animblend/curves/raw_clip.h"
#include "export/glb.h"

#define AT_REST 1e-6F

typedef struct {
    AbGlb *glb;
    const AbTake *take;
    JsonObject *animation;
    int times; /* an accessor */
    GArray *values;
} Animator;

/* Empties the values into a new accessor, and returns its index. */
static int add_accessor(Animator *animator, AbGlbFormat format) {
    GArray *values = animator->values;
    int index =
        ab_glb_add_accessor(animator->glb, format, values->data, values->len / format.width);
    g_array_set_size(values, 0);
    return index;
}

static void add_times(Animator *animator) {
    for (int frame = 0; frame < animator->take->frame_count; frame++) {
        float time = (float)(frame / animator->take->rate);
        g_array_append_val(animator->values, time);
    }
    animator->times = add_accessor(animator, (AbGlbFormat){AB_GLTF_FLOAT, 1, .bounded = TRUE});
}

static void add_channel(Animator *animator, int node, AbChannelKind kind) {
    static const char *const PATHS[] = {"translation", "rotation", "scale", "weights"};
    AbGlbFormat format = {.component = AB_GLTF_FLOAT, .width = ab_channel_width(kind)};
    ab_glb_add_channel(animator->animation, node, PATHS[kind], animator->times,
                       add_accessor(animator, format));
}

/* Whether the values differ from `rest`, which they repeat in rounds of `width`. If not, they are
 * dropped. */
static gboolean keep_if_moving(GArray *values, const float *rest, guint width) {
    for (guint i = 0; i < values->len; i++) {
        if (fabsf(g_array_index(values, float, i) - rest[i % width]) > AT_REST) {
            return TRUE;
        }
    }
    g_array_set_size(values, 0);
    return FALSE;
}

static const float *channel_of(const AbTransform *transform, AbChannelKind kind) {
    const void *channels[] = {&transform->t, &transform->r, &transform->s};
    return channels[kind];
}

/* An animation must have a channel, so the first joint's rotation always stays. */
static void add_joint_channel(Animator *animator, int joint, int node, AbChannelKind kind) {
    const AbTransform *rest = &animator->take->rig->joints[joint].rest;
    AbQuat last = rest->r;
    for (int frame = 0; frame < animator->take->frame_count; frame++) {
        AbTransform transform = ab_take_frame(animator->take, frame).joints[joint];
        transform.r = last = ab_quat_align(ab_quat_normalize(transform.r), last);
        g_array_append_vals(animator->values, channel_of(&transform, kind), ab_channel_width(kind));
    }
    if ((joint == 0 && kind == AB_CHANNEL_ROTATION) ||
        keep_if_moving(animator->values, channel_of(rest, kind), ab_channel_width(kind))) {
        add_channel(animator, node, kind);
    }
}

static void add_weights_channel(Animator *animator, const AbGltfFile *file, int node, int mesh) {
    const AbRig *rig = animator->take->rig;
    g_autoptr(GPtrArray) names = ab_gltf_morph_names(file, mesh);
    g_autofree int *shapes = g_new(int, names->len);
    g_autofree float *rest = g_new(float, names->len);
    for (guint i = 0; i < names->len; i++) {
        shapes[i] = ab_rig_find_shape(rig, g_ptr_array_index(names, i), NULL);
        rest[i] = shapes[i] < 0 ? 0 : rig->shapes[shapes[i]].rest;
    }
    for (int frame = 0; frame < animator->take->frame_count; frame++) {
        const float *weights = ab_take_frame(animator->take, frame).shapes;
        for (guint i = 0; i < names->len; i++) {
            g_array_append_vals(animator->values, shapes[i] < 0 ? &rest[i] : &weights[shapes[i]],
                                1);
        }
    }
    if (keep_if_moving(animator->values, rest, names->len)) {
        add_channel(animator, node, AB_CHANNEL_SHAPE);
    }
}

void ab_glb_set_animation(AbGlb *glb, const AbGltfFile *file, const AbTake *take,
                          const int *nodes) {
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(float));
    json_object_remove_member(glb->root, "animations");
    Animator animator = {glb, take, ab_glb_append(glb->root, "animations", NULL), 0, values};
    json_object_set_string_member(animator.animation, "name", "animblend");
    add_times(&animator);
    for (int joint = 0; joint < take->rig->joint_count; joint++) {
        for (AbChannelKind kind = 0; kind < AB_CHANNEL_SHAPE; kind++) {
            add_joint_channel(&animator, joint, nodes[joint], kind);
        }
    }
    JsonNode *all_nodes = ab_json_get(file->root, "nodes");
    for (int node = 0; node < ab_json_length(all_nodes); node++) {
        int mesh =
            ab_gltf_index(file, "meshes", ab_json_get(ab_json_at(all_nodes, node), "mesh"), NULL);
        if (mesh >= 0) {
            add_weights_channel(&animator, file, node, mesh);
        }
    }
}
