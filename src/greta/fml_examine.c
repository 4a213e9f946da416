/* What GRETA will make of a document: what it will play, ignore or trip on. */
#include <string.h>

#include "greta/fml_internal.h"

enum {
    MAX_WARNINGS = 100,
    MS_PER_SECOND = 1000,
};

static const char *const TIME_ATTRIBUTES[] = {"start", "ready", "stroke", "relax", "end", NULL};

/* Intentions and behaviours that may move nothing but the face. */
static const char *const FACIAL[] = {"emotion", "face",      "faceLexeme", "faceFacs",
                                     "gaze",    "gazeShift", NULL};

static const char *const BODILY[] = {
    "gesture", "head", "headDirectionShift", "torso", "shoulder", "pointing", "laugh", NULL};

/* Intentions that GRETA looks up in its lexicon by their type. */
static const char *const TYPED[] = {"performative", "emotion", "deictic", "iconic",
                                    "certainty",    "rest",    NULL};

typedef struct {
    AbFml *fml;
    GHashTable *ids;     /* of all elements, to the first that has each */
    GHashTable *markers; /* "SPEECH:MARKER" */
    GString *words;
} Examination;

static const char *name_of(const xmlNode *element) {
    return (const char *)element->name;
}

G_GNUC_PRINTF(3, 4)
static void warn(Examination *exam, const xmlNode *element, const char *format, ...) {
    GPtrArray *warnings = exam->fml->warnings;
    if (warnings->len > MAX_WARNINGS) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = warnings->len < MAX_WARNINGS ? g_strdup_vprintf(format, arguments)
                                                            : g_strdup("more warnings follow");
    va_end(arguments);
    g_autofree char *located =
        g_strdup_printf("%s:%ld: %s", element->doc->name, xmlGetLineNo(element), message);
    g_ptr_array_add(warnings, g_utf8_make_valid(located, -1));
}

static gboolean is_container(const xmlNode *element) {
    return ab_xml_is(element, "fml") || ab_xml_is(element, "bml") || ab_xml_is(element, "fml-apml");
}

static void collect_ids(Examination *exam, const xmlNode *element, const char *speech) {
    const char *id = is_container(element) ? NULL : ab_xml_text(element, "id", NULL);
    if (id && speech) {
        char *marker = g_strdup_printf("%.255s:%s", speech, id);
        if (ab_xml_is(element, "tm") && g_hash_table_lookup(exam->markers, marker)) {
            warn(exam, element, "duplicate id \"%.64s\": this <speech> already has that marker",
                 id);
        }
        g_hash_table_replace(exam->markers, marker,
                             ab_xml_is(element, "tm") ? (xmlNode *)element : NULL);
    } else if (id && g_hash_table_contains(exam->ids, id)) {
        warn(exam, element,
             "duplicate id \"%.64s\": line %ld has it too, so references to it are ambiguous", id,
             xmlGetLineNo(g_hash_table_lookup(exam->ids, id)));
    } else if (id) {
        g_hash_table_insert(exam->ids, (char *)id, (xmlNode *)element);
    }
    AB_XML_FOR_EACH (child, element) {
        collect_ids(exam, child, ab_xml_is(element, "speech") ? id : speech);
    }
}

static gboolean read_seconds(const char *text, double *seconds) {
    char *end = NULL;
    *seconds = g_ascii_strtod(text, &end);
    return end != text && end[strspn(end, " ")] == '\0';
}

/* "s1:tm3 + 0.5" gives "s1:tm3". */
static char *without_offset(const char *time) {
    char *reference = g_strdup(time);
    char *sign = reference + strlen(reference);
    while (sign > reference && *sign != '+' && *sign != '-') {
        sign--;
    }
    double seconds = 0;
    if (sign > reference && read_seconds(sign + 1, &seconds)) {
        *sign = '\0';
    }
    return g_strstrip(reference);
}

