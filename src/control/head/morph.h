/* One movement of the face, such as closing the lids, in whichever blendshapes and bones the
 * avatar's mapper tables make it with. */
#pragma once

#include "animblend/anim/layout.h"
#include "animblend/mpeg4/mapper.h"

typedef enum {
    AB_MORPH_LIDS_SHUT,
    AB_MORPH_LIDS_WIDE,
    AB_MORPH_BROWS_UP,
    AB_MORPH_KINDS,
} AbMorphKind;

/* A shape's weight is `t.x`. */
typedef struct {
    AbChannelKind kind;
    int target;
    AbTransform ends[2]; /* with none of the movement, and with all */
} AbMorphChannel;

typedef struct {
    int count;
    AbMorphChannel *channels;
} AbMorph;

AbMorph *ab_morph_new(const AbMapper *mapper, AbMorphKind kind);
void ab_morph_free(AbMorph *morph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbMorph, ab_morph_free)

void ab_morph_mark_live(const AbMorph *morph, AbChannels *live);

/* The weight index of one of its channels; -1 if it has none. */
int ab_morph_probe(const AbMorph *morph, const AbLayout *layout);
