/* Finds the true rest pose of a humanoid, whatever pose its file was saved in. */
#pragma once

#include "import/posture.h"

/* These leave the clips as they look. */
void ab_model_set_rest(AbModel *model, const AbLocalPose *pose);
void ab_model_rest_as_given(AbModel *model, GHashTable *rotations);

/* Gives the joints the lengths that the first clip does, if the nodes have none or other ones. */
void ab_draft_take_lengths_from_motion(AbDraft *draft);

/* The poses that a file has besides its nodes' own: that which its skin was bound in, in the skin's
 * axes; and that with every angle at zero. */
AbLocalPose *ab_draft_bound_pose(const AbDraft *draft);
AbLocalPose *ab_draft_zero_pose(const AbDraft *draft);

/* A pose that stands on Y and faces Z, from the axes of the bones and the mean of the motion. The
 * clips stand on `up`. */
AbLocalPose *ab_model_build_rest(const AbModel *model, AbVec3 up);

/* Gives the feet of such a pose the slope that they have on the clips' floor. */
void ab_model_plant_feet(const AbModel *model, AbLocalPose *pose, AbVec3 up);

/* Keeps the nodes' pose if a rigger made it, else takes the best of those above. Either way it then
 * stands on the axis that the clips stand on. Returns whether its height over the floor is known.
 */
gboolean ab_draft_find_rest(AbDraft *draft);
