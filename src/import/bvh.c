/* Biovision hierarchies: a skeleton of offsets, and a line of channel values for each frame. */
#include "animblend/base/error.h"
#include "import/draft.h"
#include "import/words.h"

enum {
    AXES = 3,
    MOST_CHANNELS = AXES * 3,
    MOST_MISSING = 2, /* frames that a count may be out by */
    FEWEST_PER_MISSING = 4,
    FEWEST_ADDED = 4 /* joints that must show that positions add to offsets */
};

typedef struct {
    AbChannelKind kind;
    int axis;
} Channel;

/* A joint's part of a frame. */
typedef struct {
    int joint;
    int channel_count;
    Channel channels[MOST_CHANNELS];
    float *values[AB_CHANNEL_SHAPE]; /* of its track of each kind, or NULL */
} Columns;

typedef struct {
    AbDraft *draft;
    AbWords words;
    GArray *columns;
    int frame_width;
} Bvh;

static gboolean read_offset(AbWords *words, AbTransform *rest, GError **error) {
    double v[AXES] = {0};
    gboolean ok = ab_words_expect(words, "OFFSET", error);
    for (int axis = 0; ok && axis < AXES; axis++) {
        ok = ab_words_number(words, &v[axis], error);
    }
    *rest = (AbTransform){{(float)v[0], (float)v[1], (float)v[2]}, AB_QUAT_IDENTITY, AB_VEC3_ONE};
    return ok;
}

static gboolean read_channel(AbWords *words, Channel *channel, GError **error) {
    static const char *const NAMES[] = {"Xposition", "Yposition", "Zposition",
                                        "Xrotation", "Yrotation", "Zrotation",
                                        "Xscale",    "Yscale",    "Zscale"};
    for (int i = 0; i < MOST_CHANNELS; i++) {
        if (ab_words_accept(words, NAMES[i])) {
            *channel = (Channel){i / AXES, i % AXES};
            return TRUE;
        }
    }
    return ab_words_fail(words, "a channel such as Xposition or Zrotation", error);
}

static gboolean read_count(AbWords *words, double most, const char *expected, int *count,
                           GError **error) {
    AbWords before = *words;
    double number = 0;
    if (!ab_words_number(words, &number, NULL) || number < 0 || number > most ||
        number != floor(number)) {
        return ab_words_fail(&before, expected, error);
    }
    *count = (int)number;
    return TRUE;
}

static gboolean read_channels(Bvh *bvh, int joint, GError **error) {
    Columns columns = {.joint = joint};
    gboolean ok = read_count(&bvh->words, MOST_CHANNELS, "a count of up to 9 channels",
                             &columns.channel_count, error);
    for (int i = 0; ok && i < columns.channel_count; i++) {
        ok = read_channel(&bvh->words, &columns.channels[i], error);
    }
    g_array_append_val(bvh->columns, columns);
    bvh->frame_width += columns.channel_count;
    return ok;
}

/* An end site with a length shows which way the last bone points, so it becomes a joint. */
static gboolean read_end_site(Bvh *bvh, int parent, GError **error) {
    const AbRig *rig = bvh->draft->model->rig;
    g_free(ab_words_rest_of_line(&bvh->words));
    AbTransform rest;
    if (!ab_words_expect(&bvh->words, "{", error) || !read_offset(&bvh->words, &rest, error) ||
        !ab_words_expect(&bvh->words, "}", error)) {
        return FALSE;
    }
    g_autofree char *name = g_strconcat(rig->joints[parent].name, "_end", NULL);
    return ab_vec3_length(rest.t) == 0 ||
           ab_draft_add_joint(bvh->draft, name, rig->joint_count, parent, rest, error) >= 0;
}

/* The limit on joints bounds the recursion. */
static gboolean read_joint(Bvh *bvh, int parent, GError **error) {
    AbWords *words = &bvh->words;
    g_autofree char *name = ab_words_rest_of_line(words);
    AbTransform rest;
    if (!ab_words_expect(words, "{", error) || !read_offset(words, &rest, error)) {
        return FALSE;
    }
    int joint = ab_draft_add_joint(bvh->draft, name, bvh->draft->model->rig->joint_count, parent,
                                   rest, error);
    gboolean ok =
        joint >= 0 && (!ab_words_accept(words, "CHANNELS") || read_channels(bvh, joint, error));
    while (ok && !ab_words_accept(words, "}")) {
        if (ab_words_accept(words, "JOINT")) {
            ok = read_joint(bvh, joint, error);
        } else if (ab_words_accept(words, "End")) {
            ok = read_end_site(bvh, joint, error);
        } else {
            ok = ab_words_fail(words, "JOINT, End Site or }", error);
        }
    }
    return ok;
}

