#include "service/standing.h"

#include "animblend/base/json.h"
#include "animblend/control/body.h"
#include "animblend/stream/web_server.h"

#define STEPS_PER_UNIT 1e4 /* of a metre or a degree: what is finer is rounding */
#define GIMBAL_LOCK 0.999999F
#define INDENT "\n  "

/* --- Editing XML --- */

static void set_text(xmlNode *element, const char *attribute, const char *text) {
    if (text) {
        xmlSetProp(element, (const xmlChar *)attribute, (const xmlChar *)text);
    } else {
        xmlUnsetProp(element, (const xmlChar *)attribute);
    }
}

/* One that has not changed stays as it was written, or left out. */
static void set_number(xmlNode *element, const char *attribute, float value) {
    if (fabsf((float)ab_xml_number(element, attribute, 0) - value) >= 1 / STEPS_PER_UNIT) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        double rounded = round(value * STEPS_PER_UNIT) / STEPS_PER_UNIT + 0.0;
        set_text(element, attribute, g_ascii_formatd(text, sizeof text, "%.11g", rounded));
    }
}

static void set_angle(xmlNode *element, const char *attribute, float radians) {
    double degrees = radians / AB_DEGREE;
    if (fabs(remainder(degrees - ab_xml_number(element, attribute, 0), 360)) >=
        1 / STEPS_PER_UNIT) {
        set_number(element, attribute, (float)degrees);
    }
}

static void set_position(xmlNode *element, AbVec3 position) {
    set_number(element, "x", position.x);
    set_number(element, "y", position.y);
    set_number(element, "z", position.z);
}

static void delete_node(xmlNode *node) {
    xmlUnlinkNode(node);
    xmlFreeNode(node);
}

/* With the line that it stood on. */
static void delete_element(xmlNode *element) {
    if (element && element->prev && xmlIsBlankNode(element->prev)) {
        delete_node(element->prev);
    }
    if (element) {
        delete_node(element);
    }
}

/* On a line of its own, after the root's last element. */
static xmlNode *append(xmlNode *root, xmlNode *element) {
    xmlNode *last = xmlLastElementChild(root);
    element = last ? xmlAddNextSibling(last, element) : xmlAddChild(root, element);
    xmlAddPrevSibling(element, xmlNewDocText(root->doc, (const xmlChar *)INDENT));
    return element;
}

/* The root's elements of one kind, by the attribute that names them. */
static GHashTable *index_elements(xmlNode *root, const char *kind, const char *key) {
    GHashTable *elements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    AB_XML_FOR_EACH (child, root) {
        if (ab_xml_is(child, kind)) {
            g_hash_table_insert(elements, g_strdup(ab_xml_text(child, key, "")), child);
        }
    }
    return elements;
}

static xmlNode *claim(GHashTable *elements, const char *name) {
    xmlNode *element = g_hash_table_lookup(elements, name);
    g_hash_table_remove(elements, name);
    return element;
}

static void delete_unclaimed(G_GNUC_UNUSED gpointer name, gpointer element,
                             G_GNUC_UNUSED gpointer data) {
    delete_element(element);
}

/* --- Objects --- */

/* The inverse of rolling about Z, then pitching about X, then turning about Y. */
static void set_rotation(xmlNode *element, AbQuat rotation) {
    AbVec3 right = ab_quat_rotate(rotation, AB_VEC3_X);
    AbVec3 up = ab_quat_rotate(rotation, AB_VEC3_Y);
    AbVec3 front = ab_quat_rotate(rotation, AB_VEC3_Z);
    gboolean is_locked = fabsf(front.y) > GIMBAL_LOCK;
    set_angle(element, "yaw", is_locked ? atan2f(-right.z, right.x) : atan2f(front.x, front.z));
    set_angle(element, "pitch", atan2f(-front.y, hypotf(front.x, front.z)));
    set_angle(element, "roll", is_locked ? 0 : atan2f(right.y, up.y));
}

static void write_object(xmlNode *element, const AbObject *object) {
    set_text(element, "id", object->id);
    set_position(element, object->centre);
    set_rotation(element, object->rotation);
    set_number(element, "width", object->size.x);
    set_number(element, "height", object->size.y);
    set_number(element, "depth", object->size.z);
    gboolean solid = object->solid && !ab_object_is_point(object);
    if (solid != ab_xml_flag(element, "solid", FALSE)) {
        set_text(element, "solid", solid ? "on" : NULL);
    }
    if (!object->model) {
        set_text(element, "model", NULL);
    }
}

