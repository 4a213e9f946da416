/* What the targets that run the engine share. */
#pragma once

#include "support/stage.h"

/* A new scene of seeds/config/layers.xml, with tick 0 stepped. */
TestStage *fuzz_stage_new(void);

/* Builds a configuration, with an avatar from support/gym.h standing in for every model file. */
AbBlueprint *fuzz_blueprint_new(GBytes *text, GError **error);

/* Asserts that every character is somewhere, with finite channels and unit rotations. */
void fuzz_assert_poses(const AbScene *scene);
