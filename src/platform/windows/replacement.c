/* g_file_replace() would give the draft its folder's access list, and us no descriptor. */
#include "animblend/platform/replacement.h"

#include <glib/gstdio.h>
#include <io.h>

#include "platform/windows/win32.h"

#include <aclapi.h>

struct AbReplacement {
    char *path, *draft;
    int descriptor; /* -1 once it is closed */
};

AbReplacement *ab_replacement_new(const char *path, GError **error) {
    g_autofree wchar_t *wide = ab_widen(path);
    g_auto(AbLocal) security = NULL;
    GetNamedSecurityInfoW(wide, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL, NULL, NULL,
                          &security);
    g_autofree char *draft = g_strdup_printf("%s.draft-%08x", path, g_random_int());
    HANDLE file = ab_win32_open(draft, GENERIC_WRITE, CREATE_NEW, security);
    if (!file) {
        ab_win32_fail(error, draft);
        return NULL;
    }
    AbReplacement replacement = {g_strdup(path), g_strdup(draft), ab_win32_descriptor(file)};
    return g_memdup2(&replacement, sizeof replacement);
}

void ab_replacement_free(AbReplacement *replacement) {
    if (replacement->descriptor >= 0) {
        _close(replacement->descriptor);
    }
    g_remove(replacement->draft);
    g_free(replacement->draft);
    g_free(replacement->path);
    g_free(replacement);
}

int ab_replacement_descriptor(const AbReplacement *replacement) {
    return replacement->descriptor;
}

gboolean ab_replacement_commit(AbReplacement *replacement, GError **error) {
    g_assert(replacement->descriptor >= 0);
    if (!FlushFileBuffers((HANDLE)_get_osfhandle(replacement->descriptor))) {
        return ab_win32_fail(error, "cannot write it");
    }
    _close(replacement->descriptor);
    replacement->descriptor = -1;
    g_autofree wchar_t *from = ab_widen(replacement->draft);
    g_autofree wchar_t *to = ab_widen(replacement->path);
    return MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING) ||
           ab_win32_fail(error, "cannot replace it; close any program that has it open");
}
