/* Reads an AnimationClip's curves onto the avatar: muscles, transforms and blendshapes. */
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/curves/retarget.h"
#include "animblend/rig/lookup.h"
#include "unity/curve.h"
#include "unity/library.h"
#include "unity/muscles.h"
#include "unity/paths.h"

#define MAX_KEYS (1 << 24) /* once the curves are sampled */
#define ANIMATOR_CLASS 95
#define SHAPE_PREFIX "blendShape."
#define FULL_SHAPE 100 /* Unity's weights are percentages */
#define LISTED_NAMES 3
#define STILL_MUSCLE 0.05F
#define ZXY 4 /* Unity's own order of Euler angles */

typedef enum {
    LEFT_OUT_JOINT,
    LEFT_OUT_SHAPE,
    LEFT_OUT_PARAMETER,
    LEFT_OUT_JAW,
    LEFT_OUT_OTHER,
    LEFT_OUT_KINDS,
} LeftOut;

typedef struct {
    AbUnityLibrary *library;
    const AbUnityObject *object;
    const AbRig *rig;
    AbLookup *lookup;
    float start, end;
    AbRawClip *clip;
    AbChannels *taken;
    gsize key_count;
    GArray *muscles[AB_MUSCLE_CURVES];
    gboolean has_muscles;
    GPtrArray *left_out[LEFT_OUT_KINDS]; /* names */
} Reader;

static void leave_out(Reader *reader, LeftOut kind, const char *name) {
    GPtrArray *names = reader->left_out[kind];
    gboolean depends_on_avatar = kind == LEFT_OUT_JOINT || kind == LEFT_OUT_SHAPE;
    if (!depends_on_avatar || !reader->library->only_examines) {
        g_ptr_array_add(names, (char *)name);
    }
}

static void report_left_out(const Reader *reader, LeftOut kind) {
    static const char *const WHAT[] = {"of joints that the avatar lacks",
                                       "of blendshapes that the avatar lacks",
                                       "of the Animator's parameters", "of the jaw's muscles",
                                       "of other things than bones and blendshapes"};
    const GPtrArray *names = reader->left_out[kind];
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(names->len, LISTED_NAMES); i++) {
        g_string_append_printf(list, "%s\"%s\"", i ? ", " : "", (char *)names->pdata[i]);
    }
    if (names->len > 0) {
        ab_unity_warn(reader->library->warnings, reader->object->asset->path,
                      "curves %s are left out (%u): %s%s", WHAT[kind], names->len, list->str,
                      names->len > LISTED_NAMES ? "..." : "");
    }
}

/* A track with a key wherever those curves need one. NULL if the channel has one, or past the
 * limit. */
static AbTrack *add_track(Reader *reader, AbChannelKind kind, int target, GArray *const *curves,
                          int count) {
    if (reader->taken->has[kind][target] || reader->key_count > MAX_KEYS) {
        return NULL;
    }
    reader->taken->has[kind][target] = 1;
    g_autoptr(GArray) times = ab_unity_curve_times(curves, count, reader->start, reader->end);
    reader->key_count += times->len;
    AbTrack *track =
        ab_raw_clip_add_track(reader->clip, kind, target, AB_INTERPOLATION_LINEAR, (int)times->len);
    for (guint key = 0; key < times->len; key++) {
        track->times[key] = g_array_index(times, float, key) - reader->start;
    }
    return track;
}

static void read_shape(Reader *reader, const AbYaml *item, const char *name) {
    int exact = ab_rig_find_shape(reader->rig, name, NULL);
    AbShapeBinding own = {exact, 1};
    const AbExpression *found = exact < 0 ? ab_lookup_shape(reader->lookup, name)
                                          : &(AbExpression){.binding_count = 1, .bindings = &own};
    g_autoptr(GArray) curve = ab_unity_curve_read(item, NULL);
    reader->library->counts.shape_curves++;
    if (!found) {
        leave_out(reader, LEFT_OUT_SHAPE, name);
    }
    for (int i = 0; found && curve && i < found->binding_count; i++) {
        AbTrack *track = add_track(reader, AB_CHANNEL_SHAPE, found->bindings[i].shape, &curve, 1);
        for (int key = 0; track && key < track->key_count; key++) {
            track->values[key] = found->bindings[i].weight / FULL_SHAPE *
                                 ab_unity_curve_value(curve, reader->start + track->times[key], 0);
        }
    }
}

/* IK goals and the like repeat what the muscles say. */
static gboolean adds_nothing(const char *attribute) {
    return g_regex_match_simple("^((Left|Right)(Hand|Foot)[TQ]\\.|Motion[TQ]\\.)|TDOF\\.",
                                attribute, 0, 0);
}

