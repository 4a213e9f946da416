#include "platform/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>

wchar_t *ab_widen(const char *text) {
    wchar_t *wide = g_utf8_to_utf16(text, -1, NULL, NULL, NULL);
    return wide ? wide : g_new0(wchar_t, 1);
}

gboolean ab_win32_fail(GError **error, const char *what) {
    g_autofree char *cause = g_win32_error_message((int)GetLastError());
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s: %s", what, cause);
    return FALSE;
}

static int errno_for(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return EBUSY;
    case ERROR_FILE_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
        return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_INVALID_NAME:
        return EINVAL;
    default:
        return EIO;
    }
}

HANDLE ab_win32_open(const char *path, DWORD access, DWORD disposition,
                     PSECURITY_DESCRIPTOR security) {
    g_autofree wchar_t *wide = ab_widen(path);
    SECURITY_ATTRIBUTES attributes = {sizeof attributes, security, .bInheritHandle = FALSE};
    DWORD folders_too = access & GENERIC_WRITE ? 0 : FILE_FLAG_BACKUP_SEMANTICS;
    HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              &attributes, disposition, FILE_ATTRIBUTE_NORMAL | folders_too, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        errno = errno_for(GetLastError());
        return NULL;
    }
    return file;
}

wchar_t *ab_win32_final_path(HANDLE file) {
    DWORD room = file ? GetFinalPathNameByHandleW(file, NULL, 0, 0) + 1 : 1;
    g_autofree wchar_t *path = g_new0(wchar_t, room);
    DWORD length = file ? GetFinalPathNameByHandleW(file, path, room, 0) : 0;
    return length > 0 && length < room ? g_steal_pointer(&path) : NULL;
}

int ab_win32_descriptor(HANDLE file) {
    return file ? _open_osfhandle((intptr_t)file, O_WRONLY | O_BINARY | O_NOINHERIT) : -1;
}

HANDLE ab_win32_open_subprocess(GSubprocess *process, DWORD access) {
    const char *identifier = g_subprocess_get_identifier(process);
    return identifier ? OpenProcess(access, FALSE, g_ascii_strtoull(identifier, NULL, 10)) : NULL;
}
