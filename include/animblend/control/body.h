/* The body in the room: it walks, turns, sits down and gets up, with its feet planted. */
#pragma once

#include "animblend/control/controller.h"

#define AB_CAUSE_BYTES 320

extern const AbControllerClass AB_BODY_CONTROLLER;

/* Whether an object is of a height to sit on, from a floor at `floor`. */
gboolean ab_seat_check(const AbObject *seat, float floor, char cause[AB_CAUSE_BYTES]);

/* What a character's body is doing. */
typedef struct {
    gboolean moving; /* walking, turning, sitting down or getting up */
    float seated;    /* 0 standing, 1 on a seat, and between on the way */
    guint32 seat;    /* the serial of that object, while `seated` is above 0; else 0 */
} AbBodyState;

/* For any character on the engine's thread, and in `apply` for its own. */
AbBodyState ab_body_state(const AbCharacterView *character);
