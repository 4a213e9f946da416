/* What `bake`, `replay` and `demo` play: recordings and .bap and .fap files, merged into one series
 * of records in time order. */
#pragma once

#include "animblend/net/recording.h"

typedef struct AbInputs AbInputs;

/* What a first pass over the files has found. */
typedef struct {
    gint64 end_us;
    gboolean has_frames;   /* traffic on GRETA's three streams */
    gboolean has_commands; /* traffic on its command port */
    gboolean has_osc;      /* commands */
    gboolean has_notices;  /* JSON records: the daemon itself made the recording */
} AbInputsSummary;

/* `paths` is NULL-terminated, and may be empty. The frames of .bap and .fap files go to the
 * character at that index, as one request that begins at time 0. */
AbInputs *ab_inputs_open(const char *const *paths, int character, GError **error);

/* One recording; `name` stands for its path in errors. */
AbInputs *ab_inputs_open_bytes(GBytes *bytes, const char *name, GError **error);

void ab_inputs_free(AbInputs *inputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbInputs, ab_inputs_free)

const AbInputsSummary *ab_inputs_summary(const AbInputs *inputs);

/* The next record, or NULL at the end. It is borrowed until the inputs move. */
const AbRecord *ab_inputs_peek(const AbInputs *inputs);

gboolean ab_inputs_advance(AbInputs *inputs, GError **error);
gboolean ab_inputs_rewind(AbInputs *inputs, GError **error);

/* Tells the user of a record that could not be played, on standard error. */
void ab_record_report(const AbRecord *record, const char *format, ...) G_GNUC_PRINTF(2, 3);
