/* Something to look at, walk to, point at or reach for. A named target is followed as it moves.
 * It holds no pointer, so it may outlive what it names. */
#pragma once

#include "animblend/control/world.h"

typedef enum {
    AB_TARGET_NONE,
    AB_TARGET_POINT,
    AB_TARGET_OBJECT,
    AB_TARGET_CHARACTER, /* whole, or one of its joints */
} AbTargetKind;

typedef struct {
    AbTargetKind kind;
    guint32 id;   /* the object's serial, or the character's id */
    AbRole role;  /* of CHARACTER.ROLE; AB_ROLE_NONE for a whole character */
    AbVec3 point; /* in world space; for the named kinds, where they were last followed to */
} AbTarget;

#define AB_NO_TARGET ((AbTarget){.kind = AB_TARGET_NONE})

static inline AbTarget ab_target_at(AbVec3 point) {
    return (AbTarget){.kind = AB_TARGET_POINT, .role = AB_ROLE_NONE, .point = point};
}

static inline AbTarget ab_target_character(const AbCharacterView *character) {
    return (AbTarget){AB_TARGET_CHARACTER, character->id, AB_ROLE_NONE, character->position};
}

/* Finds an object, else a character, else CHARACTER.ROLE, and follows it once. The error suggests
 * the nearest name. */
gboolean ab_target_find(const AbWorld *world, const char *name, AbTarget *target, GError **error);

/* Moves `point` to an object's centre, a joint, or between a character's eyes. Gives FALSE if there
 * is no target, as is the case from the moment that what it named has gone. */
gboolean ab_target_follow(AbTarget *target, const AbWorld *world);

/* What it names; NULL if it is of another kind, or that has gone. */
const AbObject *ab_target_object(const AbTarget *target, const AbWorld *world);
const AbCharacterView *ab_target_owner(const AbTarget *target, const AbWorld *world);

/* The point between the eyes, or where they would be, in the head's own space. Needs a head. */
AbVec3 ab_eye_offset(const AbRig *rig);
