#include "animblend/import/gltf_file.h"

#include <stdlib.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/limits.h"
#include "animblend/platform/files.h"

int ab_gltf_index(const AbGltfFile *file, const char *collection, JsonNode *reference,
                  GError **error) {
    int count = ab_json_length(ab_json_get(file->root, collection));
    gint64 index = ab_json_size(reference, -1);
    if (!reference) {
        ab_error_set(error, AB_ERROR_INVALID, "an index into \"%s\" is missing", collection);
    } else if (index < 0 || index >= count) {
        ab_error_set(error, AB_ERROR_INVALID, "index %.0f is out of range: \"%s\" has %d items",
                     ab_json_number(reference, 0), collection, count);
    }
    return index < count ? (int)index : -1;
}

JsonNode *ab_gltf_item(const AbGltfFile *file, const char *collection, JsonNode *reference,
                       GError **error) {
    return ab_json_at(ab_json_get(file->root, collection),
                      ab_gltf_index(file, collection, reference, error));
}

static GBytes *decode_data_uri(const char *uri, GError **error) {
    const char *marker = ";base64,";
    const char *start = strstr(uri, marker);
    if (!start) {
        ab_error_set(error, AB_ERROR_INVALID, "a data URI is not base64");
        return NULL;
    }
    gsize size = 0;
    guchar *data = g_base64_decode(start + strlen(marker), &size);
    return g_bytes_new_take(data, size);
}

static gboolean is_inside(const char *path, const char *folder) {
    gsize length = strlen(folder);
    return g_str_has_prefix(path, folder) &&
           (G_IS_DIR_SEPARATOR(path[length]) || G_IS_DIR_SEPARATOR(folder[length - 1]));
}

/* By its spelling, and again with links followed. */
static gboolean leaves_folder(const char *path, const char *folder) {
    g_autofree char *real_path = ab_path_resolve(path);
    g_autofree char *real_folder = ab_path_resolve(folder);
    return !is_inside(path, folder) ||
           (real_path && real_folder && !is_inside(real_path, real_folder));
}

GBytes *ab_gltf_file_load_uri(const AbGltfFile *file, const char *uri, GError **error) {
    if (g_ascii_strncasecmp(uri, "data:", strlen("data:")) == 0) {
        return decode_data_uri(uri, error);
    }
    /* Some exporters leave a % in a name unescaped. */
    g_autofree char *unescaped = g_uri_unescape_string(uri, NULL);
    g_autofree char *name = g_strdelimit(g_strdup(unescaped ? unescaped : uri), "\\", '/');
    g_autofree char *path = g_canonicalize_filename(name, file->folder);
    if (g_uri_peek_scheme(uri) || g_path_is_absolute(name) || ab_path_is_special(name) ||
        leaves_folder(path, file->folder)) {
        ab_error_set(
            error, AB_ERROR_INVALID,
            "\"%.200s\" leaves the file's folder; put it beside the file, or export a .glb", uri);
        return NULL;
    }
    return ab_file_load(path, AB_MAX_ASSET_BYTES, error);
}

static guint32 word_at(GBytes *bytes, gsize offset) {
    guint32 word = 0;
    memcpy(&word, (const char *)g_bytes_get_data(bytes, NULL) + offset, sizeof word);
    return GUINT32_FROM_LE(word);
}

static gboolean split_glb(GBytes *bytes, GBytes **json, GBytes **binary, GError **error) {
    gsize size = g_bytes_get_size(bytes);
    if (size < AB_GLB_HEADER_BYTES || word_at(bytes, 8) > size) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "truncated: it has %zu bytes, fewer than its header says", size);
    }
    if (word_at(bytes, 4) != 2) {
        return ab_fail(error, AB_ERROR_UNSUPPORTED, "it is GLB version %u; export glTF 2.0",
                       word_at(bytes, 4));
    }
    size = word_at(bytes, 8);
    for (gsize at = AB_GLB_HEADER_BYTES; at + AB_GLB_CHUNK_HEADER_BYTES <= size;) {
        gsize length = word_at(bytes, at);
        guint32 type = word_at(bytes, at + 4);
        at += AB_GLB_CHUNK_HEADER_BYTES;
        if (length > size - at) {
            return ab_fail(error, AB_ERROR_INVALID,
                           "truncated: a chunk of %zu bytes runs past the end", length);
        }
        GBytes **chunk = type == AB_GLB_JSON_CHUNK ? json : binary;
        if ((type == AB_GLB_JSON_CHUNK || type == AB_GLB_BIN_CHUNK) && !*chunk) {
            *chunk = g_bytes_new_from_bytes(bytes, at, length);
        }
        at += length;
    }
    return *json || ab_fail(error, AB_ERROR_INVALID, "it has no JSON chunk");
}

