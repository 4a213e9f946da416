/* What files need beyond GLib. Paths are UTF-8, links are followed, and a failure sets errno. */
#pragma once

#include <glib.h>

typedef struct {
    gboolean is_regular;
    guint64 size;
    guint64 device, number; /* together they tell it from any other */
    gint64 modified_s;
    int modified_ns; /* on top of that */
} AbFileFacts;

/* Use this and never g_stat(), whose struct differs between Windows' compilers. */
gboolean ab_file_examine(const char *path, AbFileFacts *facts);

void ab_file_set_modified(const char *path, gint64 seconds, int nanoseconds);

/* Opens a file for writing bytes, or gives -1. A new one gets `mode`; see privacy.h. */
int ab_file_open_to_write(const char *path, int mode);

/* Takes a lock that ends with the descriptor and keeps no reader out. FALSE only if another has
 * it. */
gboolean ab_file_lock(int descriptor);
gboolean ab_file_is_locked(const char *path);

/* The absolute path, without links, of a file that exists; else NULL. */
char *ab_path_resolve(const char *path);

/* Whether its spelling alone sends the system to another machine, a device or a hidden stream, as
 * on Windows "\\server\share", "COM1" and "file:stream" do. Nothing is opened to find out. */
gboolean ab_path_is_special(const char *path);
