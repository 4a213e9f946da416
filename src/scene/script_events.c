#include "scene/script_events.h"

#include "animblend/base/names.h"
#include "scene/controllers.h"

/* Those that the scene raises, or several controllers. */
static const AbEventKind COMMON[] = {
    {"request",
     {"accepted", "started", "finished", "interrupted", "failed"},
     .patience_us = AB_BRIEF_WAIT_US},
    {"speech", {"started", "ended", "cut"}, AB_BRIEF_WAIT_US, .part_of = "request"},
    {"motion",
     {"started", "finished", "interrupted"},
     AB_BRIEF_WAIT_US,
     .by_id = TRUE,
     .ends_at_once = TRUE},
    {"cue", {"started", "finished", "interrupted", "failed"}, .patience_us = AB_BRIEF_WAIT_US},
    {"marker", {"passed"}, .patience_us = AB_LONG_WAIT_US},
    {"mark", .states = {"set"}},
    {"source", .states = {"connected", "lost", "jumped"}},
    AB_END_OF_EVENTS,
};

/* Counts through the common kinds and then each class's. NULL past the last. */
static const AbEventKind *kind_at(int index) {
    const AbControllerClass *const *next = AB_CONTROLLERS;
    for (const AbEventKind *kind = COMMON;; kind = (*next++)->events) {
        for (; kind && kind->name; kind++) {
            if (index-- == 0) {
                return kind;
            }
        }
        if (!*next) {
            return NULL;
        }
    }
}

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
    const AbEventKind *kind = NULL;
    for (int i = 0; (kind = kind_at(i)); i++) {
        if (g_str_equal(name, kind->name)) {
            return has_state(kind, state, error) ? kind : NULL;
        }
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; (kind = kind_at(i)); i++) {
        g_ptr_array_add(names, (char *)kind->name);
    }
    ab_error_set_unknown(error, "event", name, (const char *const *)names->pdata, (int)names->len);
    return NULL;
}

gboolean ab_event_state_is_bad_end(const char *state) {
    static const char *const STATES[] = {"interrupted", "failed",   "cut",
                                         "blocked",     "released", NULL};
    return g_strv_contains(STATES, state);
}
