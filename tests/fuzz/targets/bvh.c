/* Motion capture in BVH. */
#include "fuzz/model.h"
#include "fuzz/target.h"

static gboolean run(GBytes *input, GError **error) {
    return fuzz_read_model(ab_read_bvh, input, error);
}

const FuzzTarget fuzz_bvh = {run, NULL, .is_text = TRUE};
