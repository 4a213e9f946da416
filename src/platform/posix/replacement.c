#include "animblend/platform/replacement.h"

#include <gio/gfiledescriptorbased.h>
#include <gio/gio.h>

struct AbReplacement {
    GFileOutputStream *stream;
};

AbReplacement *ab_replacement_new(const char *path, GError **error) {
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    AbReplacement replacement = {g_file_replace(file, NULL, FALSE, 0, NULL, error)};
    return replacement.stream ? g_memdup2(&replacement, sizeof replacement) : NULL;
}

void ab_replacement_free(AbReplacement *replacement) {
    g_autoptr(GCancellable) discard = g_cancellable_new();
    g_cancellable_cancel(discard);
    g_output_stream_close(G_OUTPUT_STREAM(replacement->stream), discard, NULL);
    g_object_unref(replacement->stream);
    g_free(replacement);
}

int ab_replacement_descriptor(const AbReplacement *replacement) {
    return g_file_descriptor_based_get_fd(G_FILE_DESCRIPTOR_BASED(replacement->stream));
}

gboolean ab_replacement_commit(AbReplacement *replacement, GError **error) {
    return g_output_stream_close(G_OUTPUT_STREAM(replacement->stream), NULL, error);
}
