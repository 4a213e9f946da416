#include "animblend/stream/frame_cache.h"

#include "animblend/base/arena.h"
#include "animblend/stream/stream_encoder.h"

typedef struct AbFrameSlot {
    const AbCharacterView *character;
    gsize offset;
    gint64 tick; /* of the frame that is there */
} Slot;

void ab_frame_cache_clear(AbFrameCache *cache) {
    g_free(cache->slots);
    g_aligned_free(cache->bytes);
}

static void lay_out(AbFrameCache *cache) {
    if (cache->laid_out) {
        return;
    }
    ab_frame_cache_clear(cache);
    cache->count = ab_scene_character_count(cache->scene);
    cache->slots = g_new(Slot, cache->count + 1);
    gsize offset = 0;
    for (int i = 0; i < cache->count; i++) {
        const AbCharacterView *character = ab_scene_character(cache->scene, i);
        cache->slots[i] = (Slot){character, offset, -1};
        offset += ab_stream_frame_size(character, cache->quantised);
    }
    cache->slots[cache->count] = (Slot){NULL, offset, -1};
    cache->bytes = ab_large_block_new(offset + AB_WIRE_TICK_BYTES);
    cache->laid_out = TRUE;
}

static void encode(AbFrameCache *cache, Slot *slot) {
    slot->tick = cache->tick;
    ab_stream_encode_frame(cache->bytes + slot->offset, slot->character, cache->tick,
                           cache->time_us, cache->quantised);
}

static void on_posed(int index, const AbCharacterView *character, gpointer caches) {
    for (AbFrameCache **cache = caches; *cache; cache++) {
        /* A cue may have added or removed a character as the step began. */
        if ((*cache)->all_wanted && (*cache)->laid_out) {
            Slot *slot = &(*cache)->slots[index];
            g_assert(index < (*cache)->count && slot->character == character);
            /* The next frame is most likely of the same size. */
            ab_prefetch((*cache)->bytes + slot[1].offset, slot[1].offset - slot->offset);
            encode(*cache, slot);
        }
    }
}

void ab_frame_caches_step(AbFrameCache **caches, AbScene *scene, gint64 tick) {
    gboolean any_wanted = FALSE;
    for (AbFrameCache **cache = caches; *cache; cache++) {
        (*cache)->scene = scene;
        (*cache)->tick = tick;
        (*cache)->time_us = ab_scene_tick_time_us(scene, tick);
        if ((*cache)->all_wanted) {
            lay_out(*cache);
            any_wanted = TRUE;
        }
    }
    ab_scene_step_then(scene, tick, any_wanted ? on_posed : NULL, caches);
    for (AbFrameCache **cache = caches; *cache; cache++) {
        (*cache)->all_wanted = FALSE;
    }
}

const guint8 *ab_frame_cache_get(AbFrameCache *cache, int first, int count, gsize *size) {
    lay_out(cache);
    g_assert(first >= 0 && count >= 0 && first + count <= cache->count);
    Slot *slots = cache->slots + first;
    for (int i = 0; i < count; i++) {
        if (slots[i].tick != cache->tick) {
            ab_scene_recall_pose(slots[i].character);
            encode(cache, &slots[i]);
        }
    }
    *size = slots[count].offset - slots[0].offset;
    return cache->bytes + slots[0].offset;
}

const guint8 *ab_frame_cache_get_all(AbFrameCache *cache, gsize *size) {
    ab_frame_cache_get(cache, 0, ab_scene_character_count(cache->scene), size);
    ab_wire_encode_tick(cache->bytes + *size, cache->tick, cache->time_us);
    *size += AB_WIRE_TICK_BYTES;
    cache->all_wanted = TRUE;
    return cache->bytes;
}
