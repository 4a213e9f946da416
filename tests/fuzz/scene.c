#include "fuzz/scene.h"

#include "animblend/base/file.h"
#include "animblend/base/limits.h"
#include "support/gym.h"

static AbModel *load_model(const char *path, const xmlNode *humanoid, GError **error) {
    gboolean is_strays = path && g_str_has_suffix(path, "/strays");
    return test_gym_load(is_strays ? "strays" : "gym", humanoid, error);
}

AbBlueprint *fuzz_blueprint_new(GBytes *text, GError **error) {
    AbConfig *config = ab_config_parse(text, "/nonexistent/input.xml", error);
    AbBlueprintOptions options = {.load_model = load_model};
    return config ? ab_blueprint_new(config, &options, error) : NULL;
}

TestStage *fuzz_stage_new(void) {
    static AbBlueprint *blueprint; /* building it takes far longer than an input does */
    if (!blueprint) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) text =
            ab_file_load(AB_SOURCE_DIR "/tests/fuzz/seeds/config/layers.xml", AB_MIB, &error);
        blueprint = text ? fuzz_blueprint_new(text, &error) : NULL;
        g_assert_no_error(error);
    }
    TestStage *stage = g_new0(TestStage, 1);
    stage->events = g_string_new(NULL);
    stage->scene = ab_scene_new(blueprint, &(AbSceneListener){0});
    ab_scene_step(stage->scene, 0);
    return stage;
}

static void assert_unit(AbQuat rotation) {
    g_assert_cmpfloat_with_epsilon(ab_quat_dot(rotation, rotation), 1, 1e-3F);
}

void fuzz_assert_poses(const AbScene *scene) {
    for (int i = 0; i < ab_scene_character_count(scene); i++) {
        const AbCharacterView *view = ab_scene_character(scene, i);
        g_assert_true(isfinite(view->position.x + view->position.y + view->position.z));
        assert_unit(view->rotation);
        for (int lane = 0; lane < view->layout->counts[AB_CHANNEL_ROTATION]; lane++) {
            assert_unit(ab_lanes_get_quat(view->pose, lane));
        }
        for (int k = view->layout->scalar_offset; k < view->layout->size; k++) {
            g_assert_true(isfinite(view->pose[k]));
        }
    }
}
