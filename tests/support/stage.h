/* A scene on the virtual clock, driven by commands written as text. */
#pragma once

#include "animblend/replay/playback.h"
#include "animblend/scene/command.h"

/* Inside a character, it leaves the arms exactly as the layers pose them. */
#define TEST_PLAIN_HANDS "<hands avoid='off' contacts='off'/>"

typedef struct {
    AbScene *scene;
    gint64 tick;     /* the last that was stepped */
    GString *events; /* a line each: "NAME CHARACTER ID STATE DETAIL @TICK" */
    AbInputs *inputs;
    AbPlayback *playback;
} TestStage;

/* `xml` is a whole configuration, or else the inside of one character named "a", whose avatar is
 * `avatar`: NULL for the mannequin, a name from support/gym.h, or a file. Tick 0 is stepped. */
TestStage *test_stage_new(const char *avatar, const char *xml);
TestStage *test_stage_of(AbBlueprint *blueprint);
AbBlueprint *test_blueprint_new(const char *avatar, const char *xml, GError **error);
void test_stage_free(TestStage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestStage, test_stage_free)

/* Plays a recording, whose clock is the stage's, as the stage runs. */
void test_stage_play(TestStage *stage, const char *path);

/* Runs a command such as "/character/a/layer/top/play wave 0.5", to show in the next tick. Words
 * that read as numbers are numbers. An address without its first slash is under "/character/a/".
 * test_stage_send() asserts that it is accepted. */
void test_stage_send(TestStage *stage, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean test_stage_try(TestStage *stage, const char *text, GError **error);

void test_stage_step(TestStage *stage);
void test_stage_run(TestStage *stage, double seconds);

/* Of the first character. */
const AbCharacterView *test_stage_view(const TestStage *stage);
AbTransform test_stage_local(const TestStage *stage, AbRole role);
AbTransform test_stage_model(const TestStage *stage, AbRole role);
AbVec3 test_stage_world(const TestStage *stage, AbRole role);
float test_stage_shape(const TestStage *stage, const char *name);

/* Its part of the status, as JSON text. */
char *test_stage_status(const TestStage *stage);

/* The largest local angle between the two, in degrees, over the joints of some parts. */
float test_stage_difference(const TestStage *a, const TestStage *b, AbPartSet parts);
