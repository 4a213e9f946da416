/* Checks a command's arguments against its signature. */
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "scene/call.h"

typedef struct {
    char letter;
    const char *meaning;
    double low, high;
} Range;

static const Range RANGES[] = {
    {'n', "a number", -AB_MAX_VALUE, AB_MAX_VALUE},
    {'w', "a weight", 0, 1},
    {'p', "a speed in m/s", 0.01, 20},
    {'x', "a factor", -100, 100},
    {'f', "a fade in seconds", 0, 3600},
};

static gboolean check_number(const AbArgument *argument, char letter, GError **error) {
    const Range *range = RANGES;
    while (range->letter != letter) {
        range++;
    }
    if (argument->type != AB_ARGUMENT_NUMBER && argument->type != AB_ARGUMENT_BOOLEAN) {
        return ab_fail(error, AB_ERROR_INVALID, "is not %s", range->meaning);
    }
    if (!isfinite(argument->number)) {
        return ab_fail(error, AB_ERROR_INVALID, "is not finite");
    }
    /* As floats, so that a bound sent in single precision passes. */
    float number = (float)CLAMP(argument->number, -G_MAXFLOAT, G_MAXFLOAT);
    if (number < (float)range->low || number > (float)range->high) {
        return ab_fail(error, AB_ERROR_INVALID, "is %g, but %s goes from %g to %g",
                       argument->number, range->meaning, range->low, range->high);
    }
    return TRUE;
}

static gboolean check_one(const AbArgument *argument, char letter, GError **error) {
    if (letter == 'd') {
        return argument->type == AB_ARGUMENT_STRING || argument->type == AB_ARGUMENT_BLOB ||
               ab_fail(error, AB_ERROR_INVALID, "is not a string or a blob");
    }
    if (letter != 's') {
        return check_number(argument, letter, error);
    }
    if (argument->type != AB_ARGUMENT_STRING || !g_utf8_validate(argument->data, -1, NULL)) {
        return ab_fail(error, AB_ERROR_INVALID, "is not a UTF-8 string");
    }
    return argument->size <= AB_MAX_NAME_BYTES ||
           ab_fail(error, AB_ERROR_LIMIT, "is longer than the limit of %d bytes",
                   AB_MAX_NAME_BYTES);
}

gboolean ab_call_check_arguments(AbCall *call, const char *signature, const char *usage,
                                 GError **error) {
    const char *other_form = strchr(signature, ',');
    if (other_form && call->count > 0 && call->arguments[0].type == AB_ARGUMENT_STRING) {
        signature = other_form + 1;
    }
    call->fade = AB_DEFAULT_FADE;
    int done = 0;
    for (; done < call->count && *signature && *signature != ','; signature++) {
        if (*signature == '|') {
            continue;
        }
        g_autoptr(GError) cause = NULL;
        if (!check_one(&call->arguments[done], *signature, &cause)) {
            return ab_fail(error, cause->code, "argument %d %s; expected: %s", done + 1,
                           cause->message, usage);
        }
        call->fade = *signature == 'f' ? (float)call->arguments[done].number : call->fade;
        done++;
    }
    if (done < call->count || g_ascii_isalpha(*signature)) {
        return ab_fail(error, AB_ERROR_INVALID, "got %d argument%s; expected: %s", call->count,
                       call->count == 1 ? "" : "s", *usage ? usage : "none");
    }
    return TRUE;
}
