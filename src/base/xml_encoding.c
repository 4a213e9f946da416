/* libxml2 decodes a document by its declaration. This says why that failed, or would garble it. */
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/text.h"
#include "base/xml_internal.h"

#define CURE "save it as UTF-8 and declare encoding=\"UTF-8\""

static gboolean is_named(const char *encoding, const char *prefix) {
    return g_ascii_strncasecmp(encoding, prefix, strlen(prefix)) == 0;
}

/* Where UTF-8 begins in a text that declares something else, or `size`. In Latin-1, the bytes of
 * one accent or quote in UTF-8 are enough: nobody writes "Ã©" or "â€™". */
static gsize find_utf8(const char *text, gsize size, gboolean is_latin) {
    gboolean wholly = g_utf8_validate_len(text, size, NULL);
    for (gsize at = 0; at + 1 < size; at++) {
        const guint8 *c = (const guint8 *)text + at;
        gboolean telling =
            (c[0] == 0xc3 && (c[1] & 0xc0) == 0x80) || (c[0] == 0xe2 && c[1] == 0x80);
        if ((wholly && c[0] >= 0x80) || (is_latin && telling)) {
            return at;
        }
    }
    return size;
}

static gboolean check_declared(const char *text, gsize size, const char *declared, const char *name,
                               GError **error) {
    const char *alias = xmlGetEncodingAlias(declared);
    const char *encoding = alias ? alias : declared;
    gsize at = find_utf8(text, size, is_named(encoding, "windows-1252"));
    if (at < size) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "%s:%d: declares %s but holds UTF-8, so its text is ambiguous; " CURE, name,
                       ab_text_line_at(text, at), declared);
    }
    g_autoptr(GError) cause = NULL;
    g_free(g_convert(text, (gssize)size, "UTF-8", encoding, &at, NULL, &cause));
    if (g_error_matches(cause, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION)) {
        return ab_fail(error, AB_ERROR_INVALID, "%s:1: declares the unknown encoding %.64s; " CURE,
                       name, declared);
    }
    return at == size ||
           ab_fail(error, AB_ERROR_INVALID, "%s:%d: the byte 0x%02X is not %s, as declared; " CURE,
                   name, ab_text_line_at(text, at), (guint8)text[at], declared);
}

gboolean ab_xml_check_encoding(GBytes *bytes, const char *declared, const char *name,
                               GError **error) {
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    if (declared && (is_named(declared, "UTF-16") || is_named(declared, "UTF16"))) {
        return memchr(text, 0, size) ||
               ab_fail(error, AB_ERROR_INVALID,
                       "%s:1: declares %s but has no byte order mark, and is not UTF-16; " CURE,
                       name, declared);
    }
    if (declared && !is_named(declared, "UTF-8") && !is_named(declared, "UTF8")) {
        return check_declared(text, size, declared, name, error);
    }
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) utf8 = ab_text_decode(bytes, name, &cause);
    return utf8 || ab_fail(error, AB_ERROR_INVALID, "%s, or declare its encoding", cause->message);
}
