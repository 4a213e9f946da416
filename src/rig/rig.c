#include "animblend/rig/rig.h"

#include <string.h>

#include "animblend/base/names.h"

AbRig *ab_rig_new(void) {
    AbRig *rig = g_atomic_rc_box_new0(AbRig);
    rig->file_to_model = AB_TRANSFORM_IDENTITY;
    ab_rig_finish(rig);
    return rig;
}

AbRig *ab_rig_ref(const AbRig *rig) {
    return g_atomic_rc_box_acquire((AbRig *)rig);
}

static void clear(gpointer data) {
    AbRig *rig = data;
    for (int i = 0; i < rig->joint_count; i++) {
        g_free(rig->joints[i].name);
    }
    for (int i = 0; i < rig->shape_count; i++) {
        g_free(rig->shapes[i].name);
    }
    for (int i = 0; i < rig->expression_count; i++) {
        g_free(rig->expressions[i].name);
        g_free(rig->expressions[i].bindings);
    }
    g_free(rig->joints);
    g_free(rig->shapes);
    g_free(rig->expressions);
}

void ab_rig_unref(AbRig *rig) {
    g_atomic_rc_box_release_full(rig, clear);
}

/* Doubles the array whenever its count reaches a power of two. */
static gpointer make_room(gpointer items, int count, gsize item_size) {
    return (count & (count - 1)) == 0 ? g_realloc_n(items, MAX(2 * count, 1), item_size) : items;
}

int ab_rig_add_joint(AbRig *rig, const char *name, int parent, AbTransform rest) {
    g_assert(parent < rig->joint_count);
    rig->joints = make_room(rig->joints, rig->joint_count, sizeof(AbJoint));
    rig->joints[rig->joint_count] = (AbJoint){.name = g_strdup(name),
                                              .parent = parent,
                                              .role = AB_ROLE_NONE,
                                              .rest = rest,
                                              .source_node = -1};
    return rig->joint_count++;
}

int ab_rig_add_shape(AbRig *rig, const char *name, float rest) {
    rig->shapes = make_room(rig->shapes, rig->shape_count, sizeof(AbShape));
    rig->shapes[rig->shape_count] = (AbShape){.name = g_strdup(name), .rest = rest};
    return rig->shape_count++;
}

int ab_rig_add_expression(AbRig *rig, const char *name, gboolean binary,
                          const AbShapeBinding *bindings, int binding_count) {
    for (int i = 0; i < binding_count; i++) {
        g_assert(bindings[i].shape >= 0 && bindings[i].shape < rig->shape_count);
    }
    rig->expressions = make_room(rig->expressions, rig->expression_count, sizeof(AbExpression));
    rig->expressions[rig->expression_count] =
        (AbExpression){.name = g_strdup(name),
                       .binary = binary,
                       .binding_count = binding_count,
                       .bindings = g_memdup2(bindings, binding_count * sizeof *bindings)};
    return rig->expression_count++;
}

/* Looks through `count` structs that each start with their name. */
static int find_named(const void *items, gsize item_size, int count, const char *kind,
                      const char *name, GError **error) {
    g_autofree const char **names = error ? g_new(const char *, count) : NULL;
    for (int i = 0; i < count; i++) {
        const char *candidate = G_STRUCT_MEMBER(const char *, items, i *item_size);
        if (strcmp(candidate, name) == 0) {
            return i;
        }
        if (names) {
            names[i] = candidate;
        }
    }
    if (error) {
        ab_error_set_unknown(error, kind, name, names, count);
    }
    return -1;
}

int ab_rig_find_joint(const AbRig *rig, const char *name, GError **error) {
    return find_named(rig->joints, sizeof(AbJoint), rig->joint_count, "joint", name, error);
}

int ab_rig_find_shape(const AbRig *rig, const char *name, GError **error) {
    return find_named(rig->shapes, sizeof(AbShape), rig->shape_count, "blendshape", name, error);
}

const AbExpression *ab_rig_find_expression(const AbRig *rig, const char *name) {
    int index =
        find_named(rig->expressions, sizeof(AbExpression), rig->expression_count, NULL, name, NULL);
    return index >= 0 && rig->expressions[index].binding_count > 0 ? &rig->expressions[index]
                                                                   : NULL;
}

AbExpression ab_rig_resolve_shape(const AbRig *rig, const char *name, AbShapeBinding *single,
                                  GError **error) {
    *single = (AbShapeBinding){ab_rig_find_shape(rig, name, NULL), 1};
    if (single->shape >= 0) {
        return (AbExpression){
            .name = rig->shapes[single->shape].name, .binding_count = 1, .bindings = single};
    }
    const AbExpression *expression = ab_rig_find_expression(rig, name);
    if (expression) {
        return *expression;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; i < rig->expression_count; i++) {
        if (rig->expressions[i].binding_count > 0) {
            g_ptr_array_add(names, rig->expressions[i].name);
        }
    }
    for (int i = 0; i < rig->shape_count; i++) {
        g_ptr_array_add(names, rig->shapes[i].name);
    }
    ab_error_set_unknown(error, "blendshape", name, (const char *const *)names->pdata,
                         (int)names->len);
    return (AbExpression){0};
}

/* Whether both sides have the bone `upper` and the next. */
static gboolean has_limbs(const AbRig *rig, AbRole upper) {
    const int *left = &rig->role_joints[upper];
    const int *right = &rig->role_joints[ab_role_mirror(upper)];
    return left[0] >= 0 && left[1] >= 0 && right[0] >= 0 && right[1] >= 0;
}

gboolean ab_rig_has_upper_body(const AbRig *rig) {
    return rig->role_joints[AB_ROLE_HEAD] >= 0 && has_limbs(rig, AB_ROLE_LEFT_UPPER_ARM);
}

gboolean ab_rig_is_humanoid(const AbRig *rig) {
    return ab_rig_has_upper_body(rig) && rig->role_joints[AB_ROLE_HIPS] >= 0 &&
           has_limbs(rig, AB_ROLE_LEFT_UPPER_LEG);
}

gboolean ab_rig_is_within(const AbRig *rig, int joint, int top) {
    while (joint > top) {
        joint = rig->joints[joint].parent;
    }
    return top >= 0 && joint == top;
}

int ab_rig_humanoid_parent(const AbRig *rig, AbRole role) {
    for (role = ab_role_parent(role); role != AB_ROLE_NONE; role = ab_role_parent(role)) {
        if (rig->role_joints[role] >= 0) {
            return rig->role_joints[role];
        }
    }
    return -1;
}

gboolean ab_rig_is_like(const AbRig *a, const AbRig *b) {
    gboolean alike = a->joint_count == b->joint_count && a->shape_count == b->shape_count;
    for (int i = 0; alike && i < a->joint_count; i++) {
        const AbJoint *p = &a->joints[i];
        const AbJoint *q = &b->joints[i];
        alike = strcmp(p->name, q->name) == 0 && p->parent == q->parent &&
                ab_quat_angle(p->rest.r, q->rest.r) < AB_DEGREE &&
                ab_vec3_distance(p->model.t, q->model.t) < 1e-3F;
    }
    for (int i = 0; alike && i < a->shape_count; i++) {
        alike = strcmp(a->shapes[i].name, b->shapes[i].name) == 0;
    }
    return alike;
}
