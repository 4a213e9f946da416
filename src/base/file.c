#include "animblend/base/file.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/platform/files.h"

static gboolean measure(const char *path, gsize max_bytes, gsize *size, GError **error) {
    AbFileFacts facts;
    if (!ab_file_examine(path, &facts)) {
        return ab_fail(error, AB_ERROR_IO, "%s: %s", path, g_strerror(errno));
    }
    /* Opening a pipe or a device could block for ever. */
    if (!facts.is_regular) {
        return ab_fail(error, AB_ERROR_IO, "%s: not a regular file", path);
    }
    if (facts.size > max_bytes) {
        return ab_fail(error, AB_ERROR_LIMIT, "%s: larger than the limit of %g MiB", path,
                       (double)max_bytes / AB_MIB);
    }
    *size = (gsize)facts.size;
    return TRUE;
}

GBytes *ab_file_load(const char *path, gsize max_bytes, GError **error) {
    gsize size = 0;
    if (!measure(path, max_bytes, &size, error)) {
        return NULL;
    }
    FILE *file = g_fopen(path, "rb");
    if (!file) {
        ab_error_set(error, AB_ERROR_IO, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autofree char *data = g_malloc(size + 1);
    size = fread(data, 1, size, file);
    int failure = ferror(file) ? errno : 0;
    fclose(file);
    if (failure) {
        ab_error_set(error, AB_ERROR_IO, "%s: %s", path, g_strerror(failure));
        return NULL;
    }
    data[size] = '\0';
    return g_bytes_new_take(g_steal_pointer(&data), size);
}

GBytes *ab_resource_load(const char *name) {
    g_autofree char *path = g_strconcat("/animblend/", name, NULL);
    return g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

gboolean ab_path_has_extension(const char *path, const char *extension) {
    gsize length = strlen(path);
    gsize tail = strlen(extension);
    return length >= tail && g_ascii_strcasecmp(path + length - tail, extension) == 0;
}
