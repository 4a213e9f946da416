#include "control/hands/places.h"

/* Metres. */
#define PALM_STANDOFF 0.007F /* of the palm point from a surface that it may sink into */
#define EDGE_INSET 0.05F
#define ON_SURFACE 0.03F /* a point so near a solid is on it */
#define SHOULDER_RADIUS 0.07F

#define FACE_LOYALTY 0.15F /* by which another face of a box must be better, to be changed to */

AbVec3 ab_upright_shoulder(const AbWorld *world, const AbCharacterView *character, AbSide side) {
    const AbRig *rig = character->layout->rig;
    int hips = rig->role_joints[AB_ROLE_HIPS];
    int shoulder = rig->role_joints[ab_role_on_side(AB_ROLE_LEFT_UPPER_ARM, side)];
    AbVec3 base = hips < 0 ? character->position : ab_world_joint(world, character, hips).t;
    AbVec3 way = ab_vec3_sub(rig->joints[shoulder].model.t,
                             hips < 0 ? AB_VEC3_ZERO : rig->joints[hips].model.t);
    return ab_vec3_add(base, ab_quat_rotate(character->rotation, way));
}

/* The palm point is inside the hand, so it stays off a solid by the hand's thickness. */
static float find_standoff(const AbErrandView *view, gboolean is_solid) {
    return is_solid && view->avoids ? ab_pads_standoff(&view->physique->hands[view->side].pads)
                                    : PALM_STANDOFF;
}

/* The nearest place on the box where there is room for a palm. */
static void touch_box(AbErrand *errand, const AbObject *box, AbVec3 from, float standoff,
                      AbIntent *intent) {
    AbVec3 local = ab_quat_unrotate(box->rotation, ab_vec3_sub(from, box->centre));
    const float half[] = {box->size.x / 2, box->size.y / 2, box->size.z / 2};
    float at[] = {local.x, local.y, local.z};
    float best = -INFINITY;
    int face = 0;
    for (int i = 0; i < 3; i++) {
        /* A palm lies more easily on a top than on a side. */
        float score = (fabsf(at[i]) - half[i]) * (i == 1 && at[i] > 0 ? 2 : 1);
        score += i + 1 == errand->face ? FACE_LOYALTY * fabsf(score) : 0;
        face = score > best ? i : face;
        best = MAX(best, score);
    }
    errand->follows &= errand->face == face + 1;
    errand->face = face + 1;
    float out[3] = {0};
    out[face] = copysignf(1, at[face]);
    for (int i = 0; i < 3; i++) {
        float room = MAX(half[i] - EDGE_INSET, 0);
        at[i] = i == face ? out[i] * (half[i] + standoff) : ab_clamp(at[i], -room, room);
    }
    intent->place =
        ab_vec3_add(box->centre, ab_quat_rotate(box->rotation, (AbVec3){at[0], at[1], at[2]}));
    intent->facing = ab_quat_rotate(box->rotation, (AbVec3){-out[0], -out[1], -out[2]});
    intent->touched = box->serial;
}

static void lie_on_solids(const AbErrandView *view, AbIntent *intent) {
    const AbCharacterView *character = view->binding->character;
    AbVec3 place =
        ab_quat_unrotate(character->rotation, ab_vec3_sub(intent->place, character->position));
    for (int i = 0; i < view->room->count; i++) {
        AbClearance clearance = ab_box_clearance(&view->room->boxes[i], place);
        if (fabsf(clearance.distance) < ON_SURFACE) {
            AbVec3 normal = ab_quat_rotate(character->rotation, clearance.normal);
            float lift = MAX(find_standoff(view, TRUE) - MAX(clearance.distance, 0), 0);
            intent->place = ab_vec3_along(intent->place, normal, lift);
            intent->facing = ab_vec3_scale(normal, -1);
            intent->touched = view->room->boxes[i].serial;
            return;
        }
    }
}

/* A person is touched on the upper arm that is opposite the hand. */
static void touch_character(const AbErrandView *view, const AbCharacterView *other, AbVec3 from,
                            AbIntent *intent) {
    int joint =
        other->layout->rig->role_joints[ab_role_on_side(AB_ROLE_LEFT_UPPER_ARM, !view->side)];
    if (joint >= 0) {
        AbVec3 shoulder = ab_world_joint(view->binding->around->world, other, joint).t;
        intent->facing = ab_vec3_normalize(
            ab_vec3_along(ab_vec3_normalize(ab_vec3_sub(shoulder, from)), AB_VEC3_Y, -0.7F));
        intent->place = ab_vec3_along(shoulder, intent->facing, -SHOULDER_RADIUS);
    }
}

AbIntent ab_errand_find_place(AbErrand *errand, const AbErrandView *view) {
    if (errand->grip == AB_GRIP_SHAKE) {
        return ab_errand_find_handshake(errand, view);
    }
    AbIntent intent = {.grip = errand->grip, .place = errand->target.point, .effort = 1};
    if (errand->grip == AB_GRIP_POINT) {
        return intent;
    }
    const AbWorld *world = view->binding->around->world;
    const AbObject *object = ab_target_object(&errand->target, world);
    const AbCharacterView *other =
        errand->target.role == AB_ROLE_NONE ? ab_target_owner(&errand->target, world) : NULL;
    AbVec3 shoulder = ab_upright_shoulder(world, view->binding->character, view->side);
    if (object && !ab_object_is_point(object)) {
        touch_box(errand, object, shoulder, find_standoff(view, object->solid), &intent);
    } else if (other && errand->grip == AB_GRIP_TOUCH) {
        touch_character(view, other, shoulder, &intent);
    } else {
        lie_on_solids(view, &intent);
    }
    intent.on_self = ab_target_owner(&errand->target, world) == view->binding->character;
    if (errand->grip == AB_GRIP_OFFER) {
        intent.facing = AB_VEC3_Y;
        intent.held_out = other != NULL;
    }
    return intent;
}
