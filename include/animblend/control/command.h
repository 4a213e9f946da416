/* Commands, and the rows that say which are taken. */
#pragma once

#include "animblend/control/target.h"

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
    AB_ACTION_SILENT, /* a streamed message, done: answer nothing */
    AB_ACTION_OBJECT, /* done, but tell GRETA too */
    AB_ACTION_FML,    /* read and check the document, then hand it to the character's driver */
    AB_ACTION_RELOAD,
    AB_ACTION_STATUS,
    AB_ACTION_SUBSCRIBE,
    AB_ACTION_UNSUBSCRIBE,
    AB_ACTION_HOST, /* whatever the row's address stands for */
} AbAction;

/* For help texts and for checking the manual. In an address, a segment in capitals is a name: C a
 * character's, L a layer's. */
typedef struct {
    const char *address;   /* "/character/C/layer/L/play" */
    const char *arguments; /* "motion [fade]" */
} AbCommandInfo;

typedef struct {
    AbAction action;
    const AbCommandInfo *row;
    const AbCharacterView *character; /* the one addressed, or NULL */
    const char *object;               /* for AB_ACTION_OBJECT; owned by the scene */
    AbTransform placement;            /* likewise */
} AbOutcome;

/* A command whose address has been resolved and whose arguments have passed its row's checks. */
typedef struct {
    int layer;        /* the address's L */
    const char *name; /* its other name, such as PART, HAND or ID, decoded */
    int count;
    const AbArgument *arguments;
    float fade;          /* as given, or the default */
    gboolean is_release; /* of a button: it is answered, but not run */
    AbOutcome *outcome;
} AbCall;

/* A signature has a letter per argument:
 *   s a name      t a text       d a text or a blob   b a blob   i a name or a whole number
 *   n a number    w a weight     a an amount, 0 to 2  c a count  f a fade
 *   l a length    x a speed of play                   p a speed over the ground   u a port
 * The arguments may stop at any "|". A final "+" repeats the form. A "," begins another form, for
 * when the first argument is a string. */
typedef struct {
    AbCommandInfo info;
    const char *signature;

    /* Checks everything before it changes anything. NULL leaves the whole command to the host. */
    gboolean (*run)(gpointer self, const AbCall *call, GError **error);
    AbAction action;
} AbCommandRow;

// clang-format off
#define AB_END_OF_COMMANDS {.signature = NULL}
// clang-format on

/* Checks the call's arguments against the row, and sets its fade. A lone 1 or 0 that the row does
 * not take is a button's press or release, and is dropped. */
gboolean ab_call_check_arguments(AbCall *call, const AbCommandRow *row, GError **error);

static inline float ab_call_number(const AbCall *call, int index, float fallback) {
    return index < call->count ? (float)call->arguments[index].number : fallback;
}

/* For the letter w, which allows a sender's rounding errors. NAN may be the fallback. */
static inline float ab_call_weight(const AbCall *call, int index, float fallback) {
    return ab_clamp(ab_call_number(call, index, fallback), 0, 1);
}

static inline AbVec3 ab_call_vector(const AbCall *call, int first) {
    return (AbVec3){ab_call_number(call, first, 0), ab_call_number(call, first + 1, 0),
                    ab_call_number(call, first + 2, 0)};
}

/* Degrees in, radians from -pi to pi out. */
static inline float ab_call_angle(const AbCall *call, int index, float fallback) {
    return index < call->count ? (float)remainder(call->arguments[index].number, 360) * AB_DEGREE
                               : fallback;
}

static inline gboolean ab_call_has_string(const AbCall *call, int index) {
    return index < call->count && call->arguments[index].type == AB_ARGUMENT_STRING;
}

/* Reads a target, "x y z" or a name, from the first arguments; with none, AB_NO_TARGET. */
gboolean ab_call_target(const AbCall *call, const AbWorld *world, AbTarget *target, GError **error);

/* A copy of an argument of the letter i, as text. */
char *ab_argument_id(const AbArgument *argument);
