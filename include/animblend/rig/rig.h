/* A skeleton and its blendshapes. A reader fills it and calls ab_rig_finish(); from then on it is
 * read-only, and any thread may share it. */
#pragma once

#include "animblend/math/transform.h"
#include "animblend/rig/role.h"

typedef struct {
    char *name;
    int parent; /* below the joint's own index; -1 at the top */
    AbRole role;
    AbTransform rest; /* relative to the parent */
    int source_node;  /* its index in the file, or -1 */

    /* Set by ab_rig_finish(). */
    AbTransform model; /* the rest pose in model space */
    AbPart part;
} AbJoint;

/* One name stands for that morph target on every mesh that has it. */
typedef struct {
    char *name;
    float rest;
    AbPart part; /* set by ab_rig_finish() */
} AbShape;

typedef struct {
    int shape;
    float weight; /* at full expression, 0..1 */
} AbShapeBinding;

/* The expressions that another may suppress. */
typedef enum {
    AB_EXPRESSIONS_BLINK,
    AB_EXPRESSIONS_GAZE,
    AB_EXPRESSIONS_MOUTH,
    AB_EXPRESSION_GROUPS,
} AbExpressionGroup;

typedef enum {
    AB_OVERRIDE_NONE,
    AB_OVERRIDE_BLEND, /* as far as it shows itself */
    AB_OVERRIDE_BLOCK, /* as soon as it shows at all */
} AbOverride;

/* A VRM expression: a named group of blendshapes. Presets have their VRM 1.0 names. */
typedef struct {
    char *name;
    gboolean binary; /* shown fully above 0.5, else not at all */
    int binding_count;
    AbShapeBinding *bindings;
    AbOverride overrides[AB_EXPRESSION_GROUPS];
} AbExpression;

/* A gaze of `input` radians or more gives `output`, and a smaller one its share of that. */
typedef struct {
    float input;  /* 0 where the file gives no range: the eyes turn as far as the gaze */
    float output; /* radians for an eye bone, or the weight of an expression */
} AbGazeRange;

/* How a VRM's eyes follow a gaze. */
typedef struct {
    gboolean by_expression; /* through lookLeft, lookRight, lookUp and lookDown, not by bones */
    AbGazeRange inner, outer, down, up; /* inner is towards the nose */
} AbGaze;

typedef struct {
    int joint_count;
    AbJoint *joints;
    int shape_count;
    AbShape *shapes;
    int expression_count;
    AbExpression *expressions;
    AbGaze gaze;
    gboolean is_capture; /* its clips start anywhere and face any way, over a floor at any height */
    gboolean is_rest_made;     /* its file was saved in some pose, so the rest had to be found */
    gboolean is_floor_guessed; /* and nothing showed how high that stands */

    /* The turn and unit that brought the file into model space. It is already part of the top
     * joints' rest transforms and tracks. */
    AbTransform file_to_model;

    int role_joints[AB_ROLE_COUNT]; /* -1 where the rig has none; set by ab_rig_finish() */
} AbRig;

AbRig *ab_rig_new(void);
AbRig *ab_rig_ref(const AbRig *rig);
void ab_rig_unref(AbRig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbRig, ab_rig_unref)

/* These copy the name and return the new index. The caller keeps to the limits, and keeps names
 * unique. Adding moves the array. */
int ab_rig_add_joint(AbRig *rig, const char *name, int parent, AbTransform rest);
int ab_rig_add_shape(AbRig *rig, const char *name, float rest);
int ab_rig_add_expression(AbRig *rig, const char *name, gboolean binary,
                          const AbShapeBinding *bindings, int binding_count);

/* Derives model transforms, parts and role_joints. Call it again after changing rests or roles. */
void ab_rig_finish(AbRig *rig);

/* By exact name; -1 with an error that suggests a near miss. `error` may be NULL. */
int ab_rig_find_joint(const AbRig *rig, const char *name, GError **error);
int ab_rig_find_shape(const AbRig *rig, const char *name, GError **error);

/* The VRM expression of exactly that name, if it moves any blendshape; else NULL. */
const AbExpression *ab_rig_find_expression(const AbRig *rig, const char *name);

/* What a user means by the name of a shape: the blendshape that has it, as an expression whose one
 * binding is put in `single`; or else the VRM expression. If there is neither, it has no bindings
 * and the error suggests a near miss. */
AbExpression ab_rig_resolve_shape(const AbRig *rig, const char *name, AbShapeBinding *single,
                                  GError **error);

/* Whether it has hips, a head, and upper and lower arms and legs. */
gboolean ab_rig_is_humanoid(const AbRig *rig);

/* Whether it has at least a head, and upper and lower arms. */
gboolean ab_rig_has_upper_body(const AbRig *rig);

/* Whether `joint` is `top` or hangs from it. */
gboolean ab_rig_is_within(const AbRig *rig, int joint, int top);

/* The joint of the nearest role above `role` that the rig has, whatever its tree says; or -1. */
int ab_rig_humanoid_parent(const AbRig *rig, AbRole role);

/* Whether a pose of one means the same on the other: the same joints, rests and blendshapes. */
gboolean ab_rig_is_like(const AbRig *a, const AbRig *b);
