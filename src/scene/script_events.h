/* The events that a script can wait for. */
#pragma once

#include <glib.h>

#define AB_EVENT_MOST_STATES 5

typedef struct {
    const char *name;
    const char *states[AB_EVENT_MOST_STATES + 1];
    /* How long nothing may be under way before it is given up; 0 if it comes from outside. */
    gint64 patience_us;
    const char *part_of;   /* the event whose bad end is also this one's; or NULL */
    gboolean by_id;        /* each layer or hand has its own */
    gboolean ends_at_once; /* in the very tick of the command that replaces it */
} AbEventKind;

/* NULL, with an error that suggests a near miss, unless there is such an event and state. */
const AbEventKind *ab_event_kind_find(const char *name, const char *state, GError **error);

/* Whether the state ends something before its time. */
gboolean ab_event_state_is_bad_end(const char *state);
