/* A YAML document as a tree. Scalars stay text, since GUIDs and masks resemble numbers. */
#pragma once

#include "animblend/math/quaternion.h"

#include <glib.h>

#define AB_YAML_MAX_DEPTH 64
#define AB_YAML_MAX_NUMBER 1e6F /* larger ones, and Infinity, read as this */

typedef struct AbYaml AbYaml;

struct AbYaml {
    const char *key;  /* in the map that holds it; "" in a sequence */
    const char *text; /* NULL for a map or a sequence */
    AbYaml *first, *next;
};

/* Owns the trees that are parsed into it. */
typedef struct AbYamlStore AbYamlStore;

AbYamlStore *ab_yaml_store_new(void);
void ab_yaml_store_free(AbYamlStore *store);

/* Parses one document, which begins on `line` of the file `name`. Unity's copies of curves for its
 * editor are left out. Errors read "NAME:LINE: cause". */
const AbYaml *ab_yaml_parse(AbYamlStore *store, const char *text, gsize size, const char *name,
                            int line, GError **error);

/* A NULL node is an empty map, here and below. */
const AbYaml *ab_yaml_get(const AbYaml *map, const char *key);

/* "" unless it is a scalar. */
const char *ab_yaml_text(const AbYaml *map, const char *key);

float ab_yaml_number(const AbYaml *map, const char *key, float fallback);
gint64 ab_yaml_integer(const AbYaml *map, const char *key, gint64 fallback);

static inline gboolean ab_yaml_flag(const AbYaml *map, const char *key) {
    return ab_yaml_integer(map, key, 0) != 0;
}

/* The first item of that sequence or map, or NULL. */
const AbYaml *ab_yaml_first(const AbYaml *map, const char *key);

/* Loops over a sequence's items or a map's values. So it reads Unity's old lists too, which are
 * maps that repeat the key "data". */
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is declared here
#define AB_YAML_FOR_EACH(item, map, key)                                                           \
    for (const AbYaml *item = ab_yaml_first(map, key); item; (item) = (item)->next)
// NOLINTEND(bugprone-macro-parentheses)

/* Between Unity's left-handed space and ours, either way. */
static inline AbVec3 ab_unity_flip_point(AbVec3 point) {
    return (AbVec3){-point.x, point.y, point.z};
}

static inline AbQuat ab_unity_flip_turn(AbQuat turn) {
    return (AbQuat){turn.x, -turn.y, -turn.z, turn.w};
}
