/* Cuts a raw clip into rows. */
#include <string.h>

#include "anim/clip_rows.h"
#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/math/ease.h"

#define ANGLE_TOLERANCE (0.02F * AB_DEGREE)
#define METRE_TOLERANCE 1e-4F
#define SCALAR_TOLERANCE 2e-4F
#define SHORTEST_ROW 5e-4F
#define EVEN_WITHIN 2e-6F

/* A row's fraction has 14 bits, so long rows would make time coarse. */
#define LONGEST_ROW (1.001F / 15)
#define MOST_ROWS_FOR_LENGTH 4096

/* A row may turn this far before the kernels' short cut to unit length stops being exact.
 * Up to there, nlerp also follows slerp within the tolerance. */
#define WIDEST_TURN (25 * AB_DEGREE)

typedef struct {
    const AbRawClip *raw;
    const AbLayout *layout;
    const AbClipOptions *options;
    AbClip *clip;
    gboolean straight; /* every channel is linear between knots, so rows need no probing */
    AbLocalPose *local;
    float *tolerances; /* per scalar */
    float *start, *end, *probe;
    float *last_pose; /* for the seam; NULL until known */
    GArray *rows;     /* floats */
    GArray *starts;
} Packer;

/* Spreads the difference between the first and last poses over the clip's end. */
static void close_seam(const Packer *packer, float time, float *pose) {
    const AbLayout *layout = packer->layout;
    const float *first = packer->clip->first_pose;
    float seam = MIN(packer->options->seam, packer->raw->duration);
    float share = ab_smooth(0, 1, 1 - (packer->raw->duration - time) / seam);
    for (int lane = 0; lane < layout->counts[AB_CHANNEL_ROTATION]; lane++) {
        AbQuat gap = ab_quat_mul(ab_lanes_get_quat(first, lane),
                                 ab_quat_inverse(ab_lanes_get_quat(packer->last_pose, lane)));
        AbQuat part = ab_quat_slerp(AB_QUAT_IDENTITY, gap, share);
        ab_lanes_set_quat(pose, lane, ab_quat_mul(part, ab_lanes_get_quat(pose, lane)));
    }
    for (int i = layout->scalar_offset; i < layout->size; i++) {
        pose[i] += (first[i] - packer->last_pose[i]) * share;
    }
}

static void evaluate(const Packer *packer, float time, float *pose) {
    const AbRig *rig = packer->layout->rig;
    const AbClipPath *path = &packer->options->path;
    if (path->carrier >= 0) {
        packer->local->joints[path->carrier] = rig->joints[path->carrier].rest;
    }
    ab_raw_clip_sample(packer->raw, time, packer->local);
    ab_clip_path_remove(path, rig, time > 0 ? time / packer->raw->duration : 0, packer->local);
    ab_pose_pack(packer->layout, packer->local, pose);
    if (packer->last_pose) {
        close_seam(packer, time, pose);
    }
}

