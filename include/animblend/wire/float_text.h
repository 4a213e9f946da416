/* Floats as JSON numbers. With printf's "%.9g", five minutes of the demo take 1.9 s of CPU to bake
 * as JSON lines instead of 0.24 s, and 0.95 reads 0.949999988. */
#pragma once

#include <glib.h>

#define AB_FLOAT_TEXT_BYTES 32

/* Writes a short decimal that reads back as exactly `value`, whether it is parsed as a float or as
 * a double and then narrowed. Either zero gives "0", and what is not finite "null". Needs room for
 * AB_FLOAT_TEXT_BYTES, and returns the end. */
char *ab_float_text(char *out, float value);
