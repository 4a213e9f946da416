/* The list of workloads, and those that play clips. */
#include <string.h>

#include "animblend/base/error.h"
#include "bench/h67.h"
#include "bench/race.h"
#include "bench/stage.h"

#define POSES_PER_ROUND 20000
#define MANY_SETS 100

static AbContender playing(AbBenchStage *stage) {
    return ab_bench_stage_contender(stage,
                                    POSES_PER_ROUND / ab_scene_character_count(stage->scene));
}

static gboolean race_h67(const AbBenchOptions *options, const char *name, int count, int sets) {
    g_autoptr(AbBlueprint) blueprint = ab_h67_blueprint_new(count, sets);
    g_autoptr(AbBenchStage) stage = ab_bench_stage_new(blueprint);
    AbContender contender = playing(stage);
    ab_race_naive(options, name, &contender, count);
    return TRUE;
}

static gboolean h67(const AbBenchOptions *options, const char *name, int count,
                    G_GNUC_UNUSED GError **error) {
    return race_h67(options, name, count, 1);
}

static gboolean many_clips(const AbBenchOptions *options, const char *name, int count,
                           G_GNUC_UNUSED GError **error) {
    return race_h67(options, name, count, MANY_SETS);
}

static gboolean portable(const AbBenchOptions *options, const char *name, int count,
                         G_GNUC_UNUSED GError **error) {
    AbInstructionSet best = ab_instruction_set();
    ab_instruction_set_choose(AB_SET_PORTABLE);
    race_h67(options, name, count, 1);
    return ab_instruction_set_choose(best);
}

static gboolean all_cores(const AbBenchOptions *options, const char *name, int count,
                          G_GNUC_UNUSED GError **error) {
    g_autoptr(AbBlueprint) blueprint = ab_h67_blueprint_new(count, 1);
    g_autoptr(AbBenchStage) shared = ab_bench_stage_new(blueprint);
    g_autoptr(AbBenchStage) alone = ab_bench_stage_new(blueprint);
    ab_scene_set_runner(shared->scene, options->runner);
    AbContender contender = playing(shared);
    AbContender baseline = playing(alone);
    contender.by_wall = baseline.by_wall = TRUE;
    ab_race(options, (AbBenchResult){.name = name, .unit = AB_PER_TICK, .baseline = "one core"},
            &contender, &baseline);
    return TRUE;
}

static gboolean growth(const AbBenchOptions *options, const char *name, int count,
                       G_GNUC_UNUSED GError **error) {
    g_autoptr(AbBlueprint) many = ab_h67_blueprint_new(count, 1);
    g_autoptr(AbBlueprint) few = ab_h67_blueprint_new(count / 10, 1);
    g_autoptr(AbBenchStage) crowd = ab_bench_stage_new(many);
    g_autoptr(AbBenchStage) tenth = ab_bench_stage_new(few);
    AbContender contender = playing(crowd);
    AbContender baseline = playing(tenth);
    ab_race(options,
            (AbBenchResult){.name = name, .unit = AB_PER_TICK, .baseline = "a tenth as many"},
            &contender, &baseline);
    return TRUE;
}

/* H67's three layers, each character on its own clips. */
static void write_library_character(GString *xml, int index, const char *avatar, const char *clips,
                                    const GPtrArray *names, GRand *random) {
    static const char *const LAYERS[] = {"", "mask='auto' weight='0.5'",
                                         "blend='additive' weight='0.5'"};
    g_string_append_printf(xml, "<character name='c%d' %s>%s", index, avatar, clips);
    for (guint i = 0; i < G_N_ELEMENTS(LAYERS); i++) {
        const char *name = names->pdata[g_rand_int_range(random, 0, (int)names->len)];
        g_autofree char *motion = g_markup_escape_text(name, -1);
        g_string_append_printf(xml,
                               "<layer name='TrunkHeadArmsHands%u' motion='%s' offset='%f' %s/>", i,
                               motion, g_rand_double_range(random, 0, 10), LAYERS[i]);
    }
    g_string_append(xml, "</character>");
}

static gboolean add_clip_names(GPtrArray *names, const char *path, GError **error) {
    g_autoptr(AbModel) model = ab_model_load(path, NULL, error);
    for (guint i = 0; model && i < model->clips->len; i++) {
        g_ptr_array_add(names, g_strdup(((AbRawClip *)model->clips->pdata[i])->name));
    }
    return model != NULL;
}

