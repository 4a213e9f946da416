#include "animblend/platform/privacy.h"

#include <io.h>

#include "platform/windows/win32.h"

#include <aclapi.h>
#include <sddl.h>

#define OWN_LIST (DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION)

AbLocal ab_win32_private_security(gboolean is_folder) {
    const char *user = g_quark_to_string((GQuark)ab_win32_our_user());
    const char *inheritance = is_folder ? "OICI" : "";
    g_autofree char *text =
        g_strdup_printf("D:P(A;%s;FA;;;%s)(A;%s;FA;;;SY)", inheritance, user, inheritance);
    AbLocal security = NULL;
    ConvertStringSecurityDescriptorToSecurityDescriptorA(text, SDDL_REVISION_1, &security, NULL);
    g_assert(security);
    return security;
}

static gboolean lets_others_read(const ACCESS_ALLOWED_ACE *entry) {
    PSID sid = (PSID)&entry->SidStart;
    return entry->Header.AceType == ACCESS_ALLOWED_ACE_TYPE && (entry->Mask & FILE_READ_DATA) &&
           (IsWellKnownSid(sid, WinWorldSid) || IsWellKnownSid(sid, WinBuiltinUsersSid) ||
            IsWellKnownSid(sid, WinAuthenticatedUserSid));
}

int ab_file_mode(const char *path) {
    g_auto(AbHandle) file = ab_win32_open(path, READ_CONTROL, OPEN_EXISTING, NULL);
    if (!file) {
        return -1;
    }
    g_auto(AbLocal) security = NULL;
    ACL *list = NULL; /* a disk without access lists has none */
    GetSecurityInfo(file, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL, &list, NULL,
                    &security);
    void *entry = NULL;
    for (DWORD i = 0; list && GetAce(list, i, &entry); i++) {
        if (lets_others_read(entry)) {
            return AB_MODE_ORDINARY;
        }
    }
    return list ? AB_MODE_PRIVATE : AB_MODE_ORDINARY;
}

static void make_private(const wchar_t *path, gboolean is_folder) {
    g_auto(AbLocal) security = ab_win32_private_security(is_folder);
    SetFileSecurityW(path, OWN_LIST, security);
}

/* The descriptor may be a draft's, which is not yet at the path. */
void ab_file_make_private(int descriptor, G_GNUC_UNUSED const char *path) {
    g_autofree wchar_t *place = ab_win32_final_path((HANDLE)_get_osfhandle(descriptor));
    if (place) {
        make_private(place, FALSE);
    }
}

/* %TEMP% is usually the user's own, but need not be. */
char *ab_private_folder_new(const char *pattern, GError **error) {
    char *folder = g_dir_make_tmp(pattern, error);
    if (folder) {
        g_autofree wchar_t *wide = ab_widen(folder);
        make_private(wide, TRUE);
    }
    return folder;
}

gboolean ab_folder_is_ours(const char *path) {
    g_autofree wchar_t *wide = ab_widen(path);
    DWORD kind =
        GetFileAttributesW(wide) & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT);
    g_auto(AbLocal) security = NULL;
    PSID owner = NULL;
    if (kind == FILE_ATTRIBUTE_DIRECTORY) {
        GetNamedSecurityInfoW(wide, SE_FILE_OBJECT, OWNER_SECURITY_INFORMATION, &owner, NULL, NULL,
                              NULL, &security);
    }
    /* What an elevated program makes belongs to all the administrators. */
    return owner && (IsWellKnownSid(owner, WinBuiltinAdministratorsSid) ||
                     ab_win32_user_of_sid(owner) == ab_win32_our_user());
}
