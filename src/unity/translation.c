/* What the parts of a translation share. */
#include "unity/translation.h"

#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/names.h"

#define LONGEST_NAME 200 /* characters, which leaves room for a suffix */

void ab_translation_fail(AbTranslation *translation, int code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!translation->failure) {
        ab_error_set(&translation->failure, code, "%s: %s", translation->controller->asset->path,
                     message);
    }
}

xmlNode *ab_translation_add(AbTranslation *translation, xmlNode *parent, const char *element,
                            const char *name) {
    if (++translation->element_count > AB_UNITY_MAX_ELEMENTS) {
        ab_translation_fail(translation, AB_ERROR_LIMIT,
                            "it has more than the limit of %d states, transitions and conditions",
                            AB_UNITY_MAX_ELEMENTS);
    }
    xmlNode *child = xmlNewChild(parent, NULL, (const xmlChar *)element, NULL);
    ab_set_text(child, "name", name);
    return child;
}

void ab_set_text(xmlNode *element, const char *attribute, const char *text) {
    if (text) {
        xmlSetProp(element, (const xmlChar *)attribute, (const xmlChar *)text);
    }
}

void ab_set_number(xmlNode *element, const char *attribute, float number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    ab_set_text(element, attribute, g_ascii_formatd(text, sizeof text, "%.9g", number));
}

char *ab_unity_name(GHashTable *taken, const char *wanted, const char *fallback) {
    g_autofree char *name = g_utf8_make_valid(*wanted ? wanted : fallback, -1);
    *g_utf8_offset_to_pointer(name, MIN(g_utf8_strlen(name, -1), LONGEST_NAME)) = '\0';
    return ab_name_make_unique(taken, name);
}

const char *ab_translation_parameter(AbTranslation *translation, const AbYaml *fields,
                                     const char *key, const char *user) {
    const char *name = ab_yaml_text(fields, key);
    if (g_hash_table_contains(translation->parameters, name)) {
        return name;
    }
    ab_translation_warn(translation, "%s uses the parameter \"%s\", which does not exist", user,
                        name);
    return NULL;
}

const AbUnityObject *ab_translation_follow(AbTranslation *translation, const AbUnityObject *from,
                                           const AbYaml *reference, AbUnityClass class_id) {
    if (translation->failure || ab_unity_is_null(reference)) {
        return NULL;
    }
    g_autoptr(GError) cause = NULL;
    const AbUnityObject *object =
        ab_unity_project_follow(translation->project, from, reference, &cause);
    if (object && object->class_id == class_id) {
        return object;
    }
    ab_translation_warn(translation, "a part of \"%s\" is left out: %s",
                        ab_yaml_text(from->fields, "m_Name"),
                        cause ? cause->message : "it is another kind of object than it should be");
    return NULL;
}

char *ab_unity_reference_key(const AbUnityObject *from, const AbYaml *reference) {
    const char *guid = ab_yaml_text(reference, "guid");
    return g_strconcat(*guid ? guid : from->asset->path, " ", ab_yaml_text(reference, "fileID"),
                       NULL);
}
