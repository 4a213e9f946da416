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

/* The hip joints' height at rest over 0.89 m; and the point between them now, in the world. */
float test_stage_size(const TestStage *stage);
AbVec3 test_stage_pelvis(const TestStage *stage);
