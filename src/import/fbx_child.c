/* The child process that runs assimp. */
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <gmodule.h>
#include <stdio.h>
#include <stdlib.h>

#include "animblend/platform/process.h"
#include "import/fbx.h"

#define FIND(library, function) ((__typeof__(&(function)))find_symbol(library, #function))

static gpointer find_symbol(GModule *library, const char *name) {
    gpointer symbol = NULL;
    g_module_symbol(library, name, &symbol);
    return symbol;
}

static GByteArray *read_input(void) {
    GByteArray *input = g_byte_array_new();
    guint8 block[BUFSIZ];
    for (gsize size; (size = fread(block, 1, sizeof block, stdin)) > 0;) {
        g_byte_array_append(input, block, size);
    }
    return input;
}

static GVariant *describe(AbFbxScene *found, gboolean wants_meshes) {
    GVariant *answer = ab_fbx_describe_scene(found);
    return wants_meshes
               ? g_variant_new("(^ay*)", "", ab_fbx_describe_meshes(found->scene, &found->joints))
               : answer;
}

typedef struct {
    gboolean with_pivots; /* assimp then adds helper nodes */
    gboolean for_drawing;
} Reading;

static const struct aiScene *read_scene(GModule *library, const GByteArray *input, Reading how) {
    struct aiPropertyStore *options = FIND(library, aiCreatePropertyStore)();
    __auto_type set = FIND(library, aiSetImportPropertyInteger);
    set(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, how.with_pivots);
    set(options, AI_CONFIG_IMPORT_FBX_READ_MATERIALS, how.for_drawing);
    guint steps = how.for_drawing ? aiProcess_Triangulate | aiProcess_GenNormals : 0;
    return FIND(library, aiImportFileFromMemoryWithProperties)((const char *)input->data,
                                                               input->len, steps, "fbx", options);
}

static gboolean have_same_keys(const struct aiNodeAnim *a, const struct aiNodeAnim *b) {
    gboolean same =
        a->mNumPositionKeys == b->mNumPositionKeys && a->mNumRotationKeys == b->mNumRotationKeys;
    for (guint i = 0; same && i < a->mNumPositionKeys; i++) {
        struct aiVector3D p = a->mPositionKeys[i].mValue;
        struct aiVector3D q = b->mPositionKeys[i].mValue;
        same = p.x == q.x && p.y == q.y && p.z == q.z;
    }
    for (guint i = 0; same && i < a->mNumRotationKeys; i++) {
        struct aiQuaternion p = a->mRotationKeys[i].mValue;
        struct aiQuaternion q = b->mRotationKeys[i].mValue;
        same = p.x == q.x && p.y == q.y && p.z == q.z && p.w == q.w;
    }
    return same;
}

/* Whether the further layers of `whole` change a node that its first, `base`, animates. */
static gboolean do_layers_clash(const struct aiScene *whole, const struct aiScene *base) {
    if (!base || base->mNumAnimations != 1 || whole->mNumAnimations != 1) {
        return FALSE;
    }
    for (guint i = 0; i < base->mAnimations[0]->mNumChannels; i++) {
        const struct aiNodeAnim *own = base->mAnimations[0]->mChannels[i];
        for (guint k = 0; k < whole->mAnimations[0]->mNumChannels; k++) {
            const struct aiNodeAnim *layered = whole->mAnimations[0]->mChannels[k];
            if (strcmp(own->mNodeName.data, layered->mNodeName.data) == 0 &&
                !have_same_keys(own, layered)) {
                return TRUE;
            }
        }
    }
    return FALSE;
}

/* Its log is the only sign of a curve that it could not parse. */
static void note_lost_curve(const char *message, char *lacks_curves) {
    *(gboolean *)lacks_curves |= strstr(message, "source object for AnimationCurve") != NULL;
}

static GVariant *import(AbFbxScan *scan, const char *type) {
    const GByteArray *input = scan->widened;
    gboolean wants_meshes = strcmp(type, AB_FBX_MESHES) == 0;
    GModule *library = g_module_open(AB_ASSIMP_LIBRARY, G_MODULE_BIND_LOCAL);
    if (!library) {
        return ab_fbx_describe_failure(type, "reading FBX needs " AB_ASSIMP_LIBRARY
                                             ", which is not installed");
    }
    AbFbxScene found = {.scan = scan};
    __auto_type attach_log = FIND(library, aiAttachLogStream);
    attach_log(&(struct aiLogStream){note_lost_curve, (char *)&found.lacks_curves});
    const struct aiScene *scene = found.scene = read_scene(
        library, input, (Reading){.with_pivots = !wants_meshes, .for_drawing = wants_meshes});
    if (scene && wants_meshes) {
        ab_fbx_mend_binds(scene, read_scene(library, input, (Reading){.with_pivots = TRUE}));
    }
    if (scene && !wants_meshes && ab_fbx_hide_layers(scan)) {
        const struct aiScene *base = read_scene(library, input, (Reading){.with_pivots = TRUE});
        found.lacks_layers = do_layers_clash(scene, base);
        found.scene = found.lacks_layers ? base : scene;
    }
    if (scene) {
        return describe(&found, wants_meshes);
    }
    g_autofree char *cause = g_strdup_printf("it is truncated or damaged (assimp says: %.300s)",
                                             FIND(library, aiGetErrorString)());
    return ab_fbx_describe_failure(type, cause);
}

void ab_fbx_run_child(void) {
    ab_process_prepare();
    ab_process_limit((gsize)AB_FBX_GIB << 30, AB_FBX_SECONDS);
    GByteArray *input = read_input();
    AbFbxScan scan = ab_fbx_scan((const char *)input->data, input->len);
    g_byte_array_unref(input);
    GVariant *answer = import(&scan, g_getenv(AB_FBX_CHILD_VARIABLE));
    gsize size = g_variant_get_size(answer);
    gboolean ok =
        fwrite(g_variant_get_data(answer), 1, size, stdout) == size && fflush(stdout) == 0;
    _Exit(ok ? EXIT_SUCCESS : EXIT_FAILURE);
}