/* Twice the distance between unit quaternions is their angle, while that is small. */
static gboolean within(AbQuat a, AbQuat b, float angle) {
    b = ab_quat_align(b, a);
    AbQuat apart = {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
    return 4 * ab_quat_dot(apart, apart) <= angle * angle;
}

static gboolean row_matches_probe(const Packer *packer, float t) {
    const AbLayout *layout = packer->layout;
    for (int lane = 0; lane < layout->counts[AB_CHANNEL_ROTATION]; lane++) {
        AbQuat start = ab_lanes_get_quat(packer->start, lane);
        AbQuat end = ab_lanes_get_quat(packer->end, lane);
        if (!within(ab_quat_nlerp(start, end, t), ab_lanes_get_quat(packer->probe, lane),
                    ANGLE_TOLERANCE)) {
            return FALSE;
        }
    }
    for (int i = layout->scalar_offset; i < layout->size; i++) {
        float error = packer->start[i] + (packer->end[i] - packer->start[i]) * t - packer->probe[i];
        float rounding = fabsf(packer->probe[i]) * 1e-6F;
        if (fabsf(error) > packer->tolerances[i - layout->scalar_offset] + rounding) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean row_fits(const Packer *packer, float from, float to) {
    if (to - from > MAX(LONGEST_ROW, packer->raw->duration / MOST_ROWS_FOR_LENGTH)) {
        return FALSE;
    }
    for (int lane = 0; lane < packer->layout->counts[AB_CHANNEL_ROTATION]; lane++) {
        if (!within(ab_lanes_get_quat(packer->start, lane), ab_lanes_get_quat(packer->end, lane),
                    WIDEST_TURN)) {
            return FALSE;
        }
    }
    /* An arc's error is largest near its quarters, and a curve's there or in the middle. */
    for (int quarter = 1; quarter <= 3 && !packer->straight; quarter++) {
        float time = from + (to - from) * quarter / 4;
        evaluate(packer, time, packer->probe);
        if (!row_matches_probe(packer, (time - from) / (to - from))) {
            return FALSE;
        }
    }
    return TRUE;
}

static float key_pair(float start, float end) {
    guint32 pair =
        (guint32)(guint16)lrintf(end * AB_KEY_ONE) << 16 | (guint16)lrintf(start * AB_KEY_ONE);
    float bits;
    memcpy(&bits, &pair, sizeof bits);
    return bits;
}

static void append_row(Packer *packer, float time, const float *start, const float *end) {
    const AbClip *clip = packer->clip;
    g_array_append_val(packer->starts, time);
    for (int block = clip->rotations.first; block < clip->rotations.end; block++) {
        float pairs[AB_QUAT_BLOCK];
        for (int i = 0; i < AB_LANES; i++) {
            AbQuat a = ab_quat_normalize(ab_lanes_get_quat(start, block * AB_LANES + i));
            AbQuat b = ab_quat_normalize(ab_lanes_get_quat(end, block * AB_LANES + i));
            b = ab_quat_align(b, a);
            ab_lanes_set_quat(pairs, i,
                              (AbQuat){key_pair(a.x, b.x), key_pair(a.y, b.y), key_pair(a.z, b.z),
                                       key_pair(a.w, b.w)});
        }
        g_array_append_vals(packer->rows, pairs, AB_QUAT_BLOCK);
    }
    for (int block = clip->scalars.first; block < clip->scalars.end; block++) {
        int first = packer->layout->scalar_offset + block * AB_LANES;
        float differences[AB_LANES];
        for (int i = 0; i < AB_LANES; i++) {
            differences[i] = end[first + i] - start[first + i];
        }
        g_array_append_vals(packer->rows, start + first, AB_LANES);
        g_array_append_vals(packer->rows, differences, AB_LANES);
    }
}

/* Returns FALSE once the clip has grown too large. */
static gboolean append_rows(Packer *packer, AbKnot from, AbKnot to) {
    evaluate(packer, from.last, packer->start);
    evaluate(packer, nextafterf(to.first, 0), packer->end);
    float middle = from.last + (to.first - from.last) / 2;
    gboolean divisible = to.first - from.last > MAX(2 * SHORTEST_ROW, to.first * 1e-5F);
    if (divisible && !row_fits(packer, from.last, to.first)) {
        return append_rows(packer, from, (AbKnot){middle, middle}) &&
               append_rows(packer, (AbKnot){middle, middle}, to);
    }
    append_row(packer, from.first, packer->start, packer->end);
    return packer->rows->len * sizeof(float) <= AB_MAX_ASSET_BYTES;
}

static AbBlocks covered_blocks(const float *coverage, int block_count) {
    AbBlocks blocks = {0, 0};
    for (int lane = 0; lane < block_count * AB_LANES; lane++) {
        if (coverage[lane] > 0) {
            blocks.first = blocks.end == 0 ? lane / AB_LANES : blocks.first;
            blocks.end = lane / AB_LANES + 1;
        }
    }
    return blocks;
}

static void find_coverage(const Packer *packer) {
    const AbLayout *layout = packer->layout;
    AbClip *clip = packer->clip;
    g_autoptr(AbChannels) channels = ab_channels_new(layout->rig);
    ab_raw_clip_mark_channels(packer->raw, channels);
    ab_clip_mark_live(packer->raw, layout->rig, packer->options, channels);
    /* An adopted joint's place depends on the joints that it is no longer held by. */
    for (int i = 0; i < layout->adopted_count; i++) {
        int joint = layout->adopted[i];
        channels->has[AB_CHANNEL_TRANSLATION][joint] |= channels->has[AB_CHANNEL_ROTATION][joint];
    }
    clip->coverage = ab_weights_new(layout);
    ab_weights_cover(layout, clip->coverage, channels, AB_PARTS_ALL);
    clip->rotations = covered_blocks(clip->coverage, layout->rotation_blocks);
    clip->scalars =
        covered_blocks(clip->coverage + layout->rotation_blocks * AB_LANES, layout->scalar_blocks);
    clip->row_size = (clip->rotations.end - clip->rotations.first) * AB_QUAT_BLOCK +
                     (clip->scalars.end - clip->scalars.first) * 2 * AB_LANES;
    clip->whole = ab_weights_are_whole(layout, clip->coverage);
}

static float *new_tolerances(const AbLayout *layout) {
    float *tolerances = ab_lanes_new(layout->scalar_blocks * AB_LANES);
    for (int i = 0; i < layout->scalar_blocks * AB_LANES; i++) {
        tolerances[i] = SCALAR_TOLERANCE;
    }
    for (int i = 0; i < layout->counts[AB_CHANNEL_TRANSLATION]; i++) {
        int joint = layout->targets[AB_CHANNEL_TRANSLATION][i];
        int parent = layout->parents[joint];
        float unit = parent < 0 ? 1 : fabsf(layout->rig->joints[parent].model.s.x);
        float *lanes = tolerances + layout->lanes[AB_CHANNEL_TRANSLATION][joint];
        lanes[0] = lanes[1] = lanes[2] = METRE_TOLERANCE / MAX(unit, 1e-6F);
    }
    return tolerances;
}

/* Evenly spaced rows are found by multiplying; others need an index. */
static void index_rows(AbClip *clip, const float *starts) {
    clip->rate = clip->last_row > 0 ? clip->last_row / clip->duration : 0;
    gboolean even = TRUE;
    for (int row = 1; row < clip->last_row; row++) {
        even = even && fabs(starts[row] - row / clip->rate) <= EVEN_WITHIN;
    }
    if (even) {
        return;
    }
    clip->starts = g_memdup2(starts, (clip->last_row + 1) * sizeof(float));
    clip->index = g_new(int, clip->last_row + 1);
    for (int cell = 0, row = 0; cell < clip->last_row; cell++) {
        while (row < clip->last_row && starts[row + 1] <= cell / clip->rate) {
            row++;
        }
        clip->index[cell] = row;
    }
    clip->index[clip->last_row] = clip->last_row;
}

static gboolean keeps_lines_straight(const Packer *packer) {
    gboolean straight = packer->options->path.carrier < 0 && packer->options->seam == 0 &&
                        packer->layout->adopted_count == 0;
    for (guint i = 0; i < packer->raw->tracks->len; i++) {
        straight &= ab_raw_clip_track(packer->raw, i)->interpolation != AB_INTERPOLATION_CUBIC;
    }
    return straight;
}

static gboolean fill_rows(Packer *packer, AbArena *arena) {
    AbClip *clip = packer->clip;
    float duration = packer->raw->duration;
    evaluate(packer, 0, clip->first_pose);
    if (packer->options->seam > 0 && duration > 0) {
        float *last = ab_pose_new(packer->layout);
        evaluate(packer, duration, last);
        packer->last_pose = last;
    }
    gboolean has_every_key = FALSE;
    g_autoptr(GArray) knots = ab_clip_find_knots(packer->raw, &has_every_key);
    packer->straight = has_every_key && keeps_lines_straight(packer);
    const AbKnot *knot = (const AbKnot *)knots->data;
    for (guint i = 0; i + 1 < knots->len; i++) {
        if (!append_rows(packer, knot[i], knot[i + 1])) {
            return FALSE;
        }
    }
    clip->last_row = (int)packer->starts->len;
    clip->duration = clip->last_row > 0 ? duration : 0;
    evaluate(packer, duration, packer->end);
    append_row(packer, knot[knots->len - 1].first, packer->end, packer->end);

    clip->rows = ab_arena_take(arena, packer->rows->len * sizeof(float));
    if (packer->rows->len > 0) {
        memcpy(clip->rows, packer->rows->data, packer->rows->len * sizeof(float));
    }
    index_rows(clip, (const float *)packer->starts->data);
    return TRUE;
}

static void clear_packer(Packer *packer) {
    ab_local_pose_free(packer->local);
    g_aligned_free(packer->tolerances);
    g_aligned_free(packer->start);
    g_aligned_free(packer->end);
    g_aligned_free(packer->probe);
    g_aligned_free(packer->last_pose);
    g_array_unref(packer->rows);
    g_array_unref(packer->starts);
}

AbClip *ab_clip_pack(const AbRawClip *raw, const AbLayout *layout, const AbClipOptions *options,
                     AbArena *arena, GError **error) {
    g_autoptr(AbClip) clip = g_new0(AbClip, 1);
    clip->first_pose = ab_pose_new(layout);
    clip->markers = g_array_ref(raw->markers);
    clip->travel = options->path.whole;
    clip->stride = options->path.carrier >= 0 ? hypotf(clip->travel.x, clip->travel.z)
                                              : ab_clip_measure_stride(raw, layout->rig);
    clip->cycle = clip->stride > 0 ? ab_clip_measure_cycle(raw, layout->rig) : (AbGaitCycle){0};
    clip->jumps_at_wrap = options->jumps_at_wrap;
    Packer packer = {.raw = raw,
                     .layout = layout,
                     .options = options,
                     .clip = clip,
                     .local = ab_local_pose_new(layout->rig),
                     .tolerances = new_tolerances(layout),
                     .start = ab_pose_new(layout),
                     .end = ab_pose_new(layout),
                     .probe = ab_pose_new(layout),
                     .rows = g_array_new(FALSE, FALSE, sizeof(float)),
                     .starts = g_array_new(FALSE, FALSE, sizeof(float))};
    find_coverage(&packer);
    gboolean fits = fill_rows(&packer, arena);
    clear_packer(&packer);
    if (!fits) {
        ab_error_set(error, AB_ERROR_LIMIT,
                     "clip \"%s\" would pass the limit of %zu MiB once packed; trim it with "
                     "from and to",
                     raw->name, AB_MAX_ASSET_BYTES / AB_MIB);
        return NULL;
    }
    return g_steal_pointer(&clip);
}
