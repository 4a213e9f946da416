/* assimp drops blendshapes that were exported without normals. We need only their names, which
 * stand in the file as "SubDeformer::NAME", "BlendShapeChannel" or in a binary form of that. */
#include <string.h>

#include "import/fbx.h"

#define CLASS "BlendShapeChannel"
#define BINARY_TAIL "\0\1SubDeformerS\x11\0\0\0" CLASS
#define TEXT_HEAD "\"SubDeformer::"

enum {
    LONGEST_NAME = 255
};

/* `tail` follows a name, whose length is in the four bytes before it and counts part of the tail.
 */
static char *read_binary_name(const char *start, const char *tail) {
    gsize counted = sizeof "\0\1SubDeformer" - 1;
    for (gsize length = 1;
         length <= LONGEST_NAME && length + sizeof(guint32) <= (gsize)(tail - start); length++) {
        guint32 stated = 0;
        memcpy(&stated, tail - length - sizeof stated, sizeof stated);
        if (GUINT32_FROM_LE(stated) == length + counted) {
            return g_strndup(tail - length, length);
        }
    }
    return NULL;
}

static char *read_text_name(const char *name, const char *end) {
    g_autofree char *line = g_strndup(name, MIN((gsize)(end - name), LONGEST_NAME));
    line[strcspn(line, "\r\n")] = '\0';
    return strstr(line, "\"" CLASS "\"") ? g_strndup(line, strcspn(line, "\"")) : NULL;
}

static gboolean starts_with(const char *at, const char *end, const char *bytes, gsize size) {
    return *at == *bytes && (gsize)(end - at) >= size && memcmp(at, bytes, size) == 0;
}

GPtrArray *ab_fbx_find_shape_names(const char *data, gsize size) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    const char *end = data + size;
    for (const char *at = data; at < end; at++) {
        g_autofree char *name = NULL;
        if (starts_with(at, end, BINARY_TAIL, sizeof BINARY_TAIL - 1)) {
            name = read_binary_name(data, at);
        } else if (starts_with(at, end, TEXT_HEAD, strlen(TEXT_HEAD))) {
            name = read_text_name(at + strlen(TEXT_HEAD), end);
        }
        /* Maya puts the deformer's name and a dot in front. */
        const char *dot = name ? strchr(name, '.') : NULL;
        if (name) {
            g_ptr_array_add(names, g_strdup(dot ? dot + 1 : name));
        }
    }
    return names;
}
