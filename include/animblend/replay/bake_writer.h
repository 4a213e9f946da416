/* What `bake` does with a run, by the kind of its output. */
#pragma once

#include "animblend/replay/output_file.h"
#include "animblend/scene/scene.h"

typedef struct AbBakeWriter AbBakeWriter;

typedef struct {
    const AbScene *scene; /* as it has just been stepped */
    gint64 index;         /* from time 0, at the output's rate */
    gint64 time_us;
} AbBakeFrame;

struct AbBakeWriter {
    /* It hears of characters and events from the output's start on, and of all audio. */
    AbSceneListener listener;
    /* Before the work, with how long the output will be at least; or NULL. */
    gboolean (*check_length)(AbBakeWriter *writer, double seconds, GError **error);
    gboolean (*add_frame)(AbBakeWriter *writer, const AbBakeFrame *frame, GError **error);
    /* After the last frame; or NULL. */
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
    double rate;                      /* frames a second */
    gint64 from_us;
    gboolean no_frames;
} AbBakeOutput;

/* Events that have no character belong to every output. */
static inline gboolean ab_bake_output_has(const AbBakeOutput *output, const AbCharacterView *view) {
    return !output->character || !*view->name || g_str_equal(view->name, output->character->name);
}

/* These hold every character, unless one was chosen. */
AbBakeWriter *ab_bake_lines_new(const AbBakeOutput *output);
AbBakeWriter *ab_bake_csv_new(const AbBakeOutput *output);
AbBakeWriter *ab_bake_wav_new(const AbBakeOutput *output);

/* One character's animation: the first's, unless one was chosen. */
AbBakeWriter *ab_bake_glb_new(const AbBakeOutput *output);
AbBakeWriter *ab_bake_bvh_new(const AbBakeOutput *output);
