/* FML-APML and BML documents. GRETA fails silently, so they are checked here first. Any thread. */
#pragma once

#include <glib.h>

/* Of the text in a `speech` event. */
#define AB_MAX_SPOKEN_TEXT_BYTES 4096

typedef enum {
    AB_FML_APML,
    AB_FML_BML,
} AbFmlKind;

typedef enum {
    AB_COMPOSITION_UNKNOWN, /* the document has not been seen */
    AB_COMPOSITION_BLEND,
    AB_COMPOSITION_REPLACE,
    AB_COMPOSITION_APPEND,
} AbComposition;

typedef enum {
    AB_CONTENT_UNKNOWN, /* the document has not been seen */
    AB_CONTENT_NOTHING, /* that GRETA acts on */
    AB_CONTENT_FACE,    /* only expressions, whose frames may not bear the request's name */
    AB_CONTENT_MOTION,
    AB_CONTENT_SPEECH, /* with or without the rest */
} AbContent;

/* What to expect of GRETA. Zeroed for a document on GRETA's own machine. */
typedef struct {
    AbComposition composition;
    AbContent content;
    int first_ms, last_ms; /* when its first and last behaviours start, as far as numbers say */
    gboolean only_speaks;  /* it has no behaviour or intention but speech */
    gboolean shifts;       /* one of its behaviours lasts until another undoes it */
} AbFmlOutline;

typedef struct {
    AbFmlKind kind;
    AbFmlOutline outline;
    GBytes *text;        /* for GRETA: UTF-8, with no BOM or DOCTYPE; a NUL follows it */
    char *words;         /* that it speaks, up to AB_MAX_SPOKEN_TEXT_BYTES; may be "" */
    GPtrArray *warnings; /* strings, "NAME:LINE: what GRETA will ignore or trip on" */
} AbFml;

/* Errors read "NAME:LINE: cause". */
AbFml *ab_fml_read(GBytes *bytes, const char *name, GError **error);
void ab_fml_free(AbFml *fml);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbFml, ab_fml_free)

/* Whether bytes start as a document does, in any encoding, rather than as a path. */
gboolean ab_fml_is_document(const char *data, gsize size);

/* An FML-APML document that says `text`. `language` may be NULL for "english". */
char *ab_fml_from_text(const char *text, const char *language, AbComposition composition,
                       GError **error);

/* A copy for a `speech` event: single spaces between words, and cut at the limit. */
char *ab_spoken_text(const char *text);

/* The BML that cuts short whatever GRETA is playing, since it has no command for that. */
const char *ab_fml_hush(void);

/* "blend", "replace", "append" or "unknown"; and the other way round. */
const char *ab_composition_name(AbComposition composition);
AbComposition ab_composition_from_name(const char *name);

/* "nothing", "face", "motion", "speech" or "unknown"; and the other way round. */
const char *ab_content_name(AbContent content);
AbContent ab_content_from_name(const char *name);
