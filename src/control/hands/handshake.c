/* Hands that chased each other would meet anywhere. So each of two partners works out the same
 * meeting point, from things that neither's reaching moves. */
#include "control/hands/places.h"

#define HALF_GAP 0.015F           /* between the palms */
#define CROSSING (18 * AB_DEGREE) /* of the hands, against the line between the partners */
#define DIP (14 * AB_DEGREE)      /* of the fingers */

#define EFFORT 0.75F
#define UNANSWERED_EFFORT 0.3F /* nobody dives for a hand that is not offered */

/* Shares of an arm's length: how far its hand goes with a slight lean, and how high. */
#define WILLING_REACH 1.25F
#define HIGHEST_HAND 0.45F

#define PUMP_DELAY 0.15F /* seconds, in which the fingers close */
#define PUMP_SECONDS 1.3F
#define PUMP_HERTZ 3.0F
#define PUMP_METRES 0.03F

typedef struct {
    AbVec3 middle; /* between the shoulders */
    float elbow;   /* its height */
    float length;
} Partner;

static Partner measure(const AbWorld *world, const AbCharacterView *character, AbSide side) {
    const AbPhysique *physique = ab_physique_of(character);
    const AbLimb *limb = &physique->hands[side].arm.limb;
    AbLimbPose rest = ab_limb_rest(limb, physique->rig);
    AbVec3 shoulder = ab_upright_shoulder(world, character, side);
    AbVec3 inward = ab_quat_rotate(character->rotation, (AbVec3){-rest.upper.t.x, 0, 0});
    return (Partner){ab_vec3_add(shoulder, inward),
                     shoulder.y - ab_vec3_distance(rest.upper.t, rest.lower.t), limb->length};
}

static float level_reach(Partner partner, float height) {
    float reach = WILLING_REACH * partner.length;
    float rise = height - partner.middle.y;
    return sqrtf(MAX(reach * reach - rise * rise, 0.1F * reach * reach));
}

/* Midway at the mean height of the elbows, unless that is beyond the smaller of the two. */
static AbVec3 meeting_point(Partner a, Partner b) {
    float height = MIN((a.elbow + b.elbow) / 2, MIN(a.middle.y + HIGHEST_HAND * a.length,
                                                    b.middle.y + HIGHEST_HAND * b.length));
    float apart = MAX(ab_vec3_length(ab_vec3_level(ab_vec3_sub(a.middle, b.middle))), 1e-3F);
    float most = level_reach(a, height) / apart;
    float least = 1 - level_reach(b, height) / apart;
    float share = least <= most ? ab_clamp(0.5F, least, most) : most / (most + 1 - least);
    AbVec3 point = ab_vec3_lerp(a.middle, b.middle, share);
    return (AbVec3){point.x, height, point.z};
}

static gboolean names_hand(const AbTarget *target, AbSide side) {
    return target->role == AB_ROLE_NONE ||
           (target->role >= AB_ROLE_LEFT_UPPER_LEG && ab_role_side(target->role) == side &&
            ab_role_on_side(target->role, AB_SIDE_LEFT) >= AB_ROLE_LEFT_HAND);
}

/* The side with which the other character is shaking this hand, or AB_SIDE_NONE. */
static AbSide find_answer(const AbErrand *errand, const AbErrandView *view,
                          const AbCharacterView *other) {
    const AbCharacterView *own = view->binding->character;
    for (AbSide side = 0; other && other != own && side < AB_ARMS; side++) {
        const AbErrand *answer = ab_errand_of(other, side);
        if (answer && answer->grip == AB_GRIP_SHAKE && answer->target.kind == AB_TARGET_CHARACTER &&
            answer->target.id == own->id && names_hand(&answer->target, view->side) &&
            names_hand(&errand->target, side)) {
            return side;
        }
    }
    return AB_SIDE_NONE;
}

static void pump(AbErrand *errand, const AbErrand *answer, const AbErrandView *view, float size,
                 AbIntent *intent) {
    intent->clasps = errand->state == AB_ERRAND_ARRIVED && answer->state == AB_ERRAND_ARRIVED;
    gint64 since_us =
        ab_binding_now_us(view->binding) - MAX(errand->arrived_us, answer->arrived_us);
    float seconds = (float)since_us / G_USEC_PER_SEC - PUMP_DELAY;
    errand->is_pumping = intent->clasps && seconds < PUMP_SECONDS;
    if (errand->is_pumping) {
        float swell = ab_smooth(0, 0.25F, seconds) * ab_smooth(PUMP_SECONDS, 0.1F, seconds);
        intent->bob.y = PUMP_METRES * size * swell * sinf(2 * AB_PI * PUMP_HERTZ * seconds);
    }
}

/* Thumb up, and the fingers a little down and across the line to the other. */
static void face(const AbArm *arm, AbVec3 way, AbIntent *intent) {
    float yaw = atan2f(way.x, way.z) - arm->sign * CROSSING;
    AbQuat heading = ab_quat_about(AB_VEC3_Y, yaw);
    intent->facing = ab_quat_rotate(heading, ab_arm_facing(arm));
    intent->ahead = ab_quat_rotate(heading, (AbVec3){0, -sinf(DIP), cosf(DIP)});
}

static AbVec3 palm_of(const AbWorld *world, const AbCharacterView *character, AbSide side,
                      AbVec3 otherwise) {
    const int *joints = character->layout->rig->role_joints;
    int hand = joints[ab_role_on_side(AB_ROLE_LEFT_HAND, side)];
    int knuckle = joints[ab_role_on_side(AB_ROLE_LEFT_MIDDLE_PROXIMAL, side)];
    return hand < 0 ? otherwise
                    : ab_vec3_lerp(ab_world_joint(world, character, hand).t,
                                   ab_world_joint(world, character, knuckle < 0 ? hand : knuckle).t,
                                   0.5F);
}

AbIntent ab_errand_find_handshake(AbErrand *errand, const AbErrandView *view) {
    const AbWorld *world = view->binding->around->world;
    const AbCharacterView *own = view->binding->character;
    const AbCharacterView *other = ab_target_owner(&errand->target, world);
    const AbHand *hand = &view->physique->hands[view->side];
    AbSide answer = find_answer(errand, view, other);
    guint32 partner = answer == AB_SIDE_NONE ? 0 : other->id;
    errand->follows &= errand->partner == partner;
    errand->partner = partner;
    errand->is_pumping = FALSE;

    AbIntent intent = {.grip = AB_GRIP_SHAKE,
                       .place = errand->target.point,
                       .effort = other && !partner ? UNANSWERED_EFFORT : EFFORT,
                       .clasps = errand->state == AB_ERRAND_ARRIVED};
    Partner self = measure(world, own, view->side);
    AbVec3 towards = other ? other->position : intent.place;
    float gap = HALF_GAP;
    if (partner) {
        Partner theirs = measure(world, other, answer);
        intent.place = meeting_point(self, theirs);
        towards = theirs.middle;
        /* A left hand and a right one face the same way, so one goes behind the other. */
        gap *= answer != view->side && view->side == AB_SIDE_LEFT ? -1 : 1;
        pump(errand, ab_errand_of(other, answer), view,
             MIN(self.length, theirs.length) / AB_ADULT_ARM, &intent);
    } else if (other && names_hand(&errand->target, view->side)) {
        intent.place = palm_of(world, other, view->side, intent.place);
        gap *= 2;
    } else {
        gap = 0;
    }
    face(&hand->arm, ab_vec3_sub(towards, self.middle), &intent);
    intent.place = ab_vec3_along(intent.place, intent.facing, -gap);
    return intent;
}
