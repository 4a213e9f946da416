/* Chooses a reader by what a file holds, whatever it is called. */
#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/limits.h"
#include "import/humanoid.h"

#define MANNEQUIN "mannequin/mannequin.glb"

AbModel *ab_model_load(const char *path, const xmlNode *humanoid, GError **error) {
    g_autoptr(GBytes) bytes =
        path ? ab_file_load(path, AB_MAX_ASSET_BYTES, error) : ab_resource_load(MANNEQUIN);
    if (!bytes) {
        if (!path) {
            ab_error_set(error, AB_ERROR_IO, "this build has no mannequin");
        }
        return NULL;
    }
    const char *name = path ? path : MANNEQUIN;
    g_autoptr(AbDraft) draft = ab_draft_new();
    if (!ab_read_gltf(draft, bytes, name, error) || !ab_draft_finish(draft, error) ||
        !ab_draft_find_humanoid(draft, humanoid, error)) {
        g_prefix_error(error, "%s: ", name);
        return NULL;
    }
    return g_steal_pointer(&draft->model);
}
