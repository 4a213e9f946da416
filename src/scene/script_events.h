/* The events that a script can wait for. */
#pragma once

#include "animblend/control/event_kind.h"

/* NULL, with an error that suggests a near miss, unless there is such an event and state. */
const AbEventKind *ab_event_kind_find(const char *name, const char *state, GError **error);

/* Whether the state ends something before its time. */
gboolean ab_event_state_is_bad_end(const char *state);
