#include <libxml/chvalid.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "greta/fml_internal.h"

#define NOT_FML "not an FML or BML document: expected the root element <fml-apml> or <bml>"

/* These words are in recordings, so they never change. */
static const char *const COMPOSITIONS[] = {
    [AB_COMPOSITION_UNKNOWN] = "unknown",
    [AB_COMPOSITION_BLEND] = "blend",
    [AB_COMPOSITION_REPLACE] = "replace",
    [AB_COMPOSITION_APPEND] = "append",
};
static const char *const CONTENTS[] = {
    [AB_CONTENT_UNKNOWN] = "unknown", [AB_CONTENT_NOTHING] = "nothing", [AB_CONTENT_FACE] = "face",
    [AB_CONTENT_MOTION] = "motion",   [AB_CONTENT_SPEECH] = "speech",
};

/* 0, which is "unknown", if it is not there. */
static int find_word(const char *word, const char *const *words, int count) {
    int i = count - 1;
    while (i > 0 && g_strcmp0(word, words[i]) != 0) {
        i--;
    }
    return i;
}

const char *ab_composition_name(AbComposition composition) {
    return COMPOSITIONS[composition];
}

AbComposition ab_composition_from_name(const char *name) {
    return find_word(name, COMPOSITIONS, G_N_ELEMENTS(COMPOSITIONS));
}

const char *ab_content_name(AbContent content) {
    return CONTENTS[content];
}

AbContent ab_content_from_name(const char *name) {
    return find_word(name, CONTENTS, G_N_ELEMENTS(CONTENTS));
}

/* GRETA would look for the DTD, and play nothing if it were not beside our copy. */
static void remove_doctype(xmlDoc *document) {
    xmlDtd *doctype = xmlGetIntSubset(document);
    if (doctype) {
        xmlUnlinkNode((xmlNode *)doctype);
        xmlFreeDtd(doctype);
    }
}

static GBytes *write_utf8(xmlDoc *document) {
    xmlChar *text = NULL;
    int size = 0;
    xmlDocDumpMemoryEnc(document, &text, &size, "UTF-8");
    return g_bytes_new_with_free_func(text, size, xmlFree, text);
}

/* Whether the first tag is a root of ours. Dropping NULs makes UTF-16 legible enough. */
static gboolean starts_as_fml(GBytes *bytes) {
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autoptr(GString) text = g_string_sized_new(size);
    for (gsize i = 0; i < size; i++) {
        g_string_append_len(text, data + i, data[i] != 0);
    }
    const char *tag = strchr(text->str, '<');
    while (tag && (tag[1] == '?' || tag[1] == '!')) {
        const char *rest = g_str_has_prefix(tag, "<!--") ? strstr(tag, "-->") : tag + 1;
        tag = rest ? strchr(rest, '<') : NULL;
    }
    return ab_fml_is_document(data, size) && tag &&
           (g_str_has_prefix(tag, "<fml-apml") || g_str_has_prefix(tag, "<bml"));
}

/* The parser's messages quote the file, and a command may name any file. */
static xmlDoc *parse(GBytes *bytes, const char *name, GError **error) {
    g_autoptr(GError) cause = NULL;
    xmlDoc *document = ab_xml_parse(bytes, name, &cause);
    if (!document && starts_as_fml(bytes)) {
        g_propagate_error(error, g_steal_pointer(&cause));
    } else if (!document) {
        ab_error_set(error, AB_ERROR_INVALID, "%s:1: " NOT_FML, name);
    }
    return document;
}

