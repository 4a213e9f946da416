#include "animblend/platform/users.h"

#include "animblend/platform/sockets.h"
#include "platform/windows/win32.h"

#include <sddl.h>

#define SYSTEM_SID "S-1-5-18"
#define KERNEL_PROCESS 4
#define NAME_LENGTH 257

/* In place of a SID. Only an administrator may look into another user's processes. */
#define STRANGER "stranger"

gint64 ab_win32_user_of_sid(PSID sid) {
    g_auto(AbLocal) text = NULL;
    return g_quark_from_string(ConvertSidToStringSidA(sid, (char **)&text) ? text : STRANGER);
}

static gint64 user_of(HANDLE process) {
    g_auto(AbHandle) token = NULL;
    struct {
        TOKEN_USER head;
        BYTE sid[SECURITY_MAX_SID_SIZE];
    } user;
    gboolean is_known = process && OpenProcessToken(process, TOKEN_QUERY, &token) &&
                        GetTokenInformation(token, TokenUser, &user, sizeof user, &(DWORD){0});
    return is_known ? ab_win32_user_of_sid(user.head.User.Sid)
                    : g_quark_from_static_string(STRANGER);
}

gint64 ab_win32_our_user(void) {
    static gsize user;
    if (g_once_init_enter(&user)) {
        g_once_init_leave(&user, user_of(GetCurrentProcess()));
    }
    return (gint64)user;
}

gint64 ab_win32_user_of_process(DWORD process_id) {
    if (process_id == KERNEL_PROCESS) {
        return g_quark_from_static_string(SYSTEM_SID);
    }
    g_auto(AbHandle) process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, process_id);
    gboolean has_exited = !process && GetLastError() == ERROR_INVALID_PARAMETER;
    return has_exited ? AB_OWNER_UNKNOWN : user_of(process);
}

gint64 ab_user_find(const char *name) {
    g_autofree wchar_t *wide = ab_widen(name);
    g_auto(AbLocal) spelt_out = NULL;
    if (g_str_has_prefix(name, "S-") && ConvertStringSidToSidW(wide, &spelt_out)) {
        return ab_win32_user_of_sid(spelt_out);
    }
    BYTE sid[SECURITY_MAX_SID_SIZE];
    wchar_t domain[NAME_LENGTH];
    SID_NAME_USE use = SidTypeUnknown;
    gboolean is_found = LookupAccountNameW(NULL, wide, sid, &(DWORD){sizeof sid}, domain,
                                           &(DWORD){NAME_LENGTH}, &use);
    return is_found && use == SidTypeUser ? ab_win32_user_of_sid(sid) : -1;
}

char *ab_user_name(gint64 id) {
    const char *text = g_quark_to_string((GQuark)id);
    if (g_str_equal(text, STRANGER)) {
        return NULL;
    }
    g_auto(AbLocal) sid = NULL;
    wchar_t name[NAME_LENGTH];
    wchar_t domain[NAME_LENGTH];
    gboolean is_found = ConvertStringSidToSidA(text, &sid) &&
                        LookupAccountSidW(NULL, sid, name, &(DWORD){NAME_LENGTH}, domain,
                                          &(DWORD){NAME_LENGTH}, &(SID_NAME_USE){SidTypeUnknown});
    return is_found ? g_utf16_to_utf8(name, -1, NULL, NULL, NULL) : g_strdup(text);
}

gboolean ab_user_is_in_our_group(G_GNUC_UNUSED gint64 id) {
    return FALSE;
}

char *ab_user_our_group_name(void) {
    return NULL;
}

gboolean ab_user_is_us(gint64 id) {
    return id == ab_win32_our_user() || id == g_quark_from_static_string(SYSTEM_SID);
}
