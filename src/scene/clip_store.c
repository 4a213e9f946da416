#include "scene/clip_store.h"

#include <string.h>

struct AbClipStore {
    AbArena *arena;    /* for the clips' rows */
    GHashTable *clips; /* by digest */
    int packed_count;
};

AbClipStore *ab_clip_store_new(void) {
    AbClipStore *store = g_new0(AbClipStore, 1);
    store->arena = ab_arena_new();
    store->clips =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)ab_clip_free);
    return store;
}

void ab_clip_store_free(AbClipStore *store) {
    g_hash_table_unref(store->clips);
    ab_arena_free(store->arena);
    g_free(store);
}

/* Of things that have no padding. */
#define ADD(digest, values, count)                                                                 \
    g_checksum_update(digest, (const guchar *)(values), (gssize)((count) * sizeof *(values)))

static void add_layout(GChecksum *digest, const AbLayout *layout) {
    const AbRig *rig = layout->rig;
    ADD(digest, &rig->joint_count, 1);
    for (const AbJoint *joint = rig->joints; joint < rig->joints + rig->joint_count; joint++) {
        ADD(digest, &joint->parent, 1);
        ADD(digest, &joint->role, 1);
        ADD(digest, &joint->rest, 1);
    }
    ADD(digest, &rig->is_capture, 1);
    ADD(digest, layout->counts, AB_CHANNEL_KINDS);
    for (AbChannelKind kind = 0; kind < AB_CHANNEL_KINDS; kind++) {
        ADD(digest, layout->targets[kind], layout->counts[kind]);
    }
    ADD(digest, layout->rest, layout->size);
}

static void add_clip(GChecksum *digest, const AbRawClip *raw) {
    ADD(digest, &raw->duration, 1);
    ADD(digest, &raw->tracks->len, 1);
    for (guint i = 0; i < raw->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(raw, i);
        int head[] = {(int)track->kind, track->target, (int)track->interpolation, track->key_count};
        gsize per_key = track->interpolation == AB_INTERPOLATION_CUBIC ? 3 : 1;
        ADD(digest, head, G_N_ELEMENTS(head));
        ADD(digest, track->times, track->key_count);
        ADD(digest, track->values, track->key_count * per_key * ab_channel_width(track->kind));
    }
    for (guint i = 0; i < raw->markers->len; i++) {
        const AbMarker *marker = &g_array_index(raw->markers, AbMarker, i);
        ADD(digest, &marker->time, 1);
        ADD(digest, marker->name, strlen(marker->name) + 1);
    }
}

const AbClip *ab_clip_store_pack(AbClipStore *store, const AbClipStore *old, const AbRawClip *raw,
                                 const AbLayout *layout, const AbClipOptions *options,
                                 GError **error) {
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_MD5);
    add_layout(digest, layout);
    ADD(digest, options, 1);
    add_clip(digest, raw);
    const char *key = g_checksum_get_string(digest);
    AbClip *clip = g_hash_table_lookup(store->clips, key);
    if (clip) {
        return clip;
    }
    const AbClip *before = old ? g_hash_table_lookup(old->clips, key) : NULL;
    clip = before ? ab_clip_copy(before, layout, store->arena)
                  : ab_clip_pack(raw, layout, options, store->arena, error);
    if (clip) {
        store->packed_count += !before;
        g_hash_table_insert(store->clips, g_strdup(key), clip);
    }
    return clip;
}

gsize ab_clip_store_bytes(const AbClipStore *store) {
    return ab_arena_in_use(store->arena);
}

int ab_clip_store_packed_count(const AbClipStore *store) {
    return store->packed_count;
}
