/* Bad input is a GError whose message names the file, line or address and what was expected.
 * A bug is an assertion. */
#pragma once

#include <glib.h>

#define AB_ERROR (ab_error_quark())

typedef enum {
    AB_ERROR_INVALID,     /* malformed or inconsistent */
    AB_ERROR_UNKNOWN,     /* names something that does not exist */
    AB_ERROR_UNSUPPORTED, /* well-formed, but not something that we read */
    AB_ERROR_LIMIT,       /* past one of limits.h */
    AB_ERROR_IO,
    AB_ERROR_USAGE, /* a wrong command line: exit status 2 */
} AbErrorCode;

GQuark ab_error_quark(void);

/* Sets `error`, which may be NULL. Bytes of the message that are not UTF-8 are replaced. */
void ab_error_set(GError **error, AbErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Sets `error` and gives FALSE, for `return ab_fail(...)`. A macro, so analysers see the value. */
#define ab_fail(error, code, ...) (ab_error_set(error, code, __VA_ARGS__), FALSE)
