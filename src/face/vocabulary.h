/* The built-in tables. A parameter, as trackers send it, decodes to *values* of 0..1, which are
 * named after the Unified Expressions and SRanipal shapes. An avatar's shapes are formulas of
 * values. */
#pragma once

#include "animblend/base/name_index.h"
#include "animblend/base/xml.h"
#include "face/formula.h"

/* A value is 0 where the parameter is `from`, and 1 where it is `to`. */
typedef struct {
    int value;
    float from, to;
} AbRamp;

typedef struct {
    const xmlNode *row;
    int precedence; /* of its table; the lowest wins */
    GArray *ramps;
} AbKnownParameter;

typedef struct {
    GPtrArray *value_names;
    GPtrArray *conversions; /* per value: its AbFormula in the other vocabulary, or NULL */
    GPtrArray *parameter_names;
    GPtrArray *parameters; /* of AbKnownParameter, one for each of those names */
    AbNameIndex *parameter_indices;
    const xmlNode *outputs; /* holds the <group> rows */
} AbVocabulary;

/* Read on first use, and kept for the life of the process. Any thread. */
const AbVocabulary *ab_vocabulary(void);

/* NULL if there is none of that name. */
const AbKnownParameter *ab_vocabulary_parameter(const AbVocabulary *vocabulary, const char *name);

/* Whether a <parameter> says what it drives. */
gboolean ab_parameter_has_ramps(const xmlNode *row);

/* Calls `add` for each name that a <parameter> drives, until it gives FALSE. */
typedef gboolean (*AbRampFunc)(const char *name, float from, float to, gpointer data);
gboolean ab_parameter_for_each_ramp(const xmlNode *row, AbRampFunc add, gpointer data);

/* Looks up the longest end of `path` that follows a slash and is in `names`, or gives -1. A name
 * after "v2/" or the like is another vocabulary's, and does not count by itself. */
int ab_parameter_match(const AbNameIndex *names, const char *path, const char **name);
