/* A glTF file's tree of nodes, as joints. */
#include "animblend/base/error.h"
#include "import/gltf.h"

typedef struct {
    int parent;
    gboolean is_moved; /* by a skin or an animation */
    gboolean is_visited;
} Link;

static gboolean link_children(const AbGltf *gltf, int node, Link *links, GError **error) {
    JsonNode *json = ab_json_at(gltf->nodes, node);
    JsonNode *children = ab_json_get(json, "children");
    if (!JSON_NODE_HOLDS_OBJECT(json) || (children && !JSON_NODE_HOLDS_ARRAY(children))) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "node %d: expected an object, whose children are an array", node);
    }
    for (int i = 0; i < ab_json_length(children); i++) {
        int child = ab_gltf_index(gltf->file, "nodes", ab_json_at(children, i), error);
        if (child < 0) {
            g_prefix_error(error, "the children of node %d: ", node);
            return FALSE;
        }
        if (links[child].parent >= 0) {
            return ab_fail(error, AB_ERROR_INVALID,
                           "node %d has two parents, or is in a cycle; nodes must form a tree",
                           child);
        }
        links[child].parent = node;
    }
    return TRUE;
}

static gboolean mark_skin_joints(const AbGltf *gltf, Link *links, GError **error) {
    JsonNode *skins = ab_json_get(gltf->file->root, "skins");
    for (int skin = 0; skin < ab_json_length(skins); skin++) {
        JsonNode *top = ab_json_get(ab_json_at(skins, skin), "skeleton");
        if (top && ab_json_size(top, -1) >= 0 &&
            ab_gltf_index(gltf->file, "nodes", top, error) < 0) {
            g_prefix_error(error, "the skeleton of skin %d: ", skin);
            return FALSE;
        }
        JsonNode *joints = ab_json_get(ab_json_at(skins, skin), "joints");
        for (int i = 0; i < ab_json_length(joints); i++) {
            int node = ab_gltf_index(gltf->file, "nodes", ab_json_at(joints, i), error);
            if (node < 0) {
                g_prefix_error(error, "the joints of skin %d: ", skin);
                return FALSE;
            }
            links[node].is_moved = TRUE;
        }
    }
    return TRUE;
}

/* Wrong targets are reported when the animations are read. */
static void mark_animated(const AbGltf *gltf, Link *links) {
    JsonNode *animations = ab_json_get(gltf->file->root, "animations");
    for (int animation = 0; animation < ab_json_length(animations); animation++) {
        JsonNode *channels = ab_json_get(ab_json_at(animations, animation), "channels");
        for (int i = 0; i < ab_json_length(channels); i++) {
            JsonNode *target = ab_json_get(ab_json_at(channels, i), "target");
            int node = ab_gltf_index(gltf->file, "nodes", ab_json_get(target, "node"), NULL);
            if (node >= 0 &&
                strcmp(ab_json_text(ab_json_get(target, "path"), ""), "weights") != 0) {
                links[node].is_moved = TRUE;
            }
        }
    }
}

/* A leaf that only shows a mesh follows its parent or its skin, and needs no joint. In a VRM
 * without a skin such a leaf may be a bone. */
static gboolean needs_joint(const AbGltf *gltf, JsonNode *node, const Link *link) {
    gboolean is_skinned = ab_json_get(node, "skin") != NULL;
    gboolean follows = is_skinned || (link->parent >= 0 && !gltf->draft->declares_roles);
    return link->is_moved || !follows || !ab_json_get(node, "mesh") ||
           ab_json_length(ab_json_get(node, "children")) > 0;
}

static gboolean read_transform(JsonNode *node, AbTransform *transform) {
    float matrix[16] = {0};
    float t[] = {0, 0, 0};
    float r[] = {0, 0, 0, 1};
    float s[] = {1, 1, 1};
    gboolean ok = ab_json_floats(ab_json_get(node, "matrix"), 16, matrix) &&
                  ab_json_floats(ab_json_get(node, "translation"), 3, t) &&
                  ab_json_floats(ab_json_get(node, "rotation"), 4, r) &&
                  ab_json_floats(ab_json_get(node, "scale"), 3, s);
    *transform =
        ab_json_get(node, "matrix")
            ? ab_transform_from_matrix(matrix)
            : (AbTransform){{t[0], t[1], t[2]}, {r[0], r[1], r[2], r[3]}, {s[0], s[1], s[2]}};
    return ok;
}

