/* Clips and blend trees. */
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/limits.h"
#include "unity/translation.h"

#define LEAST_SPEED 0.01F
#define MOST_SPEED 100.0F
#define SAME_PLACE 1e-5F
#define MOST_BLENDED 64 /* children of a 1D or 2D tree */

typedef enum {
    TREE_1D,
    TREE_SIMPLE_DIRECTIONAL,
    TREE_FREEFORM_DIRECTIONAL,
    TREE_FREEFORM_CARTESIAN,
    TREE_DIRECT,
} TreeType;

/* Exporters give every clip the same name, so such a one is named after its file. */
static char *clip_name(const AbRawClip *clip, const char *path, gboolean is_take) {
    static const char *const STOCK[] = {"mixamo.com", "Take 001", "Unreal Take", "Scene", NULL};
    g_autofree char *stem = ab_unity_stem(path);
    const char *at = strrchr(stem, '@');
    gboolean by_file = g_strv_contains(STOCK, clip->name) || (at && is_take);
    return g_strdup(!by_file ? clip->name : (at && at[1] ? at + 1 : stem));
}

static AbUnityMotion use_clip(AbTranslation *translation, const char *path, gint64 id,
                              gboolean mirrored, GError **error) {
    const AbUnityHost *host = translation->host;
    const AbModel *model = NULL;
    const AbRawClip *clip = ab_unity_library_find(host->library, path, id, &model, error);
    if (!clip) {
        return (AbUnityMotion){0};
    }
    const AbUnityClipSettings *settings = ab_unity_library_settings(host->library, clip);
    g_autofree char *name = clip_name(clip, path, !settings && model->clips->len == 1);
    g_autofree char *wanted = g_strconcat(name, mirrored ? " mirrored" : "", NULL);
    gboolean loops = settings && settings->loops;
    return (AbUnityMotion){host->use_clip(clip, model->rig, wanted, mirrored, host->data, error),
                           loops, loops ? settings->cycle_offset : 0};
}

typedef struct {
    AbTranslation *translation;
    const AbUnityObject *object;
    TreeType type;
    gboolean mirrored;
    const char *name;
    char *user; /* how warnings call it */
    xmlNode *element;
    gboolean loops;
    gboolean has_centre;
} Tree;

static AbVec3 place_of(const xmlNode *child) {
    return (AbVec3){(float)ab_xml_number(child, "at", ab_xml_number(child, "x", 0)),
                    (float)ab_xml_number(child, "y", 0), 0};
}

/* Unity only warns of children that coincide. In 1D they make a step, which a hair's breadth keeps.
 * Returns whether the child can stay. */
static gboolean find_place(Tree *tree, const AbYaml *fields, AbVec3 *place) {
    const AbYaml *position = ab_yaml_get(fields, "m_Position");
    *place = tree->type == TREE_1D
                 ? (AbVec3){ab_yaml_number(fields, "m_Threshold", 0), 0, 0}
                 : (AbVec3){ab_yaml_number(position, "x", 0), ab_yaml_number(position, "y", 0), 0};
    AB_XML_FOR_EACH (other, tree->element) {
        AbVec3 taken = place_of(other);
        float near = SAME_PLACE * MAX(1, ab_vec3_length(taken));
        if (ab_vec3_distance(taken, *place) < near && tree->type == TREE_1D) {
            place->x = taken.x + 2 * near;
        } else if (ab_vec3_distance(taken, *place) < near) {
            ab_translation_warn(tree->translation,
                                "%s has two motions at %g, %g; the second is left out", tree->user,
                                taken.x, taken.y);
            return FALSE;
        } else if (tree->type == TREE_SIMPLE_DIRECTIONAL &&
                   MIN(ab_vec3_length(taken), ab_vec3_length(*place)) >= SAME_PLACE &&
                   ab_vec3_angle(taken, *place) < SAME_PLACE) {
            ab_translation_warn(tree->translation,
                                "%s has two motions in one direction, so it is played as Freeform "
                                "Directional",
                                tree->user);
            tree->type = TREE_FREEFORM_DIRECTIONAL;
        }
    }
    tree->has_centre |= ab_vec3_length(*place) == 0;
    return TRUE;
}

