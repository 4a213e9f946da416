/* One movement of the face, such as closing the lids, in whichever blendshapes and bones the
 * avatar's mapper tables make it with. */
#pragma once

#include "animblend/anim/posing.h"
#include "animblend/mpeg4/mapper.h"

typedef enum {
    AB_MORPH_LIDS_SHUT,
    AB_MORPH_LIDS_WIDE,
    AB_MORPH_BROWS_UP,
    AB_MORPH_KINDS,
} AbMorphKind;

typedef struct AbMorph AbMorph;

AbMorph *ab_morph_new(const AbMapper *mapper, AbMorphKind kind);
void ab_morph_free(AbMorph *morph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbMorph, ab_morph_free)

void ab_morph_mark_live(const AbMorph *morph, AbChannels *live);

gboolean ab_morph_is_empty(const AbMorph *morph);

/* The weight index of one of its channels; -1 if it has none. */
int ab_morph_probe(const AbMorph *morph, const AbLayout *layout);

/* How much of it the pose has, about 0..1, in the channel that has most. */
float ab_morph_measure(const AbMorph *morph, const AbPosing *posing);

/* Moves the pose that share of the way to the whole movement, or back to none of it. Blendshapes
 * that a command holds are left alone. */
void ab_morph_make(const AbMorph *morph, float share, const AbMixer *mixer, AbPosing *posing);
void ab_morph_undo(const AbMorph *morph, float share, const AbMixer *mixer, AbPosing *posing);
