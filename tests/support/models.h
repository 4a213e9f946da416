/* Model files that tests write and load. */
#pragma once

#include "animblend/curves/raw_clip.h"
#include "animblend/import/model.h"

/* `text` with each ' turned into ", so that JSON and XML read well in C. */
char *test_quoted(const char *text);

/* A copy of `text` in which `old`, which must occur, is replaced. */
char *test_replaced(const char *text, const char *old, const char *with);

/* Writes the text, after test_quoted(), to a file of that name, and loads it. */
AbModel *test_load_text(const char *name, const char *text, GError **error);

/* Asserts that the text is refused with the file's name and `cause`. */
void test_assert_refused(const char *name, const char *text, const char *cause);

/* Writes the rig as a GLB file and loads it. `humanoid` is a <humanoid> element's text, or NULL. */
AbModel *test_reload_rig(const AbRig *rig, const char *humanoid, GError **error);

/* Loads a file under assets/ of the test data, which must load; NULL if the test is skipped. */
AbModel *test_load_asset(const char *relative);

/* The clip of that name, which must be there; the first for NULL. */
const AbRawClip *test_clip(const AbModel *model, const char *name);

/* The rest pose, with the clip's channels at `time`. */
AbLocalPose *test_pose_at(const AbRig *rig, const AbRawClip *clip, float time);

/* The name of the joint with that role, or NULL. */
const char *test_role_joint(const AbRig *rig, AbRole role);

gboolean test_warns(const AbModel *model, const char *text);
