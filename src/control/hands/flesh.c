#include "control/hands/flesh.h"

#include "control/hands/ease.h"

#define SPACING 0.009F
#define SHORTEST_PART 0.01F

/* The trunk passes from one bone to the next over this much of its length, each way. */
#define TRUNK_BLEND 0.1F

static AbVec3 rest_place(const AbRig *rig, AbRole role) {
    return rig->joints[rig->role_joints[role]].model.t;
}

static AbTransform space_along(AbVec3 from, AbVec3 to) {
    return (AbTransform){from, ab_quat_arc(AB_VEC3_Y, ab_vec3_sub(to, from)), AB_VEC3_ONE};
}

static void add_bone(AbBulkShape *shape, const AbRig *rig, AbRole role) {
    if (rig->role_joints[role] >= 0) {
        AbVec3 way = ab_vec3_sub(rest_place(rig, role), shape->hull.rest.t);
        shape->heights[shape->count] = ab_quat_unrotate(shape->hull.rest.r, way).y;
        shape->joints[shape->count++] = rig->role_joints[role];
    }
}

static void add_samples(GArray *points, const AbSurface *surface, AbRole role) {
    g_autoptr(GArray) more = ab_surface_sample(surface, role, role, SPACING);
    g_array_append_vals(points, more->data, more->len);
}

static void fit_trunk(AbBulkShape *shape, const AbSurface *surface, AbVec3 pelvis, AbVec3 neck) {
    float size = shape->length / AB_ADULT_TRUNK;
    g_autoptr(GArray) points =
        ab_surface_sample(surface, AB_ROLE_HIPS, AB_ROLE_UPPER_CHEST, SPACING);
    if (points->len == 0) {
        AbSection low = {ab_vec3_lerp(pelvis, neck, -0.1F), AB_ADULT_HALF_WIDTH * size,
                         AB_ADULT_HALF_DEPTH * size};
        AbSection high = {ab_vec3_lerp(pelvis, neck, 0.85F), low.along_side, low.across};
        ab_surface_add_tube(points, low, high, AB_VEC3_X);
    }
    add_samples(points, surface, AB_ROLE_NECK);
    add_samples(points, surface, AB_ROLE_LEFT_SHOULDER);
    add_samples(points, surface, AB_ROLE_RIGHT_SHOULDER);
    ab_hull_fit(&shape->hull, space_along(pelvis, neck), -0.5F * shape->length,
                1.1F * shape->length, points);
    for (AbRole role = AB_ROLE_HIPS; role <= AB_ROLE_UPPER_CHEST; role++) {
        add_bone(shape, surface->rig, role);
    }
}

static void fit_thigh(AbBulkShape *shape, const AbSurface *surface, AbRole role, float size) {
    const AbRig *rig = surface->rig;
    if (rig->role_joints[role + 1] < 0) {
        return;
    }
    AbSection hip = {rest_place(rig, role), AB_ADULT_THIGH_RADIUS * size,
                     AB_ADULT_THIGH_RADIUS * size};
    AbSection knee = {rest_place(rig, role + 1), AB_ADULT_KNEE_RADIUS * size,
                      AB_ADULT_KNEE_RADIUS * size};
    shape->length = ab_vec3_distance(hip.centre, knee.centre);
    if (shape->length < SHORTEST_PART) {
        return;
    }
    g_autoptr(GArray) points = ab_surface_sample(surface, role, role, SPACING);
    if (points->len == 0) {
        ab_surface_add_tube(points, hip, knee, AB_VEC3_X);
    }
    ab_hull_fit(&shape->hull, space_along(knee.centre, hip.centre), -0.1F * shape->length,
                1.05F * shape->length, points);
    add_bone(shape, rig, role);
}

/* By its breadth and depth just above the joint, where hats and hair matter least. */
static float measure_head(const AbHull *hull, float size) {
    enum {
        LEVELS = 8
    };
    int level = (int)((AB_ADULT_SKULL.y * size / 2 - hull->bottom) / hull->step);
    float sum = 0;
    for (int sector = 0; sector < AB_HULL_SECTORS; sector++) {
        sum += hull->nodes[CLAMP(level, LEVELS, AB_HULL_LEVELS - 1)][sector].radius;
    }
    return MAX(sum / AB_HULL_SECTORS / (0.85F * AB_ADULT_HEAD_RADIUS), 0.7F * size);
}

static void fit_head(AbFlesh *flesh, const AbSurface *surface, float size) {
    AbBulkShape *shape = &flesh->bulks[AB_BULK_HEAD];
    AbVec3 base = rest_place(surface->rig, AB_ROLE_HEAD);
    g_autoptr(GArray) points = ab_surface_sample(surface, AB_ROLE_HEAD, AB_ROLE_JAW, SPACING);
    if (points->len == 0) {
        float radius = AB_ADULT_HEAD_RADIUS * size;
        AbVec3 centre = ab_vec3_along(base, AB_ADULT_SKULL, size);
        AbSection low = {ab_vec3_along(centre, AB_VEC3_Y, -radius), 0.75F * radius, radius};
        AbSection high = {ab_vec3_along(centre, AB_VEC3_Y, radius / 2), low.along_side, radius};
        ab_surface_add_tube(points, low, high, AB_VEC3_X);
    }
    shape->length = SHORTEST_PART;
    for (guint i = 0; i < points->len; i++) {
        shape->length = MAX(shape->length, g_array_index(points, AbVec3, i).y - base.y);
    }
    ab_hull_fit(&shape->hull, (AbTransform){base, AB_QUAT_IDENTITY, AB_VEC3_ONE},
                -0.35F * shape->length, shape->length, points);
    add_bone(shape, surface->rig, AB_ROLE_HEAD);
    flesh->head_size = measure_head(&shape->hull, size);
}

