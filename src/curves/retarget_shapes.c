/* Blendshape curves carry over by name: to a shape, or to the shapes of a VRM expression. */
#include "animblend/rig/lookup.h"
#include "curves/retarget_internal.h"

typedef struct {
    const AbTrack *track;
    int shape;
    float weight;
    gboolean binary;
} Link;

/* A shape of the very name wins if the source is a VRM too, whose curves are for its shapes. */
static void link_track(const AbRetarget *job, const AbTrack *track, const AbLookup *lookup,
                       GArray *links) {
    const char *name = job->from->shapes[track->target].name;
    Link same = {track, ab_rig_find_shape(job->to, name, NULL), 1, FALSE};
    gboolean is_expression =
        job->from->expression_count == 0 && ab_rig_find_expression(job->to, name);
    if (same.shape >= 0 && !is_expression) {
        g_array_append_val(links, same);
        return;
    }
    const AbExpression *found = ab_lookup_counterpart(lookup, name);
    for (int i = 0; found && i < found->binding_count; i++) {
        Link link = {track, found->bindings[i].shape, found->bindings[i].weight, found->binary};
        g_array_append_val(links, link);
    }
}

/* `links` all lead to one shape. */
static void add_sum(AbRetarget *job, const Link *links, guint count) {
    g_autoptr(GPtrArray) tracks = g_ptr_array_new();
    gboolean steps = TRUE;
    for (guint i = 0; i < count; i++) {
        g_ptr_array_add(tracks, (gpointer)links[i].track);
        steps &= links[i].binary || links[i].track->interpolation == AB_INTERPOLATION_STEP;
    }
    g_autoptr(GArray) times = ab_retarget_choose_times(tracks);
    float *sums =
        ab_raw_clip_add_keys(job->result, AB_CHANNEL_SHAPE, links->shape,
                             steps ? AB_INTERPOLATION_STEP : AB_INTERPOLATION_LINEAR, times);
    for (guint key = 0; key < times->len; key++) {
        for (guint i = 0; i < count; i++) {
            float value = 0;
            ab_track_sample(links[i].track, g_array_index(times, float, key), &value);
            sums[key] += links[i].weight * (links[i].binary ? value > 0.5F : value);
        }
        sums[key] = ab_clamp(sums[key], 0, 1);
    }
}

static int compare_shapes(gconstpointer a, gconstpointer b) {
    return ((const Link *)a)->shape - ((const Link *)b)->shape;
}

void ab_retarget_shapes(AbRetarget *job) {
    g_autoptr(AbLookup) lookup = ab_lookup_new(job->to);
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));
    for (guint i = 0; i < job->clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(job->clip, i);
        if (track->kind == AB_CHANNEL_SHAPE) {
            link_track(job, track, lookup, links);
        }
    }
    g_array_sort(links, compare_shapes);
    for (guint first = 0, count = 0; first < links->len; first += count) {
        const Link *run = &g_array_index(links, Link, first);
        count = 1;
        while (first + count < links->len && run[count].shape == run->shape) {
            count++;
        }
        if (count == 1 && run->weight == 1 && !run->binary) {
            ab_raw_clip_copy_track(job->result, run->track, run->shape);
        } else {
            add_sum(job, run, count);
        }
    }
}
