#include "animblend/greta/name.h"

#include <string.h>

#define HUSH_PREFIX "ab-hush-"

/* Hexadecimal digits cannot spell "stop" or "renew". */
static char *new_name(const char *prefix) {
    return g_strdup_printf("%s%08x%08x", prefix, g_random_int(), g_random_int());
}

char *ab_greta_name_new(void) {
    return new_name("ab-");
}

char *ab_greta_hush_name_new(void) {
    return new_name(HUSH_PREFIX);
}

gboolean ab_greta_name_is_hush(const char *name) {
    return g_str_has_prefix(name, HUSH_PREFIX);
}

gboolean ab_greta_name_is_idle(const char *name) {
    static const char *const MODULES[] = {"idle_Microsaccard", "BodyAnimationBapBlender", "blink",
                                          NULL};
    return g_strv_contains(MODULES, name);
}

char *ab_greta_name_of_path(const char *path) {
    const char *base = path + strlen(path);
    while (base > path && base[-1] != '/' && base[-1] != '\\') {
        base--;
    }
    return g_strndup(base, strlen(base) - (g_str_has_suffix(base, ".xml") ? strlen(".xml") : 0));
}
