/* What `bake` does with each tick, by the kind of its output. */
#pragma once

#include "animblend/replay/output_file.h"
#include "animblend/scene/scene.h"

typedef struct AbBakeWriter AbBakeWriter;

/* It must outlive the scene that it listens to. */
struct AbBakeWriter {
    AbSceneListener listener;
    /* After each step. */
    gboolean (*add_tick)(AbBakeWriter *writer, const AbScene *scene, gint64 tick, GError **error);
    /* After the last; or NULL. */
    gboolean (*finish)(AbBakeWriter *writer, GError **error);
    void (*free)(AbBakeWriter *writer);
};

static inline void ab_bake_writer_free(AbBakeWriter *writer) {
    writer->free(writer);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbBakeWriter, ab_bake_writer_free)

/* All borrowed for the writer's life. */
typedef struct {
    AbOutputFile *file;
    AbBlueprint *blueprint;
    const AbCharacterInfo *character; /* the one to write, or NULL if none was chosen */
} AbBakeOutput;

/* The stream as JSON lines: of every character, unless one was chosen. */
AbBakeWriter *ab_bake_lines_new(const AbBakeOutput *output);

/* One character's animation: the first's, unless one was chosen. */
AbBakeWriter *ab_bake_glb_new(const AbBakeOutput *output);
AbBakeWriter *ab_bake_bvh_new(const AbBakeOutput *output);
