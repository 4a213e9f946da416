/* ARKit's 52 blendshapes. Each is the face built with one action at full strength. */
#pragma once

#include "mannequin/skeleton.h"

typedef enum {
    BROW_DOWN,
    BROW_INNER_UP,
    BROW_OUTER_UP,
    CHEEK_PUFF,
    CHEEK_SQUINT,
    EYE_BLINK,
    EYE_LOOK_DOWN,
    EYE_LOOK_IN,
    EYE_LOOK_OUT,
    EYE_LOOK_UP,
    EYE_SQUINT,
    EYE_WIDE,
    JAW_FORWARD,
    JAW_SIDEWAYS,
    JAW_OPEN,
    MOUTH_CLOSE,
    MOUTH_DIMPLE,
    MOUTH_FROWN,
    MOUTH_FUNNEL,
    MOUTH_SIDEWAYS,
    MOUTH_LOWER_DOWN,
    MOUTH_PRESS,
    MOUTH_PUCKER,
    MOUTH_ROLL_LOWER,
    MOUTH_ROLL_UPPER,
    MOUTH_SHRUG_LOWER,
    MOUTH_SHRUG_UPPER,
    MOUTH_SMILE,
    MOUTH_STRETCH,
    MOUTH_UPPER_UP,
    NOSE_SNEER,
    TONGUE_OUT,
    NEUTRAL,
} Action;

typedef enum {
    ON_LEFT = 1 << LEFT,
    ON_RIGHT = 1 << RIGHT,
    ON_BOTH = ON_LEFT | ON_RIGHT
} Sides;

typedef struct {
    const char *name;
    Action action;
    Sides sides;
} Expression;

enum {
    EXPRESSION_COUNT = 52
};

extern const Expression expressions[EXPRESSION_COUNT];

static inline Action expression_action(const Expression *expression, Side side) {
    return expression->sides & 1 << side ? expression->action : NEUTRAL;
}
