/* JSON that may have any shape. Every node may be NULL, which stands for something absent. */
#pragma once

#include <json-glib/json-glib.h>

/* Takes UTF-8, accepts trailing padding, and bounds nesting and the number of values. */
JsonNode *ab_json_parse(const char *text, gsize size, GError **error);

/* Follows member names, as in ab_json_get(root, "asset", "version"). */
#define ab_json_get(node, ...) ab_json_follow(node, (const char *const[]){__VA_ARGS__, NULL})
JsonNode *ab_json_follow(JsonNode *node, const char *const *names);

/* 0 for what is not an array. */
int ab_json_length(JsonNode *array);
JsonNode *ab_json_at(JsonNode *array, int index);

/* The member names of an object, in the file's order. Free the list, not the names. */
GList *ab_json_names(JsonNode *object);

/* `fallback` for what is not a string. */
const char *ab_json_text(JsonNode *node, const char *fallback);

/* `fallback` if absent; NaN if it is not a number. */
double ab_json_number(JsonNode *node, double fallback);

/* `fallback` if absent; -1 unless it is a whole number from 0 to 2^32. */
gint64 ab_json_size(JsonNode *node, gint64 fallback);

gboolean ab_json_is_true(JsonNode *node);

/* Leaves `values` alone if the array is absent; FALSE if it is not `count` numbers. */
gboolean ab_json_floats(JsonNode *array, int count, float *values);
