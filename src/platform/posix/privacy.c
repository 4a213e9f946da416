#include "animblend/platform/privacy.h"

#include <sys/stat.h>
#include <unistd.h>

#include "animblend/platform/files.h"

int ab_file_mode(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (int)(status.st_mode & AB_MODE_ORDINARY) : -1;
}

void ab_file_make_private(int descriptor, const char *path) {
    g_autofree char *target = ab_path_resolve(path);
    g_autofree char *folder = g_path_get_dirname(target ? target : path);
    struct stat status;
    gboolean is_shared = stat(folder, &status) == 0 && (status.st_mode & S_ISGID);
    fchmod(descriptor, AB_MODE_PRIVATE | (is_shared ? S_IRGRP : 0));
}

char *ab_private_folder_new(const char *pattern, GError **error) {
    return g_dir_make_tmp(pattern, error);
}

gboolean ab_folder_is_ours(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid();
}
