#include "animblend/rig/lookup.h"

#include <string.h>

#include "animblend/base/name_index.h"
#include "animblend/base/names.h"
#include "rig/synonyms.h"

/* Characters that end a namespace, such as a mesh's name. Any other separator may as well be part
 * of the name, so what follows it counts only if it is long and nothing fits better. */
#define NAMESPACE_ENDS ".:|"

#define DAZ_SUFFIX "div2" /* marks a shape made on the subdivided mesh */

enum {
    SHORTEST_SHAPE_TAIL = 7,
    SHORTEST_JOINT_TAIL = 4,
    LONGEST_NAME = 255, /* longer names are matched only whole */
};

/* Keys to GArrays of indices. */
typedef struct {
    GHashTable *whole;
    GHashTable *scoped; /* what follows a namespace */
    GHashTable *tails;  /* what follows another separator */
    GPtrArray *names;
} Index;

struct AbLookup {
    const AbRig *rig;
    Index joints, shapes, expressions;
    AbNameIndex *synonyms; /* a key to its row of ab_shape_synonyms() */
    GHashTable *groups; /* the first index of a set of shapes, and its size, to an AbExpression */
};

static gboolean is_word_byte(char c) {
    return g_ascii_isalnum(c) || (guchar)c >= 0x80;
}

/* Words end at separators and where the case turns: "LCheekUp" has three. */
static const char *word_end(const char *start) {
    const char *c = start + 1;
    while (is_word_byte(*c) &&
           !(g_ascii_isupper(*c) && (!g_ascii_isupper(c[-1]) || g_ascii_islower(c[1])))) {
        c++;
    }
    return c;
}

static const char *side_of(const char *word) {
    if (strcmp(word, "l") == 0 || strcmp(word, "left") == 0) {
        return "left";
    }
    return strcmp(word, "r") == 0 || strcmp(word, "right") == 0 ? "right" : NULL;
}

/* The name folded, with its sides spelled out and moved to the end. */
static char *sided_key(const char *name) {
    GString *key = g_string_new(NULL);
    g_autoptr(GString) sides = g_string_new(NULL);
    while (*name) {
        const char *end = is_word_byte(*name) ? word_end(name) : name + 1;
        if (is_word_byte(*name)) {
            g_autofree char *word = g_ascii_strdown(name, end - name);
            const char *side = side_of(word);
            g_string_append(side ? sides : key,
                            side ? side : (strcmp(word, DAZ_SUFFIX) == 0 ? "" : word));
        }
        name = end;
    }
    return g_string_free(g_string_append(key, sides->str), FALSE);
}

char *ab_name_mirror(const char *name) {
    static const char *const PAIRS[] = {"l",    "r",     "L",    "R",     "left", "right",
                                        "Left", "Right", "LEFT", "RIGHT", "左",   "右"};
    GString *mirrored = g_string_new(NULL);
    while (*name) {
        const char *end = name + 1;
        if (g_ascii_isalpha(*name)) {
            for (const char *limit = word_end(name); end < limit && g_ascii_isalpha(*end);) {
                end++;
            }
        } else if (g_utf8_validate(name, -1, NULL)) {
            end = g_utf8_next_char(name);
        }
        g_autofree char *word = g_strndup(name, end - name);
        const char *written = word;
        for (guint i = 0; i < G_N_ELEMENTS(PAIRS); i++) {
            written = strcmp(word, PAIRS[i]) == 0 ? PAIRS[i ^ 1] : written;
        }
        g_string_append(mirrored, written);
        name = end;
    }
    return g_string_free(mirrored, FALSE);
}

/* Takes the key. */
static void enter(GHashTable *table, char *key, int index) {
    GArray *indices = g_hash_table_lookup(table, key);
    if (indices) {
        g_free(key);
    } else {
        indices = g_array_new(FALSE, FALSE, sizeof(int));
        g_hash_table_insert(table, key, indices);
    }
    if (indices->len == 0 || g_array_index(indices, int, indices->len - 1) != index) {
        g_array_append_val(indices, index);
    }
}

