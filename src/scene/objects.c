#include "scene/objects.h"

#include "animblend/base/limits.h"

static AbVec3 read_vector(const xmlNode *element, const char *x, const char *y, const char *z) {
    return (AbVec3){(float)ab_xml_number(element, x, 0), (float)ab_xml_number(element, y, 0),
                    (float)ab_xml_number(element, z, 0)};
}

/* Rolled about Z, then pitched about X, then turned about Y. */
static AbQuat read_rotation(const xmlNode *element) {
    AbVec3 angles = ab_vec3_scale(read_vector(element, "pitch", "yaw", "roll"), AB_DEGREE);
    return ab_quat_mul(
        ab_quat_about(AB_VEC3_Y, angles.y),
        ab_quat_mul(ab_quat_about(AB_VEC3_X, angles.x), ab_quat_about(AB_VEC3_Z, angles.z)));
}

static gboolean read_object(AbWorld *world, const AbConfig *config, const xmlNode *element,
                            GError **error) {
    g_autofree char *model = ab_config_path(config, element, "model");
    AbObject object = {.id = (char *)ab_xml_text(element, "id", ""),
                       .centre = read_vector(element, "x", "y", "z"),
                       .rotation = read_rotation(element),
                       .size = read_vector(element, "width", "height", "depth"),
                       .solid = ab_xml_flag(element, "solid", FALSE),
                       .model = model};
    if (ab_world_find_object(world, object.id)) {
        return ab_xml_fail(error, element, "a second object with the id \"%s\"", object.id);
    }
    if (ab_world_objects(world)->len == AB_MAX_OBJECTS) {
        return ab_xml_fail(error, element, "past the limit of %d objects", AB_MAX_OBJECTS);
    }
    if (object.solid && ab_object_is_point(&object)) {
        return ab_xml_fail(
            error, element,
            "object \"%s\" is solid but has no size; give its width, height and depth", object.id);
    }
    ab_world_set_object(world, &object);
    return TRUE;
}

AbWorld *ab_objects_read(const AbConfig *config, GError **error) {
    AbWorld *world = ab_world_new(NULL);
    AB_XML_FOR_EACH (child, config->root) {
        if (ab_xml_is(child, "object") && !read_object(world, config, child, error)) {
            ab_world_free(world);
            return NULL;
        }
    }
    return world;
}

static gboolean are_alike(const AbObject *a, const AbObject *b) {
    return ab_object_has_box_of(a, b) && a->solid == b->solid && g_strcmp0(a->model, b->model) == 0;
}

static void remove_dropped(AbWorld *world, const AbWorld *before, const AbWorld *after) {
    const GPtrArray *objects = ab_world_objects(before);
    for (guint i = 0; i < objects->len; i++) {
        const char *id = ((const AbObject *)objects->pdata[i])->id;
        const AbObject *running = ab_world_find_object(world, id);
        if (running && !ab_world_find_object(after, id)) {
            ab_world_remove_object(world, running);
        }
    }
}

void ab_objects_update(AbWorld *world, const AbWorld *before, const AbWorld *after) {
    if (before) {
        remove_dropped(world, before, after);
    }
    const GPtrArray *objects = ab_world_objects(after);
    for (guint i = 0; i < objects->len; i++) {
        const AbObject *object = objects->pdata[i];
        const AbObject *old = before ? ab_world_find_object(before, object->id) : NULL;
        if (!old || !are_alike(old, object) || !ab_world_find_object(world, object->id)) {
            ab_world_set_object(world, object);
        }
    }
}
