/* The commands under /object. */
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/base/names.h"
#include "scene/call.h"

static AbWorld *world_of(gpointer self) {
    return ((AbAddressee *)self)->scene->around.world;
}

static gboolean check_new_id(const AbWorld *world, const char *id, GError **error) {
    if (strlen(id) > AB_MAX_NAME_BYTES || !g_utf8_validate(id, -1, NULL)) {
        return ab_fail(error, AB_ERROR_LIMIT, "an object's id is UTF-8, with a limit of %d bytes",
                       AB_MAX_NAME_BYTES);
    }
    if (!ab_scene_check_name(id, error)) {
        return FALSE;
    }
    return ab_world_objects(world)->len < AB_MAX_OBJECTS ||
           ab_fail(error, AB_ERROR_LIMIT, "past the limit of %d objects", AB_MAX_OBJECTS);
}

/* What the command leaves out stays as it was, so that a table can be moved by its place alone. */
static gboolean do_place(gpointer self, const AbCall *call, GError **error) {
    AbVec3 axis = ab_call_vector(call, 3);
    AbQuat rotation = {axis.x, axis.y, axis.z, ab_call_number(call, 6, 1)};
    if (ab_quat_dot(rotation, rotation) < 1e-12F) {
        return ab_fail(error, AB_ERROR_INVALID, "the quaternion is zero; no turn is 0 0 0 1");
    }
    const AbObject *old = ab_world_find_object(world_of(self), call->name);
    if (!old && !check_new_id(world_of(self), call->name, error)) {
        return FALSE;
    }
    AbObject object = old ? *old : (AbObject){.id = (char *)call->name};
    object.centre = ab_call_vector(call, 0);
    if (call->count > 3 || !old) {
        object.rotation = ab_quat_normalize(rotation);
    }
    if (call->count > 7) {
        /* An engine's scale is negative where a thing is mirrored. */
        AbVec3 scale = ab_call_vector(call, 7);
        object.size = (AbVec3){fabsf(scale.x), fabsf(scale.y), fabsf(scale.z)};
    }
    call->outcome->object = ab_world_set_object(world_of(self), &object)->id;
    call->outcome->placement = (AbTransform){
        object.centre, object.rotation, ab_object_is_point(&object) ? AB_VEC3_ONE : object.size};
    return TRUE;
}

static const AbObject *need_object(const AbWorld *world, const char *id, GError **error) {
    const AbObject *object = ab_world_find_object(world, id);
    if (!object) {
        const GPtrArray *objects = ab_world_objects(world);
        const char *ids[AB_MOST_SUGGESTED];
        int count = MIN((int)objects->len, AB_MOST_SUGGESTED);
        for (int i = 0; i < count; i++) {
            ids[i] = ((const AbObject *)objects->pdata[i])->id;
        }
        ab_error_set_unknown(error, "object", id, ids, count);
    }
    return object;
}

static gboolean do_solid(gpointer self, const AbCall *call, GError **error) {
    const AbObject *old = need_object(world_of(self), call->name, error);
    if (old) {
        AbObject object = *old;
        object.solid = ab_call_number(call, 0, 1) != 0;
        ab_world_set_object(world_of(self), &object);
    }
    return old != NULL;
}

static gboolean do_remove(gpointer self, const AbCall *call, GError **error) {
    const AbObject *object = need_object(world_of(self), call->name, error);
    if (object) {
        ab_world_remove_object(world_of(self), object);
    }
    return object != NULL;
}

const AbCommandRow AB_OBJECT_COMMANDS[] = {
    {{"/object/ID", "x y z [qx qy qz qw [sx sy sz]]"}, "nnn|nnnn|nnn", do_place, AB_ACTION_OBJECT},
    {{"/object/ID/solid", "flag"}, "n", do_solid, AB_ACTION_NONE},
    {{"/object/ID/remove", ""}, "", do_remove, AB_ACTION_NONE},
    AB_END_OF_COMMANDS,
};
