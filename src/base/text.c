#include "animblend/base/text.h"

#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"

#define UTF8_MARK "\xef\xbb\xbf"
#define CURE "save it as UTF-8"

static gboolean starts_with(GBytes *bytes, const char *mark) {
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    return size >= strlen(mark) && memcmp(data, mark, strlen(mark)) == 0;
}

static gboolean has_utf16_mark(GBytes *bytes) {
    return starts_with(bytes, "\xff\xfe") || starts_with(bytes, "\xfe\xff");
}

gboolean ab_text_has_mark(GBytes *bytes) {
    return starts_with(bytes, UTF8_MARK) || has_utf16_mark(bytes);
}

int ab_text_line_at(const char *text, gsize offset) {
    int line = 1;
    for (gsize i = 0; i < offset; i++) {
        line += text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r'));
    }
    return line;
}

static gboolean check_utf8(const char *text, gsize size, const char *name, GError **error) {
    const char *bad = NULL;
    if (size == 0 || g_utf8_validate_len(text, size, &bad)) {
        return TRUE;
    }
    int line = ab_text_line_at(text, (gsize)(bad - text));
    if (*bad == '\0') {
        return ab_fail(
            error, AB_ERROR_INVALID,
            "%s:%d: holds a zero byte, so it is neither UTF-8 text nor UTF-16 with a byte "
            "order mark; " CURE,
            name, line);
    }
    return ab_fail(error, AB_ERROR_INVALID, "%s:%d: the byte 0x%02X is not UTF-8; " CURE, name,
                   line, (guint8)*bad);
}

static GBytes *decode_utf16(const char *data, gsize size, const char *name, GError **error) {
    gsize good = 0;
    gsize length = 0;
    g_autofree char *text = g_convert(data, (gssize)size, "UTF-8", "UTF-16", &good, &length, NULL);
    if (!text || good < size) {
        g_autofree char *start =
            g_convert(data, (gssize)good, "UTF-8", "UTF-16", NULL, &length, NULL);
        ab_error_set(error, AB_ERROR_INVALID,
                     "%s:%d: its byte order mark says UTF-16, but here it is not; " CURE, name,
                     ab_text_line_at(start, start ? length : 0));
        return NULL;
    }
    return check_utf8(text, length, name, error) ? g_bytes_new_take(g_steal_pointer(&text), length)
                                                 : NULL;
}

GBytes *ab_text_decode(GBytes *bytes, const char *name, GError **error) {
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (has_utf16_mark(bytes)) {
        return decode_utf16(data, size, name, error);
    }
    if (starts_with(bytes, UTF8_MARK)) {
        data += strlen(UTF8_MARK);
        size -= strlen(UTF8_MARK);
    }
    return check_utf8(data, size, name, error)
               ? g_bytes_new_take(g_strndup(size ? data : "", size), size)
               : NULL;
}

GBytes *ab_text_load(const char *path, gsize max_bytes, GError **error) {
    g_autoptr(GBytes) bytes = ab_file_load(path, max_bytes, error);
    return bytes ? ab_text_decode(bytes, path, error) : NULL;
}
