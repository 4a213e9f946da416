/* Scripts: commands as text, each after its time. docs/scripts.md has the syntax. */
#pragma once

#include "animblend/scene/command.h"

#define AB_MAX_SCRIPT_BYTES ((gsize)16 << 20)

typedef enum {
    AB_SCRIPT_AT,    /* `time_us` from the start */
    AB_SCRIPT_LATER, /* `time_us` after the line before */
    AB_SCRIPT_AFTER, /* at the next such event */
} AbScriptTiming;

typedef struct {
    int number; /* in its file */
    AbScriptTiming timing;
    gint64 time_us;
    const char *event, *state;
    const char *whose; /* the event's character, id or detail; or NULL for any */
    AbCommand command; /* its paths are absolute */
} AbScriptLine;

/* Counted, and read-only. */
typedef struct {
    const char *name; /* for errors */
    const char *folder;
    const char *text;
    GArray *lines;    /* AbScriptLine */
    GPtrArray *files; /* the paths that its commands read */
    GStringChunk *strings;
} AbScript;

/* Where a script's text stands. */
typedef struct {
    const char *name;
    int first_line;
    const char *folder; /* where its paths start */
} AbScriptPlace;

/* Errors read "NAME:LINE: cause". Times, events, addresses and the form of arguments are checked;
 * the names in them are not. */
AbScript *ab_script_parse(const char *text, const AbScriptPlace *place, GError **error);
AbScript *ab_script_load(const char *path, GError **error);

AbScript *ab_script_ref(AbScript *script);
void ab_script_unref(AbScript *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbScript, ab_script_unref)

static inline const AbScriptLine *ab_script_line(const AbScript *script, guint index) {
    return &g_array_index(script->lines, AbScriptLine, index);
}

/* The first line that reads one of its `files`. */
const AbScriptLine *ab_script_line_of_file(const AbScript *script, const char *path);

/* Puts "NAME:LINE: ADDRESS: " in front of an error that is already set. */
void ab_script_locate_error(GError **error, const AbScript *script, const AbScriptLine *line);

/* --- Words, as in a script and on the command line of `send`. --- */

/* A decimal number and nothing else: "inf", "nan" and "0x1" are names. */
gboolean ab_word_is_number(const char *word, double *number);

/* The argument at that place of a command. It is text wherever the command takes only text, since a
 * clip may be called "01". It borrows the word. */
AbArgument ab_word_to_argument(const char *address, int index, const char *word);
