/* A GUID is found by reading the first lines of .meta files, nearest folders first, and only until
 * it turns up. */
#include "unity/project.h"

#include <glib/gstdio.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/platform/files.h"

#define GUID_KEY "guid: "
#define META_HEAD_BYTES 256
#define PROJECT_DEPTH 64
#define LOOSE_DEPTH 2 /* of folders searched below a file that is in no project */
#define MAX_ENTRIES 2000000

typedef struct {
    char *path;
    int depth_left;
} Folder;

struct AbUnityProject {
    char *root;
    GQueue folders;      /* still to search */
    GHashTable *visited; /* folders, by device and inode, since links may loop */
    int entries_seen;
    GHashTable *paths;  /* by GUID */
    GHashTable *assets; /* by path */
};

static gboolean has_entry(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* The project's Assets folder or else the package above `start`; or NULL. A folder inside a project
 * may be called Assets too, but has a .meta. */
static char *find_root(const char *start) {
    char *package = NULL;
    g_autofree char *folder = g_strdup(start);
    for (;;) {
        g_autofree char *name = g_path_get_basename(folder);
        g_autofree char *parent = g_path_get_dirname(folder);
        gboolean is_assets = strcmp(name, "Assets") == 0 && !has_entry(parent, "Assets.meta");
        if (is_assets || (strcmp(name, "Packages") == 0 && has_entry(parent, "Assets"))) {
            g_free(package);
            return g_build_filename(parent, "Assets", NULL);
        }
        if (!package && has_entry(folder, "package.json.meta")) {
            package = g_strdup(folder);
        }
        if (strcmp(parent, folder) == 0) {
            return package;
        }
        g_free(folder);
        folder = g_steal_pointer(&parent);
    }
}

/* Takes the path. */
static Folder *folder_new(char *path, int depth_left) {
    return g_memdup2(&(Folder){path, depth_left}, sizeof(Folder));
}

static void folder_free(gpointer folder) {
    g_free(((Folder *)folder)->path);
    g_free(folder);
}

AbUnityProject *ab_unity_project_new(const char *path) {
    static const char *const BESIDE_ASSETS[] = {"Packages", "Library/PackageCache"};
    AbUnityProject *project = g_new0(AbUnityProject, 1);
    project->visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    project->paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    project->assets =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)ab_unity_asset_free);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    char *folder = g_path_get_dirname(whole);
    char *root = find_root(folder);
    project->root = g_strdup(root ? root : folder);
    g_queue_push_tail(&project->folders, folder_new(folder, root ? PROJECT_DEPTH : LOOSE_DEPTH));
    if (root) {
        g_queue_push_tail(&project->folders, folder_new(root, PROJECT_DEPTH));
    }
    for (guint i = 0; root && g_str_has_suffix(root, "Assets") && i < G_N_ELEMENTS(BESIDE_ASSETS);
         i++) {
        g_queue_push_tail(
            &project->folders,
            folder_new(g_build_filename(root, "..", BESIDE_ASSETS[i], NULL), PROJECT_DEPTH));
    }
    return project;
}

void ab_unity_project_free(AbUnityProject *project) {
    g_queue_clear_full(&project->folders, folder_free);
    g_hash_table_unref(project->assets);
    g_hash_table_unref(project->paths);
    g_hash_table_unref(project->visited);
    g_free(project->root);
    g_free(project);
}

/* Whether a controller could refer to it. Most of a project is textures, sounds and prefabs. */
static gboolean may_be_wanted(const char *path) {
    static const char *const EXTENSIONS[] = {
        ".fbx",  ".anim",  ".controller", ".overrideController",
        ".mask", ".asset", ".cs",         ".dll",
        ".glb",  ".gltf",  ".blend",      ".dae",
        ".ma",   ".mb",    ".max"};
    for (guint i = 0; i < G_N_ELEMENTS(EXTENSIONS); i++) {
        if (ab_path_has_extension(path, EXTENSIONS[i])) {
            return TRUE;
        }
    }
    return FALSE;
}

