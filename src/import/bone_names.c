#include "import/bone_names.h"

#include <stdlib.h>

#include "animblend/base/file.h"
#include "animblend/base/names.h"
#include "animblend/base/xml.h"

#define TABLE "config/tables/bone-names.xml"

enum {
    SPARE_WORD_COST = 16, /* more than any entry's place in its list */
    SHORTEST_COMPARED = 4,
};

typedef struct {
    GPtrArray *words; /* lower case, without the side */
    AbSide side;
    gboolean is_helper;
} Name;

struct AbBoneNames {
    char **roles[AB_ROLE_COUNT];
    GPtrArray *fingers; /* of string lists, AB_FINGER_COUNT for each row */
    GPtrArray *sayings; /* of strings in pairs: a text, and the English word for it */
    int joint_count;
    Name *joints;
};

static char **split_list(const xmlNode *element, const char *attribute) {
    return g_regex_split_simple("\\s+", ab_xml_text(element, attribute, ""), 0, 0);
}

/* Returns the words that mark helpers. */
static char **read_table(AbBoneNames *names) {
    static const char *const FINGERS[] = {"thumb", "index", "middle", "ring", "little"};
    g_autoptr(GBytes) bytes = ab_resource_load(TABLE);
    g_autoptr(xmlDoc) document = ab_xml_parse(bytes, TABLE, NULL);
    const xmlNode *root = xmlDocGetRootElement(document);
    AB_XML_FOR_EACH (row, root) {
        if (ab_xml_is(row, "bone")) {
            AbRole role = ab_role_from_name(ab_xml_text(row, "role", ""), NULL);
            g_assert(role != AB_ROLE_NONE);
            names->roles[role] = split_list(row, "names");
        }
        if (ab_xml_is(row, "say")) {
            g_ptr_array_add(names->sayings, g_strdup(ab_xml_text(row, "text", "")));
            g_ptr_array_add(names->sayings, g_strdup_printf(" %s ", ab_xml_text(row, "as", "")));
        }
        for (int i = 0; ab_xml_is(row, "fingers") && i < AB_FINGER_COUNT; i++) {
            g_ptr_array_add(names->fingers, split_list(row, FINGERS[i]));
        }
    }
    return split_list(ab_xml_child(root, "helpers"), "words");
}

/* Between "Fore" and "Arm", "L" and "Thumb", or "Index" and "1". */
static gboolean starts_word(const char *c) {
    if (g_ascii_isdigit(c[-1]) != g_ascii_isdigit(c[0])) {
        return TRUE;
    }
    return g_ascii_isupper(c[0]) && (g_ascii_islower(c[-1]) || g_ascii_islower(c[1]));
}

/* Takes the side out of a word, even from the middle of "mixamorigleftarm". */
static void add_word(Name *name, const char *word, gsize length) {
    static const char *const SIDES[] = {"left", "right"};
    g_autofree char *lower = g_ascii_strdown(word, (gssize)length);
    for (AbSide side = AB_SIDE_LEFT; side < AB_SIDE_NONE; side++) {
        const char *found = strstr(lower, SIDES[side]);
        if (found) {
            const char *rest = found + strlen(SIDES[side]);
            add_word(name, lower, found - lower);
            add_word(name, rest, strlen(rest));
        }
        if (found || (length == 1 && lower[0] == SIDES[side][0])) {
            name->side = side;
            return;
        }
    }
    if (length > 0) {
        g_ptr_array_add(name->words, g_steal_pointer(&lower));
    }
}

static Name split_name(const char *text) {
    Name name = {g_ptr_array_new_with_free_func(g_free), AB_SIDE_NONE,
                 g_str_has_prefix(text, "__")};
    const char *namespace_end = strrchr(text, ':');
    for (const char *c = namespace_end ? namespace_end : text; *c;) {
        if (!g_ascii_isalnum(*c)) {
            c++;
            continue;
        }
        const char *start = c++;
        while (g_ascii_isalnum(*c) && !starts_word(c)) {
            c++;
        }
        add_word(&name, start, c - start);
    }
    return name;
}

/* Wide letters and digits become plain ones too. */
static char *in_english(const AbBoneNames *names, const char *name) {
    g_autofree char *plain = g_utf8_normalize(name, -1, G_NORMALIZE_ALL_COMPOSE);
    GString *text = g_string_new(plain ? plain : name);
    for (guint i = 0; !g_str_is_ascii(text->str) && i < names->sayings->len; i += 2) {
        g_autofree char *lower = g_ascii_strdown(names->sayings->pdata[i], -1);
        g_string_replace(text, names->sayings->pdata[i], names->sayings->pdata[i + 1], 0);
        g_string_replace(text, lower, names->sayings->pdata[i + 1], 0);
    }
    return g_string_free(text, FALSE);
}

