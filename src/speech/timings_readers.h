/* What the readers of each timing format share. A reader fills in `timings` from UTF-8 text. */
#pragma once

#include <math.h>

#include "animblend/base/error.h"
#include "animblend/speech/timings.h"

gboolean ab_timings_read_table(AbTimings *timings, const char *text, GError **error);
gboolean ab_timings_read_textgrid(AbTimings *timings, const char *text, GError **error);
gboolean ab_timings_read_json(AbTimings *timings, const char *text, GError **error);

/* An end for what lasts until the next begins. */
#define AB_UNTIL_NEXT INFINITY

/* These fail for a time that is NaN, negative or out of order, and for an unknown label. */
gboolean ab_timings_add_viseme(AbTimings *timings, AbTimedViseme timed, GError **error);
gboolean ab_timings_add_phone(AbTimings *timings, double start, double end, const char *label,
                              gboolean among_ipa, GError **error);
gboolean ab_timings_add_rhubarb_shape(AbTimings *timings, double start, double end,
                                      const char *shape, GError **error);

/* Leaves out the spaces and punctuation round the word, and a word that is nothing else. */
gboolean ab_timings_add_word(AbTimings *timings, double start, const char *text, GError **error);