static gboolean starts_with_side(const char *text) {
    g_autofree char *word = g_ascii_strdown(text, *text ? word_end(text) - text : 0);
    return side_of(word) != NULL;
}

/* No tail leaves a side behind: "L_eyeBlink" does not close both eyes. */
static void index_add(Index *index, const char *name, int target, gsize shortest_tail) {
    g_ptr_array_set_size(index->names, target + 1);
    index->names->pdata[target] = (gpointer)name;
    enter(index->whole, sided_key(name), target);
    enter(index->whole, ab_name_fold(name), target);
    gboolean sided = starts_with_side(name);
    for (const char *c = strlen(name) <= LONGEST_NAME ? name : ""; *c; c++) {
        if (is_word_byte(*c)) {
            continue;
        }
        char *key = sided_key(c + 1);
        if (strchr(NAMESPACE_ENDS, *c)) {
            enter(index->scoped, key, target);
        } else if (!sided && strlen(key) >= shortest_tail) {
            enter(index->tails, key, target);
        } else {
            g_free(key);
        }
        sided |= starts_with_side(c + 1);
    }
}

static GHashTable *table_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
}

static Index index_new(void) {
    return (Index){table_new(), table_new(), table_new(), g_ptr_array_new()};
}

static void index_clear(Index *index) {
    g_hash_table_unref(index->whole);
    g_hash_table_unref(index->scoped);
    g_hash_table_unref(index->tails);
    g_ptr_array_unref(index->names);
}

static void add_spelled(const Index *index, const GArray *candidates, const char *name,
                        GArray *matches) {
    for (guint i = 0; i < candidates->len; i++) {
        int target = g_array_index(candidates, int, i);
        g_array_append_vals(matches, &target,
                            g_ascii_strcasecmp(index->names->pdata[target], name) == 0);
    }
}

/* An avatar with both "jawOpen" and "Jaw_Open" has two ways to do one thing, so only one spelling
 * counts. The same name under several namespaces is one shape on several meshes. */
static GArray *index_find(const Index *index, const char *name) {
    g_autofree char *key = sided_key(name);
    g_autofree char *folded = ab_name_fold(name);
    GArray *matches = g_array_new(FALSE, FALSE, sizeof(int));
    const GArray *found = g_hash_table_lookup(index->whole, key);
    if (found || (found = g_hash_table_lookup(index->whole, folded))) {
        add_spelled(index, found, name, matches);
        if (matches->len == 0) {
            add_spelled(index, found, index->names->pdata[g_array_index(found, int, 0)], matches);
        }
    } else if (*key && (found = g_hash_table_lookup(index->scoped, key))) {
        g_array_append_vals(matches, found->data, found->len);
    } else if ((found = g_hash_table_lookup(index->tails, key))) {
        g_array_append_vals(matches, found->data, 1);
    }
    return matches;
}

static void group_free(gpointer data) {
    AbExpression *group = data;
    g_free(group->bindings);
    g_free(group);
}

static AbNameIndex *index_synonyms(void) {
    AbNameIndex *rows = ab_name_index_new();
    for (guint row = 0; row < ab_shape_synonyms()->len; row++) {
        for (char **name = ab_shape_synonyms()->pdata[row]; *name; name++) {
            g_autofree char *key = sided_key(*name);
            ab_name_index_set(rows, key, (int)row);
        }
    }
    return rows;
}

AbLookup *ab_lookup_new(const AbRig *rig) {
    AbLookup *lookup = g_new(AbLookup, 1);
    *lookup = (AbLookup){
        rig,         index_new(),      index_new(),
        index_new(), index_synonyms(), g_hash_table_new_full(NULL, NULL, NULL, group_free)};
    for (int i = 0; i < rig->joint_count; i++) {
        index_add(&lookup->joints, rig->joints[i].name, i, SHORTEST_JOINT_TAIL);
    }
    for (int i = 0; i < rig->shape_count; i++) {
        index_add(&lookup->shapes, rig->shapes[i].name, i, SHORTEST_SHAPE_TAIL);
    }
    for (int i = 0; i < rig->expression_count; i++) {
        if (rig->expressions[i].binding_count > 0) {
            index_add(&lookup->expressions, rig->expressions[i].name, i, G_MAXSIZE);
        }
    }
    return lookup;
}

