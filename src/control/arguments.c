/* Checks a command's arguments against its signature. */
#include <string.h>

#include "animblend/anim/mixer.h"
#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/control/command.h"

#define LARGEST_ID 9007199254740992.0 /* past 2^53, a double would name another request */

typedef struct {
    char letter;
    gboolean whole;
    const char *meaning;
    double low, high;
    double slack; /* how far past its bounds a sender's arithmetic may have left it */
} Range;

static const Range RANGES[] = {
    {'n', FALSE, "a number", -AB_MAX_VALUE, AB_MAX_VALUE, 0},
    {'w', FALSE, "a weight", 0, 1, 1e-5},
    {'a', FALSE, "an amount", 0, 2, 0},
    {'c', TRUE, "a count", 1, 100, 0},
    {'l', FALSE, "a length in metres", 0, AB_MAX_VALUE, 0},
    {'p', FALSE, "a speed in m/s", 0.01, 20, 0},
    {'x', FALSE, "a factor", -100, 100, 0},
    {'f', FALSE, "a fade in seconds", 0, 3600, 0},
    {'u', TRUE, "a port", 2, G_MAXUINT16, 0},
    {'i', TRUE, "an id", -LARGEST_ID, LARGEST_ID, 0},
};

static gboolean is_number(const AbArgument *argument) {
    return argument->type == AB_ARGUMENT_NUMBER || argument->type == AB_ARGUMENT_BOOLEAN;
}

static const Range *range_of(char letter) {
    for (guint i = 0; i < G_N_ELEMENTS(RANGES); i++) {
        if (RANGES[i].letter == letter) {
            return &RANGES[i];
        }
    }
    g_assert_not_reached();
}

static gboolean check_number(const AbArgument *argument, const Range *range, GError **error) {
    if (!is_number(argument)) {
        return ab_fail(error, AB_ERROR_INVALID, "is not %s", range->meaning);
    }
    if (!isfinite(argument->number)) {
        return ab_fail(error, AB_ERROR_INVALID, "is not finite");
    }
    /* As floats, so that a bound sent in single precision passes. */
    float number = (float)CLAMP(argument->number, -G_MAXFLOAT, G_MAXFLOAT);
    if (number < (float)(range->low - range->slack) ||
        number > (float)(range->high + range->slack)) {
        return ab_fail(error, AB_ERROR_INVALID, "is %g, but %s goes from %g to %g",
                       argument->number, range->meaning, range->low, range->high);
    }
    return !range->whole || argument->number == floor(argument->number) ||
           ab_fail(error, AB_ERROR_INVALID, "is %g, which is not a whole number", argument->number);
}

static gboolean check_string(const AbArgument *argument, gsize longest, GError **error) {
    if (argument->type != AB_ARGUMENT_STRING || !g_utf8_validate(argument->data, -1, NULL)) {
        return ab_fail(error, AB_ERROR_INVALID, "is not a UTF-8 string");
    }
    return argument->size <= longest ||
           ab_fail(error, AB_ERROR_LIMIT, "is longer than the limit of %zu bytes", longest);
}

static gboolean check_one(const AbArgument *argument, char letter, GError **error) {
    gboolean is_blob = argument->type == AB_ARGUMENT_BLOB;
    switch (letter) {
    case 'd':
        return argument->type == AB_ARGUMENT_STRING || is_blob ||
               ab_fail(error, AB_ERROR_INVALID, "is not a string or a blob");
    case 'b':
        return is_blob || ab_fail(error, AB_ERROR_INVALID, "is not a blob");
    case 't':
        return check_string(argument, AB_MAX_OSC_BYTES, error);
    case 's':
        return check_string(argument, AB_MAX_NAME_BYTES, error);
    case 'i':
        return argument->type == AB_ARGUMENT_NUMBER
                   ? check_number(argument, range_of(letter), error)
                   : check_string(argument, AB_MAX_NAME_BYTES, error);
    default:
        return check_number(argument, range_of(letter), error);
    }
}

static gboolean check_form(AbCall *call, const AbCommandRow *row, GError **error) {
    const char *usage = row->info.arguments;
    const char *other_form = strchr(row->signature, ',');
    const char *form = other_form && ab_call_has_string(call, 0) ? other_form + 1 : row->signature;
    call->fade = AB_DEFAULT_FADE;
    const char *letter = form;
    int done = 0;
    while (done < call->count && *letter && *letter != ',') {
        if (*letter == '|' || *letter == '+') {
            letter = *letter == '+' ? form : letter + 1;
            continue;
        }
        g_autoptr(GError) cause = NULL;
        if (!check_one(&call->arguments[done], *letter, &cause)) {
            return ab_fail(error, cause->code, "argument %d %s; expected: %s", done + 1,
                           cause->message, usage);
        }
        call->fade = *letter++ == 'f' ? (float)call->arguments[done].number : call->fade;
        done++;
    }
    if (done < call->count || g_ascii_isalpha(*letter)) {
        gboolean is_split = done > 0 && done < call->count && ab_call_has_string(call, 0);
        return ab_fail(error, AB_ERROR_INVALID, "got %d argument%s; expected: %s%s", call->count,
                       call->count == 1 ? "" : "s", *usage ? usage : "none",
                       is_split ? "; put double quotes round a text with spaces" : "");
    }
    return TRUE;
}

static gboolean is_button(const AbCall *call) {
    return call->count == 1 && is_number(call->arguments) &&
           (call->arguments->number == 0 || call->arguments->number == 1);
}

gboolean ab_call_check_arguments(AbCall *call, const AbCommandRow *row, GError **error) {
    AbCall bare = *call;
    bare.count = 0;
    if (is_button(call) && !check_form(call, row, NULL) && check_form(&bare, row, NULL)) {
        bare.is_release = call->arguments->number == 0;
        *call = bare;
        return TRUE;
    }
    return check_form(call, row, error);
}

gboolean ab_call_target(const AbCall *call, const AbWorld *world, AbTarget *target,
                        GError **error) {
    if (ab_call_has_string(call, 0)) {
        return ab_target_find(world, call->arguments[0].data, target, error);
    }
    *target = call->count > 0 ? ab_target_at(ab_call_vector(call, 0)) : AB_NO_TARGET;
    return TRUE;
}

char *ab_argument_id(const AbArgument *argument) {
    return argument->type == AB_ARGUMENT_STRING
               ? g_strdup(argument->data)
               : g_strdup_printf("%" G_GINT64_FORMAT, (gint64)argument->number);
}
