#include "stream/web_files.h"

#include <json-glib/json-glib.h>
#include <string.h>

#include "animblend/base/file.h"
#include "animblend/stream/web_server.h"
#include "stream/web_textures.h"

#define AVATARS "/avatars/"
#define MODELS "/models/"

/* The system's own list will not do: Windows' often calls a script plain text, which browsers then
 * refuse to run. */
static const struct {
    const char *extension, *type;
} CONTENT_TYPES[] = {
    {".html", "text/html"},        {".js", "text/javascript"},    {".css", "text/css"},
    {".json", "application/json"}, {".glb", "model/gltf-binary"}, {".vrm", "model/gltf-binary"},
    {".gltf", "model/gltf+json"},  {".svg", "image/svg+xml"},     {".png", "image/png"},
    {".jpg", "image/jpeg"},        {".jpeg", "image/jpeg"},       {".webp", "image/webp"},
    {".avif", "image/avif"},       {".gif", "image/gif"},         {".bmp", "image/bmp"},
    {".tga", "image/x-tga"},       {".tif", "image/tiff"},        {".tiff", "image/tiff"},
    {".ktx2", "image/ktx2"},       {".dds", "image/vnd-ms.dds"},  {".ico", "image/x-icon"},
};

const char *ab_web_content_type(const char *path) {
    for (gsize i = 0; i < G_N_ELEMENTS(CONTENT_TYPES); i++) {
        if (ab_path_has_extension(path, CONTENT_TYPES[i].extension)) {
            return CONTENT_TYPES[i].type;
        }
    }
    return "application/octet-stream";
}

/* Mapped, so that any number of downloads share the page cache. */
static GBytes *map_file(const char *path) {
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    return file ? g_mapped_file_get_bytes(file) : NULL;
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

static gboolean gltf_names(const char *model_path, const char *file) {
    g_autoptr(JsonParser) parser = json_parser_new_immutable();
    if (!json_parser_load_from_file(parser, model_path, NULL) || !json_parser_get_root(parser)) {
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

/* NULL unless it is the model itself, or a file that the model names. */
static char *find_model_file(const char *model_path, const char *file) {
    g_autofree char *folder = g_path_get_dirname(model_path);
    g_autofree char *own_name = g_path_get_basename(model_path);
    gboolean is_gltf = ab_path_has_extension(model_path, ".gltf");
    if (g_str_equal(file, own_name) || (is_gltf && gltf_names(model_path, file))) {
        return g_build_filename(folder, file, NULL);
    }
    const char *type = ab_web_content_type(file);
    g_autoptr(GBytes) model =
        !is_gltf && g_str_has_prefix(type, "image/") ? map_file(model_path) : NULL;
    return model ? ab_web_find_texture(model_path, model, file) : NULL;
}

static GBytes *load_model_file(const char *model_path, const char *file) {
    g_autofree char *path = find_model_file(model_path, file);
    return path ? map_file(path) : NULL;
}

static GBytes *load_for_character(const AbBlueprint *blueprint, const char *name,
                                  const char *file) {
    for (int i = 0; i < ab_blueprint_character_count(blueprint); i++) {
        const AbCharacterInfo *character = ab_blueprint_character(blueprint, i);
        if (g_str_equal(character->name, name)) {
            return character->avatar_path ? load_model_file(character->avatar_path, file)
                   : g_str_equal(file, "mannequin.glb")
                       ? ab_resource_load("mannequin/mannequin.glb")
                       : NULL;
        }
    }
    return NULL;
}

static GBytes *load_for_object(const AbConfig *config, const char *id, const char *file) {
    AB_XML_FOR_EACH (child, config->root) {
        if (ab_xml_is(child, "object") && g_str_equal(ab_xml_text(child, "id", ""), id)) {
            g_autofree char *model = ab_config_path(config, child, "model");
            return model ? load_model_file(model, file) : NULL;
        }
    }
    return NULL;
}

/* `path` is "/KIND/NAME/FILE". */
static GBytes *load_users_file(const AbBlueprint *blueprint, const char *path) {
    const char *start = strchr(path + 1, '/') + 1;
    const char *slash = strchr(start, '/');
    g_autofree char *name = slash ? g_uri_unescape_segment(start, slash, NULL) : NULL;
    g_autofree char *file = slash ? g_uri_unescape_string(slash + 1, NULL) : NULL;
    if (!name || !file || !ab_web_stays_inside(file)) {
        return NULL;
    }
    return g_str_has_prefix(path, AVATARS)
               ? load_for_character(blueprint, name, file)
               : load_for_object(ab_blueprint_config(blueprint), name, file);
}

gboolean ab_web_is_users_file(const char *path) {
    return g_str_has_prefix(path, AVATARS) || g_str_has_prefix(path, MODELS);
}

char *ab_web_model_url(const char *id, const char *path) {
    g_autofree char *file = g_path_get_basename(path);
    g_autofree char *escaped_id = g_uri_escape_string(id, NULL, FALSE);
    g_autofree char *escaped_file = g_uri_escape_string(file, NULL, FALSE);
    return g_strconcat(MODELS, escaped_id, "/", escaped_file, NULL);
}

GBytes *ab_web_file_load(const AbBlueprint *blueprint, const char *path) {
    if (ab_web_is_users_file(path)) {
        return load_users_file(blueprint, path);
    }
    g_autofree char *name = g_strconcat("web", path, NULL);
    return g_str_has_prefix(name, "web/") && ab_web_stays_inside(name) ? ab_resource_load(name)
                                                                       : NULL;
}