void ab_lookup_free(AbLookup *lookup) {
    if (lookup) {
        index_clear(&lookup->joints);
        index_clear(&lookup->shapes);
        index_clear(&lookup->expressions);
        ab_name_index_free(lookup->synonyms);
        g_hash_table_unref(lookup->groups);
        g_free(lookup);
    }
}

static const AbExpression *group_of(const AbLookup *lookup, const int *shapes, int count) {
    gpointer key = GINT_TO_POINTER(shapes[0] + count * lookup->rig->shape_count);
    AbExpression *group = g_hash_table_lookup(lookup->groups, key);
    if (!group) {
        group = g_new(AbExpression, 1);
        *group = (AbExpression){.name = lookup->rig->shapes[shapes[0]].name,
                                .binding_count = count,
                                .bindings = g_new(AbShapeBinding, count)};
        for (int i = 0; i < count; i++) {
            group->bindings[i] = (AbShapeBinding){shapes[i], 1};
        }
        g_hash_table_insert(lookup->groups, key, group);
    }
    return group;
}

static const AbExpression *find_shape(const AbLookup *lookup, const char *name) {
    g_autoptr(GArray) expressions = index_find(&lookup->expressions, name);
    if (expressions->len > 0) {
        return &lookup->rig->expressions[g_array_index(expressions, int, 0)];
    }
    g_autoptr(GArray) shapes = index_find(&lookup->shapes, name);
    return shapes->len > 0 ? group_of(lookup, &g_array_index(shapes, int, 0), (int)shapes->len)
                           : NULL;
}

static const AbExpression *find_synonym(const AbLookup *lookup, const char *name) {
    g_autofree char *key = sided_key(name);
    int row = ab_name_index_find(lookup->synonyms, key);
    const AbExpression *found = NULL;
    for (char **other = row < 0 ? NULL : ab_shape_synonyms()->pdata[row]; other && *other && !found;
         other++) {
        found = find_shape(lookup, *other);
    }
    return found;
}

const AbExpression *ab_lookup_shape(const AbLookup *lookup, const char *query) {
    g_auto(GStrv) names = g_strsplit(query, "|", -1);
    const AbExpression *found = NULL;
    for (char **name = names; *name && !found; name++) {
        found = find_shape(lookup, *name);
    }
    for (char **name = names; *name && !found; name++) {
        found = find_synonym(lookup, *name);
    }
    return found;
}

/* What follows a dot may be only a side or a number, which names nothing. */
const AbExpression *ab_lookup_counterpart(const AbLookup *lookup, const char *name) {
    const AbExpression *found = NULL;
    for (const char *end = name; !found && end; end = strpbrk(end, NAMESPACE_ENDS)) {
        end += end > name || strspn(end, NAMESPACE_ENDS) > 0;
        g_autofree char *word = g_ascii_strdown(end, -1);
        if (end == name || !(g_ascii_isdigit(*end) || side_of(word))) {
            found = find_shape(lookup, end);
            found = found ? found : find_synonym(lookup, end);
        }
    }
    return found;
}

static int find_joint(const AbLookup *lookup, const char *name) {
    AbRole role = ab_role_from_name(name, NULL);
    if (role != AB_ROLE_NONE) {
        return lookup->rig->role_joints[role];
    }
    int exact = ab_rig_find_joint(lookup->rig, name, NULL);
    g_autoptr(GArray) matches = index_find(&lookup->joints, name);
    return exact < 0 && matches->len > 0 ? g_array_index(matches, int, 0) : exact;
}

int ab_lookup_joint(const AbLookup *lookup, const char *query) {
    g_auto(GStrv) names = g_strsplit(query, "|", -1);
    int joint = -1;
    for (char **name = names; *name && joint < 0; name++) {
        joint = find_joint(lookup, *name);
    }
    return joint;
}
