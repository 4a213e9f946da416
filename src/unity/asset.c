#include "unity/asset.h"

#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/limits.h"
#include "animblend/base/text.h"
#include "animblend/unity/clips.h"

#define MAX_BYTES (256 * AB_MIB)
#define MAX_WARNINGS 1000
#define HEADER "--- !u!"
#define SNIFFED_BYTES 32 /* a binary asset has a zero among these */

void ab_unity_asset_free(AbUnityAsset *asset) {
    g_hash_table_unref(asset->by_id);
    g_ptr_array_unref(asset->objects);
    ab_yaml_store_free(asset->store);
    g_free(asset->path);
    g_free(asset);
}

static GBytes *load_text(const char *path, GError **error) {
    g_autoptr(GBytes) bytes = ab_file_load(path, MAX_BYTES, error);
    if (!bytes) {
        return NULL;
    }
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    const char *problem = NULL;
    if (size == 0) {
        problem = "it is empty";
    } else if (g_str_has_prefix(data, "version https://git-lfs")) {
        problem = "it is only a Git LFS pointer; run \"git lfs pull\"";
    } else if (!ab_text_has_mark(bytes) && memchr(data, 0, MIN(size, SNIFFED_BYTES))) {
        problem = "it is a binary asset; in Unity, set Edit > Project Settings > Editor > Asset "
                  "Serialization to Force Text, which saves it again";
    } else if (strstr(data, "\n<<<<<<< ")) {
        problem = "it has an unresolved merge conflict";
    }
    if (problem) {
        ab_error_set(error, AB_ERROR_UNSUPPORTED, "%s: %s", path, problem);
        return NULL;
    }
    return ab_text_decode(bytes, path, error);
}

/* The first header at or after the line that starts at `text`, or the end. Counts the lines. */
static const char *find_header(const char *text, int *line) {
    while (*text && strncmp(text, HEADER, strlen(HEADER)) != 0) {
        text += strcspn(text, "\r\n");
        text += *text == '\r';
        text += *text == '\n';
        ++*line;
    }
    return text;
}

/* Each object is parsed alone: libyaml forgets the %TAG that a header needs after the first. */
static gboolean read_objects(AbUnityAsset *asset, const char *text, GError **error) {
    int line = 1;
    const char *header = find_header(text, &line);
    while (*header) {
        char *rest = NULL;
        AbUnityObject object = {asset,
                                .class_id = g_ascii_strtoll(header + strlen(HEADER), &rest, 10)};
        if (!g_str_has_prefix(rest, " &")) {
            return ab_fail(error, AB_ERROR_INVALID, "%s:%d: expected \"" HEADER "CLASS &ID\"",
                           asset->path, line);
        }
        object.id = g_ascii_strtoll(rest + strlen(" &"), NULL, 10);
        const char *body = rest + strcspn(rest, "\r\n");
        int first_line = line;
        header = find_header(body, &line);
        const AbYaml *root =
            ab_yaml_parse(asset->store, body, header - body, asset->path, first_line, error);
        if (!root) {
            return FALSE;
        }
        object.fields = root->first;
        AbUnityObject *kept = g_memdup2(&object, sizeof object);
        g_ptr_array_add(asset->objects, kept);
        g_hash_table_insert(asset->by_id, &kept->id, kept);
    }
    return asset->objects->len > 0 ||
           ab_fail(error, AB_ERROR_UNSUPPORTED, "%s: it is not one of Unity's assets", asset->path);
}

static gboolean read_meta(AbUnityAsset *asset, const char *text, GError **error) {
    const AbYaml *root = ab_yaml_parse(asset->store, text, strlen(text), asset->path, 1, error);
    asset->importer = ab_yaml_get(root, "ModelImporter");
    return root != NULL;
}

AbUnityAsset *ab_unity_asset_load(const char *path, GError **error) {
    g_autoptr(GBytes) bytes = load_text(path, error);
    if (!bytes) {
        return NULL;
    }
    g_autoptr(AbUnityAsset) asset = g_new(AbUnityAsset, 1);
    *asset = (AbUnityAsset){.path = g_strdup(path),
                            .store = ab_yaml_store_new(),
                            .objects = g_ptr_array_new_with_free_func(g_free),
                            .by_id = g_hash_table_new(g_int64_hash, g_int64_equal)};
    const char *text = g_bytes_get_size(bytes) > 0 ? g_bytes_get_data(bytes, NULL) : "";
    gboolean ok = ab_path_has_extension(path, ".meta") ? read_meta(asset, text, error)
                                                       : read_objects(asset, text, error);
    return ok ? g_steal_pointer(&asset) : NULL;
}

const AbUnityObject *ab_unity_asset_first(const AbUnityAsset *asset, AbUnityClass class_id) {
    for (guint i = 0; i < asset->objects->len; i++) {
        const AbUnityObject *object = asset->objects->pdata[i];
        if (object->class_id == class_id) {
            return object;
        }
    }
    return NULL;
}

char *ab_unity_stem(const char *path) {
    char *name = g_filename_display_basename(path);
    char *dot = strrchr(name, '.');
    if (dot && dot != name) {
        *dot = '\0';
    }
    return name;
}

void ab_unity_warn(GPtrArray *warnings, const char *path, const char *format, ...) {
    if (warnings->len == MAX_WARNINGS) {
        g_ptr_array_add(warnings, g_strdup_printf("only the first %d warnings about Unity's assets "
                                                  "are listed",
                                                  MAX_WARNINGS));
    }
    if (warnings->len > MAX_WARNINGS) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = g_strdup_printf("%s: %s", path, message);
    if (!g_ptr_array_find_with_equal_func(warnings, line, g_str_equal, NULL)) {
        g_ptr_array_add(warnings, g_utf8_make_valid(line, -1));
    }
}
