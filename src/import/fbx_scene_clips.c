/* In the child process: assimp's animations, with all their keys, as the answer to the parent. */
#include <assimp/scene.h>

#include "import/fbx.h"

#define USUAL_FRAME_RATE 30 /* for a file that states none, which assimp gives as 1 */

typedef struct {
    const AbFbxScene *scene;
    const struct aiAnimation *animation;
    double first_tick;    /* becomes time 0 */
    GHashTable *channels; /* a node's name to its aiNodeAnim */
    AbRawClip *clip;
} Reader;

static float time_of(const Reader *reader, double tick) {
    return (float)MAX((tick - reader->first_tick) / reader->animation->mTicksPerSecond, 0);
}

/* A lone key may be anywhere, so it counts only where there is no other kind. */
static double find_first_tick(const struct aiAnimation *animation) {
    double first[2] = {INFINITY, INFINITY}; /* of lone keys, and of curves */
    for (guint i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *channel = animation->mChannels[i];
        guint counts[] = {channel->mNumPositionKeys, channel->mNumRotationKeys,
                          channel->mNumScalingKeys};
        double ticks[] = {counts[0] ? channel->mPositionKeys->mTime : INFINITY,
                          counts[1] ? channel->mRotationKeys->mTime : INFINITY,
                          counts[2] ? channel->mScalingKeys->mTime : INFINITY};
        for (guint kind = 0; kind < G_N_ELEMENTS(counts); kind++) {
            first[counts[kind] > 1] = MIN(first[counts[kind] > 1], ticks[kind]);
        }
    }
    for (guint i = 0; i < animation->mNumMorphMeshChannels; i++) {
        const struct aiMeshMorphAnim *channel = animation->mMorphMeshChannels[i];
        gboolean is_curve = channel->mNumKeys > 1;
        first[is_curve] =
            MIN(first[is_curve], channel->mNumKeys ? channel->mKeys->mTime : INFINITY);
    }
    return isfinite(first[1]) ? first[1] : (isfinite(first[0]) ? first[0] : 0);
}

static void add_vectors(const Reader *reader, AbRawClip *clip, AbChannelKind kind, int target,
                        const struct aiVectorKey *keys, guint count) {
    float factor = kind == AB_CHANNEL_TRANSLATION ? reader->scene->joints.unit : 1;
    const AbTrack *track =
        count ? ab_raw_clip_add_track(clip, kind, target, AB_INTERPOLATION_LINEAR, (int)count)
              : NULL;
    for (guint i = 0; i < count; i++) {
        struct aiVector3D v = keys[i].mValue;
        track->times[i] = time_of(reader, keys[i].mTime);
        ((AbVec3 *)track->values)[i] = ab_vec3_scale((AbVec3){v.x, v.y, v.z}, factor);
    }
}

static void add_channel(const Reader *reader, AbRawClip *clip, int target,
                        const struct aiNodeAnim *channel) {
    add_vectors(reader, clip, AB_CHANNEL_TRANSLATION, target, channel->mPositionKeys,
                channel->mNumPositionKeys);
    add_vectors(reader, clip, AB_CHANNEL_SCALE, target, channel->mScalingKeys,
                channel->mNumScalingKeys);
    guint count = channel->mNumRotationKeys;
    const AbTrack *track = count ? ab_raw_clip_add_track(clip, AB_CHANNEL_ROTATION, target,
                                                         AB_INTERPOLATION_LINEAR, (int)count)
                                 : NULL;
    for (guint i = 0; i < count; i++) {
        struct aiQuaternion q = channel->mRotationKeys[i].mValue;
        track->times[i] = time_of(reader, channel->mRotationKeys[i].mTime);
        ((AbQuat *)track->values)[i] = (AbQuat){q.x, q.y, q.z, q.w};
    }
}

/* A channel on the node itself is its whole transform, but for a post-rotation that assimp has
 * applied the wrong way round. Else each factor has its own, or stands still. */
