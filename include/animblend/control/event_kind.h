/* An event as a script sees it: the states that it can wait for, and for how long. */
#pragma once

#include <glib.h>

#define AB_EVENT_MOST_STATES 5

/* Time for a file to load, or for another sender to begin what is awaited. */
#define AB_BRIEF_WAIT_US (2 * G_TIME_SPAN_SECOND)
/* For what a loop raises without anything being under way. */
#define AB_LONG_WAIT_US G_TIME_SPAN_MINUTE

typedef struct {
    const char *name;
    const char *states[AB_EVENT_MOST_STATES + 1];
    /* How long nothing may be under way before it is given up; 0 if it comes from outside. */
    gint64 patience_us;
    const char *part_of;   /* the event whose bad end is also this one's; or NULL */
    gboolean by_id;        /* each layer or hand has its own */
    gboolean ends_at_once; /* in the very tick of the command that replaces it */
} AbEventKind;

// clang-format off
#define AB_END_OF_EVENTS {.name = NULL}
// clang-format on