static gboolean add_tracks(Bvh *bvh, Columns *columns, int frame_count, double frame_time,
                           GError **error) {
    for (int i = 0; i < columns->channel_count; i++) {
        AbChannelKind kind = columns->channels[i].kind;
        if (columns->values[kind]) {
            continue;
        }
        AbTrack *track = ab_draft_add_track(bvh->draft, kind, columns->joint,
                                            AB_INTERPOLATION_LINEAR, frame_count, error);
        if (!track) {
            return FALSE;
        }
        for (int frame = 0; frame < frame_count; frame++) {
            track->times[frame] = (float)(frame * frame_time);
        }
        columns->values[kind] = track->values;
    }
    return TRUE;
}

/* A position replaces the offset. The rotation listed last acts first. */
static gboolean read_values(Bvh *bvh, const Columns *columns, gsize frame, GError **error) {
    const AbVec3 axes[] = {AB_VEC3_X, AB_VEC3_Y, AB_VEC3_Z};
    AbVec3 offset = bvh->draft->model->rig->joints[columns->joint].rest.t;
    float position[] = {offset.x, offset.y, offset.z};
    float scale[] = {1, 1, 1};
    AbQuat rotation = AB_QUAT_IDENTITY;
    for (int i = 0; i < columns->channel_count; i++) {
        Channel channel = columns->channels[i];
        double value = 0;
        if (!ab_words_number(&bvh->words, &value, error)) {
            return FALSE;
        }
        if (channel.kind == AB_CHANNEL_ROTATION) {
            rotation =
                ab_quat_mul(rotation, ab_quat_about(axes[channel.axis], (float)value * AB_DEGREE));
        } else {
            (channel.kind == AB_CHANNEL_SCALE ? scale : position)[channel.axis] = (float)value;
        }
    }
    const void *values[] = {position, &rotation, scale};
    for (AbChannelKind kind = 0; kind < AB_CHANNEL_SHAPE; kind++) {
        gsize width = ab_channel_width(kind);
        if (columns->values[kind]) {
            memcpy(columns->values[kind] + frame * width, values[kind], width * sizeof(float));
        }
    }
    return TRUE;
}

/* A frame that ends inside a line means that the channels were counted wrongly. */
static gboolean read_frame(Bvh *bvh, int frame, GError **error) {
    for (guint i = 0; i < bvh->columns->len; i++) {
        if (!read_values(bvh, &g_array_index(bvh->columns, Columns, i), frame, error)) {
            return FALSE;
        }
    }
    int line = bvh->words.line;
    return !ab_words_remain(&bvh->words) || bvh->words.line > line ||
           ab_fail(error, AB_ERROR_INVALID, "line %d: expected %d numbers in each frame", line,
                   bvh->frame_width);
}

/* Files round their frame time, so 0.03333 stands for 30 frames a second. */
static gboolean read_frame_time(AbWords *words, double *frame_time, GError **error) {
    const double rounding = 5e-4; /* of the frame time */
    if (!ab_words_expect(words, "Frame", error) || !ab_words_expect(words, "Time", error)) {
        return FALSE;
    }
    ab_words_accept(words, ":");
    AbWords before = *words;
    if (!ab_words_number(words, frame_time, NULL) || *frame_time <= 0) {
        return ab_words_fail(&before, "a frame time above 0", error);
    }
    double exact = 1 / round(1 / *frame_time);
    *frame_time = fabs(exact - *frame_time) < rounding * *frame_time ? exact : *frame_time;
    return TRUE;
}

