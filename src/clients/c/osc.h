/* Just enough OSC to write a command, so that the library needs nothing but GLib. */
#pragma once

#include <glib.h>
#include <stdarg.h>

/* `types` is as for ab_client_send(). NULL if it has an unknown letter. */
GByteArray *ab_client_encode_osc(const char *address, const char *types, va_list arguments);