/* The limit on joints bounds the recursion. */
static gboolean add_subtree(AbGltf *gltf, int index, Link *links, GError **error) {
    JsonNode *node = ab_json_at(gltf->nodes, index);
    Link *link = &links[index];
    link->is_visited = TRUE;
    AbTransform rest;
    if (!read_transform(node, &rest)) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "node %d: expected 3 numbers in a translation or scale, 4 in a rotation and "
                       "16 in a matrix, and no NaN",
                       index);
    }
    if (!needs_joint(gltf, node, link)) {
        return TRUE;
    }
    int parent = link->parent < 0 ? -1 : gltf->node_joints[link->parent];
    const char *name = ab_json_text(ab_json_get(node, "name"), NULL);
    gltf->node_joints[index] = ab_draft_add_joint(gltf->draft, name, index, parent, rest, error);
    gboolean ok = gltf->node_joints[index] >= 0;
    JsonNode *children = ab_json_get(node, "children");
    for (int i = 0; ok && i < ab_json_length(children); i++) {
        ok = add_subtree(gltf, (int)ab_json_size(ab_json_at(children, i), 0), links, error);
    }
    return ok;
}

static gboolean add_if_top(AbGltf *gltf, int node, Link *links, GError **error) {
    return links[node].parent >= 0 || links[node].is_visited ||
           add_subtree(gltf, node, links, error);
}

/* The default scene comes first, so that its names are the ones kept. */
static gboolean add_trees(AbGltf *gltf, Link *links, GError **error) {
    JsonNode *root = gltf->file->root;
    JsonNode *chosen = ab_json_get(root, "scene");
    JsonNode *scene = chosen ? ab_gltf_item(gltf->file, "scenes", chosen, error)
                             : ab_json_at(ab_json_get(root, "scenes"), 0);
    JsonNode *tops = ab_json_get(scene, "nodes");
    gboolean ok = scene || !chosen;
    for (int i = 0; ok && i < ab_json_length(tops); i++) {
        int node = ab_gltf_index(gltf->file, "nodes", ab_json_at(tops, i), error);
        ok = node >= 0 && add_if_top(gltf, node, links, error);
    }
    for (int node = 0; ok && node < gltf->node_count; node++) {
        ok = add_if_top(gltf, node, links, error);
    }
    for (int node = 0; ok && node < gltf->node_count; node++) {
        ok = links[node].is_visited ||
             ab_fail(error, AB_ERROR_INVALID, "node %d is in or under a cycle of nodes", node);
    }
    return ok;
}

/* The matrices only help with a posed skeleton, so ones that are compressed are done without. */
static gboolean read_skin(AbGltf *gltf, JsonNode *skin, GError **error) {
    enum {
        MATRIX = 16
    };
    JsonNode *joints = ab_json_get(skin, "joints");
    JsonNode *reference = ab_json_get(skin, "inverseBindMatrices");
    g_autoptr(GError) cause = NULL;
    gsize count = 0;
    g_autofree float *matrices =
        reference ? ab_gltf_read_accessor(gltf->file, reference, MATRIX, &count, &cause) : NULL;
    if (cause && cause->code != AB_ERROR_UNSUPPORTED) {
        return ab_fail(error, cause->code, "a skin's inverseBindMatrices: %s", cause->message);
    }
    if (matrices && count < (gsize)MATRIX * ab_json_length(joints)) {
        return ab_fail(error, AB_ERROR_INVALID, "a skin has fewer inverseBindMatrices than joints");
    }
    for (int i = 0; matrices && i < ab_json_length(joints); i++) {
        int joint = gltf->node_joints[ab_json_size(ab_json_at(joints, i), 0)];
        ab_draft_bind(gltf->draft, joint, matrices + (gsize)MATRIX * i);
    }
    gltf->draft->has_skin = TRUE;
    return TRUE;
}

gboolean ab_gltf_read_nodes(AbGltf *gltf, GError **error) {
    g_autofree Link *links = g_new(Link, gltf->node_count);
    for (int node = 0; node < gltf->node_count; node++) {
        links[node] = (Link){.parent = -1};
        gltf->node_joints[node] = -1;
    }
    for (int node = 0; node < gltf->node_count; node++) {
        if (!link_children(gltf, node, links, error)) {
            return FALSE;
        }
    }
    mark_animated(gltf, links);
    gboolean ok = mark_skin_joints(gltf, links, error) && add_trees(gltf, links, error);
    JsonNode *skins = ab_json_get(gltf->file->root, "skins");
    for (int i = 0; ok && i < ab_json_length(skins); i++) {
        ok = read_skin(gltf, ab_json_at(skins, i), error);
    }
    return ok;
}