AbFml *ab_fml_read(GBytes *bytes, const char *name, GError **error) {
    if (g_bytes_get_size(bytes) > AB_MAX_FML_BYTES) {
        ab_error_set(error, AB_ERROR_LIMIT, "%s: past the limit of %d MiB for an FML document",
                     name, (int)(AB_MAX_FML_BYTES / AB_MIB));
        return NULL;
    }
    g_autoptr(xmlDoc) document = parse(bytes, name, error);
    if (!document) {
        return NULL;
    }
    const xmlNode *root = xmlDocGetRootElement(document);
    if (!ab_xml_is(root, "fml-apml") && !ab_xml_is(root, "bml")) {
        ab_xml_set_error(error, root, NOT_FML);
        return NULL;
    }
    AbFml *fml = g_new0(AbFml, 1);
    fml->kind = ab_xml_is(root, "bml") ? AB_FML_BML : AB_FML_APML;
    fml->warnings = g_ptr_array_new_with_free_func(g_free);
    ab_fml_examine(fml, root);
    remove_doctype(document);
    fml->text = write_utf8(document);
    return fml;
}

void ab_fml_free(AbFml *fml) {
    if (fml) {
        g_bytes_unref(fml->text);
        g_free(fml->words);
        g_ptr_array_unref(fml->warnings);
        g_free(fml);
    }
}

gboolean ab_fml_is_document(const char *data, gsize size) {
    /* Blanks, the bytes of any BOM, and with the final NUL the other half of a UTF-16 unit. */
    static const char LEADING[] = " \t\r\n\xef\xbb\xbf\xfe\xff";
    gsize i = 0;
    while (i < size && memchr(LEADING, data[i], sizeof LEADING)) {
        i++;
    }
    return i < size && data[i] == '<';
}

static gboolean check_text(const char *text, const char *what, GError **error) {
    if (!g_utf8_validate(text, -1, NULL)) {
        return ab_fail(error, AB_ERROR_INVALID, "the %s is not valid UTF-8", what);
    }
    for (const char *c = text; *c; c = g_utf8_next_char(c)) {
        gunichar character = g_utf8_get_char(c);
        if (!xmlIsCharQ(character)) {
            return ab_fail(error, AB_ERROR_INVALID, "the %s has U+%04X, which XML cannot hold",
                           what, character);
        }
    }
    if (text[strspn(text, " \t\r\n")] == '\0') {
        return ab_fail(error, AB_ERROR_INVALID, "the %s is empty", what);
    }
    return TRUE;
}

char *ab_fml_from_text(const char *text, const char *language, AbComposition composition,
                       GError **error) {
    language = language ? language : "english";
    if (!check_text(text, "text", error) || !check_text(language, "language", error)) {
        return NULL;
    }
    return g_markup_printf_escaped("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                   "<fml-apml composition=\"%s\">\n"
                                   "  <bml>\n"
                                   "    <speech id=\"s1\" start=\"0.0\" language=\"%s\">"
                                   "<tm id=\"tm1\"/>%s<tm id=\"tm2\"/></speech>\n"
                                   "  </bml>\n"
                                   "  <fml/>\n"
                                   "</fml-apml>\n",
                                   ab_composition_name(composition), language, text);
}

char *ab_spoken_text(const char *text) {
    GString *spoken = g_string_new(NULL);
    gboolean spaced = FALSE;
    for (const char *c = text; *c; c = g_utf8_next_char(c)) {
        gssize size = g_utf8_next_char(c) - c;
        if (spoken->len + spaced + size > AB_MAX_SPOKEN_TEXT_BYTES) {
            break;
        }
        if (!g_ascii_isspace(*c)) {
            g_string_append_len(g_string_append_len(spoken, " ", spaced), c, size);
        }
        spaced = g_ascii_isspace(*c) && spoken->len > 0;
    }
    return g_string_free(spoken, FALSE);
}

/* An empty document replaces nothing: it takes a speech to stop the lips, and a movement to stop
 * the body. */
const char *ab_fml_hush(void) {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
           "<bml id=\"hush\" composition=\"replace\">\n"
           "  <speech id=\"s1\" start=\"0.0\" language=\"english\">"
           "<tm id=\"tm1\"/> <tm id=\"tm2\"/></speech>\n"
           "  <head id=\"h1\" start=\"0.0\" end=\"0.5\" lexeme=\"NOD\" amount=\"1\"/>\n"
           "</bml>\n";
}