static void add_child(Tree *tree, const AbYaml *fields) {
    AbTranslation *translation = tree->translation;
    gboolean is_direct = tree->type == TREE_DIRECT;
    const char *parameter =
        is_direct
            ? ab_translation_parameter(translation, fields, "m_DirectBlendParameter", tree->user)
            : NULL;
    AbVec3 place = AB_VEC3_ZERO;
    if (is_direct ? !parameter : !find_place(tree, fields, &place)) {
        return;
    }
    AbUnityMotion motion =
        ab_translate_motion(translation, tree->object, ab_yaml_get(fields, "m_Motion"),
                            tree->mirrored != ab_yaml_flag(fields, "m_Mirror"), tree->name);
    xmlNode *child = ab_translation_add(translation, tree->element, "child", NULL);
    ab_set_text(child, "motion", motion.name);
    ab_set_text(child, "parameter", parameter);
    ab_set_text(child, "empty", motion.name ? NULL : "on");
    if (tree->type == TREE_1D) {
        ab_set_number(child, "at", place.x);
    } else if (!is_direct) {
        ab_set_number(child, "x", place.x);
        ab_set_number(child, "y", place.y);
    }
    float speed = ab_yaml_number(fields, "m_TimeScale", 1);
    ab_set_number(child, "speed", ab_clamp(fabsf(speed), LEAST_SPEED, MOST_SPEED));
    ab_set_text(child, "reverse", speed < 0 ? "on" : NULL);
    float offset = motion.offset + ab_yaml_number(fields, "m_CycleOffset", 0);
    ab_set_number(child, "offset", motion.loops ? offset - floorf(offset) : 0);
    tree->loops |= motion.loops;
}

/* A parameter that does not exist stays at 0 in Unity, as one of that name will here. */
static void set_parameter(const Tree *tree, const char *attribute, const char *key) {
    const char *name = ab_yaml_text(tree->object->fields, key);
    ab_translation_parameter(tree->translation, tree->object->fields, key, tree->user);
    ab_set_text(tree->element, attribute, *name ? name : "Blend");
}

static void set_inputs(const Tree *tree) {
    static const char *const TYPES[] = {[TREE_SIMPLE_DIRECTIONAL] = "simple-directional",
                                        [TREE_FREEFORM_DIRECTIONAL] = "freeform-directional",
                                        [TREE_FREEFORM_CARTESIAN] = "freeform-cartesian"};
    if (tree->type == TREE_DIRECT) {
        ab_set_text(tree->element, "normalize",
                    ab_yaml_flag(tree->object->fields, "m_NormalizedBlendValues") ? "on" : NULL);
    } else if (tree->type == TREE_1D) {
        set_parameter(tree, "parameter", "m_BlendParameter");
    } else {
        set_parameter(tree, "x", "m_BlendParameter");
        set_parameter(tree, "y", "m_BlendParameterY");
        ab_set_text(tree->element, "type", TYPES[tree->type]);
        ab_set_text(tree->element, "centre", tree->has_centre ? NULL : "off");
    }
}

