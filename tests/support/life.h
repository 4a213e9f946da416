/* Measures of idle life. */
#pragma once

#include "support/stage.h"

/* A character's lids and head, tick by tick. */
typedef struct {
    double rate;
    GArray *lids;  /* floats: the blendshape eyeBlinkLeft */
    GArray *heads; /* AbVec3: in the world */
} TestLife;

TestLife test_life_new(double rate);
void test_life_clear(TestLife *life);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestLife, test_life_clear)

void test_life_add(TestLife *life, const TestStage *stage, int character);

/* Runs the stage, and follows its first character. */
TestLife test_life_watch(TestStage *stage, double seconds);

/* The times, as floats, at which the lids passed half way down. Asserts that each closed fully. */
GArray *test_life_blinks(const TestLife *life);

/* A joint's world transform, and the degrees by which its +Z misses a point. */
AbTransform test_joint_of(const TestStage *stage, int character, AbRole role);
float test_miss(const TestStage *stage, int character, AbRole role, AbVec3 point);
