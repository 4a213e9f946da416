/* A blueprint's packed clips. They are known by a digest of all that goes into packing, so a reload
 * copies those that have not changed, whichever files they came from. */
#pragma once

#include "animblend/anim/clip.h"

typedef struct AbClipStore AbClipStore;

AbClipStore *ab_clip_store_new(void);
void ab_clip_store_free(AbClipStore *store);

/* As ab_clip_pack(), unless this store or `old` has it. `old` may be NULL. The store owns it. */
const AbClip *ab_clip_store_pack(AbClipStore *store, const AbClipStore *old, const AbRawClip *raw,
                                 const AbLayout *layout, const AbClipOptions *options,
                                 GError **error);

gsize ab_clip_store_bytes(const AbClipStore *store);

/* How many it has had to pack. */
int ab_clip_store_packed_count(const AbClipStore *store);
