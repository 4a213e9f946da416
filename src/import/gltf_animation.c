/* A glTF file's animations, as raw clips. */
#include "animblend/base/error.h"
#include "import/gltf.h"

typedef struct {
    AbInterpolation interpolation;
    gsize key_count;
    gsize value_count;
    float *times;
    float *values;
} Sampler;

static void clear_sampler(Sampler *sampler) {
    g_free(sampler->times);
    g_free(sampler->values);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sampler, clear_sampler)

static int index_of(const char *name, const char *const *names) {
    for (int i = 0; names[i]; i++) {
        if (strcmp(name, names[i]) == 0) {
            return i;
        }
    }
    return -1;
}

/* Each key holds a value of `kind` for each of `target_count` targets. */
static gboolean read_sampler(const AbGltf *gltf, JsonNode *json, AbChannelKind kind,
                             gsize target_count, Sampler *sampler, GError **error) {
    static const char *const INTERPOLATIONS[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    const char *name = ab_json_text(ab_json_get(json, "interpolation"), "LINEAR");
    int interpolation = index_of(name, INTERPOLATIONS);
    if (interpolation < 0) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "expected LINEAR, STEP or CUBICSPLINE, not \"%.40s\"", name);
    }
    sampler->interpolation = interpolation;
    int width = ab_channel_width(kind);
    sampler->times = ab_gltf_read_accessor(gltf->file, ab_json_get(json, "input"), 1,
                                           &sampler->key_count, error);
    if (!sampler->times) {
        return FALSE;
    }
    sampler->values = ab_gltf_read_accessor(gltf->file, ab_json_get(json, "output"), width,
                                            &sampler->value_count, error);
    if (!sampler->values) {
        return FALSE;
    }
    gsize expected = sampler->key_count * target_count * width *
                     (interpolation == AB_INTERPOLATION_CUBIC ? 3 : 1);
    return sampler->value_count == expected ||
           ab_fail(error, AB_ERROR_INVALID, "%zu keys need %zu numbers, but there are %zu",
                   sampler->key_count, expected, sampler->value_count);
}

/* A name on several meshes is one shape, which takes the first curve given for it. */
static gboolean add_tracks(AbGltf *gltf, const Sampler *sampler, AbChannelKind kind,
                           const int *targets, gsize target_count, GError **error) {
    gsize width = ab_channel_width(kind);
    for (gsize t = 0; t < target_count; t++) {
        if (ab_draft_has_track(gltf->draft, kind, targets[t])) {
            continue;
        }
        AbTrack *track = ab_draft_add_track(gltf->draft, kind, targets[t], sampler->interpolation,
                                            sampler->key_count, error);
        if (!track) {
            return FALSE;
        }
        memcpy(track->times, sampler->times, sampler->key_count * sizeof(float));
        for (gsize i = 0; i < sampler->value_count / target_count; i += width) {
            memcpy(track->values + i, sampler->values + i * target_count + t * width,
                   width * sizeof(float));
        }
    }
    return TRUE;
}

/* Channels on anything but a node's transform or weights, such as a material, are passed over. */
static gboolean read_channel(AbGltf *gltf, JsonNode *channel, JsonNode *samplers, GError **error) {
    static const char *const PATHS[] = {"translation", "rotation", "scale", "weights", NULL};
    JsonNode *reference = ab_json_get(channel, "target", "node");
    int kind = index_of(ab_json_text(ab_json_get(channel, "target", "path"), ""), PATHS);
    if (!reference || kind < 0) {
        return TRUE;
    }
    int node = ab_gltf_index(gltf->file, "nodes", reference, error);
    if (node < 0) {
        return FALSE;
    }
    const int *targets = &gltf->node_joints[node];
    gsize target_count = 1;
    if (kind == AB_CHANNEL_SHAPE) {
        const GArray *shapes = ab_gltf_node_shapes(gltf, node);
        if (!shapes || shapes->len == 0) {
            return ab_fail(error, AB_ERROR_INVALID, "node %d has no morph targets to weigh", node);
        }
        targets = &g_array_index(shapes, int, 0);
        target_count = shapes->len;
    }
    gint64 index = ab_json_size(ab_json_get(channel, "sampler"), -1);
    if (index < 0 || index >= ab_json_length(samplers)) {
        return ab_fail(error, AB_ERROR_INVALID, "its sampler index is out of range");
    }
    g_auto(Sampler) sampler = {0};
    return read_sampler(gltf, ab_json_at(samplers, (int)index), kind, target_count, &sampler,
                        error) &&
           add_tracks(gltf, &sampler, kind, targets, target_count, error);
}

gboolean ab_gltf_read_animations(AbGltf *gltf, GError **error) {
    JsonNode *animations = ab_json_get(gltf->file->root, "animations");
    for (int a = 0; a < ab_json_length(animations); a++) {
        JsonNode *animation = ab_json_at(animations, a);
        JsonNode *channels = ab_json_get(animation, "channels");
        const char *name = ab_json_text(ab_json_get(animation, "name"), NULL);
        if (!ab_draft_add_clip(gltf->draft, name, error)) {
            return FALSE;
        }
        for (int c = 0; c < ab_json_length(channels); c++) {
            if (!read_channel(gltf, ab_json_at(channels, c), ab_json_get(animation, "samplers"),
                              error)) {
                g_prefix_error(error, "animation %d, channel %d: ", a, c);
                return FALSE;
            }
        }
        if (!ab_vrma_add_tracks(gltf, error)) {
            return FALSE;
        }
    }
    return TRUE;
}
