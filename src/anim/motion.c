#include "animblend/anim/motion.h"

#include "anim/clip_rows.h"
#include "animblend/base/error.h"
#include "animblend/base/limits.h"

#define SAME_PLACE 1e-6F

const char *ab_motion_kind_name(AbMotionKind kind) {
    static const char *const NAMES[] = {
        "clip", "1d", "simple-directional", "freeform-directional", "freeform-cartesian", "direct",
    };
    return NAMES[kind];
}

AbMotion *ab_motion_new_clip(const char *name, const AbClip *clip, int origin) {
    AbMotion *motion = g_new(AbMotion, 1);
    *motion = (AbMotion){.clip = clip,
                         .origin = origin,
                         .name = g_strdup(name),
                         .duration = clip->duration,
                         .coverage = clip->coverage,
                         .clip_count = 1,
                         .markers = clip->markers->len > 0 ? clip->markers : NULL,
                         .has_markers = clip->markers->len > 0,
                         .has_seams = clip->jumps_at_wrap};
    return motion;
}

void ab_motion_free(AbMotion *motion) {
    if (motion) {
        g_free(motion->name);
        g_free(motion->tree.children);
        g_aligned_free(motion->clip ? NULL : motion->coverage);
        g_free(motion);
    }
}

static const char *child_name(const AbMotionChild *child) {
    return child->motion ? child->motion->name : "";
}

static gboolean at_origin(const AbMotionChild *child) {
    return hypotf(child->x, child->y) < SAME_PLACE;
}

static gboolean check_pair(AbMotionKind kind, const AbMotionChild *a, const AbMotionChild *b,
                           GError **error) {
    if (hypotf(a->x - b->x, a->y - b->y) < SAME_PLACE) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "children \"%s\" and \"%s\" coincide; give each a place of its own",
                       child_name(a), child_name(b));
    }
    float apart = atan2f(a->x * b->y - a->y * b->x, a->x * b->x + a->y * b->y);
    if (kind == AB_MOTION_SIMPLE_DIRECTIONAL && !at_origin(a) && !at_origin(b) &&
        fabsf(apart) < SAME_PLACE) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "children \"%s\" and \"%s\" lie in one direction; that needs the type "
                       "freeform-directional",
                       child_name(a), child_name(b));
    }
    return TRUE;
}

static gboolean check_places(const AbTree *tree, GError **error) {
    if (tree->child_count > AB_MAX_BLEND_CHILDREN) {
        return ab_fail(error, AB_ERROR_LIMIT, "it has more than the limit of %d children",
                       AB_MAX_BLEND_CHILDREN);
    }
    gboolean has_origin = FALSE;
    for (int i = 0; i < tree->child_count; i++) {
        has_origin = has_origin || at_origin(&tree->children[i]);
        for (int j = 0; j < i; j++) {
            if (!check_pair(tree->kind, &tree->children[j], &tree->children[i], error)) {
                return FALSE;
            }
        }
    }
    if (tree->kind == AB_MOTION_FREEFORM_DIRECTIONAL && tree->needs_centre && !has_origin) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "it needs a child at x=\"0\" y=\"0\", or else centre=\"off\"");
    }
    return TRUE;
}

static void adopt_child(AbMotion *motion, AbMotionChild *child, const AbLayout *layout) {
    const AbMotion *inner = child->motion;
    if (!inner) {
        return;
    }
    /* A still pose needs no clock, however many of them a direct tree has. */
    child->synced =
        inner->duration == 0 || (child->synced && motion->tree.kind != AB_MOTION_DIRECT);
    child->first_clock = motion->inner_clocks;
    motion->inner_clocks += inner->inner_clocks + !child->synced + ab_child_is_shifted(child);
    motion->has_markers |= inner->has_markers;
    motion->has_seams |= inner->has_seams;
    motion->has_shifts |= inner->has_shifts || ab_child_is_shifted(child);
    motion->clip_count += inner->clip_count;
    motion->depth = MAX(motion->depth, inner->depth + 1);
    motion->duration = MAX(motion->duration, inner->duration / child->speed);
    for (int i = 0; i < layout->weight_count; i++) {
        motion->coverage[i] = MAX(motion->coverage[i], inner->coverage[i]);
    }
}

static gboolean adopt_children(AbMotion *motion, const AbLayout *layout, GError **error) {
    for (int i = 0; i < motion->tree.child_count; i++) {
        adopt_child(motion, &motion->tree.children[i], layout);
        if (motion->clip_count > AB_MAX_TREE_CLIPS) {
            return ab_fail(error, AB_ERROR_LIMIT, "it blends more than the limit of %d clips",
                           AB_MAX_TREE_CLIPS);
        }
    }
    if (motion->depth > AB_MAX_DEPTH) {
        return ab_fail(error, AB_ERROR_LIMIT, "it is nested deeper than the limit of %d",
                       AB_MAX_DEPTH);
    }
    return TRUE;
}

AbMotion *ab_motion_new_tree(const char *name, const AbTree *tree, const AbLayout *layout,
                             GError **error) {
    g_assert(tree->child_count > 0);
    g_autoptr(AbMotion) motion = g_new0(AbMotion, 1);
    motion->name = g_strdup(name);
    motion->tree = *tree;
    motion->tree.children = g_memdup2(tree->children, tree->child_count * sizeof(AbMotionChild));
    motion->coverage = ab_weights_new(layout);
    if ((tree->kind != AB_MOTION_DIRECT && !check_places(tree, error)) ||
        !adopt_children(motion, layout, error)) {
        g_prefix_error(error, "tree \"%s\": ", name);
        return NULL;
    }
    return g_steal_pointer(&motion);
}
