/* Blendshape curves carry over by name: to a shape, or to the shapes of a VRM expression. */
#include <string.h>

#include "animblend/base/names.h"
#include "curves/retarget_internal.h"

typedef struct {
    const AbTrack *track;
    int shape;
    float weight;
    gboolean binary;
} Link;

/* "blendShape1.eyeBlink_L" and "EyeBlinkLeft" both give "eyeblinkl". */
static char *plain_name(const char *name) {
    const char *dot = strchr(name, '.');
    gboolean has_owner = dot && strlen(dot) > strlen(".right") && !g_ascii_isdigit(dot[1]);
    char *plain = ab_name_fold(has_owner ? dot : name);
    const char *side = g_str_has_suffix(plain, "left") ? "left" : "right";
    if (g_str_has_suffix(plain, side)) {
        plain[strlen(plain) - strlen(side) + 1] = '\0';
    }
    return plain;
}

static GHashTable *index_shapes(const AbRig *rig) {
    GHashTable *shapes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = rig->shape_count - 1; i >= 0; i--) {
        g_hash_table_insert(shapes, plain_name(rig->shapes[i].name), GINT_TO_POINTER(i + 1));
    }
    return shapes;
}

static void link_track(const AbRetarget *job, const AbTrack *track, GHashTable *shapes,
                       GArray *links) {
    const char *name = job->from->shapes[track->target].name;
    for (int i = 0; job->from->expression_count == 0 && i < job->to->expression_count; i++) {
        const AbExpression *expression = &job->to->expressions[i];
        if (strcmp(expression->name, name) == 0 && expression->binding_count > 0) {
            for (int b = 0; b < expression->binding_count; b++) {
                AbShapeBinding binding = expression->bindings[b];
                Link link = {track, binding.shape, binding.weight, expression->binary};
                g_array_append_val(links, link);
            }
            return;
        }
    }
    g_autofree char *plain = plain_name(name);
    Link link = {track, ab_rig_find_shape(job->to, name, NULL), 1, FALSE};
    if (link.shape < 0) {
        link.shape = GPOINTER_TO_INT(g_hash_table_lookup(shapes, plain)) - 1;
    }
    if (link.shape >= 0) {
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
        ab_retarget_add_keys(job, AB_CHANNEL_SHAPE, links->shape,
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
    g_autoptr(GHashTable) shapes = index_shapes(job->to);
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));
    for (guint i = 0; i < job->clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(job->clip, i);
        if (track->kind == AB_CHANNEL_SHAPE) {
            link_track(job, track, shapes, links);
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
            ab_retarget_copy_track(job, run->track, run->shape);
        } else {
            add_sum(job, run, count);
        }
    }
}
