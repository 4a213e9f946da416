/* VRM 0.x, VRM 1.0 and VRM animations. The reader is glTF's; the seeds lead to its extensions. */
#include "fuzz/model.h"
#include "fuzz/target.h"

static gboolean run(GBytes *input, GError **error) {
    return fuzz_read_model(ab_read_gltf, input, error);
}

const FuzzTarget fuzz_vrm = {run, NULL, .is_text = TRUE};
