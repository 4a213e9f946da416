/* What the targets for avatar and clip files share. */
#pragma once

#include "import/draft.h"

typedef gboolean (*FuzzReader)(AbDraft *draft, GBytes *bytes, const char *path, GError **error);

/* Reads a model and finds its humanoid, then plays its clips, on it and on another rig. */
gboolean fuzz_read_model(FuzzReader read, GBytes *input, GError **error);
