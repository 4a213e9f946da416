/* Measures of how a character's feet meet the floor, at 60 Hz. Lengths are centimetres on a body
 * whose hip joints stand 0.89 m high. docs/walking.md defines them. */
#pragma once

#include "support/stage.h"

typedef struct {
    double glide, skate, sink, hover, dip;
    double root; /* m/s^2 */
    double knee; /* degrees a frame, in a frame */
    int steps, drags;
    double ankles; /* the least distance between them */
    double metres; /* that the root went */
} TestFootwork;

/* Records the stage's first character, from its present frame on. */
typedef struct TestFilm TestFilm;

TestFilm *test_film_new(TestStage *stage);
void test_film_free(TestFilm *film);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestFilm, test_film_free)

void test_film_run(TestFilm *film, double seconds);

/* Runs until the scene has nothing left to do, which must be within a minute. */
void test_film_finish(TestFilm *film);

TestFootwork test_film_measure(const TestFilm *film);

/* These fail the test but let it go on, so that one run shows every miss. The second checks the
 * limits that hold whatever the feet do. */
void test_expect_within(const char *what, const char *measure, double value, double most);
void test_expect_sound_steps(const char *what, TestFootwork work);

/* A walk's limits, which go with its length, and those that always hold. */
void test_expect_walk(const char *what, TestFootwork work);

/* Adds PREFIX/NAME for the mannequin, the made-up rigs and each adult of the test data; or for each
 * stylised avatar. The test's data is the avatar, for test_body_stage(). */
void test_add_adults(const char *prefix, GTestDataFunc test);
void test_add_stylised(const char *prefix, GTestDataFunc test);

/* As test_stage_new(), but an avatar with a slash is under the test data. NULL if it is skipped. */
TestStage *test_body_stage(const char *avatar, const char *inside);

/* Asserts that the events since the last call were these, without their times, and forgets them. */
void test_stage_expect_events(TestStage *stage, const char *events);

/* The root's, in degrees. */
float test_stage_yaw(const TestStage *stage);

/* The hip joints' height at rest over 0.89 m; and the point between them now, in the world. */
float test_stage_size(const TestStage *stage);
AbVec3 test_stage_pelvis(const TestStage *stage);
