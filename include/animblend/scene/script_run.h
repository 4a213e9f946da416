/* One run of a script: says which line is due, and when an `after` can no longer happen. It only
 * keeps time, so that the engine, a bake and a client can each run the commands their own way. */
#pragma once

#include "animblend/scene/script.h"

typedef struct AbScriptRun AbScriptRun;

/* References the script. */
AbScriptRun *ab_script_run_new(AbScript *script, gint64 start_us);
/* For a host that runs each line in the tick in which it is taken, and gives events' own times. */
AbScriptRun *ab_script_run_new_exact(AbScript *script, gint64 start_us);

void ab_script_run_free(AbScriptRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbScriptRun, ab_script_run_free)

/* When the next line is due; G_MAXINT64 if all that is left waits for events. */
gint64 ab_script_run_due_us(const AbScriptRun *run);

/* The next line that is due by `now_us`, for the caller to run at once; or NULL. */
const AbScriptLine *ab_script_run_take(AbScriptRun *run, gint64 now_us);

/* Every event, also those that a line raises while it is being run. */
void ab_script_run_see(AbScriptRun *run, const AbEvent *event);

/* FALSE once a line waits for what can no longer happen; the run is then over. `busy`: something is
 * under way outside the script. Call it as time passes. */
gboolean ab_script_run_check(AbScriptRun *run, gint64 now_us, gboolean busy, GError **error);

/* Whether a line waits for an event of that name. */
gboolean ab_script_run_awaits(const AbScriptRun *run, const char *event);

/* Whether it will take another step, or fail, with no new input. */
gboolean ab_script_run_goes_on(const AbScriptRun *run);

/* Whether every line has been taken. If not, and `error` is given, it names one that waits. */
gboolean ab_script_run_is_finished(const AbScriptRun *run, GError **error);
