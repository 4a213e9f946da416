#include "animblend/control/target.h"

#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/names.h"

/* Looking through a whole crowd for a near miss would hold up the tick. */
#define MOST_SUGGESTED 256

AbVec3 ab_eye_offset(const AbRig *rig) {
    AbTransform head = rig->joints[rig->role_joints[AB_ROLE_HEAD]].model;
    int left = rig->role_joints[AB_ROLE_LEFT_EYE];
    int right = rig->role_joints[AB_ROLE_RIGHT_EYE];
    AbTransform eyes = head;
    eyes.t = left >= 0 && right >= 0
                 ? ab_vec3_lerp(rig->joints[left].model.t, rig->joints[right].model.t, 0.5F)
                 : ab_vec3_add(head.t, ab_vec3_scale((AbVec3){0, 0.045F, 0.05F}, head.t.y));
    return ab_transform_relative(head, eyes).t;
}

const AbObject *ab_target_object(const AbTarget *target, const AbWorld *world) {
    return target->kind == AB_TARGET_OBJECT ? ab_world_object(world, target->id) : NULL;
}

const AbCharacterView *ab_target_owner(const AbTarget *target, const AbWorld *world) {
    return target->kind == AB_TARGET_CHARACTER ? ab_world_character(world, target->id) : NULL;
}

/* A reload may have taken the joint away. */
static gboolean follow_character(AbTarget *target, const AbWorld *world,
                                 const AbCharacterView *character) {
    gboolean whole = target->role == AB_ROLE_NONE;
    if (whole && character->knows_eyes) {
        target->point =
            ab_vec3_add(character->position, ab_quat_rotate(character->rotation, character->eyes));
        return TRUE;
    }
    const AbRig *rig = character->layout->rig;
    int joint = rig->role_joints[whole ? AB_ROLE_HEAD : target->role];
    if (joint < 0) {
        target->point = character->position;
        return whole;
    }
    AbTransform place = ab_world_joint(world, character, joint);
    target->point = whole ? ab_transform_point(place, ab_eye_offset(rig)) : place.t;
    return TRUE;
}

gboolean ab_target_follow(AbTarget *target, const AbWorld *world) {
    const AbObject *object = ab_target_object(target, world);
    const AbCharacterView *character = ab_target_owner(target, world);
    if (object) {
        target->point = object->centre;
    } else if (target->kind != AB_TARGET_POINT &&
               !(character && follow_character(target, world, character))) {
        target->kind = AB_TARGET_NONE;
    }
    return target->kind != AB_TARGET_NONE;
}

static gboolean fail_unknown(const AbWorld *world, const char *name, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ab_world_list_names(world, MOST_SUGGESTED, names);
    const char *near = ab_name_nearest(name, (const char *const *)names->pdata, (int)names->len);
    return ab_fail(error, AB_ERROR_UNKNOWN, "unknown object or character \"%s\"; %s%s%s", name,
                   near ? "did you mean \"" : "objects are placed with /object/ID",
                   near ? near : "", near ? "\"?" : "");
}

static gboolean find_joint(const AbWorld *world, const char *name, AbTarget *target,
                           GError **error) {
    const char *dot = strrchr(name, '.');
    g_autofree char *owner = g_strndup(name, dot ? (gsize)(dot - name) : strlen(name));
    const AbCharacterView *character = dot ? ab_world_find_character(world, owner) : NULL;
    if (!character) {
        gboolean names_role = dot && ab_role_from_name(dot + 1, NULL) != AB_ROLE_NONE;
        return fail_unknown(world, names_role ? owner : name, error);
    }
    *target = ab_target_character(character);
    target->role = ab_role_from_name(dot + 1, error);
    return target->role != AB_ROLE_NONE &&
           (character->layout->rig->role_joints[target->role] >= 0 ||
            ab_fail(error, AB_ERROR_UNKNOWN, "the avatar of \"%s\" has no joint known as its %s",
                    owner, dot + 1));
}

gboolean ab_target_find(const AbWorld *world, const char *name, AbTarget *target, GError **error) {
    const AbObject *object = ab_world_find_object(world, name);
    const AbCharacterView *character = ab_world_find_character(world, name);
    if (object) {
        *target = (AbTarget){AB_TARGET_OBJECT, object->serial, AB_ROLE_NONE, object->centre};
    } else if (character) {
        *target = ab_target_character(character);
    } else if (!find_joint(world, name, target, error)) {
        return FALSE;
    }
    return ab_target_follow(target, world);
}
