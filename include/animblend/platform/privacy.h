/* Who may read a file. Of POSIX's modes Windows keeps one distinction: a private file has an access
 * list of its own, naming only its user and the system, and any other inherits its folder's. */
#pragma once

#include <glib.h>

#define AB_MODE_PRIVATE 0600
#define AB_MODE_ORDINARY 0666 /* less the umask */
#define AB_MODE_OTHERS_READ 0004

/* Its bits for reading and writing, or -1 if there is no such file. */
int ab_file_mode(const char *path);

/* Keeps an open file from all but its owner and, in a set-group-ID folder, its group. */
void ab_file_make_private(int descriptor, const char *path);

/* A new temporary folder that no other user can enter. `pattern` is as for g_dir_make_tmp(). */
char *ab_private_folder_new(const char *pattern, GError **error);

/* Whether it is a folder, and no link, that belongs to this process's user. */
gboolean ab_folder_is_ours(const char *path);
