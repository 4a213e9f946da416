/* A configuration, from its text to a few ticks of its scene. */
#include "fuzz/scene.h"
#include "fuzz/target.h"

static gboolean run(GBytes *input, GError **error) {
    g_autoptr(AbBlueprint) blueprint = fuzz_blueprint_new(input, error);
    if (!blueprint) {
        return FALSE;
    }
    g_autoptr(AbScene) scene = ab_scene_new(blueprint, &(AbSceneListener){0});
    for (gint64 tick = 1; tick <= 1000; tick *= 10) {
        ab_scene_step(scene, tick);
        fuzz_assert_poses(scene);
    }
    return TRUE;
}

const FuzzTarget fuzz_config = {run, NULL, .is_text = TRUE};
