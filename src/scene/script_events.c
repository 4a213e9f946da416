#include "scene/script_events.h"

#include "animblend/base/names.h"

/* Time for a file to load, or for another sender to begin what is awaited. */
#define BRIEF (2 * G_TIME_SPAN_SECOND)
/* Loops raise these without anything being under way. */
#define A_LONG_LOOP G_TIME_SPAN_MINUTE

static const AbEventKind KINDS[] = {
    {"request", {"accepted", "started", "finished", "interrupted", "failed"}, .patience_us = BRIEF},
    {"speech", {"started", "ended", "cut"}, BRIEF, .part_of = "request"},
    {"word", {"started"}, BRIEF, .part_of = "request"},
    {"motion", {"started", "finished", "interrupted"}, BRIEF, .by_id = TRUE, .ends_at_once = TRUE},
    {"walk", {"arrived", "interrupted", "blocked"}, BRIEF, .ends_at_once = TRUE},
    {"turn", {"arrived", "interrupted"}, BRIEF, .ends_at_once = TRUE},
    {"posture", {"seated", "standing", "interrupted", "failed"}, BRIEF, .ends_at_once = TRUE},
    {"reach", {"arrived", "unreachable", "released"}, BRIEF, .by_id = TRUE},
    {"cue", {"started", "finished", "interrupted", "failed"}, .patience_us = BRIEF},
    {"state", {"entered"}, .patience_us = A_LONG_LOOP},
    {"marker", {"passed"}, .patience_us = A_LONG_LOOP},
    {"mark", .states = {"set"}},
    {"source", .states = {"connected", "lost", "jumped"}},
};

static gboolean has_state(const AbEventKind *kind, const char *state, GError **error) {
    if (g_strv_contains(kind->states, state)) {
        return TRUE;
    }
    g_autofree char *what = g_strdup_printf("state of %s", kind->name);
    ab_error_set_unknown(error, what, state, kind->states,
                         (int)g_strv_length((char **)kind->states));
    return FALSE;
}

const AbEventKind *ab_event_kind_find(const char *name, const char *state, GError **error) {
    const char *names[G_N_ELEMENTS(KINDS)];
    for (gsize i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        names[i] = KINDS[i].name;
        if (g_str_equal(name, names[i])) {
            return has_state(&KINDS[i], state, error) ? &KINDS[i] : NULL;
        }
    }
    ab_error_set_unknown(error, "event", name, names, G_N_ELEMENTS(names));
    return NULL;
}

gboolean ab_event_state_is_bad_end(const char *state) {
    static const char *const STATES[] = {"interrupted", "failed",   "cut",
                                         "blocked",     "released", NULL};
    return g_strv_contains(STATES, state);
}
