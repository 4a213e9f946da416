/* One parser as a fuzzer sees it. targets/NAME.c defines `const FuzzTarget fuzz_NAME`. */
#pragma once

#include <glib.h>

typedef struct {
    /* Parses, then uses the result as the daemon would. FALSE, with an error, for bad input. */
    gboolean (*run)(GBytes *input, GError **error);
    /* Adds valid inputs, as GBytes, to the files in seeds/NAME. May be NULL. */
    void (*make_seeds)(GPtrArray *seeds);
    gboolean is_text;
} FuzzTarget;

/* Ends in NULL. */
extern const char *const fuzz_target_names[];

/* NULL if there is none of that name. */
const FuzzTarget *fuzz_target_find(const char *name);

/* Of GBytes. */
GPtrArray *fuzz_target_seeds(const char *name);

/* Runs an input, and aborts unless it is either accepted or refused with a message. */
gboolean fuzz_target_run(const FuzzTarget *target, const void *data, gsize size);

/* Changes one number, word, string, bracketed group or line. JSON and XML mostly stay well formed,
 * so the change reaches our code, where a changed byte would stop in the library's parser. */
void fuzz_mutate_text(GString *text, GRand *random);
