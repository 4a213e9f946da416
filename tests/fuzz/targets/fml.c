/* An FML or BML document. What is passed on to GRETA must itself pass. */
#include "animblend/greta/fml.h"
#include "fuzz/target.h"

static gboolean run(GBytes *input, GError **error) {
    g_autoptr(AbFml) fml = ab_fml_read(input, "input.xml", error);
    if (!fml) {
        return FALSE;
    }
    g_autoptr(GError) second_error = NULL;
    g_autoptr(AbFml) again = ab_fml_read(fml->text, "output.xml", &second_error);
    g_assert_no_error(second_error);
    g_assert_cmpint(again->kind, ==, fml->kind);
    return TRUE;
}

static void make_seeds(GPtrArray *seeds) {
    g_autofree char *text =
        ab_fml_from_text("Déjà vu, <again> & again.", NULL, AB_COMPOSITION_BLEND, NULL);
    gsize size;
    char *wide = g_convert(text, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    g_ptr_array_add(seeds, g_bytes_new_take(wide, size));
    g_ptr_array_add(seeds, g_bytes_new_static(ab_fml_hush(), strlen(ab_fml_hush())));
}

const FuzzTarget fuzz_fml = {run, make_seeds, .is_text = TRUE};