static AbBlueprint *library_blueprint(const AbConfigSources *files, int count, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) clips = g_string_new(NULL);
    gboolean loaded = add_clip_names(names, files->avatar, error);
    for (const char *const *path = files->clips; loaded && path && *path; path++) {
        g_autofree char *element = g_markup_printf_escaped("<clips file='%s'/>", *path);
        g_string_append(clips, element);
        loaded = add_clip_names(names, *path, error);
    }
    if (!loaded || (names->len == 0 && !add_clip_names(names, NULL, error))) {
        return NULL;
    }
    g_autofree char *avatar =
        files->avatar ? g_markup_printf_escaped("avatar='%s'", files->avatar) : g_strdup("");
    g_autoptr(GString) xml = g_string_new(NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < count; i++) {
        write_library_character(xml, i, avatar, clips->str, names, random);
    }
    return ab_bench_blueprint(xml->str, NULL, error);
}

static gboolean library(const AbBenchOptions *options, const char *name, int count,
                        GError **error) {
    g_autoptr(AbBlueprint) blueprint = library_blueprint(&options->library, count, error);
    if (!blueprint) {
        return FALSE;
    }
    g_autoptr(AbBenchStage) stage = ab_bench_stage_new(blueprint);
    AbContender contender = playing(stage);
    ab_race_naive(options, name, &contender, count);
    return TRUE;
}

gboolean ab_bench_run(const AbBenchOptions *options, GError **error) {
    static const struct {
        const char *name;
        AbWorkload *run;
        int size;
    } WORKLOADS[] = {
        {"embodied/1000", ab_bench_embodied, 1000},
        {"crowding/2000", ab_bench_crowding, 2000},
        {"crowding/10000", ab_bench_crowding, 10000},
        {"orders/1000", ab_bench_orders, 1000},
        {"talking/10", ab_bench_talking, 10},
        {"speaking/10", ab_bench_speaking, 10},
        {"machine/1000", ab_bench_machines, 1000},
        {"h67/1", h67, 1},
        {"h67/100", h67, 100},
        {"h67/1000", h67, 1000},
        {"h67/10000", h67, 10000},
        {"growth/10000", growth, 10000},
        {"portable/1000", portable, 1000},
        {"300-clips/1000", many_clips, 1000},
        {"300-clips/10000", many_clips, 10000},
        {"library/1000", library, 1000},
        {"all-cores/10000", all_cores, 10000},
        {"decoding/1500", ab_bench_decoding, 1500},
        {"face/500", ab_bench_faces, 500},
        {"lips/48000", ab_bench_lips, 48000},
        {"log/3600", ab_bench_log, 3600},
        {"live/1000", ab_bench_live, 1000},
        {"live-crowd/2000", ab_bench_live_crowd, 2000},
    };
    int chosen = 0;
    for (guint i = 0; i < G_N_ELEMENTS(WORKLOADS); i++) {
        const char *name = WORKLOADS[i].name;
        if (options->only && !g_pattern_match_simple(options->only, name)) {
            continue;
        }
        chosen++;
        if (!WORKLOADS[i].run(options, name, WORKLOADS[i].size, error)) {
            return FALSE;
        }
    }
    return chosen > 0 ||
           ab_fail(error, AB_ERROR_USAGE, "no workload matches \"%s\"; try one such as \"h67/*\"",
                   options->only);
}

double ab_bench_error_degrees(void) {
    return ab_h67_measure_error().degrees;
}

double ab_bench_bytes_per_character(void) {
    g_autoptr(AbBlueprint) blueprint = ab_h67_blueprint_new(1, 1);
    g_autoptr(AbBenchStage) stage = ab_bench_stage_new(blueprint);
    double before = (double)ab_usage_heap_bytes();
    for (int i = 0; i < AB_CROWD; i++) {
        g_autofree char *name = g_strdup_printf("copy%d", i);
        AbArgument names[] = {{AB_ARGUMENT_STRING, 0, name, strlen(name)},
                              {AB_ARGUMENT_STRING, 0, "c0", 2}};
        ab_bench_stage_command(stage, "/spawn", 2, names);
    }
    ab_bench_stage_tick(stage);
    return ((double)ab_usage_heap_bytes() - before) / AB_CROWD;
}
