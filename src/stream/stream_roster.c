#include <string.h>

#include "animblend/stream/stream_encoder.h"

/* A rig that the receiver has, and the character through which it can be named. It is matched by
 * the rig, which it keeps alive, and by content: a layout's address may come again after a reload.
 */
typedef struct {
    guint32 character;
    AbRig *rig;
    GByteArray *live_channels;
} SentRig;

struct AbStreamRoster {
    GHashTable *ids;
    GArray *rigs; /* of SentRig */
};

static void clear_sent_rig(gpointer data) {
    SentRig *sent = data;
    ab_rig_unref(sent->rig);
    g_byte_array_unref(sent->live_channels);
}

AbStreamRoster *ab_stream_roster_new(void) {
    AbStreamRoster *roster = g_new(AbStreamRoster, 1);
    roster->ids = g_hash_table_new(NULL, NULL);
    roster->rigs = g_array_new(FALSE, FALSE, sizeof(SentRig));
    g_array_set_clear_func(roster->rigs, clear_sent_rig);
    return roster;
}

void ab_stream_roster_free(AbStreamRoster *roster) {
    g_hash_table_unref(roster->ids);
    g_array_unref(roster->rigs);
    g_free(roster);
}

gboolean ab_stream_roster_has(const AbStreamRoster *roster, guint32 id) {
    return g_hash_table_contains(roster->ids, GUINT_TO_POINTER(id));
}

static void forget_rig_of(AbStreamRoster *roster, guint32 id) {
    for (guint i = 0; i < roster->rigs->len; i++) {
        if (g_array_index(roster->rigs, SentRig, i).character == id) {
            g_array_remove_index_fast(roster->rigs, i);
            return;
        }
    }
}

/* The character that has this rig, or 0. */
static guint32 find_like(const AbStreamRoster *roster, const AbRig *rig, const GByteArray *live) {
    for (guint i = 0; i < roster->rigs->len; i++) {
        const SentRig *sent = &g_array_index(roster->rigs, SentRig, i);
        if (sent->rig == rig && sent->live_channels->len == live->len &&
            memcmp(sent->live_channels->data, live->data, live->len) == 0) {
            return sent->character;
        }
    }
    return 0;
}

static GByteArray *encode_live_channels(const AbLayout *layout) {
    static const AbChannelKind ORDER[] = {AB_CHANNEL_ROTATION, AB_CHANNEL_TRANSLATION,
                                          AB_CHANNEL_SCALE};
    GByteArray *out = g_byte_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(ORDER); i++) {
        ab_wire_put_u32(out, layout->counts[ORDER[i]]);
        for (int lane = 0; lane < layout->counts[ORDER[i]]; lane++) {
            ab_wire_put_u16(out, layout->targets[ORDER[i]][lane]);
        }
    }
    return out;
}

static void put_part(GByteArray *out, AbPart part) {
    ab_wire_put_u8(out, part == AB_PART_NONE ? AB_WIRE_NO_PART : part);
}

static void put_rig(GByteArray *out, const AbRig *rig) {
    ab_wire_put_transform(out, rig->file_to_model);
    ab_wire_put_u32(out, rig->joint_count);
    for (int i = 0; i < rig->joint_count; i++) {
        const AbJoint *joint = &rig->joints[i];
        ab_wire_put_string(out, joint->name);
        ab_wire_put_string(out, ab_role_name(joint->role));
        ab_wire_put_u32(out, joint->parent);
        ab_wire_put_u32(out, joint->source_node);
        put_part(out, joint->part);
        ab_wire_put_transform(out, joint->rest);
    }
    ab_wire_put_u32(out, rig->shape_count);
    for (int i = 0; i < rig->shape_count; i++) {
        ab_wire_put_string(out, rig->shapes[i].name);
        put_part(out, rig->shapes[i].part);
        ab_wire_put_f32(out, rig->shapes[i].rest);
    }
}

char *ab_stream_avatar_url(const AbCharacterInfo *info) {
    g_autofree char *file =
        g_path_get_basename(info->avatar_path ? info->avatar_path : "mannequin.glb");
    GString *url = g_string_new("/avatars/");
    g_string_append_uri_escaped(url, info->name, NULL, FALSE);
    g_string_append_c(url, '/');
    g_string_append_uri_escaped(url, file, NULL, FALSE);
    return g_string_free(url, FALSE);
}

void ab_stream_roster_add(AbStreamRoster *roster, GByteArray *out,
                          const AbCharacterView *character) {
    const AbRig *rig = character->layout->rig;
    g_autoptr(GByteArray) live = encode_live_channels(character->layout);
    g_autofree char *avatar = ab_stream_avatar_url(character->info);
    g_hash_table_add(roster->ids, GUINT_TO_POINTER(character->id));
    forget_rig_of(roster, character->id);
    guint32 like = find_like(roster, rig, live);

    guint start = ab_wire_begin(out, AB_WIRE_CHARACTER);
    ab_wire_put_u32(out, character->id);
    ab_wire_put_string(out, character->name);
    ab_wire_put_string(out, avatar);
    ab_wire_put_u32(out, like);
    if (!like) {
        put_rig(out, rig);
        g_byte_array_append(out, live->data, live->len);
        SentRig sent = {character->id, ab_rig_ref(rig), g_steal_pointer(&live)};
        g_array_append_val(roster->rigs, sent);
    }
    ab_wire_end(out, start);
}

void ab_stream_roster_remove(AbStreamRoster *roster, GByteArray *out, guint32 id) {
    if (!g_hash_table_remove(roster->ids, GUINT_TO_POINTER(id))) {
        return;
    }
    forget_rig_of(roster, id);
    guint start = ab_wire_begin(out, AB_WIRE_REMOVED);
    ab_wire_put_u32(out, id);
    ab_wire_end(out, start);
}
