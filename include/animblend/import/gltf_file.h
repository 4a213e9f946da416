/* The container of a glTF, GLB, VRM or VRMA file: its JSON and its buffers. */
#pragma once

#include "animblend/import/json.h"

enum {
    AB_GLB_MAGIC = 0x46546C67,      /* "glTF" */
    AB_GLB_JSON_CHUNK = 0x4E4F534A, /* "JSON" */
    AB_GLB_BIN_CHUNK = 0x004E4942,  /* "BIN" */
    AB_GLB_HEADER_BYTES = 12,
    AB_GLB_CHUNK_HEADER_BYTES = 8,
};

/* An accessor's component types. */
enum {
    AB_GLTF_BYTE = 5120,
    AB_GLTF_UNSIGNED_BYTE = 5121,
    AB_GLTF_SHORT = 5122,
    AB_GLTF_UNSIGNED_SHORT = 5123,
    AB_GLTF_UNSIGNED_INT = 5125,
    AB_GLTF_FLOAT = 5126,
};

typedef struct {
    JsonNode *root;
    char *folder;
    GPtrArray *buffers; /* of GBytes; NULL where only a decompressor could fill one */
} AbGltfFile;

/* `path` is where `bytes` came from. Every buffer view is checked to lie inside its buffer. */
AbGltfFile *ab_gltf_file_open(GBytes *bytes, const char *path, GError **error);
void ab_gltf_file_free(AbGltfFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbGltfFile, ab_gltf_file_free)

/* The contents of a data URI, or of a file in or below the model's folder. */
GBytes *ab_gltf_file_load_uri(const AbGltfFile *file, const char *uri, GError **error);

/* `reference` as an index into the top-level array `collection`, or -1. */
int ab_gltf_index(const AbGltfFile *file, const char *collection, JsonNode *reference,
                  GError **error);

/* The item that ab_gltf_index() finds, or NULL. */
JsonNode *ab_gltf_item(const AbGltfFile *file, const char *collection, JsonNode *reference,
                       GError **error);

/* The name of each morph target of a mesh, as strings. An unnamed one is "MESH.N", after the mesh
 * ("meshI" if that has no name either) and its own index; a repeated one gets ".2", ".3"... */
GPtrArray *ab_gltf_morph_names(const AbGltfFile *file, int mesh);