/* Nearly every clip has a jaw, which only holds the mouth shut. */
static void report_jaw(Reader *reader, const AbYaml *item, const char *attribute) {
    g_autoptr(GArray) curve = ab_unity_curve_read(item, NULL);
    for (guint i = 1; curve && i < curve->len; i++) {
        const AbUnityKey *keys = (const AbUnityKey *)curve->data;
        if (fabsf(keys[i].value - keys[0].value) > STILL_MUSCLE) {
            leave_out(reader, LEFT_OUT_JAW, attribute);
            return;
        }
    }
}

static void read_float_curve(Reader *reader, const AbYaml *item) {
    const char *attribute = ab_yaml_text(item, "attribute");
    gboolean is_animators = ab_yaml_integer(item, "classID", 0) == ANIMATOR_CLASS;
    int muscle = is_animators ? ab_muscle_find(attribute) : -1;
    if (muscle >= 0) {
        ab_unity_curves_free(&reader->muscles[muscle], 1);
        reader->muscles[muscle] = ab_unity_curve_read(item, NULL);
        reader->has_muscles |= muscle < AB_MUSCLE_ROOT_T;
        reader->library->counts.muscle_curves++;
    } else if (g_str_has_prefix(attribute, SHAPE_PREFIX)) {
        read_shape(reader, item, attribute + strlen(SHAPE_PREFIX));
    } else if (!is_animators) {
        leave_out(reader, LEFT_OUT_OTHER, attribute);
    } else if (g_str_has_prefix(attribute, "Jaw ")) {
        report_jaw(reader, item, attribute);
    } else if (!adds_nothing(attribute)) {
        leave_out(reader, LEFT_OUT_PARAMETER, attribute);
    }
}

static AbQuat from_euler(const float degrees[3], gint64 order) {
    static const char *const ORDERS[] = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    static const AbVec3 AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    AbQuat turn = AB_QUAT_IDENTITY;
    for (const char *axis = ORDERS[(guint64)order < G_N_ELEMENTS(ORDERS) ? order : ZXY]; *axis;
         axis++) {
        turn =
            ab_quat_mul(ab_quat_about(AXES[*axis - 'x'], degrees[*axis - 'x'] * AB_DEGREE), turn);
    }
    return turn;
}

typedef struct {
    const char *key;
    AbChannelKind kind;
    int width;
} TransformCurves;

/* Unity's local values are Y-up already, so a top joint lacks only our scale. */
static void convert(const Reader *reader, const TransformCurves *list, const AbYaml *item,
                    int joint, const float in[4], float *out) {
    AbVec3 scale =
        reader->rig->joints[joint].parent < 0 ? reader->rig->file_to_model.s : AB_VEC3_ONE;
    AbVec3 vector = ab_vec3_mul((AbVec3){in[0], in[1], in[2]}, scale);
    if (list->kind == AB_CHANNEL_ROTATION) {
        gint64 order = ab_yaml_integer(ab_yaml_get(item, "curve"), "m_RotationOrder", ZXY);
        AbQuat turn = list->width == 3 ? from_euler(in, order)
                                       : ab_quat_normalize((AbQuat){in[0], in[1], in[2], in[3]});
        *(AbQuat *)out = ab_unity_flip_turn(turn);
    } else if (list->kind == AB_CHANNEL_TRANSLATION) {
        *(AbVec3 *)out =
            ab_vec3_scale(ab_unity_flip_point(vector), 1 / ab_unity_library_scale(reader->library));
    } else {
        *(AbVec3 *)out = vector;
    }
}

static void read_transform_curve(Reader *reader, const TransformCurves *list, const AbYaml *item) {
    static const char *const COMPONENTS[] = {"x", "y", "z", "w"};
    const char *path = ab_yaml_text(item, "path");
    int joint = ab_unity_find_joint(reader->rig, path);
    reader->library->counts.transform_curves++;
    if (joint < 0) {
        leave_out(reader, *path ? LEFT_OUT_JOINT : LEFT_OUT_OTHER,
                  *path ? ab_unity_path_end(path) : "the object's own transform");
        return;
    }
    GArray *curves[G_N_ELEMENTS(COMPONENTS)] = {0};
    for (int i = 0; i < list->width; i++) {
        curves[i] = ab_unity_curve_read(item, COMPONENTS[i]);
    }
    AbTrack *track = curves[0] ? add_track(reader, list->kind, joint, curves, list->width) : NULL;
    for (int key = 0; track && key < track->key_count; key++) {
        float value[G_N_ELEMENTS(COMPONENTS)];
        for (guint i = 0; i < G_N_ELEMENTS(COMPONENTS); i++) {
            value[i] = ab_unity_curve_value(curves[i], reader->start + track->times[key], 0);
        }
        convert(reader, list, item, joint, value,
                track->values + key * ab_channel_width(list->kind));
    }
    ab_unity_curves_free(curves, list->width);
}