static void note_guid(AbUnityProject *project, const char *meta) {
    g_autofree char *asset = g_strndup(meta, strlen(meta) - strlen(".meta"));
    FILE *file = may_be_wanted(asset) && g_file_test(meta, G_FILE_TEST_IS_REGULAR)
                     ? g_fopen(meta, "rb")
                     : NULL;
    if (!file) {
        return;
    }
    char head[META_HEAD_BYTES];
    head[fread(head, 1, sizeof head - 1, file)] = '\0';
    fclose(file);
    const char *key = strstr(head, GUID_KEY);
    g_autofree char *guid =
        key ? g_strndup(key + strlen(GUID_KEY), strcspn(key + strlen(GUID_KEY), " \r\n")) : NULL;
    if (guid && !g_hash_table_contains(project->paths, guid)) {
        g_hash_table_insert(project->paths, g_steal_pointer(&guid), g_steal_pointer(&asset));
    }
}

static gboolean is_new_folder(AbUnityProject *project, const char *path) {
    AbFileFacts facts;
    return ab_file_examine(path, &facts) &&
           g_hash_table_add(project->visited,
                            g_strdup_printf("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT,
                                            facts.device, facts.number));
}

/* Like Unity, it passes over names that begin with a dot or end with a tilde. */
static void search_folder(AbUnityProject *project, const Folder *folder) {
    g_autoptr(GDir) entries =
        is_new_folder(project, folder->path) ? g_dir_open(folder->path, 0, NULL) : NULL;
    for (const char *name; entries && (name = g_dir_read_name(entries)); project->entries_seen++) {
        g_autofree char *path = g_build_filename(folder->path, name, NULL);
        if (name[0] == '.' || g_str_has_suffix(name, "~")) {
            continue;
        }
        if (g_str_has_suffix(name, ".meta")) {
            note_guid(project, path);
        } else if (folder->depth_left > 0 && g_file_test(path, G_FILE_TEST_IS_DIR)) {
            g_queue_push_head(&project->folders,
                              folder_new(g_steal_pointer(&path), folder->depth_left - 1));
        }
    }
}

const char *ab_unity_project_path(AbUnityProject *project, const AbUnityObject *from,
                                  const AbYaml *reference, GError **error) {
    const char *guid = ab_yaml_text(reference, "guid");
    if (!*guid) {
        return from->asset->path;
    }
    while (!g_hash_table_contains(project->paths, guid) && project->folders.length > 0 &&
           project->entries_seen < MAX_ENTRIES) {
        Folder *folder = g_queue_pop_head(&project->folders);
        search_folder(project, folder);
        folder_free(folder);
    }
    const char *path = g_hash_table_lookup(project->paths, guid);
    if (!path) {
        ab_error_set(error, AB_ERROR_UNKNOWN,
                     "it is missing: no .meta file under %s has the GUID %.32s", project->root,
                     guid);
    }
    return path;
}

const AbUnityAsset *ab_unity_project_asset(AbUnityProject *project, const char *path,
                                           GError **error) {
    AbUnityAsset *asset = g_hash_table_lookup(project->assets, path);
    if (!asset && (asset = ab_unity_asset_load(path, error))) {
        g_hash_table_insert(project->assets, asset->path, asset);
    }
    return asset;
}

const AbUnityObject *ab_unity_project_follow(AbUnityProject *project, const AbUnityObject *from,
                                             const AbYaml *reference, GError **error) {
    const char *path = ab_unity_project_path(project, from, reference, error);
    const AbUnityAsset *asset = path ? ab_unity_project_asset(project, path, error) : NULL;
    gint64 id = ab_yaml_integer(reference, "fileID", 0);
    const AbUnityObject *object = asset ? g_hash_table_lookup(asset->by_id, &id) : NULL;
    if (asset && !object) {
        ab_error_set(error, AB_ERROR_UNKNOWN,
                     "it is missing: %s has no object with the file ID %" G_GINT64_FORMAT, path,
                     id);
    }
    return object;
}
