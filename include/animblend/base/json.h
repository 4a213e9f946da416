/* Adding a member to the object that is open in a JsonBuilder. */
#pragma once

#include <json-glib/json-glib.h>

static inline void ab_json_add_string(JsonBuilder *json, const char *member, const char *value) {
    json_builder_add_string_value(json_builder_set_member_name(json, member), value);
}

static inline void ab_json_add_int(JsonBuilder *json, const char *member, gint64 value) {
    json_builder_add_int_value(json_builder_set_member_name(json, member), value);
}

static inline void ab_json_add_double(JsonBuilder *json, const char *member, double value) {
    json_builder_add_double_value(json_builder_set_member_name(json, member), value);
}

static inline void ab_json_add_boolean(JsonBuilder *json, const char *member, gboolean value) {
    json_builder_add_boolean_value(json_builder_set_member_name(json, member), value);
}

/* End these with json_builder_end_object() and json_builder_end_array(). */
static inline void ab_json_begin_object(JsonBuilder *json, const char *member) {
    json_builder_begin_object(json_builder_set_member_name(json, member));
}

static inline void ab_json_begin_array(JsonBuilder *json, const char *member) {
    json_builder_begin_array(json_builder_set_member_name(json, member));
}
