/* The engine offline: a scene with its inputs, its scripts and a virtual clock. */
#pragma once

#include "animblend/replay/inputs.h"

typedef struct AbRerun AbRerun;

/* All borrowed for its life. */
typedef struct {
    AbConfigSources sources;
    const char *const *paths; /* NULL-terminated */
    const char *character;    /* for .bap, .fap and sound files; NULL for the first */
    const char *timings;      /* of the only sound file; or NULL */
    gboolean greta_only;
} AbRerunOptions;

/* Loads everything, and tells the user what is doubtful. A misspelt name in a script is refused. */
AbRerun *ab_rerun_load(const AbRerunOptions *options, GError **error);

/* The same run at another rate, for its poses. The leader hands it the lines of its scripts and
 * cues as it runs them, so the two do not drift apart. Step whichever has the earlier next tick,
 * and the leader first if they are level. */
AbRerun *ab_rerun_load_follower(AbRerun *leader, double rate, GError **error);

void ab_rerun_free(AbRerun *rerun);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbRerun, ab_rerun_free)

/* That with which it starts. */
AbBlueprint *ab_rerun_blueprint(const AbRerun *rerun);
const AbInputs *ab_rerun_inputs(const AbRerun *rerun);

/* The one that the options name, else the first. */
const AbCharacterInfo *ab_rerun_character(const AbRerun *rerun);

/* Any function may be NULL; `data` is the listener's. */
typedef struct {
    AbSceneListener listener;
    /* Each command, once it has run or been refused. */
    void (*command)(gint64 time_us, const AbCommand *command, const char *sender,
                    const GError *refusal, gpointer data);
} AbRerunObserver;

/* Makes the scene. Once, before the functions below. */
gboolean ab_rerun_start(AbRerun *rerun, const AbRerunObserver *observer, GError **error);
const AbScene *ab_rerun_scene(const AbRerun *rerun);

/* The tick that the next step is for, and its time. */
gint64 ab_rerun_tick(const AbRerun *rerun);
gint64 ab_rerun_time_us(const AbRerun *rerun);

gboolean ab_rerun_step(AbRerun *rerun, GError **error);

/* Leaves out the ticks before the next input, if no event can come in them. */
void ab_rerun_skip_quiet(AbRerun *rerun);

/* A second after the inputs, and all that they have begun so far, have ended. It moves on with the
 * steps, but to no more than an hour past the last input. */
gint64 ab_rerun_end_us(const AbRerun *rerun);

/* After the last step: tells of what is lost, and gives how many things are. `to_end`: it was run
 * until its end, so whatever is unfinished is lost too. */
guint ab_rerun_count_losses(const AbRerun *rerun, gboolean to_end);
