#include "fuzz/target.h"

#include "animblend/base/file.h"
#include "animblend/base/limits.h"
#include "fuzz/target_list.h"

#define DECLARE(name) extern const FuzzTarget fuzz_##name;
#define NAME(name) #name,
#define ADDRESS(name) &fuzz_##name,

FUZZ_TARGETS(DECLARE)
const char *const fuzz_target_names[] = {FUZZ_TARGETS(NAME) NULL};
static const FuzzTarget *const targets[] = {FUZZ_TARGETS(ADDRESS)};

const FuzzTarget *fuzz_target_find(const char *name) {
    for (gsize i = 0; i < G_N_ELEMENTS(targets); i++) {
        if (g_strcmp0(name, fuzz_target_names[i]) == 0) {
            return targets[i];
        }
    }
    return NULL;
}

static int compare_paths(gconstpointer a, gconstpointer b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *fuzz_target_seeds(const char *name) {
    g_autofree char *path = g_build_filename(AB_SOURCE_DIR, "tests/fuzz/seeds", name, NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (const char *file; folder && (file = g_dir_read_name(folder));) {
        g_ptr_array_add(files, g_build_filename(path, file, NULL));
    }
    g_ptr_array_sort(files, compare_paths);

    GPtrArray *seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < files->len; i++) {
        g_autoptr(GError) error = NULL;
        g_ptr_array_add(seeds, ab_file_load(files->pdata[i], AB_MIB, &error));
        g_assert_no_error(error);
    }
    const FuzzTarget *target = fuzz_target_find(name);
    if (target->make_seeds) {
        target->make_seeds(seeds);
    }
    return seeds;
}

gboolean fuzz_target_run(const FuzzTarget *target, const void *data, gsize size) {
    /* A copy of the exact size, so that a sanitizer sees any read past its end. */
    g_autoptr(GBytes) input = g_bytes_new(data, size);
    g_autoptr(GError) error = NULL;
    if (target->run(input, &error)) {
        g_assert_no_error(error);
        return TRUE;
    }
    g_assert_nonnull(error);
    g_assert_cmpstr(error->message, !=, "");
    return FALSE;
}