static void list_curves(const Reader *reader, const GPtrArray *factors, AbRawClip *curves,
                        AbTransform *still) {
    int own = (int)factors->len - 1;
    const struct aiNode *node = factors->pdata[own];
    const struct aiNodeAnim *whole = g_hash_table_lookup(reader->channels, node->mName.data);
    for (int i = 0; i <= own; i++) {
        const struct aiNode *factor = factors->pdata[i];
        const struct aiNodeAnim *channel =
            g_hash_table_lookup(reader->channels, factor->mName.data);
        AbTransform rest = ab_fbx_factor_transform(factor, reader->scene->joints.unit);
        still[i] = whole ? AB_TRANSFORM_IDENTITY : rest;
        if (whole && ab_fbx_is_factor(factor, "PostRotation")) {
            still[i].r = ab_quat_mul(rest.r, rest.r);
        }
        if (channel) {
            add_channel(reader, curves, whole ? 0 : i, channel);
        }
    }
}

/* The times of all keys. A lone key adds none of its own. */
static GArray *list_times(const AbRawClip *curves) {
    g_autoptr(GPtrArray) tracks = g_ptr_array_new();
    for (guint i = 0; i < curves->tracks->len; i++) {
        if (ab_raw_clip_track(curves, i)->key_count > 1) {
            g_ptr_array_add(tracks, ab_raw_clip_track(curves, i));
        }
    }
    return ab_tracks_merge_times(tracks);
}

static void add_joint_tracks(const Reader *reader, int joint) {
    const struct aiNode *node = reader->scene->joints.nodes->pdata[joint];
    g_autoptr(GPtrArray) factors = ab_fbx_list_factors(node);
    g_autoptr(AbRawClip) curves = ab_raw_clip_new("", 0);
    g_autofree AbTransform *values = g_new(AbTransform, factors->len);
    list_curves(reader, factors, curves, values);
    if (curves->tracks->len == 0) {
        return;
    }
    g_autoptr(GArray) times = list_times(curves);
    AbVec3 *places = (AbVec3 *)ab_raw_clip_add_keys(reader->clip, AB_CHANNEL_TRANSLATION, joint,
                                                    AB_INTERPOLATION_LINEAR, times);
    AbQuat *turns = (AbQuat *)ab_raw_clip_add_keys(reader->clip, AB_CHANNEL_ROTATION, joint,
                                                   AB_INTERPOLATION_LINEAR, times);
    AbVec3 *scales = (AbVec3 *)ab_raw_clip_add_keys(reader->clip, AB_CHANNEL_SCALE, joint,
                                                    AB_INTERPOLATION_LINEAR, times);
    AbVec3 compensation = ab_fbx_compensation(node);
    for (guint key = 0; key < times->len; key++) {
        ab_raw_clip_sample(curves, g_array_index(times, float, key),
                           &(AbLocalPose){.joints = values});
        AbTransform product = AB_TRANSFORM_IDENTITY;
        for (guint i = 0; i < factors->len; i++) {
            product = ab_transform_mul(product, values[i]);
        }
        places[key] = product.t;
        turns[key] = product.r;
        scales[key] = ab_vec3_mul(product.s, compensation);
    }
}

/* The name of a morph target of the mesh that a channel is for, or NULL. A channel is named
 * "NODE*N". Of shapes that assimp dropped, the order is known only where there is one mesh. */
static const char *name_target(const AbFbxScene *scene, const struct aiMeshMorphAnim *channel,
                               guint target) {
    if (scene->lacks_shapes) {
        const GArray *shapes = scene->scan->shapes;
        return g_hash_table_size(scene->owners) == 1 && target < shapes->len
                   ? g_array_index(shapes, AbFbxShape, target).name
                   : NULL;
    }
    const char *name = channel->mName.data;
    const char *star = strrchr(name, '*');
    g_autofree char *owner_name = g_strndup(name, star ? (gsize)(star - name) : strlen(name));
    const struct aiNode *owner = g_hash_table_lookup(scene->owners, owner_name);
    const struct aiMesh *mesh = owner ? scene->scene->mMeshes[owner->mMeshes[0]] : NULL;
    return mesh && target < mesh->mNumAnimMeshes ? mesh->mAnimMeshes[target]->mName.data : NULL;
}

