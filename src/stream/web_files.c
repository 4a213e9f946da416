#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memmem() */
#include "stream/web_files.h"

#include <gio/gio.h>
#include <json-glib/json-glib.h>
#include <string.h>

#include "animblend/base/file.h"

#define AVATARS "/avatars/"

char *ab_web_content_type(const char *path) {
    g_autofree char *type = g_content_type_guess(path, NULL, 0, NULL);
    return g_content_type_get_mime_type(type);
}

/* Mapped, so that any number of downloads share the page cache. */
static GBytes *map_file(const char *path) {
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

static gboolean holds_text(GBytes *bytes, const char *text) {
    gsize size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    return data && memmem(data, size, text, strlen(text));
}

static gboolean uri_is(JsonNode *uri, const char *file) {
    const char *text = JSON_NODE_HOLDS_VALUE(uri) ? json_node_get_string(uri) : NULL;
    if (!text || g_str_has_prefix(text, "data:")) {
        return FALSE;
    }
    g_autofree char *decoded = g_uri_unescape_string(text, NULL);
    g_autofree char *named = g_canonicalize_filename(decoded ? decoded : text, "/avatar");
    g_autofree char *asked = g_canonicalize_filename(file, "/avatar");
    return g_str_equal(named, asked);
}

static gboolean gltf_names(const char *avatar_path, const char *file) {
    g_autoptr(JsonParser) parser = json_parser_new_immutable();
    if (!json_parser_load_from_file(parser, avatar_path, NULL) || !json_parser_get_root(parser)) {
        return FALSE;
    }
    g_autoptr(JsonNode) found = json_path_query("$..uri", json_parser_get_root(parser), NULL);
    JsonArray *uris = json_node_get_array(found);
    for (guint i = 0; i < json_array_get_length(uris); i++) {
        if (uri_is(json_array_get_element(uris, i), file)) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Binary formats spell their textures' names out, which spares parsing them here. */
static gboolean avatar_names(const char *avatar_path, const char *file) {
    if (ab_path_has_extension(avatar_path, ".gltf")) {
        return gltf_names(avatar_path, file);
    }
    g_autofree char *type = ab_web_content_type(file);
    if (!g_str_has_prefix(type, "image/")) {
        return FALSE;
    }
    g_autoptr(GBytes) avatar = map_file(avatar_path);
    g_autofree char *name = g_path_get_basename(file);
    return avatar && holds_text(avatar, name);
}

static gboolean stays_inside(const char *file) {
    g_auto(GStrv) steps = g_strsplit_set(file, "/\\", -1);
    return !g_path_is_absolute(file) && !g_strv_contains((const char *const *)steps, "..");
}

static GBytes *load_avatar_file(const char *avatar_path, const char *file) {
    if (!avatar_path) {
        return g_str_equal(file, "mannequin.glb") ? ab_resource_load("mannequin/mannequin.glb")
                                                  : NULL;
    }
    g_autofree char *folder = g_path_get_dirname(avatar_path);
    g_autofree char *own_name = g_path_get_basename(avatar_path);
    g_autofree char *path = g_build_filename(folder, file, NULL);
    gboolean is_offered = g_str_equal(file, own_name) || avatar_names(avatar_path, file);
    return is_offered ? map_file(path) : NULL;
}

/* `path` is "NAME/FILE". */
static GBytes *load_avatar(const AbBlueprint *blueprint, const char *path) {
    const char *slash = strchr(path, '/');
    g_autofree char *name = slash ? g_uri_unescape_segment(path, slash, NULL) : NULL;
    g_autofree char *file = slash ? g_uri_unescape_string(slash + 1, NULL) : NULL;
    if (!name || !file || !stays_inside(file)) {
        return NULL;
    }
    for (int i = 0; i < ab_blueprint_character_count(blueprint); i++) {
        const AbCharacterInfo *character = ab_blueprint_character(blueprint, i);
        if (g_str_equal(character->name, name)) {
            return load_avatar_file(character->avatar_path, file);
        }
    }
    return NULL;
}

GBytes *ab_web_file_load(const AbBlueprint *blueprint, const char *path) {
    if (g_str_has_prefix(path, AVATARS)) {
        return load_avatar(blueprint, path + strlen(AVATARS));
    }
    g_autofree char *name = g_strconcat("web", path, NULL);
    return g_str_has_prefix(name, "web/") && stays_inside(name) ? ab_resource_load(name) : NULL;
}
