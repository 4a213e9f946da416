#include "animblend/base/error.h"

GQuark ab_error_quark(void) {
    return g_quark_from_static_string("animblend-error");
}

void ab_error_set(GError **error, AbErrorCode code, const char *format, ...) {
    if (!error) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    g_set_error_literal(error, AB_ERROR, (int)code, valid);
}