/* They come first, since Unity lets no transform curve move a humanoid's bones. */
static void add_muscles(Reader *reader) {
    const AbRig *figure = ab_unity_library_figure(reader->library);
    if (!figure) {
        ab_unity_warn(reader->library->warnings, reader->object->asset->path,
                      "its muscle curves are left out, since the avatar is no humanoid");
        return;
    }
    g_autoptr(AbRawClip) decoded =
        ab_muscles_decode(reader->muscles, figure, reader->start, reader->end);
    g_autoptr(AbRawClip) fitted = ab_retarget(decoded, figure, reader->rig, NULL);
    for (guint i = 0; fitted && i < fitted->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(fitted, i);
        ab_raw_clip_copy_track(reader->clip, track, track->target);
    }
    ab_raw_clip_mark_channels(reader->clip, reader->taken);
}

static void read_curves(Reader *reader) {
    static const TransformCurves LISTS[] = {{"m_RotationCurves", AB_CHANNEL_ROTATION, 4},
                                            {"m_EulerCurves", AB_CHANNEL_ROTATION, 3},
                                            {"m_PositionCurves", AB_CHANNEL_TRANSLATION, 3},
                                            {"m_ScaleCurves", AB_CHANNEL_SCALE, 3}};
    const AbYaml *fields = reader->object->fields;
    AB_YAML_FOR_EACH (item, fields, "m_FloatCurves") {
        read_float_curve(reader, item);
    }
    /* A generic clip has root curves too, which repeat its root bone's. */
    gboolean has_root = reader->muscles[AB_MUSCLE_ROOT_T + 1] || reader->muscles[AB_MUSCLE_ROOT_Q];
    reader->has_muscles |= has_root && !ab_yaml_first(fields, "m_PositionCurves");
    if (reader->has_muscles) {
        add_muscles(reader);
    }
    for (guint i = 0; i < G_N_ELEMENTS(LISTS); i++) {
        AB_YAML_FOR_EACH (item, fields, LISTS[i].key) {
            read_transform_curve(reader, &LISTS[i], item);
        }
    }
    AB_YAML_FOR_EACH (item, fields, "m_PPtrCurves") {
        leave_out(reader, LEFT_OUT_OTHER, ab_yaml_text(item, "attribute"));
    }
}

static gboolean check_readable(const Reader *reader, GError **error) {
    const char *path = reader->object->asset->path;
    if (reader->end - reader->start > AB_UNITY_MAX_SECONDS) {
        return ab_fail(error, AB_ERROR_LIMIT, "%s: it is longer than the limit of %d seconds", path,
                       AB_UNITY_MAX_SECONDS);
    }
    return !ab_yaml_first(reader->object->fields, "m_CompressedRotationCurves") ||
           ab_fail(error, AB_ERROR_UNSUPPORTED,
                   "%s: its rotations are compressed; use the FBX that it came from, or copy it "
                   "out of that again with Anim. Compression off",
                   path);
}

AbRawClip *ab_unity_read_anim(AbUnityLibrary *library, const AbUnityObject *object,
                              GError **error) {
    const AbYaml *settings = ab_yaml_get(object->fields, "m_AnimationClipSettings");
    Reader reader = {.library = library, .object = object, .rig = library->avatar->rig};
    reader.start = ab_yaml_number(settings, "m_StartTime", 0);
    reader.end = MAX(ab_yaml_number(settings, "m_StopTime", 0), reader.start);
    if (!check_readable(&reader, error)) {
        return NULL;
    }
    g_autofree char *stem = ab_unity_stem(object->asset->path);
    gboolean is_alone = object->asset->objects->len == 1;
    g_autoptr(AbRawClip) clip = reader.clip = ab_raw_clip_new(
        is_alone ? stem : ab_yaml_text(object->fields, "m_Name"), reader.end - reader.start);
    clip->keeps_place = TRUE;
    reader.lookup = ab_lookup_new(reader.rig);
    reader.taken = ab_channels_new(reader.rig);
    for (LeftOut kind = 0; kind < LEFT_OUT_KINDS; kind++) {
        reader.left_out[kind] = g_ptr_array_new();
    }
    read_curves(&reader);
    for (LeftOut kind = 0; kind < LEFT_OUT_KINDS; kind++) {
        report_left_out(&reader, kind);
        g_ptr_array_unref(reader.left_out[kind]);
    }
    ab_unity_curves_free(reader.muscles, AB_MUSCLE_CURVES);
    ab_channels_free(reader.taken);
    ab_lookup_free(reader.lookup);
    if (reader.key_count > MAX_KEYS) {
        ab_error_set(error, AB_ERROR_LIMIT, "%s: it needs more than the limit of %d keys",
                     object->asset->path, MAX_KEYS);
        return NULL;
    }
    ab_unity_add_markers(clip, object->fields, "m_Events", reader.start, 1);
    return ab_unity_apply_settings(library, g_steal_pointer(&clip), reader.rig, settings,
                                   reader.has_muscles, object->asset->path);
}
