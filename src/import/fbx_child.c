/* The child process that runs assimp. */
#include <assimp/cimport.h>
#include <assimp/config.h>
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

/* With pivots preserved, assimp adds nodes of its own and animates the wrong ones. */
static GVariant *import(const GByteArray *input) {
    void *library = dlopen(AB_ASSIMP_LIBRARY, RTLD_NOW);
    if (!library) {
        return ab_fbx_describe_failure("reading FBX needs " AB_ASSIMP_LIBRARY
                                       ", which is not installed");
    }
    struct aiPropertyStore *options = FIND(library, aiCreatePropertyStore)();
    FIND(library, aiSetImportPropertyInteger)(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    FIND(library, aiSetImportPropertyInteger)(options, AI_CONFIG_IMPORT_FBX_READ_MATERIALS, 0);
    const struct aiScene *scene = FIND(library, aiImportFileFromMemoryWithProperties)(
        (const char *)input->data, input->len, 0, "fbx", options);
    if (scene) {
        return ab_fbx_describe_scene(
            scene, ab_fbx_find_shape_names((const char *)input->data, input->len));
    }
    g_autofree char *cause = g_strdup_printf("it is truncated or damaged (assimp says: %.300s)",
                                             FIND(library, aiGetErrorString)());
    return ab_fbx_describe_failure(cause);
}

void ab_fbx_run_child(void) {
    limit_self();
    GVariant *answer = import(read_input());
    gsize size = g_variant_get_size(answer);
    gboolean ok =
        fwrite(g_variant_get_data(answer), 1, size, stdout) == size && fflush(stdout) == 0;
    _exit(ok ? EXIT_SUCCESS : EXIT_FAILURE);
}
