/* libFuzzer's entry points. $FUZZ_TARGET names the target, and its seeds are first written into
 * the folder $FUZZ_CORPUS, if that is set. */
#include <stdlib.h>

#include "fuzz/target.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);
size_t LLVMFuzzerCustomMutator(guint8 *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(guint8 *data, size_t size, size_t room);

static const FuzzTarget *target;

static void write_seeds(const char *name, const char *folder) {
    g_autoptr(GPtrArray) seeds = fuzz_target_seeds(name);
    for (guint i = 0; i < seeds->len; i++) {
        g_autofree char *path = g_strdup_printf("%s/seed-%u", folder, i);
        g_autoptr(GError) error = NULL;
        gsize size;
        const char *data = g_bytes_get_data(seeds->pdata[i], &size);
        g_file_set_contents(path, data, (gssize)size, &error);
        g_assert_no_error(error);
    }
}

/* Warnings about an input are expected. GLib's own way of stopping at a bug is a signal that
 * libFuzzer does not catch, which would lose the input. */
static void on_log(const char *domain, GLogLevelFlags level, const char *message, gpointer data) {
    if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL)) {
        g_log_default_handler(domain, level, message, data);
        abort();
    }
}

int LLVMFuzzerInitialize(int *argc G_GNUC_UNUSED, char ***argv G_GNUC_UNUSED) {
    const char *name = g_getenv("FUZZ_TARGET");
    target = fuzz_target_find(name);
    if (!target) {
        g_autofree char *names = g_strjoinv(" ", (char **)fuzz_target_names);
        g_printerr("Set FUZZ_TARGET to one of: %s\n", names);
        exit(2);
    }
    g_log_set_default_handler(on_log, NULL);
    if (g_getenv("FUZZ_CORPUS")) {
        write_seeds(name, g_getenv("FUZZ_CORPUS"));
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size) {
    fuzz_target_run(target, data, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(guint8 *data, size_t size, size_t room, unsigned seed) {
    if (!target->is_text || seed % 4 == 0) {
        return LLVMFuzzerMutate(data, size, room);
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    fuzz_mutate_text(text, random);
    size = MIN(text->len, room);
    memcpy(data, text->str, size);
    return size;
}