static gboolean check_version(const AbGltfFile *file, GError **error) {
    const char *version = ab_json_text(ab_json_get(file->root, "asset", "version"), NULL);
    if (!version) {
        return ab_fail(error, AB_ERROR_INVALID, "it is JSON, but not glTF: no asset.version");
    }
    return version[0] == '2' ||
           ab_fail(error, AB_ERROR_UNSUPPORTED, "it is glTF %.20s; export glTF 2.0", version);
}

/* `binary` is the GLB chunk that this buffer may stand for, or NULL. */
static gboolean load_buffer(AbGltfFile *file, JsonNode *buffer, GBytes *binary, GError **error) {
    const char *uri = ab_json_text(ab_json_get(buffer, "uri"), NULL);
    if (!uri && !binary) {
        g_ptr_array_add(file->buffers, NULL);
        return ab_json_get(buffer, "extensions") ||
               ab_fail(error, AB_ERROR_INVALID, "it has neither a uri nor a binary chunk");
    }
    GBytes *bytes = uri ? ab_gltf_file_load_uri(file, uri, error) : g_bytes_ref(binary);
    if (!bytes) {
        return FALSE;
    }
    g_ptr_array_add(file->buffers, bytes);
    gint64 length = ab_json_size(ab_json_get(buffer, "byteLength"), -1);
    if (length < 0 || (gsize)length > g_bytes_get_size(bytes)) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "truncated: it has %zu bytes, which is not its byteLength",
                       g_bytes_get_size(bytes));
    }
    return TRUE;
}

static gboolean load_buffers(AbGltfFile *file, GBytes *binary, GError **error) {
    JsonNode *buffers = ab_json_get(file->root, "buffers");
    gsize total = 0;
    for (int i = 0; i < ab_json_length(buffers); i++) {
        if (!load_buffer(file, ab_json_at(buffers, i), i == 0 ? binary : NULL, error)) {
            g_prefix_error(error, "buffer %d: ", i);
            return FALSE;
        }
        GBytes *bytes = g_ptr_array_index(file->buffers, i);
        total += bytes ? g_bytes_get_size(bytes) : 0;
        if (total > AB_MAX_ASSET_BYTES) {
            return ab_fail(error, AB_ERROR_LIMIT,
                           "its buffers are larger than the limit of %zu MiB",
                           AB_MAX_ASSET_BYTES / AB_MIB);
        }
    }
    return TRUE;
}

static gboolean check_view(const AbGltfFile *file, JsonNode *view, GError **error) {
    JsonNode *buffer = ab_gltf_item(file, "buffers", ab_json_get(view, "buffer"), error);
    if (!buffer) {
        return FALSE;
    }
    gint64 offset = ab_json_size(ab_json_get(view, "byteOffset"), 0);
    gint64 length = ab_json_size(ab_json_get(view, "byteLength"), -1);
    if (offset < 0 || length < 0 ||
        offset + length > ab_json_size(ab_json_get(buffer, "byteLength"), -1)) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "its offset or length is out of its buffer's range");
    }
    return TRUE;
}

static gboolean check_views(const AbGltfFile *file, GError **error) {
    JsonNode *views = ab_json_get(file->root, "bufferViews");
    for (int i = 0; i < ab_json_length(views); i++) {
        if (!check_view(file, ab_json_at(views, i), error)) {
            g_prefix_error(error, "buffer view %d: ", i);
            return FALSE;
        }
    }
    return TRUE;
}

AbGltfFile *ab_gltf_file_open(GBytes *bytes, const char *path, GError **error) {
    g_autoptr(GBytes) json = NULL;
    g_autoptr(GBytes) binary = NULL;
    if (g_bytes_get_size(bytes) < sizeof(guint32) || word_at(bytes, 0) != AB_GLB_MAGIC) {
        json = g_bytes_ref(bytes);
    } else if (!split_glb(bytes, &json, &binary, error)) {
        return NULL;
    }
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autoptr(AbGltfFile) file = g_new0(AbGltfFile, 1);
    file->folder = g_path_get_dirname(absolute);
    file->buffers = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    gsize size = 0;
    const char *text = g_bytes_get_data(json, &size);
    file->root = ab_json_parse(text ? text : "", size, error);
    gboolean ok = file->root && check_version(file, error) && load_buffers(file, binary, error) &&
                  check_views(file, error);
    return ok ? g_steal_pointer(&file) : NULL;
}

void ab_gltf_file_free(AbGltfFile *file) {
    g_clear_pointer(&file->root, json_node_unref);
    g_ptr_array_unref(file->buffers);
    g_free(file->folder);
    g_free(file);
}
