/* A file that appears whole or not at all, and costs no other file.
 *
 * It replaces an earlier output of the same command that nobody has changed since, and keeps that
 * one's mode and links. Any other file is moved aside, as by ab_file_claim(). */
#pragma once

#include <glib.h>

typedef struct AbOutputFile AbOutputFile;

/* `command` is the subcommand's name. A new file that `is_private` is for its owner alone. */
AbOutputFile *ab_output_file_new(const char *path, const char *command, gboolean is_private,
                                 GError **error);

/* Unless it has been committed, discards what was written and puts back what was there. */
void ab_output_file_free(AbOutputFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbOutputFile, ab_output_file_free)

const char *ab_output_file_path(const AbOutputFile *file);

gboolean ab_output_file_write(AbOutputFile *file, const void *data, gsize size, GError **error);

/* For a library that does its own writing. It stays the file's. */
int ab_output_file_descriptor(const AbOutputFile *file);

/* Puts the file in place, and tells of one that was moved aside. It can then only be freed. */
gboolean ab_output_file_commit(AbOutputFile *file, GError **error);

/* Sets the usage error for an output that is also an input, and gives FALSE. */
gboolean ab_output_file_refuse_input(const char *path, GError **error);
