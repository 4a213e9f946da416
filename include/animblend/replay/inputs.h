/* What `bake`, `replay`, `log` and `demo` play. Recordings and .bap and .fap files are merged into
 * one series of records in time order; scripts and sound files give scripts, which run beside it.
 */
#pragma once

#include "animblend/base/file.h"
#include "animblend/net/recorded_scene.h"
#include "animblend/net/recording.h"
#include "animblend/scene/script.h"

typedef struct AbInputs AbInputs;

/* What a first pass over the files has found. */
typedef struct {
    gint64 end_us;         /* a script may go on past it, waiting for events */
    gboolean has_frames;   /* traffic on GRETA's three streams */
    gboolean has_commands; /* traffic on its command port */
    gboolean has_osc;      /* commands */
    gboolean has_notices;  /* JSON records: the daemon itself made the recording */
    gboolean has_records;  /* of any kind */
    gboolean has_sounds;
    gboolean is_private; /* a recording is not for everyone to read */
    GPtrArray *scenes;   /* AbRecordedScene: of each recording that starts with one */
    GPtrArray *scripts;  /* AbScript */
} AbInputsSummary;

/* `paths` is NULL-terminated, and may be empty. The frames of .bap and .fap files go to the
 * character at that index, as one request that begins at time 0. */
AbInputs *ab_inputs_open(const char *const *paths, int character, GError **error);

/* One recording; `name` stands for its path in errors. */
AbInputs *ab_inputs_open_bytes(GBytes *bytes, const char *name, GError **error);

void ab_inputs_free(AbInputs *inputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbInputs, ab_inputs_free)

/* Gives the .bap, .fap and sound files to a character. It speaks the sounds in turn from time 0;
 * `timings`, or NULL, goes with the only one. Once, before anything is played. */
gboolean ab_inputs_give_files(AbInputs *inputs, const char *character, const char *timings,
                              GError **error);

const AbInputsSummary *ab_inputs_summary(const AbInputs *inputs);

/* Whether `path` is one of the inputs, or a file that their scripts read. */
gboolean ab_inputs_use_file(const AbInputs *inputs, const char *path);

/* The next record, or NULL at the end. It is borrowed until the inputs move. */
const AbRecord *ab_inputs_peek(const AbInputs *inputs);

/* The name of the character at `index` in that record's own recording. NULL if it does not say,
 * as before 0.2.0: the index is then one into the configuration that is playing. */
const char *ab_inputs_character_name(const AbInputs *inputs, int index);

gboolean ab_inputs_advance(AbInputs *inputs, GError **error);
gboolean ab_inputs_rewind(AbInputs *inputs, GError **error);

/* Tells the user, on standard error, of an input that could not be played. */
void ab_inputs_report(gint64 time_us, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Likewise of each recording that falls short of its run. Gives their number. */
guint ab_inputs_report_cuts(const AbInputs *inputs);

static inline gboolean ab_path_is_script(const char *path) {
    return ab_path_has_extension(path, ".txt");
}
