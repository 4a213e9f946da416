#include "animblend/platform/files.h"

#include <io.h>
#include <string.h>

#include "animblend/platform/privacy.h"
#include "platform/windows/win32.h"

#define UNITS_PER_SECOND 10000000
#define SECONDS_BEFORE_1970 G_GINT64_CONSTANT(11644473600)
#define LONG_PREFIX "\\\\?\\"
#define LONG_UNC_PREFIX "\\\\?\\UNC\\"

/* A lock keeps readers from the bytes that it covers, so ours covers one that no file reaches. */
#define LOCKED_BYTE (&(OVERLAPPED){.OffsetHigh = G_MAXINT32})

gboolean ab_file_examine(const char *path, AbFileFacts *facts) {
    g_auto(AbHandle) file = ab_win32_open(path, 0, OPEN_EXISTING, NULL);
    BY_HANDLE_FILE_INFORMATION info;
    *facts = (AbFileFacts){0};
    if (!file || GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &info)) {
        return file != NULL;
    }
    FILETIME written = info.ftLastWriteTime;
    guint64 units = ab_join_words(written.dwHighDateTime, written.dwLowDateTime);
    *facts = (AbFileFacts){.is_regular = !(info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY),
                           .size = ab_join_words(info.nFileSizeHigh, info.nFileSizeLow),
                           .device = info.dwVolumeSerialNumber,
                           .number = ab_join_words(info.nFileIndexHigh, info.nFileIndexLow),
                           .modified_s = (gint64)(units / UNITS_PER_SECOND) - SECONDS_BEFORE_1970,
                           .modified_ns = (int)(units % UNITS_PER_SECOND) * AB_FILETIME_NS};
    return TRUE;
}

void ab_file_set_modified(const char *path, gint64 seconds, int nanoseconds) {
    g_auto(AbHandle) file = ab_win32_open(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING, NULL);
    ULARGE_INTEGER units = {.QuadPart = (seconds + SECONDS_BEFORE_1970) * UNITS_PER_SECOND +
                                        nanoseconds / AB_FILETIME_NS};
    SetFileTime(file, NULL, NULL, &(FILETIME){units.LowPart, units.HighPart});
}

int ab_file_open_to_write(const char *path, int mode) {
    g_auto(AbLocal) security = mode & AB_MODE_OTHERS_READ ? NULL : ab_win32_private_security(FALSE);
    return ab_win32_descriptor(ab_win32_open(path, GENERIC_WRITE, OPEN_ALWAYS, security));
}

static gboolean try_lock(HANDLE file, DWORD kind) {
    return LockFileEx(file, kind | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, LOCKED_BYTE) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

gboolean ab_file_lock(int descriptor) {
    return try_lock((HANDLE)_get_osfhandle(descriptor), LOCKFILE_EXCLUSIVE_LOCK);
}

gboolean ab_file_is_locked(const char *path) {
    g_auto(AbHandle) file = ab_win32_open(path, GENERIC_READ, OPEN_EXISTING, NULL);
    gboolean is_locked = file && !try_lock(file, 0);
    if (file && !is_locked) {
        UnlockFileEx(file, 0, 1, 0, LOCKED_BYTE); /* closing does so only in its own time */
    }
    return is_locked;
}

char *ab_path_resolve(const char *path) {
    g_auto(AbHandle) file = ab_win32_open(path, 0, OPEN_EXISTING, NULL);
    g_autofree wchar_t *wide = ab_win32_final_path(file);
    g_autofree char *final = wide ? g_utf16_to_utf8(wide, -1, NULL, NULL, NULL) : NULL;
    if (!final || !g_str_has_prefix(final, LONG_PREFIX)) {
        return g_steal_pointer(&final);
    }
    return g_str_has_prefix(final, LONG_UNC_PREFIX)
               ? g_strconcat("\\\\", final + strlen(LONG_UNC_PREFIX), NULL)
               : g_strdup(final + strlen(LONG_PREFIX));
}

/* A device's name counts in any folder, with any extension, and with spaces after it. */
static gboolean names_device(const char *path) {
    return g_regex_match_simple(
        "(^|[/\\\\])(CON|PRN|AUX|NUL|CONIN\\$|CONOUT\\$|(COM|LPT)[0-9¹²³]) *($|[./\\\\])", path,
        G_REGEX_CASELESS, 0);
}

gboolean ab_path_is_special(const char *path) {
    gboolean has_drive = g_ascii_isalpha(path[0]) && path[1] == ':';
    const char *rest = has_drive ? path + 2 : path;
    /* "\\server" and "\\.\device"; the question mark is of the kernel's own "\??\". */
    return (G_IS_DIR_SEPARATOR(path[0]) && G_IS_DIR_SEPARATOR(path[1])) || strpbrk(rest, ":?") ||
           !g_utf8_validate(path, -1, NULL) || names_device(rest);
}