/* Only a speech's points are spelt out in the document; those of the rest are GRETA's. */
static gboolean is_known_point(const Examination *exam, const char *reference) {
    const char *colon = strchr(reference, ':');
    g_autofree char *id = g_strndup(reference, colon - reference);
    const xmlNode *target = g_hash_table_lookup(exam->ids, id);
    return target && (!ab_xml_is(target, "speech") || g_strv_contains(TIME_ATTRIBUTES, colon + 1) ||
                      g_hash_table_contains(exam->markers, reference));
}

static void check_time(Examination *exam, const xmlNode *element, const char *attribute) {
    const char *time = ab_xml_text(element, attribute, NULL);
    double seconds = 0;
    if (!time || read_seconds(time, &seconds)) {
        return;
    }
    g_autofree char *reference = without_offset(time);
    if (!strchr(reference, ':')) {
        warn(exam, element, "%s=\"%.64s\": expected seconds, or a time marker such as s1:tm2",
             attribute, time);
    } else if (!is_known_point(exam, reference) && !g_hash_table_contains(exam->markers, time)) {
        warn(exam, element, "%s=\"%.64s\": there is no time marker %.64s", attribute, time,
             reference);
    }
}

static void check_times(Examination *exam, const xmlNode *element) {
    for (int i = 0; TIME_ATTRIBUTES[i]; i++) {
        check_time(exam, element, TIME_ATTRIBUTES[i]);
    }
}

static void add_to_outline(Examination *exam, const xmlNode *element, AbContent content) {
    AbFmlOutline *outline = &exam->fml->outline;
    double seconds = 0;
    gboolean plain = read_seconds(ab_xml_text(element, "start", ""), &seconds) && seconds > 0;
    int start_ms = plain ? (int)MIN(seconds * MS_PER_SECOND, G_MAXINT) : 0;
    gboolean first = outline->content == AB_CONTENT_NOTHING;
    outline->first_ms = first ? start_ms : MIN(outline->first_ms, start_ms);
    outline->last_ms = MAX(outline->last_ms, start_ms);
    outline->content = MAX(outline->content, content);
}

/* A marker parts two words. */
static void collect_words(const xmlNode *element, GString *words) {
    for (const xmlNode *child = element->children; child; child = child->next) {
        if (child->type == XML_TEXT_NODE) {
            g_string_append(words, (const char *)child->content);
        } else if (child->type == XML_ELEMENT_NODE && !ab_xml_is(child, "description")) {
            collect_words(child, g_string_append_c(words, ' '));
        }
    }
}

static gboolean add_words(Examination *exam, const xmlNode *speech) {
    gsize before = exam->words->len;
    collect_words(speech, g_string_append_c(exam->words, ' '));
    return before + strspn(exam->words->str + before, " \t\r\n") < exam->words->len;
}

static void examine_speech(Examination *exam, const xmlNode *speech) {
    if (!ab_xml_text(speech, "id", NULL)) {
        warn(exam, speech, "<speech> has no id, so nothing can refer to its time markers");
    }
    check_times(exam, speech);
    AB_XML_FOR_EACH (child, speech) {
        if (ab_xml_is(child, "tm") && !ab_xml_text(child, "id", NULL)) {
            warn(exam, child, "<tm> has no id, so nothing can refer to it");
        }
        check_times(exam, child);
    }
    add_to_outline(exam, speech, add_words(exam, speech) ? AB_CONTENT_SPEECH : AB_CONTENT_MOTION);
}

static void check_target(Examination *exam, const xmlNode *action) {
    if (ab_xml_is(action, "world")) {
        warn(exam, action, "<world> can make GRETA 2.0.0 fail the whole request; use `point`");
    } else if (ab_xml_is(action, "pointing")) {
        warn(exam, action, "GRETA 2.0.0 does not play <pointing>; use `point`");
    }
}

static void examine_action(Examination *exam, const xmlNode *action) {
    check_times(exam, action);
    check_target(exam, action);
    gboolean facial = g_strv_contains(FACIAL, name_of(action));
    exam->fml->outline.only_speaks = FALSE;
    exam->fml->outline.shifts |= g_str_has_suffix(name_of(action), "Shift");
    add_to_outline(exam, action, facial ? AB_CONTENT_FACE : AB_CONTENT_MOTION);
}

