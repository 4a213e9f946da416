/* Measures of a character's arms and hands, as docs/hands.md defines them. Places are in the world.
 */
#pragma once

#include "support/stage.h"

/* A chair just behind the origin, for the inside of <animblend>. */
#define TEST_CHAIR "<object id='chair' y='0.225' z='-0.6' width='0.45' height='0.45' depth='0.45'/>"

/* Adds `test` once for the mannequin, a rig without a mesh, and each adult of the outside data. Its
 * data is for test_adult_blueprint(). */
void test_add_for_adults(const char *path, GTestDataFunc test);

/* A scene of the chair and that avatar, as the character "a" with a GRETA; NULL if it is skipped.
 */
AbBlueprint *test_adult_blueprint(gconstpointer adult);

/* Sends "a" to the chair, and waits until it has settled. */
void test_stage_sit(TestStage *stage);

/* `role` is of the left side. */
AbVec3 test_joint(const AbCharacterView *character, AbRole role, AbSide side);
AbVec3 test_palm(const AbCharacterView *character, AbSide side);
float test_arm_length(const AbCharacterView *character);

/* In degrees. */
float test_ray_miss(const AbCharacterView *character, AbSide side, AbVec3 target);

/* The upward part of the way from the palm to its thumb's side: 1 is thumb up. */
float test_thumb_rise(const AbCharacterView *character, AbSide side);

/* Follows the arms from tick to tick. Zeroed, it has seen nothing. */
typedef struct {
    int ticks;
    AbQuat rotations[8];
    AbVec3 turns[8];
    float jolt; /* the greatest second difference of a joint's rotation, in degrees */
} TestArmMeter;

void test_meter_add(TestArmMeter *meter, const AbCharacterView *character);

/* Runs the stage, with the meter on its first character. */
void test_meter_run(TestArmMeter *meter, TestStage *stage, double seconds);
