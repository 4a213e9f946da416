/* What the parts of the glTF reader share. */
#pragma once

#include "animblend/import/gltf_file.h"
#include "import/draft.h"

typedef struct {
    AbDraft *draft;
    AbGltfFile *file;
    JsonNode *nodes;
    int node_count;
    int *node_joints;       /* -1 for a node that is not a joint */
    GPtrArray *mesh_shapes; /* per mesh, a GArray with the shape of each morph target */
} AbGltf;

/* Also for -1, which exporters of VRM 0.x write in place of nothing. */
gboolean ab_gltf_is_absent(JsonNode *reference);

/* Checks that every accessor lies inside its buffer view. */
gboolean ab_gltf_check_accessors(const AbGltfFile *file, GError **error);

/* A checked accessor's elements, which must have `width` components, as `count` floats. */
float *ab_gltf_read_accessor(const AbGltfFile *file, JsonNode *reference, int width, gsize *count,
                             GError **error);

gboolean ab_gltf_read_nodes(AbGltf *gltf, GError **error);
gboolean ab_gltf_read_animations(AbGltf *gltf, GError **error);

/* The shapes of a node's mesh, or NULL if it has no mesh. */
const GArray *ab_gltf_node_shapes(const AbGltf *gltf, int node);

/* The extension that makes the file a VRM of either version or a VRMA, or NULL. */
JsonNode *ab_vrm_extension(const AbGltfFile *file);

/* Reads roles, expressions and gaze. */
gboolean ab_vrm_read(AbGltf *gltf, GError **error);

/* A VRMA moves nodes to stand for expressions and the gaze. The first gives its rig a shape for
 * each expression, and eyes; the second gives them their tracks in the newest clip. */
gboolean ab_vrma_add_targets(AbGltf *gltf, GError **error);
gboolean ab_vrma_add_tracks(AbGltf *gltf, GError **error);
