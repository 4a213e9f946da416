/* Reads <blend1d>, <blend2d> and <direct>. Trees may name one another in any order. */
#include <string.h>

#include "animblend/base/limits.h"
#include "scene/plan.h"

typedef struct {
    AbPlan *plan;
    GHashTable *elements; /* by name */
    const xmlNode *open[AB_MAX_DEPTH];
    int depth;
} Reader;

static const AbMotion *read_tree(Reader *reader, const xmlNode *element, GError **error);

static gboolean is_tree(const xmlNode *element) {
    return ab_xml_is(element, "blend1d") || ab_xml_is(element, "blend2d") ||
           ab_xml_is(element, "direct");
}

static const AbMotion *read_child_motion(Reader *reader, const xmlNode *child, GError **error) {
    const char *name = ab_xml_text(child, "motion", NULL);
    const char *shape = ab_xml_text(child, "shape", NULL);
    if (!name == !shape) {
        ab_xml_set_error(error, child, "expected %s",
                         ab_xml_is(child->parent, "direct") ? "either motion or shape"
                                                            : "a motion");
        return NULL;
    }
    const xmlNode *tree = name ? g_hash_table_lookup(reader->elements, name) : NULL;
    if (tree) {
        return read_tree(reader, tree, error);
    }
    const AbMotion *motion =
        name ? ab_spec_find_motion(&reader->plan->mixer, name, error)
             : ab_avatar_expression_clip(reader->plan->clip_list->avatar, shape, error);
    if (!motion) {
        ab_xml_locate_error(error, child);
    }
    return motion;
}

static int use_parameter(AbPlan *plan, const xmlNode *element, const char *attribute) {
    const char *name = ab_xml_text(element, attribute, NULL);
    return name ? ab_spec_use_parameter(&plan->mixer, name) : -1;
}

static GArray *read_children(Reader *reader, const xmlNode *element, GError **error) {
    g_autoptr(GArray) children = g_array_new(FALSE, FALSE, sizeof(AbMotionChild));
    AB_XML_FOR_EACH (line, element) {
        gboolean is_empty = ab_xml_flag(line, "empty", FALSE);
        AbMotionChild child = {
            .motion = is_empty ? NULL : read_child_motion(reader, line, error),
            .x = (float)ab_xml_number(line, "at", ab_xml_number(line, "x", 0)),
            .y = (float)ab_xml_number(line, "y", 0),
            .parameter = use_parameter(reader->plan, line, "parameter"),
            .speed = (float)ab_xml_number(line, "speed", 1),
            .synced = ab_xml_flag(line, "sync", TRUE),
            .reversed = ab_xml_flag(line, "reverse", FALSE),
            .offset = (float)ab_xml_number(line, "offset", 0),
        };
        if (!child.motion && !is_empty) {
            return NULL;
        }
        g_array_append_val(children, child);
    }
    return g_steal_pointer(&children);
}

static AbMotionKind read_kind(const xmlNode *element) {
    if (!ab_xml_is(element, "blend2d")) {
        return ab_xml_is(element, "direct") ? AB_MOTION_DIRECT : AB_MOTION_1D;
    }
    for (AbMotionKind kind = 0; kind < AB_MOTION_DIRECT; kind++) {
        if (strcmp(ab_xml_text(element, "type", ""), ab_motion_kind_name(kind)) == 0) {
            return kind;
        }
    }
    return AB_MOTION_FREEFORM_CARTESIAN;
}

static gboolean enter(Reader *reader, const xmlNode *element, GError **error) {
    const char *name = ab_xml_text(element, "name", "");
    for (int i = 0; i < reader->depth; i++) {
        if (reader->open[i] == element) {
            const xmlNode *last = reader->open[reader->depth - 1];
            return ab_xml_fail(error, last, "tree \"%s\" contains itself, as a child of \"%s\"",
                               name, ab_xml_text(last, "name", ""));
        }
    }
    if (reader->depth == AB_MAX_DEPTH) {
        return ab_xml_fail(error, element, "tree \"%s\" is nested deeper than the limit of %d",
                           name, AB_MAX_DEPTH);
    }
    reader->open[reader->depth++] = element;
    return TRUE;
}

static const AbMotion *read_tree(Reader *reader, const xmlNode *element, GError **error) {
    AbPlan *plan = reader->plan;
    const char *name = ab_xml_text(element, "name", "");
    const AbMotion *motion = ab_spec_find_tree(&plan->mixer, name);
    if (motion || !enter(reader, element, error)) {
        return motion;
    }
    g_autoptr(GArray) children = read_children(reader, element, error);
    reader->depth--;
    if (!children) {
        return NULL;
    }
    AbTree tree = {.kind = read_kind(element),
                   .normalize = ab_xml_flag(element, "normalize", FALSE),
                   .needs_centre = ab_xml_flag(element, "centre", TRUE),
                   .child_count = (int)children->len,
                   .children = (AbMotionChild *)children->data};
    tree.parameters[0] =
        use_parameter(plan, element, tree.kind == AB_MOTION_1D ? "parameter" : "x");
    tree.parameters[1] = use_parameter(plan, element, "y");
    motion = ab_plan_add_tree(plan, name, &tree, error);
    if (!motion) {
        ab_xml_locate_error(error, element);
    }
    return motion;
}

/* A tree may take a built-in clip's name, but not that of a clip the user loaded. */
static gboolean is_users_clip(const AbClipList *clip_list, const char *name) {
    int index = ab_name_index_find(clip_list->clips.indices, name);
    return index >= 0 && index < clip_list->clips.built_in_from;
}

const AbMotion *ab_plan_add_tree(AbPlan *plan, const char *name, const AbTree *tree,
                                 GError **error) {
    AbMotion *own = ab_motion_new_tree(name, tree, plan->clip_list->layout, error);
    const AbMotion *shared = own ? ab_avatar_share_tree(plan->clip_list->avatar, own) : NULL;
    if (shared) {
        ab_spec_add_tree(&plan->mixer, shared);
    }
    return shared;
}

gboolean ab_plan_read_trees(AbPlan *plan, GError **error) {
    g_autoptr(GHashTable) elements = g_hash_table_new(g_str_hash, g_str_equal);
    AB_PLAN_FOR_EACH (child, plan) {
        const char *name = ab_xml_text(child, "name", "");
        if (is_tree(child) && (is_users_clip(plan->clip_list, name) ||
                               !g_hash_table_insert(elements, (char *)name, (xmlNode *)child))) {
            return ab_xml_fail(error, child, "a second motion named \"%s\"", name);
        }
    }
    Reader reader = {.plan = plan, .elements = elements};
    AB_PLAN_FOR_EACH (child, plan) {
        if (is_tree(child) && !read_tree(&reader, child, error)) {
            return FALSE;
        }
    }
    return TRUE;
}