/* Each key lists only the shapes that are keyed at its time. */
static void add_shape_track(const Reader *reader, const struct aiMeshMorphAnim *channel,
                            guint target, int shape) {
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(float));
    g_autoptr(GArray) weights = g_array_new(FALSE, FALSE, sizeof(float));
    for (guint k = 0; k < channel->mNumKeys; k++) {
        const struct aiMeshMorphKey *key = &channel->mKeys[k];
        for (guint i = 0; i < key->mNumValuesAndWeights; i++) {
            if (key->mValues[i] == target) {
                g_array_append_vals(times, &(float){time_of(reader, key->mTime)}, 1);
                g_array_append_vals(weights, &(float){(float)key->mWeights[i]}, 1);
            }
        }
    }
    if (times->len > 0) {
        memcpy(ab_raw_clip_add_keys(reader->clip, AB_CHANNEL_SHAPE, shape, AB_INTERPOLATION_LINEAR,
                                    times),
               weights->data, weights->len * sizeof(float));
    }
}

/* Returns whether every channel's mesh was found. */
static gboolean add_shape_tracks(const Reader *reader) {
    gboolean is_whole = TRUE;
    for (guint i = 0; i < reader->animation->mNumMorphMeshChannels; i++) {
        const struct aiMeshMorphAnim *channel = reader->animation->mMorphMeshChannels[i];
        guint target = 0;
        for (const char *name; (name = name_target(reader->scene, channel, target)); target++) {
            add_shape_track(reader, channel, target,
                            ab_name_index_find(reader->scene->shapes, name));
        }
        is_whole &= target > 0;
    }
    return is_whole;
}

/* assimp counts from the start that it was shown, if the take or the file's defaults have one. The
 * length that it reports tells which ends they have. */
static double find_origin(const Reader *reader) {
    double rate = reader->animation->mTicksPerSecond;
    double length = reader->animation->mDuration / rate;
    gboolean has_start =
        fabs(length - (AB_FBX_LATEST - AB_FBX_EARLIEST)) < 1 || fabs(length + AB_FBX_EARLIEST) < 1;
    return reader->first_tick / rate + (has_start ? AB_FBX_EARLIEST : 0);
}

static AbFbxTake find_take(const AbFbxScan *scan, const char *name) {
    for (guint i = 0; i < scan->takes->len; i++) {
        if (strcmp(g_array_index(scan->takes, AbFbxTake, i).name, name) == 0) {
            return g_array_index(scan->takes, AbFbxTake, i);
        }
    }
    return (AbFbxTake){0};
}

static GVariant *describe_tracks(const AbRawClip *clip) {
    GVariantBuilder list;
    g_variant_builder_init(&list, G_VARIANT_TYPE("a" AB_FBX_TRACK));
    for (guint i = 0; i < clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(clip, i);
        gsize size = track->key_count * sizeof(float);
        g_variant_builder_add(&list, "(ii@ay@ay)", track->kind, track->target,
                              ab_fbx_pack(track->times, size),
                              ab_fbx_pack(track->values, size * ab_channel_width(track->kind)));
    }
    return g_variant_builder_end(&list);
}

GVariant *ab_fbx_describe_clip(const AbFbxScene *scene, const struct aiAnimation *animation) {
    g_autoptr(GHashTable) channels = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(AbRawClip) clip = ab_raw_clip_new(animation->mName.data, 0);
    Reader reader = {scene, animation, find_first_tick(animation), channels, clip};
    for (guint i = 0; i < animation->mNumChannels; i++) {
        g_hash_table_insert(channels, animation->mChannels[i]->mNodeName.data,
                            animation->mChannels[i]);
    }
    for (guint joint = 0; joint < scene->joints.nodes->len; joint++) {
        add_joint_tracks(&reader, (int)joint);
    }
    const char *missing = add_shape_tracks(&reader) ? "" : "some of its blendshapes";
    missing = scene->lacks_curves ? "some of its curves" : missing;
    missing = scene->lacks_layers ? "its animation layers after the first" : missing;
    double origin = find_origin(&reader);
    AbFbxTake take = find_take(scene->scan, clip->name);
    double rate = animation->mTicksPerSecond > 1 ? animation->mTicksPerSecond : USUAL_FRAME_RATE;
    return g_variant_new("(^ay^aydddd*)", clip->name, missing, rate, origin, take.start - origin,
                         take.stop - origin, describe_tracks(clip));
}
