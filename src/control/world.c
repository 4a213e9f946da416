#include "animblend/control/world.h"

#include "animblend/math/angle.h"

/* A solid that reaches further than this from its centre, such as a wall, is kept in a list. */
#define GRID_REACH 2.0F

#define LOW_IDS 16384

struct AbWorld {
    void (*recall)(const AbCharacterView *character);
    GHashTable *characters_by_id, *characters_by_name;
    const AbCharacterView **by_low_id; /* the latest with those low bits: quick to find */
    AbGrid *characters;
    gint64 silent_from; /* a tick */
    gint64 booked_tick;
    int bookings; /* of that tick */

    GPtrArray *objects;
    GHashTable *objects_by_serial, *objects_by_id;
    AbGrid *small_solids;
    GPtrArray *large_solids;
    guint32 last_serial, solids_version;
};

static void free_object(gpointer data) {
    AbObject *object = data;
    g_free(object->id);
    g_free(object->model);
    g_free(object);
}

AbWorld *ab_world_new(void (*recall)(const AbCharacterView *character)) {
    AbWorld *world = g_new(AbWorld, 1);
    *world = (AbWorld){.recall = recall,
                       .characters_by_id = g_hash_table_new(NULL, NULL),
                       .characters_by_name = g_hash_table_new(g_str_hash, g_str_equal),
                       .by_low_id = g_new0(const AbCharacterView *, LOW_IDS),
                       .characters = ab_grid_new(),
                       .objects = g_ptr_array_new_with_free_func(free_object),
                       .objects_by_serial = g_hash_table_new(NULL, NULL),
                       .objects_by_id = g_hash_table_new(g_str_hash, g_str_equal),
                       .small_solids = ab_grid_new(),
                       .large_solids = g_ptr_array_new()};
    return world;
}

void ab_world_free(AbWorld *world) {
    g_free((gpointer)world->by_low_id);
    g_hash_table_unref(world->characters_by_id);
    g_hash_table_unref(world->characters_by_name);
    ab_grid_free(world->characters);
    g_hash_table_unref(world->objects_by_serial);
    g_hash_table_unref(world->objects_by_id);
    ab_grid_free(world->small_solids);
    g_ptr_array_unref(world->large_solids);
    g_ptr_array_unref(world->objects);
    g_free(world);
}

void ab_world_add_character(AbWorld *world, AbCharacterView *character) {
    g_assert(!ab_world_find_character(world, character->name));
    g_hash_table_insert(world->characters_by_id, GUINT_TO_POINTER(character->id), character);
    g_hash_table_insert(world->characters_by_name, (char *)character->name, character);
    world->by_low_id[character->id % LOW_IDS] = character;
    ab_grid_add(world->characters, &character->cell, character->position);
}

void ab_world_remove_character(AbWorld *world, AbCharacterView *character) {
    g_hash_table_remove(world->characters_by_id, GUINT_TO_POINTER(character->id));
    g_hash_table_remove(world->characters_by_name, character->name);
    world->by_low_id[character->id % LOW_IDS] = NULL;
    ab_grid_remove(world->characters, &character->cell);
}

void ab_world_place(AbWorld *world, AbCharacterView *character, AbPlacement placement) {
    character->placement = placement;
    character->position = placement.position;
    AbPhase half = ab_phase_of(ab_angle_wrap(placement.yaw / 2));
    character->rotation = (AbQuat){0, half.sine, 0, half.cosine};
    ab_grid_move(world->characters, &character->cell, placement.position);
}

const AbCharacterView *ab_world_character(const AbWorld *world, guint32 id) {
    const AbCharacterView *likely = world->by_low_id[id % LOW_IDS];
    return likely && likely->id == id
               ? likely
               : g_hash_table_lookup(world->characters_by_id, GUINT_TO_POINTER(id));
}

const AbCharacterView *ab_world_find_character(const AbWorld *world, const char *name) {
    return g_hash_table_lookup(world->characters_by_name, name);
}

AbTransform ab_world_joint(const AbWorld *world, const AbCharacterView *character, int joint) {
    const AbLayout *layout = character->layout;
    g_assert(joint >= 0 && joint < layout->rig->joint_count);
    world->recall(character);
    AbTransform model = AB_TRANSFORM_IDENTITY;
    for (; joint >= 0; joint = layout->rig->joints[joint].parent) {
        model = ab_transform_mul(ab_pose_joint(layout, character->pose, joint), model);
    }
    return ab_transform_mul((AbTransform){character->position, character->rotation, AB_VEC3_ONE},
                            model);
}

typedef struct {
    AbVec3 centre;
    float radius;
    AbCharacterFunc visit_character;
    AbObjectFunc visit_object;
    gpointer data;
} Search;

static gboolean is_near(const Search *search, AbVec3 point, float reach) {
    AbVec3 way = ab_vec3_sub(point, search->centre);
    return way.x * way.x + way.z * way.z <= (search->radius + reach) * (search->radius + reach);
}

static void offer_character(const AbGridItem *item, gpointer data) {
    const Search *search = data;
    const AbCharacterView *character =
        G_STRUCT_MEMBER_P(item, -G_STRUCT_OFFSET(AbCharacterView, cell));
    search->visit_character(character, search->data);
}