/* A position replaces its joint's offset, but MakeHuman's add to it, and so are mostly near 0. */
static void add_offsets_if_meant(const Bvh *bvh, int frame_count) {
    const float near_zero = 0.1F; /* of the offset */
    const AbJoint *joints = bvh->draft->model->rig->joints;
    int balance = 0;
    for (guint i = 0; i < bvh->columns->len; i++) {
        const Columns *columns = &g_array_index(bvh->columns, Columns, i);
        const AbVec3 *places = (const AbVec3 *)columns->values[AB_CHANNEL_TRANSLATION];
        if (places && joints[columns->joint].parent >= 0) {
            balance += ab_vec3_length(places[0]) <
                               near_zero * ab_vec3_length(joints[columns->joint].rest.t)
                           ? 1
                           : -1;
        }
    }
    for (guint i = 0; balance > FEWEST_ADDED && i < bvh->columns->len; i++) {
        const Columns *columns = &g_array_index(bvh->columns, Columns, i);
        AbVec3 *places = (AbVec3 *)columns->values[AB_CHANNEL_TRANSLATION];
        for (int frame = 0; places && joints[columns->joint].parent >= 0 && frame < frame_count;
             frame++) {
            places[frame] = ab_vec3_add(places[frame], joints[columns->joint].rest.t);
        }
    }
}

/* Files often declare a frame more than they have. One that stops inside a frame is truncated. */
static void keep_frames(const Bvh *bvh, int count) {
    const GPtrArray *clips = bvh->draft->model->clips;
    const AbRawClip *clip = clips->pdata[clips->len - 1];
    for (guint i = 0; i < clip->tracks->len; i++) {
        ab_raw_clip_track(clip, i)->key_count = count;
    }
}

static gboolean read_frames(Bvh *bvh, int declared, GError **error) {
    int count = 0;
    for (; count < declared && (count == 0 || ab_words_remain(&bvh->words)); count++) {
        if (!read_frame(bvh, count, error)) {
            return FALSE;
        }
    }
    if (declared - count > MIN(MOST_MISSING, count / FEWEST_PER_MISSING)) {
        return ab_fail(error, AB_ERROR_INVALID, "line %d: truncated: it has %d of its %d frames",
                       bvh->words.line, count, declared);
    }
    if (count < declared) {
        ab_draft_warn(bvh->draft, "it has %d frames, not the %d that it declares", count, declared);
    } else if (ab_words_remain(&bvh->words)) {
        ab_draft_warn(bvh->draft,
                      "line %d: what follows the %d frames that the file declares is left out",
                      bvh->words.line, declared);
    }
    keep_frames(bvh, count);
    add_offsets_if_meant(bvh, count);
    return TRUE;
}

static gboolean read_motion(Bvh *bvh, GError **error) {
    AbWords *words = &bvh->words;
    int frame_count = 0;
    double frame_time = 0;
    if (!ab_words_expect(words, "MOTION", error) || !ab_words_expect(words, "Frames", error)) {
        return FALSE;
    }
    ab_words_accept(words, ":");
    if (!read_count(words, G_MAXINT, "a count of frames", &frame_count, error) ||
        !read_frame_time(words, &frame_time, error)) {
        return FALSE;
    }
    if (frame_count == 0 || bvh->frame_width == 0) {
        return TRUE;
    }
    if ((gsize)MAX(frame_count - MOST_MISSING, 1) * bvh->frame_width > strlen(words->at) / 2) {
        return ab_fail(error, AB_ERROR_INVALID, "line %d: truncated: too short for its %d frames",
                       words->line, frame_count);
    }
    gboolean ok = ab_draft_add_clip(bvh->draft, NULL, error) != NULL;
    for (guint i = 0; ok && i < bvh->columns->len; i++) {
        ok = add_tracks(bvh, &g_array_index(bvh->columns, Columns, i), frame_count, frame_time,
                        error);
    }
    return ok && read_frames(bvh, frame_count, error);
}

gboolean ab_read_bvh(AbDraft *draft, GBytes *bytes, G_GNUC_UNUSED const char *path,
                     GError **error) {
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(Columns));
    g_autofree char *text = ab_words_plain_blanks(g_bytes_get_data(bytes, NULL));
    Bvh bvh = {draft, {text, 1}, columns, 0};
    draft->lacks_unit = TRUE;
    draft->model->rig->is_capture = TRUE;
    gboolean ok = ab_words_expect(&bvh.words, "HIERARCHY", error) &&
                  ab_words_expect(&bvh.words, "ROOT", error) && read_joint(&bvh, -1, error);
    while (ok && ab_words_accept(&bvh.words, "ROOT")) {
        ok = read_joint(&bvh, -1, error);
    }
    return ok && read_motion(&bvh, error);
}
