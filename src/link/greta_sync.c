#include "animblend/link/greta_sync.h"

#include "animblend/link/thrift.h"

typedef struct {
    GList link; /* in `waiting`; its data is NULL while it is not */
    AbThingKind kind;
    const char *id;
    AbTransform placement;
} Thing;

struct AbGretaSync {
    GHashTable *things[AB_THING_KINDS]; /* by id */
    GQueue waiting;
};

AbGretaSync *ab_greta_sync_new(void) {
    AbGretaSync *sync = g_new0(AbGretaSync, 1);
    for (int kind = 0; kind < AB_THING_KINDS; kind++) {
        sync->things[kind] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    }
    return sync;
}

void ab_greta_sync_free(AbGretaSync *sync) {
    for (int kind = 0; kind < AB_THING_KINDS; kind++) {
        g_hash_table_unref(sync->things[kind]);
    }
    g_free(sync);
}

static void enqueue(gpointer id G_GNUC_UNUSED, gpointer data, gpointer sync) {
    Thing *thing = data;
    if (!thing->link.data) {
        thing->link.data = thing;
        g_queue_push_tail_link(&((AbGretaSync *)sync)->waiting, &thing->link);
    }
}

static gboolean is_same_vec3(AbVec3 a, AbVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static gboolean is_same_placement(AbTransform a, AbTransform b) {
    return is_same_vec3(a.t, b.t) && is_same_vec3(a.s, b.s) && a.r.x == b.r.x && a.r.y == b.r.y &&
           a.r.z == b.r.z && a.r.w == b.r.w;
}

gboolean ab_greta_sync_place(AbGretaSync *sync, AbThingKind kind, const char *id,
                             AbTransform placement) {
    Thing *thing = g_hash_table_lookup(sync->things[kind], id);
    if (thing && is_same_placement(thing->placement, placement)) {
        return FALSE;
    }
    if (!thing) {
        char *key = g_strdup(id);
        thing = g_new(Thing, 1);
        *thing = (Thing){.kind = kind, .id = key};
        g_hash_table_insert(sync->things[kind], key, thing);
    }
    thing->placement = placement;
    enqueue(NULL, thing, sync);
    return TRUE;
}

void ab_greta_sync_repeat_all(AbGretaSync *sync) {
    for (int kind = 0; kind < AB_THING_KINDS; kind++) {
        g_hash_table_foreach(sync->things[kind], enqueue, sync);
    }
}

guint ab_greta_sync_count(const AbGretaSync *sync) {
    return sync->waiting.length;
}

GHashTable *ab_greta_properties_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void ab_greta_properties_set_number(GHashTable *properties, const char *key, double number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%.6f", number);
    g_hash_table_insert(properties, g_strdup(key), g_strdup(text));
}

static void set_vector(GHashTable *properties, const char *name, AbVec3 vector) {
    const float components[] = {vector.x, vector.y, vector.z};
    for (gsize i = 0; i < G_N_ELEMENTS(components); i++) {
        g_autofree char *key = g_strdup_printf("%s.%c", name, "xyz"[i]);
        ab_greta_properties_set_number(properties, key, components[i]);
    }
}

/* GRETA's space is ours, but it places an object by a corner where we give the centre. */
static GBytes *encode(const Thing *thing) {
    gboolean is_object = thing->kind == AB_THING_OBJECT;
    AbTransform placement = thing->placement;
    AbQuat rotation = placement.r;
    AbVec3 corner = ab_transform_point(placement, (AbVec3){-0.5F, -0.5F, -0.5F});
    g_autoptr(GHashTable) properties = ab_greta_properties_new();
    g_hash_table_insert(properties, g_strdup("id"), g_strdup(thing->id));
    set_vector(properties, "position", is_object ? corner : placement.t);
    set_vector(properties, "orientation", (AbVec3){rotation.x, rotation.y, rotation.z});
    ab_greta_properties_set_number(properties, "orientation.w", rotation.w);
    set_vector(properties, "scale", placement.s);
    return ab_thrift_encode_command(is_object ? "object" : "character", thing->id, NULL,
                                    properties);
}

GBytes *ab_greta_sync_take(AbGretaSync *sync) {
    GList *link = g_queue_pop_head_link(&sync->waiting);
    return link ? encode(g_steal_pointer(&link->data)) : NULL;
}
