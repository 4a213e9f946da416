/* Inside the translation of one controller. */
#pragma once

#include "animblend/unity/controller.h"
#include "unity/library.h"

#define AB_UNITY_MAX_ELEMENTS 200000 /* states, transitions, conditions and children of trees */

/* What a state or a tree's child plays. */
typedef struct {
    const char *name; /* NULL for nothing */
    gboolean loops;
    float offset; /* in cycles */
} AbUnityMotion;

typedef struct {
    const AbUnityHost *host;
    AbUnityProject *project;
    const AbUnityObject *controller;
    xmlNode *root;
    int element_count;
    GError *failure; /* the first that is too grave to go on; later steps then do nothing */

    GHashTable *parameters; /* their names */
    GHashTable *overrides;  /* AbUnityOverride, by ab_unity_reference_key() of the original */
    GHashTable *trees[2];   /* AbUnityMotion by object: as it is, and mirrored */
    GPtrArray *open_trees;  /* objects, outermost first */
} AbTranslation;

typedef struct {
    const AbUnityObject *owner;
    const AbYaml *clip;
} AbUnityOverride;

/* --- translation.c --- */

/* Sets the failure, unless there is one. It names the controller's file. */
void ab_translation_fail(AbTranslation *translation, int code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

#define ab_translation_warn(translation, ...)                                                      \
    ab_unity_warn((translation)->host->library->warnings, (translation)->controller->asset->path,  \
                  __VA_ARGS__)

/* A new last child. `name` may be NULL. */
xmlNode *ab_translation_add(AbTranslation *translation, xmlNode *parent, const char *element,
                            const char *name);

void ab_set_text(xmlNode *element, const char *attribute, const char *text); /* NULL sets nothing */
void ab_set_number(xmlNode *element, const char *attribute, float number);

/* A name that is not yet in `taken`: `wanted`, or `fallback` if that is empty. */
char *ab_unity_name(GHashTable *taken, const char *wanted, const char *fallback);

/* The parameter that a field names, or NULL with a warning about `user` if there is none. */
const char *ab_translation_parameter(AbTranslation *translation, const AbYaml *fields,
                                     const char *key, const char *user);

/* The object of that class that a reference leads to. NULL for a null reference, and with a warning
 * for a broken one. */
const AbUnityObject *ab_translation_follow(AbTranslation *translation, const AbUnityObject *from,
                                           const AbYaml *reference, AbUnityClass class_id);

/* Equal for references to the same object. */
char *ab_unity_reference_key(const AbUnityObject *from, const AbYaml *reference);

/* --- translate_motion.c --- */

/* `user` names what plays it, in warnings; a tree with Unity's stock name is named after it. */
AbUnityMotion ab_translate_motion(AbTranslation *translation, const AbUnityObject *from,
                                  const AbYaml *reference, gboolean mirrored, const char *user);

/* --- translate_machine.c --- */

/* Fills a <machine> from a layer's state machine. For a synced layer that is its leader's, and
 * `synced` is the layer, whose motions replace the states' own; else `synced` is NULL. */
void ab_translate_machine(AbTranslation *translation, const AbUnityObject *top,
                          const AbYaml *synced, xmlNode *element);
