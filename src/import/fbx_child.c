/* The child process that runs assimp. */
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "import/fbx.h"

#define FIND(library, function) ((__typeof__(&(function)))dlsym(library, #function))

/* The memory is on top of what is already mapped, of which a sanitizer has terabytes. */
static void limit_self(void) {
    g_autofree char *status = NULL;
    g_file_get_contents("/proc/self/statm", &status, NULL, NULL);
    rlim_t mapped = status ? g_ascii_strtoull(status, NULL, 10) * sysconf(_SC_PAGESIZE) : 0;
    rlim_t memory = mapped + ((rlim_t)AB_FBX_GIB << 30);
    setrlimit(RLIMIT_AS, &(struct rlimit){memory, memory});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(SIGALRM, SIG_DFL);
    alarm(AB_FBX_SECONDS);
}

static GByteArray *read_input(void) {
    GByteArray *input = g_byte_array_new();
    guint8 block[BUFSIZ];
    for (gsize size; (size = fread(block, 1, sizeof block, stdin)) > 0;) {
        g_byte_array_append(input, block, size);
    }
    return input;
}

static GVariant *describe(const struct aiScene *scene, const AbFbxScan *scan,
                          gboolean wants_meshes) {
    AbFbxScene found = {.scene = scene, .scan = scan};
    GVariant *answer = ab_fbx_describe_scene(&found);
    return wants_meshes ? g_variant_new("(^ay*)", "", ab_fbx_describe_meshes(scene, &found.joints))
                        : answer;
}

typedef struct {
    gboolean with_pivots; /* assimp then adds helper nodes */
    gboolean for_drawing;
} Reading;

static const struct aiScene *read_scene(void *library, const GByteArray *input, Reading how) {
    struct aiPropertyStore *options = FIND(library, aiCreatePropertyStore)();
    __auto_type set = FIND(library, aiSetImportPropertyInteger);
    set(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, how.with_pivots);
    set(options, AI_CONFIG_IMPORT_FBX_READ_MATERIALS, how.for_drawing);
    guint steps = how.for_drawing ? aiProcess_Triangulate | aiProcess_GenNormals : 0;
    return FIND(library, aiImportFileFromMemoryWithProperties)((const char *)input->data,
                                                               input->len, steps, "fbx", options);
}

static GVariant *import(const AbFbxScan *scan, const char *type) {
    const GByteArray *input = scan->widened;
    gboolean wants_meshes = strcmp(type, AB_FBX_MESHES) == 0;
    void *library = dlopen(AB_ASSIMP_LIBRARY, RTLD_NOW);
    if (!library) {
        return ab_fbx_describe_failure(type, "reading FBX needs " AB_ASSIMP_LIBRARY
                                             ", which is not installed");
    }
    const struct aiScene *scene = read_scene(
        library, input, (Reading){.with_pivots = !wants_meshes, .for_drawing = wants_meshes});
    if (scene && wants_meshes) {
        ab_fbx_mend_binds(scene, read_scene(library, input, (Reading){.with_pivots = TRUE}));
    }
    if (scene) {
        return describe(scene, scan, wants_meshes);
    }
    g_autofree char *cause = g_strdup_printf("it is truncated or damaged (assimp says: %.300s)",
                                             FIND(library, aiGetErrorString)());
    return ab_fbx_describe_failure(type, cause);
}

void ab_fbx_run_child(void) {
    limit_self();
    GByteArray *input = read_input();
    AbFbxScan scan = ab_fbx_scan((const char *)input->data, input->len);
    g_byte_array_unref(input);
    GVariant *answer = import(&scan, g_getenv(AB_FBX_CHILD_VARIABLE));
    gsize size = g_variant_get_size(answer);
    gboolean ok =
        fwrite(g_variant_get_data(answer), 1, size, stdout) == size && fflush(stdout) == 0;
    _exit(ok ? EXIT_SUCCESS : EXIT_FAILURE);
}
