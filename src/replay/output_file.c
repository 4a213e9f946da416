#include "animblend/replay/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>

#include "animblend/base/error.h"

#define FILE_MODE 0666 /* less the umask */

struct AbOutputFile {
    char *path;
    char *draft; /* NULL while there is none on disk */
    FILE *stream;
};

static gboolean fail_with_errno(const AbOutputFile *file, GError **error) {
    return ab_fail(error, AB_ERROR_IO, "%s: %s", file->path, g_strerror(errno));
}

static gboolean open_draft(AbOutputFile *file, GError **error) {
    if (g_file_test(file->path, G_FILE_TEST_EXISTS) &&
        !g_file_test(file->path, G_FILE_TEST_IS_REGULAR)) {
        return ab_fail(error, AB_ERROR_IO, "%s: not a regular file", file->path);
    }
    g_autofree char *draft = g_strconcat(file->path, ".part-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(draft, O_WRONLY, FILE_MODE);
    if (descriptor < 0) {
        return fail_with_errno(file, error);
    }
    file->draft = g_steal_pointer(&draft);
    file->stream = fdopen(descriptor, "wb");
    return file->stream || fail_with_errno(file, error);
}

AbOutputFile *ab_output_file_new(const char *path, GError **error) {
#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN); /* or a limit on file sizes would leave the draft behind */
#endif
    g_autoptr(AbOutputFile) file = g_new0(AbOutputFile, 1);
    file->path = g_strdup(path);
    return open_draft(file, error) ? g_steal_pointer(&file) : NULL;
}

void ab_output_file_free(AbOutputFile *file) {
    if (file->stream) {
        fclose(file->stream);
    }
    if (file->draft) {
        g_remove(file->draft);
    }
    g_free(file->draft);
    g_free(file->path);
    g_free(file);
}

gboolean ab_output_file_write(AbOutputFile *file, const void *data, gsize size, GError **error) {
    return fwrite(data, 1, size, file->stream) == size || fail_with_errno(file, error);
}

gboolean ab_output_file_commit(AbOutputFile *file, GError **error) {
    if (fclose(g_steal_pointer(&file->stream)) != 0 || g_rename(file->draft, file->path) != 0) {
        return fail_with_errno(file, error);
    }
    g_clear_pointer(&file->draft, g_free);
    return TRUE;
}
