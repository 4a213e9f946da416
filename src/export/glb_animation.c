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

/* Empties the values into a new accessor. */
static JsonObject *add_accessor(Animator *animator, int width, int *index) {
    static const char *const TYPES[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4"};
    GArray *values = animator->values;
    int view = ab_glb_add_view(animator->glb, values->data, values->len * sizeof(float));
    JsonObject *accessor =
        ab_glb_add_accessor(animator->glb, TYPES[width], AB_GLTF_FLOAT, values->len / width, index);
    json_object_set_int_member(accessor, "bufferView", view);
    g_array_set_size(values, 0);
    return accessor;
}

static void add_times(Animator *animator) {
    float time = 0;
    for (int frame = 0; frame < animator->take->frame_count; frame++) {
        time = (float)(frame / animator->take->rate);
        g_array_append_val(animator->values, time);
    }
    JsonObject *accessor = add_accessor(animator, 1, &animator->times);
    ab_glb_set_floats(accessor, "min", &(float){0}, 1);
    ab_glb_set_floats(accessor, "max", &time, 1);
}

static void add_channel(Animator *animator, int node, AbChannelKind kind) {
    static const char *const PATHS[] = {"translation", "rotation", "scale", "weights"};
    int output = 0;
    add_accessor(animator, ab_channel_width(kind), &output);
    int index = 0;
    JsonObject *sampler = ab_glb_append(animator->animation, "samplers", &index);
    json_object_set_int_member(sampler, "input", animator->times);
    json_object_set_int_member(sampler, "output", output);
    JsonObject *channel = ab_glb_append(animator->animation, "channels", NULL);
    json_object_set_int_member(channel, "sampler", index);
    JsonObject *target = ab_glb_add_object(channel, "target");
    json_object_set_int_member(target, "node", node);
    json_object_set_string_member(target, "path", PATHS[kind]);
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

static void add_weights_channel(Animator *animator, int node, int mesh) {
    const AbRig *rig = animator->take->rig;
    g_autoptr(GPtrArray) names = ab_gltf_morph_names(animator->glb->file, mesh);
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

void ab_glb_set_animation(AbGlb *glb, const AbTake *take, const int *nodes) {
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(float));
    json_object_remove_member(ab_glb_root(glb), "animations");
    Animator animator = {glb, take, ab_glb_append(ab_glb_root(glb), "animations", NULL), 0, values};
    json_object_set_string_member(animator.animation, "name", "animblend");
    add_times(&animator);
    for (int joint = 0; joint < take->rig->joint_count; joint++) {
        for (AbChannelKind kind = 0; kind < AB_CHANNEL_SHAPE; kind++) {
            add_joint_channel(&animator, joint, nodes[joint], kind);
        }
    }
    JsonNode *all_nodes = ab_json_get(glb->file->root, "nodes");
    for (int node = 0; node < ab_json_length(all_nodes); node++) {
        int mesh = ab_gltf_index(glb->file, "meshes",
                                 ab_json_get(ab_json_at(all_nodes, node), "mesh"), NULL);
        if (mesh >= 0) {
            add_weights_channel(&animator, node, mesh);
        }
    }
}
