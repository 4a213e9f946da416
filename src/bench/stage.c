#include "bench/stage.h"

#include <string.h>

/* The loader has no argument to carry it in. */
static AbModel *offered_model;

static AbModel *load_offered(const char *path, const xmlNode *humanoid, GError **error) {
    return path && offered_model ? g_steal_pointer(&offered_model)
                                 : ab_model_load(path, humanoid, error);
}

AbBlueprint *ab_bench_blueprint(const char *characters, AbModel *model, GError **error) {
    char *xml = g_strconcat("<animblend>", characters, "</animblend>", NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(xml, strlen(xml));
    AbConfig *config = ab_config_parse(bytes, "bench", error);
    offered_model = model;
    AbBlueprintOptions options = {.load_model = load_offered};
    return config ? ab_blueprint_new(config, &options, error) : NULL;
}

AbBlueprint *ab_bench_row_of(int count, const char *inside) {
    g_autoptr(GString) xml = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_string_append_printf(xml, "<character name='c%d' x='%d'>%s</character>", i, 2 * i,
                               inside);
    }
    return ab_bench_blueprint(xml->str, NULL, NULL);
}

void ab_bench_add_shapes(AbRig *rig, int count) {
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("shape%d", i);
        ab_rig_add_shape(rig, name, 0);
    }
    ab_rig_finish(rig);
}

AbBenchStage *ab_bench_stage_new(AbBlueprint *blueprint) {
    AbBenchStage *stage = g_new(AbBenchStage, 1);
    *stage = (AbBenchStage){.scene = ab_scene_new(blueprint, NULL), .frames.quantised = TRUE};
    return stage;
}

void ab_bench_stage_free(AbBenchStage *stage) {
    ab_frame_cache_clear(&stage->frames);
    ab_scene_free(stage->scene);
    g_free(stage);
}

gint64 ab_bench_stage_time_us(const AbBenchStage *stage) {
    return ab_scene_tick_time_us(stage->scene, stage->tick);
}

void ab_bench_stage_tick(AbBenchStage *stage) {
    gsize size = 0;
    ab_frame_caches_step((AbFrameCache *[]){&stage->frames, NULL}, stage->scene, stage->tick++);
    ab_frame_cache_get_all(&stage->frames, &size);
}

/* Times are for ticks back to back, so one goes first to bring back what the baseline has pushed
 * out of the cache. */
AbContender ab_bench_stage_contender(AbBenchStage *stage, int ticks) {
    return (AbContender){.prepare = (void (*)(gpointer))ab_bench_stage_tick,
                         .run = (void (*)(gpointer))ab_bench_stage_tick,
                         .data = stage,
                         .repeats = ticks,
                         .units = ab_scene_character_count(stage->scene)};
}

void ab_bench_stage_command(AbBenchStage *stage, const char *address, int count,
                            const AbArgument *arguments) {
    AbOutcome outcome;
    g_autoptr(GError) error = NULL;
    ab_scene_command(stage->scene, ab_bench_stage_time_us(stage),
                     &(AbCommand){address, count, arguments}, &outcome, &error);
    g_assert_no_error(error);
}
