/* What the targets for avatar and clip files share. */
#pragma once

#include "import/draft.h"

/* Finishes a draft that a reader has filled, then plays its clips, on it and on another rig. */
gboolean fuzz_use_draft(AbDraft *draft, GError **error);
