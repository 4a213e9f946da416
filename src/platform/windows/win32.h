/* What the Windows files share. */
#pragma once

#include <gio/gio.h>
#include <winsock2.h> /* before windows.h, which would bring in its predecessor */

#include <windows.h>

#define AB_OUT_OF_TIME_STATUS ERROR_TIMEOUT
#define AB_FILETIME_NS 100

/* A HANDLE for g_auto(), which may also be NULL or INVALID_HANDLE_VALUE. */
typedef HANDLE AbHandle;

static inline void ab_handle_close(AbHandle *handle) {
    if (*handle && *handle != INVALID_HANDLE_VALUE) {
        CloseHandle(*handle);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AbHandle, ab_handle_close)

/* Memory that Windows has allocated for us. */
typedef void *AbLocal;
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(AbLocal, LocalFree, NULL)

static inline guint64 ab_join_words(DWORD high, DWORD low) {
    return (guint64)high << 32 | low;
}

/* UTF-16 for the system. What is not UTF-8 becomes empty, and so names nothing. */
wchar_t *ab_widen(const char *text);

/* Sets the error to `what` and GetLastError()'s message, and gives FALSE. */
gboolean ab_win32_fail(GError **error, const char *what);

/* CreateFileW(), keeping nobody else out. `security` may be NULL. NULL with errno set if it fails.
 */
HANDLE ab_win32_open(const char *path, DWORD access, DWORD disposition,
                     PSECURITY_DESCRIPTOR security);

/* Where an open file is, in the form that begins with "\\?\". NULL for NULL, or if it has no path.
 */
wchar_t *ab_win32_final_path(HANDLE file);

/* A descriptor for writing bytes that takes the file; -1 for NULL. */
int ab_win32_descriptor(HANDLE file);

/* For a file, or a folder and all that is made in it, that only we and the system may open. */
AbLocal ab_win32_private_security(gboolean is_folder);

/* NULL if it has exited. */
HANDLE ab_win32_open_subprocess(GSubprocess *process, DWORD access);

/* A user's id is the quark of their SID, as text. */
gint64 ab_win32_user_of_sid(PSID sid);
gint64 ab_win32_our_user(void);

/* AB_OWNER_UNKNOWN if it has exited. One that we may not look into gets an id that is nobody's. */
gint64 ab_win32_user_of_process(DWORD process_id);
