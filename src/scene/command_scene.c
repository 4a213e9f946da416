/* The commands that add to the scene and take from it. */
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/base/names.h"
#include "scene/call.h"

/* Looking through a whole crowd for a near miss would hold up the tick. */
#define MOST_SUGGESTED 256

AbCharacter *ab_scene_need_character(const AbScene *scene, const char *name, GError **error) {
    AbCharacter *character = g_hash_table_lookup(scene->by_name, name);
    if (!character) {
        const char *names[MOST_SUGGESTED];
        int count = MIN(ab_scene_character_count(scene), MOST_SUGGESTED);
        for (int i = 0; i < count; i++) {
            names[i] = ab_scene_character(scene, i)->name;
        }
        ab_error_set_unknown(error, "character", name, names, count);
    }
    return character;
}

static AbObject *find_or_add_object(AbScene *scene, const char *id, GError **error) {
    AbObject *object = g_hash_table_lookup(scene->objects, id);
    if (object) {
        return object;
    }
    if (strlen(id) > AB_MAX_NAME_BYTES || !g_utf8_validate(id, -1, NULL)) {
        ab_error_set(error, AB_ERROR_LIMIT, "an object's id is UTF-8, with a limit of %d bytes",
                     AB_MAX_NAME_BYTES);
    } else if (g_hash_table_size(scene->objects) >= AB_MAX_OBJECTS) {
        ab_error_set(error, AB_ERROR_LIMIT, "past the limit of %d objects", AB_MAX_OBJECTS);
    } else {
        object = g_new0(AbObject, 1);
        object->id = g_strdup(id);
        g_hash_table_insert(scene->objects, object->id, object);
    }
    return object;
}

gboolean ab_do_object(const AbCall *call, GError **error) {
    AbVec3 axis = ab_call_vector(call, 3);
    AbQuat rotation = {axis.x, axis.y, axis.z, ab_call_number(call, 6, 1)};
    if (ab_quat_dot(rotation, rotation) < 1e-12F) {
        return ab_fail(error, AB_ERROR_INVALID, "the quaternion is zero; no turn is 0 0 0 1");
    }
    AbObject *object = find_or_add_object(call->scene, call->name, error);
    if (!object) {
        return FALSE;
    }
    object->placement = (AbTransform){ab_call_vector(call, 0), ab_quat_normalize(rotation),
                                      call->count > 7 ? ab_call_vector(call, 7) : AB_VEC3_ONE};
    call->outcome->object = object->id;
    call->outcome->placement = object->placement;
    return TRUE;
}

static const AbPlan *find_template(const AbScene *scene, const char *name, GError **error) {
    const char *names[MOST_SUGGESTED];
    int count = ab_blueprint_character_count(scene->blueprint);
    for (int i = 0; i < count; i++) {
        const AbPlan *plan = ab_blueprint_plan(scene->blueprint, i);
        if (strcmp(plan->info.name, name) == 0) {
            return plan;
        }
        if (i < MOST_SUGGESTED) {
            names[i] = plan->info.name;
        }
    }
    ab_error_set_unknown(error, "configured character", name, names, MIN(count, MOST_SUGGESTED));
    return NULL;
}

gboolean ab_do_spawn(const AbCall *call, GError **error) {
    const char *name = call->arguments[0].data;
    if (!*name) {
        return ab_fail(error, AB_ERROR_INVALID, "the name is empty");
    }
    if (ab_scene_find_character(call->scene, name)) {
        return ab_fail(error, AB_ERROR_INVALID, "there is already a character \"%s\"", name);
    }
    if (ab_scene_character_count(call->scene) >= AB_MAX_CHARACTERS) {
        return ab_fail(error, AB_ERROR_LIMIT, "past the limit of %d characters", AB_MAX_CHARACTERS);
    }
    const AbPlan *plan = find_template(call->scene, call->arguments[1].data, error);
    if (plan) {
        ab_scene_add(call->scene, plan, name);
    }
    return plan != NULL;
}

gboolean ab_do_remove(const AbCall *call, GError **error) {
    AbCharacter *character = ab_scene_need_character(call->scene, call->arguments[0].data, error);
    if (character) {
        ab_scene_remove(call->scene, character);
    }
    return character != NULL;
}
