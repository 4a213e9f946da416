/* The T-pose that an avatar gives to muscle clips. */
#pragma once

#include "animblend/import/model.h"

/* A rig with one unturned joint for each of a humanoid's roles, the hips first. It stands in the
 * model's rest pose if `rests_in_t_pose`. Otherwise it takes a T-pose that the model holds as a
 * still clip or as its rest, or else straightens the rest. */
AbRig *ab_unity_figure_new(const AbModel *model, gboolean rests_in_t_pose);
