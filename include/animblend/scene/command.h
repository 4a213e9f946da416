/* The one table of commands, whatever route they come by. */
#pragma once

#include "animblend/scene/scene.h"

typedef enum {
    AB_ARGUMENT_NUMBER,  /* OSC i, h, f, d */
    AB_ARGUMENT_BOOLEAN, /* T, F: the number 1 or 0 */
    AB_ARGUMENT_STRING,  /* s, S */
    AB_ARGUMENT_BLOB,    /* b */
    AB_ARGUMENT_OTHER,
} AbArgumentType;

typedef struct {
    AbArgumentType type;
    double number;
    const char *data; /* a string with its NUL, or a blob; not necessarily UTF-8 */
    gsize size;       /* without the NUL */
} AbArgument;

typedef struct {
    const char *address;
    int argument_count;
    const AbArgument *arguments;
} AbCommand;

/* What is left for the host to do. The arguments have passed the table's checks. */
typedef enum {
    AB_ACTION_NONE,   /* done: answer /ok */
    AB_ACTION_SILENT, /* face tracking, done: answer nothing */
    AB_ACTION_OBJECT, /* done, but tell GRETA too */
    AB_ACTION_FML,    /* read and check the document, then hand it to the character's driver */
    AB_ACTION_RELOAD,
    AB_ACTION_STATUS,
    AB_ACTION_SUBSCRIBE,
    AB_ACTION_UNSUBSCRIBE,
} AbAction;

typedef struct {
    AbAction action;
    const AbCharacterView *character; /* the one addressed, or NULL */
    const char *object;               /* for AB_ACTION_OBJECT; owned by the scene */
    AbTransform placement;            /* likewise */
} AbOutcome;

/* Runs a command at once. A refused command changes nothing; its error says what was expected, and
 * leaves the address for the caller to add. */
gboolean ab_scene_command(AbScene *scene, gint64 time_us, const AbCommand *command,
                          AbOutcome *outcome, GError **error);

/* A row of the table, for help texts and for checking the manual. */
typedef struct {
    const char *address;   /* "/character/C/layer/L/play" */
    const char *arguments; /* "motion [fade]" */
} AbCommandInfo;

/* NULL past the last. */
const AbCommandInfo *ab_command_info(int index);
