/* A scene, stepped and encoded as the daemon does for a client that wants quantised frames. */
#pragma once

#include "animblend/scene/command.h"
#include "animblend/stream/frame_cache.h"
#include "bench/race.h"

typedef struct {
    AbScene *scene;
    AbFrameCache frames;
    gint64 tick; /* the next */
} AbBenchStage;

/* A blueprint of the <character> elements in `characters`. It takes `model`, which stands for every
 * avatar file; with NULL, files are read. */
AbBlueprint *ab_bench_blueprint(const char *characters, AbModel *model, GError **error);

/* Mannequins named "c0", "c1"..., 2 m apart, each with that XML inside it. */
AbBlueprint *ab_bench_row_of(int count, const char *inside);

/* Adds "shape0", "shape1"... and finishes the rig. */
void ab_bench_add_shapes(AbRig *rig, int count);

AbBenchStage *ab_bench_stage_new(AbBlueprint *blueprint);
AbBenchStage *ab_bench_walking_crowd(int count); /* of bench/crowd.h, all in their stride */
void ab_bench_stage_free(AbBenchStage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbBenchStage, ab_bench_stage_free)

gint64 ab_bench_stage_time_us(const AbBenchStage *stage);
void ab_bench_stage_tick(AbBenchStage *stage);

/* Times that many ticks in a round, per character. */
AbContender ab_bench_stage_contender(AbBenchStage *stage, int ticks);

/* Runs a command that cannot fail. */
void ab_bench_stage_command(AbBenchStage *stage, const char *address, int count,
                            const AbArgument *arguments);
