/* For tests of state machines and of Unity's assets. */
#pragma once

#include "support/stage.h"

/* The details and ticks of the stage's events of that name, as "calm@1 greeting@61". */
char *test_stage_list_events(const TestStage *stage, const char *name);

/* Radians about Y, which the gym's `ramp` takes from 0 to 1. */
float test_stage_head_turn(const TestStage *stage);

/* Writes an asset and its .meta under Assets/ of a project, and returns the asset's path, which is
 * kept. Its GUID is the file's name without the folder. Each line of `objects` is "CLASS ID
 * FIELDS", with the fields as the inside of a YAML map in flow style. */
const char *test_write_asset(const char *name, const char *objects);

#define assert_events(stage, name, expected)                                                       \
    G_STMT_START {                                                                                 \
        g_autofree char *listed = test_stage_list_events(stage, name);                             \
        g_assert_cmpstr(listed, ==, expected);                                                     \
    }                                                                                              \
    G_STMT_END

#define assert_entered(stage, expected) assert_events(stage, "state", expected)
#define assert_head(stage, radians)                                                                \
    g_assert_cmpfloat_with_epsilon(test_stage_head_turn(stage), radians, 1e-3)
