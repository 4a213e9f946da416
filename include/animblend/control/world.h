/* The objects and characters of a scene, as controllers find them. Only the engine's thread may
 * use it, so an `apply` hook may not. */
#pragma once

#include "animblend/control/character.h"

/* A box, whose front is its +Z; with no size, a point. */
typedef struct {
    guint32 serial; /* never reused within a world; never 0 */
    char *id;
    AbVec3 centre;
    AbQuat rotation;
    AbVec3 size; /* width, height and depth */
    gboolean solid;
    char *model; /* the absolute path of the file that draws it, or NULL */
    AbGridItem cell;
} AbObject;

static inline gboolean ab_object_is_point(const AbObject *object) {
    return object->size.x == 0 && object->size.y == 0 && object->size.z == 0;
}

/* Whether the two have exactly the same place, rotation and size. */
gboolean ab_object_has_box_of(const AbObject *object, const AbObject *other);

/* The point of its surface that is nearest to `point`, which may be inside. Sets `normal`, unless
 * that is NULL, to the way out there. */
AbVec3 ab_object_nearest(const AbObject *object, AbVec3 point, AbVec3 *normal);

typedef struct AbWorld AbWorld;

/* `recall` makes a character's pose again where a step has dropped it. */
AbWorld *ab_world_new(void (*recall)(const AbCharacterView *character));
void ab_world_free(AbWorld *world);

/* --- Characters, which it borrows. --- */

void ab_world_add_character(AbWorld *world, AbCharacterView *character);
void ab_world_remove_character(AbWorld *world, AbCharacterView *character);

/* The only way to move a character's root. */
void ab_world_place(AbWorld *world, AbCharacterView *character, AbPlacement placement);

/* NULL if there is none. */
const AbCharacterView *ab_world_character(const AbWorld *world, guint32 id);
const AbCharacterView *ab_world_find_character(const AbWorld *world, const char *name);

/* A joint's world transform, in the pose of the last step. */
AbTransform ab_world_joint(const AbWorld *world, const AbCharacterView *character, int joint);

/* Visits each whose root is within `radius` of the centre, ignoring height. */
typedef void (*AbCharacterFunc)(const AbCharacterView *character, gpointer data);
void ab_world_visit_characters(const AbWorld *world, AbVec3 centre, float radius,
                               AbCharacterFunc visit, gpointer data);

/* Whether anyone spoke in that tick or the one before, so that a silent crowd need not search. */
void ab_world_note_speech(AbWorld *world, gint64 tick);
gboolean ab_world_has_speech(const AbWorld *world, gint64 tick);

/* The tick in which a character may plan a journey: `now`, unless `most` have booked it already.
 * So a crowd that is sent off at once sets out over several ticks, first come, first served. */
gint64 ab_world_book_planning(AbWorld *world, gint64 now, int most);

/* --- Objects. A pointer holds until the object is removed; keep its serial for longer. --- */

/* Copies all but the serial and the cell, over the object of that id or into a new one. */
const AbObject *ab_world_set_object(AbWorld *world, const AbObject *object);
void ab_world_remove_object(AbWorld *world, const AbObject *object);

/* NULL if there is none. */
const AbObject *ab_world_object(const AbWorld *world, guint32 serial);
const AbObject *ab_world_find_object(const AbWorld *world, const char *id);

/* Of AbObject, oldest first. */
const GPtrArray *ab_world_objects(const AbWorld *world);

/* Visits each solid box that may come within `radius` of the centre, ignoring height. */
typedef void (*AbObjectFunc)(const AbObject *object, gpointer data);
void ab_world_visit_solids(const AbWorld *world, AbVec3 centre, float radius, AbObjectFunc visit,
                           gpointer data);

/* Changes whenever a solid box comes, goes or moves, so that routes know when to look again. */
guint32 ab_world_solids_version(const AbWorld *world);

/* Adds up to `most` borrowed names of objects, and as many of characters, for suggestions. */
void ab_world_list_names(const AbWorld *world, guint most, GPtrArray *names);