/* Its `main` is the id of the intention that the unit is built round. */
static void check_unit(Examination *exam, const xmlNode *unit) {
    const char *main = ab_xml_text(unit, "main", "");
    if (!g_hash_table_contains(exam->ids, main)) {
        warn(
            exam, unit,
            "<ideationalunit> has main=\"%.64s\", which names nothing here and can make GRETA fail "
            "the request",
            main);
    }
}

static void examine_intention(Examination *exam, const xmlNode *intention) {
    const char *name = name_of(intention);
    gboolean points = ab_xml_is(intention, "deictic") && ab_xml_text(intention, "target", NULL);
    if (g_strv_contains(TYPED, name) && !points && !ab_xml_text(intention, "type", NULL)) {
        warn(exam, intention, "<%s> has no type, which can make GRETA fail the request", name);
    }
    if (ab_xml_is(intention, "ideationalunit")) {
        check_unit(exam, intention);
    }
    if (ab_xml_text(intention, "id", NULL)) {
        examine_action(exam, intention);
    } else {
        warn(exam, intention, "<%.64s> has no id, so GRETA skips it", name);
    }
}

static void examine_behaviour(Examination *exam, const xmlNode *behaviour) {
    const char *name = name_of(behaviour);
    if (ab_xml_is(behaviour, "speech")) {
        examine_speech(exam, behaviour);
    } else if (g_strv_contains(FACIAL, name) || g_strv_contains(BODILY, name)) {
        if (!ab_xml_text(behaviour, "id", NULL)) {
            warn(exam, behaviour, "<%s> has no id", name);
        }
        examine_action(exam, behaviour);
    } else {
        warn(exam, behaviour, "<%.64s> is not a behaviour that GRETA is known to play", name);
    }
}

static void examine_section(Examination *exam, const xmlNode *section) {
    gboolean intentions = ab_xml_is(section, "fml");
    if (!intentions && !ab_xml_is(section, "bml")) {
        warn(exam, section, "GRETA ignores <%.64s> here; expected <bml> or <fml>",
             name_of(section));
        return;
    }
    AB_XML_FOR_EACH (child, section) {
        if (is_container(child) && !xmlFirstElementChild(child)) {
            continue; /* some generators leave an empty one, which does no harm */
        }
        if (intentions) {
            examine_intention(exam, child);
        } else if (ab_xml_is(child, "speech")) {
            examine_speech(exam, child);
        } else {
            warn(exam, child,
                 "GRETA ignores <%.64s> inside an FML's <bml>; send it in a document whose root "
                 "is <bml>",
                 name_of(child));
        }
    }
}

static AbComposition read_composition(Examination *exam, const xmlNode *root) {
    const char *name = ab_xml_text(root, "composition", "blend");
    AbComposition composition = ab_composition_from_name(name);
    if (composition != AB_COMPOSITION_UNKNOWN) {
        return composition;
    }
    warn(exam, root,
         "unknown composition \"%.64s\", which GRETA takes as blend; expected replace, append or "
         "blend, in lower case",
         name);
    return AB_COMPOSITION_BLEND;
}

void ab_fml_examine(AbFml *fml, const xmlNode *root) {
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) markers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) words = g_string_new(NULL);
    Examination exam = {fml, ids, markers, words};
    collect_ids(&exam, root, NULL);
    fml->outline =
        (AbFmlOutline){read_composition(&exam, root), AB_CONTENT_NOTHING, .only_speaks = TRUE};
    AB_XML_FOR_EACH (child, root) {
        if (fml->kind == AB_FML_BML) {
            examine_behaviour(&exam, child);
        } else {
            examine_section(&exam, child);
        }
    }
    fml->words = ab_spoken_text(words->str);
    if (fml->outline.content == AB_CONTENT_NOTHING) {
        warn(&exam, root, "there is nothing here that GRETA will play");
    }
}
