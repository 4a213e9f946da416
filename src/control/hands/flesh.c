#include "control/hands/flesh.h"

#define SPACING 0.009F
#define SHORTEST_PART 0.01F
#define RAISED_THIGH 0.5F /* the cosine of its slant */
#define LAP_GIVE 0.003F   /* so that a resting hand lies on the skin, and not on its creases */
#define DEEP 0.04F
#define MOST_STEPS_OUT 6

/* The trunk passes from one bone to the next over this much of its length, each way. */
#define TRUNK_BLEND 0.1F

static AbVec3 rest_place(const AbRig *rig, AbRole role) {
    return rig->joints[rig->role_joints[role]].model.t;
}

static AbRigid space_along(AbVec3 from, AbVec3 to) {
    return (AbRigid){ab_quat_arc(AB_VEC3_Y, ab_vec3_sub(to, from)), from};
}

static void add_bone(AbBulkShape *shape, const AbRig *rig, AbRole role) {
    int joint = rig->role_joints[role];
    if (joint >= 0) {
        AbRigid rest = {rig->joints[joint].model.r, rig->joints[joint].model.t};
        shape->to_hull[shape->count] = ab_rigid_mul(ab_rigid_inverse(shape->hull.rest), rest);
        shape->joints[shape->count++] = joint;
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

static void wrap_thigh(AbHull *hull, const AbSurface *surface, AbRole role, float size) {
    AbSection hip = {rest_place(surface->rig, role), AB_ADULT_THIGH_RADIUS * size,
                     AB_ADULT_THIGH_RADIUS * size};
    AbSection knee = {rest_place(surface->rig, role + 1), AB_ADULT_KNEE_RADIUS * size,
                      AB_ADULT_KNEE_RADIUS * size};
    float length = ab_vec3_distance(hip.centre, knee.centre);
    g_autoptr(GArray) points = ab_surface_sample(surface, role, role, SPACING);
    if (points->len == 0) {
        ab_surface_add_tube(points, hip, knee, AB_VEC3_X);
    }
    ab_hull_fit(hull, space_along(knee.centre, hip.centre), -0.1F * length, 1.05F * length, points);
}

static void fit_thigh(AbFlesh *flesh, const AbSurface *surface, AbSide side, float size) {
    const AbRig *rig = surface->rig;
    AbBulkShape *shape = &flesh->bulks[AB_BULK_LEFT_THIGH + side];
    AbRole role = ab_role_on_side(AB_ROLE_LEFT_UPPER_LEG, side);
    if (rig->role_joints[role + 1] < 0 ||
        ab_vec3_distance(rest_place(rig, role), rest_place(rig, role + 1)) < SHORTEST_PART) {
        return;
    }
    g_autoptr(AbSkin) sitting =
        ab_surface_sit(surface, rig->role_joints[role], rig->role_joints[role + 1]);
    wrap_thigh(&shape->hull, surface, role, size);
    wrap_thigh(&flesh->laps[side], &(AbSurface){rig, sitting, surface->size}, role, size);
    ab_hull_soften(&flesh->laps[side], LAP_GIVE * size);
    add_bone(shape, rig, role);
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
    ab_hull_fit(&shape->hull, (AbRigid){AB_QUAT_IDENTITY, base}, -0.35F * shape->length,
                shape->length, points);
    add_bone(shape, surface->rig, AB_ROLE_HEAD);
    /* Just above the joint, hats and hair matter least. */
    float radius = ab_hull_radius(&shape->hull, AB_ADULT_SKULL.y * size / 2);
    flesh->head_size = MAX(radius / (0.85F * AB_ADULT_HEAD_RADIUS), 0.7F * size);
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
        fit_thigh(flesh, surface, AB_SIDE_LEFT, size);
        fit_thigh(flesh, surface, AB_SIDE_RIGHT, size);
    }
    if (joints[AB_ROLE_HEAD] >= 0) {
        fit_head(flesh, surface, size);
    }
}

void ab_flesh_pose(AbFleshPose *pose, const AbFlesh *flesh, AbPosing *posing) {
    pose->flesh = flesh;
    for (AbBulk bulk = 0; bulk < AB_BULKS; bulk++) {
        const AbBulkShape *shape = &flesh->bulks[bulk];
        for (int i = 0; i < shape->count; i++) {
            AbTransform now = ab_posing_model(posing, shape->joints[i]);
            AbQuat turn = ab_quat_mul(shape->to_hull[i].r, ab_quat_inverse(now.r));
            pose->to_hull[bulk][i] =
                (AbRigid){turn, ab_vec3_sub(shape->to_hull[i].t, ab_quat_rotate(turn, now.t))};
        }
        gboolean is_raised = bulk < AB_BULK_TRUNK && shape->count > 0 &&
                             ab_quat_rotate(pose->to_hull[bulk][0].r, AB_VEC3_Y).y < RAISED_THIGH;
        pose->hulls[bulk] =
            is_raised ? &flesh->laps[bulk] : (shape->count > 0 ? &shape->hull : NULL);
    }
}

AbRigid ab_flesh_to_hull(const AbFleshPose *pose, AbBulk bulk, AbVec3 point) {
    const AbBulkShape *shape = &pose->flesh->bulks[bulk];
    const AbRigid *bones = pose->to_hull[bulk];
    g_assert(shape->count > 0);
    if (shape->count == 1) {
        return bones[0];
    }
    float blend = TRUNK_BLEND * shape->length;
    AbVec3 place = ab_rigid_carry(bones[0], point);
    AbQuat turn = bones[0].r;
    for (int i = 1; i < shape->count && place.y > shape->to_hull[i].t.y - blend; i++) {
        float share = ab_smooth(-blend, blend, place.y - shape->to_hull[i].t.y);
        place = ab_vec3_lerp(place, ab_rigid_carry(bones[i], point), share);
        turn = share < 1 ? ab_quat_nlerp(turn, bones[i].r, share) : bones[i].r;
    }
    return (AbRigid){turn, ab_vec3_sub(place, ab_quat_rotate(turn, point))};
}

AbClearance ab_flesh_clearance(const AbFleshPose *pose, AbBulk bulk, AbVec3 point) {
    AbRigid to_hull = ab_flesh_to_hull(pose, bulk, point);
    AbFour in_hull = ab_four(ab_rigid_carry(to_hull, point), 1);
    AbPlane plane = ab_hull_plane(pose->hulls[bulk], in_hull);
    return (AbClearance){ab_plane_distance(plane, in_hull),
                         ab_quat_unrotate(to_hull.r, ab_four_vec3(plane))};
}

/* The way out changes all round a bone, but forward is the same everywhere. */
static AbVec3 step_out(const AbFleshPose *pose, AbBulk bulk, AbClearance clearance, float gap) {
    AbVec3 forward = ab_quat_unrotate(pose->to_hull[bulk][0].r, AB_VEC3_Z);
    AbVec3 way =
        ab_vec3_along(clearance.normal, forward, ab_smooth(0, -DEEP, clearance.distance) * 3);
    return ab_vec3_scale(ab_vec3_normalize(way), MAX(gap - clearance.distance, 0));
}

AbVec3 ab_flesh_expel(const AbFleshPose *pose, AbVec3 point, float gap, AbClearance *nearest) {
    *nearest = (AbClearance){.distance = -INFINITY};
    for (int step = 0; step < MOST_STEPS_OUT && nearest->distance < gap; step++) {
        nearest->distance = INFINITY;
        for (AbBulk bulk = 0; bulk < AB_BULKS; bulk++) {
            if (pose->hulls[bulk]) {
                AbClearance clearance = ab_flesh_clearance(pose, bulk, point);
                point = ab_vec3_add(point, step_out(pose, bulk, clearance, gap));
                *nearest = clearance.distance < nearest->distance ? clearance : *nearest;
            }
        }
    }
    return point;
}