static gboolean has_side(const char *text) {
    Name name = split_name(text);
    g_ptr_array_unref(name.words);
    return name.side != AB_SIDE_NONE;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The words that start nearly every joint's name, if they seem to give a side, as "Wright_". */
static char *find_sided_prefix(const AbRig *rig) {
    g_autofree const char **sorted = g_new(const char *, rig->joint_count);
    for (int i = 0; i < rig->joint_count; i++) {
        sorted[i] = rig->joints[i].name;
    }
    qsort(sorted, rig->joint_count, sizeof *sorted, compare_names);
    int spared = rig->joint_count / 8;
    const char *first = sorted[spared];
    const char *last = sorted[rig->joint_count - 1 - spared];
    for (gsize i = 0; first[i] && first[i] == last[i]; i++) {
        g_autofree char *prefix = g_strndup(first, i + 1);
        if (!g_ascii_isalnum(first[i]) && has_side(prefix)) {
            return g_steal_pointer(&prefix);
        }
    }
    return g_strdup("");
}

/* A word that nearly every joint has is the rig's prefix, whatever it says. */
static void mark_helpers(AbBoneNames *names, const char *word) {
    g_autofree gboolean *has = g_new(gboolean, names->joint_count);
    int count = 0;
    for (int i = 0; i < names->joint_count; i++) {
        has[i] = g_ptr_array_find_with_equal_func(names->joints[i].words, word, g_str_equal, NULL);
        count += has[i];
    }
    for (int i = 0; 4 * count < 3 * names->joint_count && i < names->joint_count; i++) {
        names->joints[i].is_helper |= has[i];
    }
}

AbBoneNames *ab_bone_names_new(const AbRig *rig) {
    AbBoneNames *names = g_new0(AbBoneNames, 1);
    names->fingers = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    names->joint_count = rig->joint_count;
    names->joints = g_new(Name, rig->joint_count);
    names->sayings = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) helpers = read_table(names);
    g_autofree char *prefix = find_sided_prefix(rig);
    for (int i = 0; i < rig->joint_count; i++) {
        const char *name = rig->joints[i].name;
        g_autofree char *english =
            in_english(names, name + (g_str_has_prefix(name, prefix) ? strlen(prefix) : 0));
        names->joints[i] = split_name(english);
    }
    for (char **word = helpers; *word; word++) {
        mark_helpers(names, *word);
    }
    return names;
}

void ab_bone_names_free(AbBoneNames *names) {
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        g_strfreev(names->roles[role]);
    }
    for (int i = 0; i < names->joint_count; i++) {
        g_ptr_array_unref(names->joints[i].words);
    }
    g_ptr_array_unref(names->fingers);
    g_ptr_array_unref(names->sayings);
    g_free(names->joints);
    g_free(names);
}

char **ab_bone_names_of_role(const AbBoneNames *names, AbRole role) {
    return names->roles[role];
}

char **ab_bone_names_of_finger(const AbBoneNames *names, int row, int finger) {
    guint index = row * AB_FINGER_COUNT + finger;
    return index < names->fingers->len ? g_ptr_array_index(names->fingers, index) : NULL;
}

gboolean ab_bone_names_is_helper(const AbBoneNames *names, int joint) {
    return names->joints[joint].is_helper;
}

/* The number of words left over once a run of them spells `entry`, or -1 if none does. */
static int count_spare_words(const GPtrArray *words, const char *entry) {
    for (guint first = 0; first < words->len; first++) {
        const char *rest = entry;
        for (guint i = first; i < words->len && g_str_has_prefix(rest, words->pdata[i]); i++) {
            rest += strlen(words->pdata[i]);
            if (!*rest) {
                return (int)(words->len - (i - first + 1));
            }
        }
    }
    /* A prefix that is run into the name, as in "mixamorighead", makes the poorest match. */
    for (guint i = 0; strlen(entry) >= SHORTEST_COMPARED && i < words->len; i++) {
        if (g_str_has_suffix(words->pdata[i], entry)) {
            return (int)words->len + 1;
        }
    }
    return -1;
}

/* For "lfemur" and "thighr", whose side is not a word of its own. */
static int count_with_joined_side(const GPtrArray *words, const char *entry, AbSide side) {
    const char *letter = side == AB_SIDE_LEFT ? "l" : "r";
    g_autofree char *before = g_strconcat(letter, entry, NULL);
    g_autofree char *after = g_strconcat(entry, letter, NULL);
    return MAX(count_spare_words(words, before), count_spare_words(words, after));
}

int ab_bone_names_cost(const AbBoneNames *names, int joint, char **entries, AbSide side) {
    const Name *name = &names->joints[joint];
    int best = AB_NO_MATCH;
    for (int i = 0; entries[i]; i++) {
        int spare = -1;
        if (name->side == side) {
            spare = count_spare_words(name->words, entries[i]);
        } else if (name->side == AB_SIDE_NONE) {
            spare = count_with_joined_side(name->words, entries[i], side);
        }
        best = spare < 0 ? best : MIN(best, spare * SPARE_WORD_COST + i);
    }
    return best;
}

gboolean ab_bone_names_is_near(const AbBoneNames *names, int joint, char **entries, AbSide side) {
    const Name *name = &names->joints[joint];
    g_autoptr(GString) tail = g_string_new(NULL);
    for (guint i = name->words->len; name->side == side && i-- > 0;) {
        const char *word = name->words->pdata[i];
        g_string_prepend(tail, g_ascii_isdigit(word[0]) ? "" : word);
        const char *nearest =
            ab_name_nearest(tail->str, (const char *const *)entries, (int)g_strv_length(entries));
        /* A part of a name, as "ball" is of "eyeball", is no misspelling of it. */
        if (tail->len >= SHORTEST_COMPARED && nearest && strlen(nearest) <= tail->len + 1) {
            return TRUE;
        }
    }
    return FALSE;
}
