/* The rows of a profile's mapper tables and of the user's, while a mapper is being built. Where
 * two rows say the same thing the earlier wins, and the user's come first. */
#pragma once

#include "animblend/base/xml.h"
#include "animblend/mpeg4/mapper.h"
#include "animblend/rig/lookup.h"

typedef struct {
    const AbRig *rig;
    const AbMapperOptions *options;
    const AbLookup *lookup;
    GPtrArray *rows;      /* of xmlNode: the children of every table and of its <part> elements */
    GPtrArray *documents; /* the user's */
    GPtrArray *warnings;  /* of strings */
} AbTables;

/* Borrows all but `profile`, which names a built-in table. */
AbTables *ab_tables_load(const AbRig *rig, const AbLookup *lookup, const AbMapperOptions *options,
                         const char *profile, GError **error);
void ab_tables_free(AbTables *tables);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbTables, ab_tables_free)

/* The next row of that kind from `*position` on, or NULL. */
const xmlNode *ab_tables_next(const AbTables *tables, const char *kind, guint *position);

// NOLINTBEGIN(bugprone-macro-parentheses): `row` is declared here
#define AB_TABLES_FOR_EACH(row, tables, kind)                                                      \
    for (guint row##_position = 0, row##_once = 1; row##_once; row##_once = 0)                     \
        for (const xmlNode *row; (row = ab_tables_next(tables, kind, &row##_position));)
// NOLINTEND(bugprone-macro-parentheses)

/* What an attribute names on the rig: -1 or NULL if the rig lacks it, which is worth a warning in
 * a table of the user's. */
int ab_tables_joint(const AbTables *tables, const xmlNode *row, const char *attribute);
const AbExpression *ab_tables_shape(const AbTables *tables, const xmlNode *row,
                                    const char *attribute);

/* Fills in an attribute of the <fap> rows, for every FAP. */
void ab_tables_read_faps(const AbTables *tables, const char *attribute, float fallback,
                         float *values);

/* The items of a list attribute; none if it is absent. */
GStrv ab_row_words(const xmlNode *row, const char *attribute);

/* An attribute of three numbers. */
AbVec3 ab_row_vector(const xmlNode *row, const char *attribute);

/* The attributes x, y and z. */
AbVec3 ab_row_xyz(const xmlNode *row);
