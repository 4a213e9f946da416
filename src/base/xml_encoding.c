/* Finds a document's encoding from its bytes, since declarations are often wrong. */
#include <string.h>

#include "animblend/base/error.h"
#include "base/xml_internal.h"

static gboolean starts_with(const char *data, gsize size, const char *prefix) {
    return size >= strlen(prefix) && memcmp(data, prefix, strlen(prefix)) == 0;
}

static const char *wide_encoding(const char *data, gsize size) {
    if (starts_with(data, size, "\xff\xfe") || (size >= 2 && data[0] && !data[1])) {
        return "UTF-16LE";
    }
    if (starts_with(data, size, "\xfe\xff") || (size >= 2 && !data[0] && data[1])) {
        return "UTF-16BE";
    }
    return NULL;
}

/* The declared encoding if it is one of bytes, such as Shift_JIS; else the superset of Latin-1
 * that Windows editors mean by it. */
static char *narrow_encoding(const char *data, gsize size) {
    g_autoptr(GRegex) pattern = g_regex_new(
        "^\\s*<\\?xml[^>]*encoding\\s*=\\s*[\"'](?!utf|ucs|iso-8859-1[\"']|us-ascii)([\\w-]+)",
        G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match_full(pattern, data, (gssize)MIN(size, 512), 0, 0, &match, NULL)) {
        return g_match_info_fetch(match, 1);
    }
    return g_strdup("WINDOWS-1252");
}

static GString *convert(const char *data, gsize size, const char *encoding) {
    gsize length = 0;
    g_autofree char *text = g_convert(data, (gssize)size, "UTF-8", encoding, NULL, &length, NULL);
    return text ? g_string_new_len(text, (gssize)length) : NULL;
}

GString *ab_xml_decode(GBytes *bytes, const char *name, GError **error) {
    static const char BOM[] = "\xef\xbb\xbf";
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size == 0) {
        return g_string_new(NULL);
    }
    if (starts_with(data, size, BOM)) {
        data += strlen(BOM);
        size -= strlen(BOM);
    }
    const char *wide = wide_encoding(data, size);
    GString *text = NULL;
    if (wide) {
        text = convert(data, size, wide);
    } else if (g_utf8_validate_len(data, size, NULL)) {
        text = g_string_new_len(data, (gssize)size);
    } else {
        g_autofree char *narrow = narrow_encoding(data, size);
        text = convert(data, size, narrow);
        text = text ? text : convert(data, size, "ISO-8859-1");
    }
    if (!text) {
        ab_error_set(error, AB_ERROR_INVALID, "%s:1: starts like UTF-16 but is not valid", name);
    } else if (starts_with(text->str, text->len, BOM)) {
        g_string_erase(text, 0, (gssize)strlen(BOM));
    }
    return text;
}