void ab_flesh_fit(AbFlesh *flesh, const AbSurface *surface) {
    const AbRig *rig = surface->rig;
    const int *joints = rig->role_joints;
    *flesh = (AbFlesh){.neck = joints[joints[AB_ROLE_NECK] >= 0 ? AB_ROLE_NECK : AB_ROLE_HEAD]};
    if (flesh->neck < 0 || joints[AB_ROLE_HIPS] < 0) {
        return;
    }
    gboolean has_legs = joints[AB_ROLE_LEFT_UPPER_LEG] >= 0 && joints[AB_ROLE_RIGHT_UPPER_LEG] >= 0;
    AbVec3 pelvis = has_legs ? ab_vec3_lerp(rest_place(rig, AB_ROLE_LEFT_UPPER_LEG),
                                            rest_place(rig, AB_ROLE_RIGHT_UPPER_LEG), 0.5F)
                             : rest_place(rig, AB_ROLE_HIPS);
    AbBulkShape *trunk = &flesh->bulks[AB_BULK_TRUNK];
    trunk->length = ab_vec3_distance(pelvis, rig->joints[flesh->neck].model.t);
    if (trunk->length < SHORTEST_PART) {
        return;
    }
    float size = trunk->length / AB_ADULT_TRUNK;
    fit_trunk(trunk, surface, pelvis, rig->joints[flesh->neck].model.t);
    if (has_legs) {
        fit_thigh(&flesh->bulks[AB_BULK_LEFT_THIGH], surface, AB_ROLE_LEFT_UPPER_LEG, size);
        fit_thigh(&flesh->bulks[AB_BULK_RIGHT_THIGH], surface, AB_ROLE_RIGHT_UPPER_LEG, size);
    }
    if (joints[AB_ROLE_HEAD] >= 0) {
        fit_head(flesh, surface, size);
    }
}

void ab_flesh_pose(AbFleshPose *pose, const AbFlesh *flesh, AbPosing *posing) {
    pose->flesh = flesh;
    for (AbBulk bulk = 0; bulk < AB_BULKS; bulk++) {
        const AbBulkShape *shape = &flesh->bulks[bulk];
        AbTransform hull = shape->hull.rest;
        for (int i = 0; i < shape->count; i++) {
            AbTransform rest = posing->layout->rig->joints[shape->joints[i]].model;
            AbTransform now = ab_posing_model(posing, shape->joints[i]);
            AbQuat turn = ab_quat_mul(ab_quat_between(hull.r, rest.r), ab_quat_inverse(now.r));
            AbVec3 joint = ab_quat_unrotate(hull.r, ab_vec3_sub(rest.t, hull.t));
            pose->to_hull[bulk][i] =
                (AbRigid){turn, ab_vec3_sub(joint, ab_quat_rotate(turn, now.t))};
        }
    }
}

static AbVec3 carry(AbRigid rigid, AbVec3 point) {
    return ab_vec3_add(rigid.t, ab_quat_rotate(rigid.r, point));
}

gboolean ab_flesh_is_near(const AbFleshPose *pose, AbBulk bulk, AbVec3 point, float range) {
    const AbBulkShape *shape = &pose->flesh->bulks[bulk];
    float reach = shape->hull.widest + range;
    for (int i = 0; i < shape->count; i++) {
        AbVec3 p = carry(pose->to_hull[bulk][i], point);
        float height = p.y - shape->hull.bottom;
        if (p.x * p.x + p.z * p.z < reach * reach && height > -range &&
            height < shape->hull.step * AB_HULL_LEVELS + range) {
            return TRUE;
        }
    }
    return FALSE;
}

AbClearance ab_flesh_clearance(const AbFleshPose *pose, AbBulk bulk, AbVec3 point) {
    const AbBulkShape *shape = &pose->flesh->bulks[bulk];
    const AbRigid *bones = pose->to_hull[bulk];
    g_assert(shape->count > 0);
    AbVec3 at_rest = carry(bones[0], point);
    AbQuat turn = bones[0].r;
    float blend = TRUNK_BLEND * shape->length;
    for (int i = 1; i < shape->count && at_rest.y > shape->heights[i] - blend; i++) {
        float share = ab_ramp(at_rest.y, shape->heights[i] - blend, shape->heights[i] + blend);
        at_rest = ab_vec3_lerp(at_rest, carry(bones[i], point), share);
        turn = share < 1 ? ab_quat_nlerp(turn, bones[i].r, share) : bones[i].r;
    }
    AbClearance clearance = ab_hull_clearance(&shape->hull, at_rest);
    clearance.normal = ab_quat_unrotate(turn, clearance.normal);
    return clearance;
}
