/* Keeps the fuzz targets working without libFuzzer: each takes its seeds, and survives a fixed
 * series of changes to them. */
#include "fuzz/target.h"

enum {
    MUTANTS = 150,
    RANDOM_SEED = 1
};

static void test_seeds(gconstpointer name) {
    g_autoptr(GPtrArray) seeds = fuzz_target_seeds(name);
    g_assert_cmpuint(seeds->len, >, 0);
    for (guint i = 0; i < seeds->len; i++) {
        g_autoptr(GError) error = NULL;
        gboolean accepted = fuzz_target_find(name)->run(seeds->pdata[i], &error);
        g_assert_no_error(error);
        g_assert_true(accepted);
    }
}

static void mutate(GString *input, gboolean is_text, GRand *random) {
    gint32 at = g_rand_int_range(random, 0, (gint32)input->len);
    if (g_rand_int_range(random, 0, 8) == 0) {
        g_string_truncate(input, at);
    } else if (is_text) {
        fuzz_mutate_text(input, random);
    } else {
        input->str[at] = (char)g_rand_int(random);
    }
}

static void test_mutants(gconstpointer name) {
    const FuzzTarget *target = fuzz_target_find(name);
    g_autoptr(GPtrArray) seeds = fuzz_target_seeds(name);
    g_autoptr(GRand) random = g_rand_new_with_seed(RANDOM_SEED);
    /* As in the daemon, a warning about an input is no fault. */
    GLogLevelFlags fatal = g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    int accepted = 0;
    for (guint i = 0; i < MUTANTS; i++) {
        gsize size;
        const char *seed = g_bytes_get_data(seeds->pdata[i % seeds->len], &size);
        g_autoptr(GString) input = g_string_new_len(seed, (gssize)size);
        mutate(input, target->is_text, random);
        accepted += fuzz_target_run(target, input->str, input->len);
    }
    g_log_set_always_fatal(fatal);
    g_assert_cmpint(accepted, >, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    for (const char *const *name = fuzz_target_names; *name; name++) {
        g_autofree char *seeds = g_strdup_printf("/fuzz/%s/seeds", *name);
        g_autofree char *mutants = g_strdup_printf("/fuzz/%s/mutants", *name);
        g_test_add_data_func(seeds, *name, test_seeds);
        g_test_add_data_func(mutants, *name, test_mutants);
    }
    return g_test_run();
}