static AbUnityMotion make_tree(AbTranslation *translation, const AbUnityObject *object,
                               gboolean mirrored, const char *user) {
    gint64 type = ab_yaml_integer(object->fields, "m_BlendType", TREE_1D);
    const char *own = ab_yaml_text(object->fields, "m_Name");
    gboolean is_stock =
        !*own || g_str_has_prefix(own, "Blend Tree") || g_str_has_prefix(own, "BlendTree");
    g_autofree char *wanted = g_strconcat(is_stock ? user : own, mirrored ? " mirrored" : "", NULL);
    g_autofree char *name = ab_unity_name(translation->host->names, wanted, "tree");
    g_autofree char *title = g_strdup_printf("the tree \"%s\"", name);
    Tree tree = {translation,   object, (TreeType)CLAMP(type, TREE_1D, TREE_DIRECT),
                 mirrored,      name,   title,
                 .loops = FALSE};
    const char *kind =
        tree.type == TREE_DIRECT ? "direct" : (tree.type == TREE_1D ? "blend1d" : "blend2d");
    tree.element = ab_translation_add(translation, translation->root, kind, name);
    int count = 0;
    AB_YAML_FOR_EACH (child, object->fields, "m_Childs") {
        if (++count > MOST_BLENDED && tree.type != TREE_DIRECT) {
            ab_translation_fail(translation, AB_ERROR_LIMIT,
                                "%s has more than the limit of %d motions", title, MOST_BLENDED);
        }
        if (!translation->failure) {
            add_child(&tree, child);
        }
    }
    if (!tree.element->children) {
        xmlUnlinkNode(tree.element);
        xmlFreeNode(tree.element);
        return (AbUnityMotion){0};
    }
    set_inputs(&tree);
    return (AbUnityMotion){ab_xml_text(tree.element, "name", NULL), tree.loops, 0};
}

static AbUnityMotion use_tree(AbTranslation *translation, const AbUnityObject *object,
                              gboolean mirrored, const char *user) {
    const AbUnityMotion *known = g_hash_table_lookup(translation->trees[mirrored], object);
    GPtrArray *open = translation->open_trees;
    const char *name = ab_yaml_text(object->fields, "m_Name");
    if (g_ptr_array_find(open, object, NULL)) {
        ab_translation_fail(translation, AB_ERROR_INVALID, "the blend tree \"%s\" contains itself",
                            name);
    } else if (open->len == AB_MAX_DEPTH) {
        ab_translation_fail(translation, AB_ERROR_LIMIT,
                            "the blend tree \"%s\" is nested deeper than the limit of %d", name,
                            AB_MAX_DEPTH);
    }
    if (known || translation->failure) {
        return known ? *known : (AbUnityMotion){0};
    }
    g_ptr_array_add(open, (gpointer)object);
    AbUnityMotion motion = make_tree(translation, object, mirrored, user);
    g_ptr_array_set_size(open, (int)open->len - 1);
    g_hash_table_insert(translation->trees[mirrored], (gpointer)object,
                        g_memdup2(&motion, sizeof motion));
    return motion;
}

static AbUnityMotion find_motion(AbTranslation *translation, const AbUnityObject *from,
                                 const AbYaml *reference, gboolean mirrored, const char *user,
                                 GError **error) {
    const char *path = ab_unity_project_path(translation->project, from, reference, error);
    if (!path) {
        return (AbUnityMotion){0};
    }
    gboolean may_be_tree = path == from->asset->path || ab_path_has_extension(path, ".asset") ||
                           ab_path_has_extension(path, ".controller");
    const AbUnityObject *object =
        may_be_tree ? ab_unity_project_follow(translation->project, from, reference, error) : NULL;
    if (may_be_tree && !object) {
        return (AbUnityMotion){0};
    }
    return object && object->class_id == AB_UNITY_TREE
               ? use_tree(translation, object, mirrored, user)
               : use_clip(translation, path, ab_yaml_integer(reference, "fileID", 0), mirrored,
                          error);
}

AbUnityMotion ab_translate_motion(AbTranslation *translation, const AbUnityObject *from,
                                  const AbYaml *reference, gboolean mirrored, const char *user) {
    if (translation->failure || ab_unity_is_null(reference)) {
        return (AbUnityMotion){0};
    }
    g_autofree char *key = ab_unity_reference_key(from, reference);
    const AbUnityOverride *override = g_hash_table_lookup(translation->overrides, key);
    g_autoptr(GError) cause = NULL;
    AbUnityMotion motion =
        find_motion(translation, override ? override->owner : from,
                    override ? override->clip : reference, mirrored != FALSE, user, &cause);
    if (cause) {
        ab_translation_warn(translation, "a clip of \"%s\" is left out: %s", user, cause->message);
    }
    return motion;
}
