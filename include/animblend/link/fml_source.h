/* The argument of an `fml` command, or of a `say` without a <voice>, turned into what GRETA is
 * sent. */
#pragma once

#include "animblend/greta/fml.h"
#include "animblend/scene/command.h"

#define AB_GRETA_PATH_PREFIX "greta:"

/* What a command asks for, copied so that another thread can read the document. */
typedef struct {
    GBytes *source; /* a NUL follows it */
    gboolean is_document;
    gboolean is_said; /* the source is words, in `language` or English... */
    gboolean waits;   /* ...to follow other speech. Else they go over any gesture or expression */
    char *language;
    char *id;      /* or NULL */
    GStrv folders; /* all that may be read from; NULL for anywhere */
} AbFmlSource;

/* `command` has passed the table's checks. A `remote` sender is confined even without `folders`. */
void ab_fml_source_init(AbFmlSource *source, const AbCommand *command, GStrv folders,
                        gboolean remote);
void ab_fml_source_clear(AbFmlSource *source);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AbFmlSource, ab_fml_source_clear)

/* A checked document, or a path on GRETA's machine. Counted, and shared between threads. */
typedef struct {
    char *name;       /* see greta/name.h */
    AbFml *fml;       /* NULL for a path on GRETA's machine... */
    char *greta_path; /* ...which is this */

    gint sent;        /* atomic: it has gone to GRETA */
    char *spool_file; /* removed with the last reference; or NULL */
} AbFmlDocument;

/* Reads and checks the document. Blocks; any thread. */
AbFmlDocument *ab_fml_source_load(const AbFmlSource *source, GError **error);

/* Takes `name` and `fml`. */
AbFmlDocument *ab_fml_document_new(char *name, AbFml *fml);
AbFmlDocument *ab_fml_document_ref(AbFmlDocument *document);
void ab_fml_document_unref(AbFmlDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbFmlDocument, ab_fml_document_unref)