static void write_objects(xmlNode *root, const AbWorld *world) {
    g_autoptr(GHashTable) unclaimed = index_elements(root, "object", "id");
    const GPtrArray *objects = ab_world_objects(world);
    for (guint i = 0; i < objects->len; i++) {
        const AbObject *object = objects->pdata[i];
        xmlNode *element = claim(unclaimed, object->id);
        if (!element) {
            element = append(root, xmlNewDocNode(root->doc, NULL, (const xmlChar *)"object", NULL));
        }
        write_object(element, object);
    }
    g_hash_table_foreach(unclaimed, delete_unclaimed, NULL);
}

/* --- Characters --- */

static xmlNode *copy_without_ports(xmlDoc *document, const xmlNode *template) {
    xmlNode *copy = xmlDocCopyNode((xmlNode *)template, document, TRUE);
    delete_element(ab_xml_child(copy, "greta"));
    delete_element(ab_xml_child(copy, "face"));
    delete_element(ab_xml_child(copy, "vmc"));
    return copy;
}

static void write_character(xmlNode *element, const AbCharacterView *character,
                            const AbWorld *world) {
    AbBodyState body = ab_body_state(character);
    const AbObject *seat = body.seat ? ab_world_object(world, body.seat) : NULL;
    /* A seat may have been raised or lowered under its sitter, past what one can start on. */
    char cause[AB_CAUSE_BYTES];
    gboolean is_seated = seat && ab_seat_check(seat, character->position.y, cause);
    set_text(element, "name", character->name);
    set_text(element, "seat", is_seated ? seat->id : NULL);
    if (is_seated) {
        set_number(element, "y", character->position.y);
    } else {
        set_position(element, character->position);
        set_angle(element, "yaw", character->placement.yaw);
    }
}

static void write_characters(xmlNode *root, const AbScene *scene) {
    g_autoptr(GHashTable) unclaimed = index_elements(root, "character", "name");
    for (int i = 0; i < ab_scene_character_count(scene); i++) {
        const AbCharacterView *character = ab_scene_character(scene, i);
        xmlNode *element =
            character->spawned
                ? append(root, copy_without_ports(root->doc, character->info->element))
                : claim(unclaimed, character->name);
        g_assert(element);
        write_character(element, character, ab_scene_world(scene));
    }
    g_hash_table_foreach(unclaimed, delete_unclaimed, NULL);
}

AbConfig *ab_standing_config(const AbScene *scene) {
    const AbConfig *running = ab_blueprint_config(ab_scene_blueprint(scene));
    AbConfig *config = g_memdup2(running, sizeof *running);
    config->document = xmlCopyDoc(running->document, TRUE);
    config->root = xmlDocGetRootElement(config->document);
    config->folder = g_strdup(running->folder);
    write_objects(config->root, ab_scene_world(scene));
    write_characters(config->root, scene);
    return config;
}

char *ab_standing_xml(const AbScene *scene) {
    g_autoptr(AbConfig) config = ab_standing_config(scene);
    if (g_utf8_validate(config->folder, -1, NULL)) {
        set_text(config->root, "base", config->folder);
    }
    xmlChar *text = NULL;
    xmlDocDumpMemoryEnc(config->document, &text, &(int){0}, "UTF-8");
    char *copy = g_strdup((const char *)text);
    xmlFree(text);
    return copy;
}

/* --- For the status --- */

static void add_floats(JsonBuilder *json, const char *member, const float *values, int count) {
    ab_json_begin_array(json, member);
    for (int i = 0; i < count; i++) {
        json_builder_add_double_value(json, values[i]);
    }
    json_builder_end_array(json);
}

static void add_vector(JsonBuilder *json, const char *member, AbVec3 vector) {
    add_floats(json, member, (float[]){vector.x, vector.y, vector.z}, 3);
}

void ab_standing_describe_objects(const AbScene *scene, JsonBuilder *json) {
    const GPtrArray *objects = ab_world_objects(ab_scene_world(scene));
    ab_json_begin_array(json, "objects");
    for (guint i = 0; i < objects->len; i++) {
        const AbObject *object = objects->pdata[i];
        AbQuat rotation = object->rotation;
        json_builder_begin_object(json);
        ab_json_add_string(json, "id", object->id);
        add_vector(json, "position", object->centre);
        add_floats(json, "rotation", (float[]){rotation.x, rotation.y, rotation.z, rotation.w}, 4);
        add_vector(json, "size", object->size);
        ab_json_add_boolean(json, "solid", object->solid);
        if (object->model) {
            g_autofree char *url = ab_web_model_url(object->id, object->model);
            ab_json_add_string(json, "model", url);
        }
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}