void ab_world_visit_characters(const AbWorld *world, AbVec3 centre, float radius,
                               AbCharacterFunc visit, gpointer data) {
    ab_grid_visit(world->characters, centre, radius, offer_character,
                  &(Search){centre, radius, .visit_character = visit, .data = data});
}

void ab_world_note_speech(AbWorld *world, gint64 tick) {
    world->silent_from = tick + 2;
}

gboolean ab_world_has_speech(const AbWorld *world, gint64 tick) {
    return tick < world->silent_from;
}

gint64 ab_world_book_planning(AbWorld *world, gint64 now, int most) {
    if (world->booked_tick < now || world->bookings >= most) {
        world->booked_tick = MAX(world->booked_tick + 1, now);
        world->bookings = 0;
    }
    world->bookings++;
    return world->booked_tick;
}

static float reach_of(const AbObject *object) {
    return ab_vec3_length(object->size) / 2;
}

static gboolean blocks(const AbObject *object) {
    return object->solid && !ab_object_is_point(object);
}

static void list_solid(AbWorld *world, AbObject *object) {
    if (blocks(object) && reach_of(object) > GRID_REACH) {
        g_ptr_array_add(world->large_solids, object);
    } else if (blocks(object)) {
        ab_grid_add(world->small_solids, &object->cell, object->centre);
    }
}

static void unlist_solid(AbWorld *world, AbObject *object) {
    if (blocks(object) && reach_of(object) > GRID_REACH) {
        g_ptr_array_remove(world->large_solids, object);
    } else if (blocks(object)) {
        ab_grid_remove(world->small_solids, &object->cell);
    }
}

static AbObject *add_object(AbWorld *world, const char *id) {
    AbObject *object = g_new(AbObject, 1);
    *object = (AbObject){.serial = ++world->last_serial, .id = g_strdup(id)};
    g_ptr_array_add(world->objects, object);
    g_hash_table_insert(world->objects_by_serial, GUINT_TO_POINTER(object->serial), object);
    g_hash_table_insert(world->objects_by_id, object->id, object);
    return object;
}

static gboolean blocks_alike(const AbObject *a, const AbObject *b) {
    return blocks(a) == blocks(b) && (!blocks(a) || ab_object_has_box_of(a, b));
}

const AbObject *ab_world_set_object(AbWorld *world, const AbObject *object) {
    g_assert(object->size.x >= 0 && object->size.y >= 0 && object->size.z >= 0);
    AbObject *own = g_hash_table_lookup(world->objects_by_id, object->id);
    own = own ? own : add_object(world, object->id);
    world->solids_version += !blocks_alike(own, object);
    unlist_solid(world, own);
    own->centre = object->centre;
    own->rotation = object->rotation;
    own->size = object->size;
    own->solid = object->solid;
    if (own->model != object->model) {
        g_free(own->model);
        own->model = g_strdup(object->model);
    }
    list_solid(world, own);
    return own;
}

void ab_world_remove_object(AbWorld *world, const AbObject *object) {
    AbObject *own = g_hash_table_lookup(world->objects_by_id, object->id);
    g_assert(own == object);
    world->solids_version += blocks(own);
    unlist_solid(world, own);
    g_hash_table_remove(world->objects_by_serial, GUINT_TO_POINTER(own->serial));
    g_hash_table_remove(world->objects_by_id, own->id);
    g_ptr_array_remove(world->objects, own);
}

const AbObject *ab_world_object(const AbWorld *world, guint32 serial) {
    return g_hash_table_lookup(world->objects_by_serial, GUINT_TO_POINTER(serial));
}

const AbObject *ab_world_find_object(const AbWorld *world, const char *id) {
    return g_hash_table_lookup(world->objects_by_id, id);
}

const GPtrArray *ab_world_objects(const AbWorld *world) {
    return world->objects;
}

static void offer_solid(gpointer object, gpointer data) {
    const Search *search = data;
    if (is_near(search, ((const AbObject *)object)->centre, reach_of(object))) {
        search->visit_object(object, search->data);
    }
}

static void offer_small_solid(const AbGridItem *item, gpointer data) {
    offer_solid(G_STRUCT_MEMBER_P(item, -G_STRUCT_OFFSET(AbObject, cell)), data);
}

void ab_world_visit_solids(const AbWorld *world, AbVec3 centre, float radius, AbObjectFunc visit,
                           gpointer data) {
    Search search = {centre, radius, .visit_object = visit, .data = data};
    ab_grid_visit(world->small_solids, centre, radius + GRID_REACH, offer_small_solid, &search);
    g_ptr_array_foreach(world->large_solids, offer_solid, &search);
}

guint32 ab_world_solids_version(const AbWorld *world) {
    return world->solids_version;
}

void ab_world_list_names(const AbWorld *world, guint most, GPtrArray *names) {
    for (guint i = 0; i < MIN(world->objects->len, most); i++) {
        g_ptr_array_add(names, ((AbObject *)world->objects->pdata[i])->id);
    }
    GHashTableIter characters;
    gpointer name = NULL;
    g_hash_table_iter_init(&characters, world->characters_by_name);
    for (guint i = 0; i < most && g_hash_table_iter_next(&characters, &name, NULL); i++) {
        g_ptr_array_add(names, name);
    }
}
