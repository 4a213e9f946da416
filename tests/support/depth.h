/* How deep the hands are, on the avatar's skinned mesh. In centimetres, and below 0 outside. */
#pragma once

#include "animblend/control/world.h"

typedef struct TestSkin TestSkin;

/* NULL if the character's avatar has no mesh. */
TestSkin *test_skin_new(const AbCharacterView *character);
void test_skin_free(TestSkin *skin);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestSkin, test_skin_free)

/* In the trunk and the thighs. A ray leaves such a part's bone at right angles, through a vertex of
 * a hand, and the depth is how far beyond the vertex it last meets the part. It is -5 at least. */
float test_depth_in_body(TestSkin *skin, const AbCharacterView *character);

float test_depth_in_box(TestSkin *skin, const AbCharacterView *character, const AbObject *box);
