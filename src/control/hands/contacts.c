#include "control/hands/contacts.h"

#include "animblend/math/spring.h"

/* Gaps between skins at the source, for an adult: a contact counts in full, and not at all. */
#define TOUCHING 0.03F
#define APART 0.15F

#define HAND_RADIUS 0.012F /* from the points that are measured to the skin */
#define SLACK 0.008F       /* a hand that is so little further off is left alone */
#define STIFFNESS 18.0F    /* follows the usual fade between sources */
#define FIRMNESS 0.97F     /* short of 1, so that staying out of the body comes first */
#define LEAST_WEIGHT 1e-3F

enum {
    PALM,
    FINGERTIP,
    PROBES
};

/* The source's body, with its neck where the avatar's is. */
typedef struct {
    float size;
    float hand_scale; /* the avatar's hands over the source's */
    AbQuat chest;
    AbVec3 neck, pelvis, skull;
    AbVec3 hips[AB_ARMS], knees[AB_ARMS], wrists[AB_ARMS];
    AbVec3 probes[AB_ARMS][PROBES];
    AbVec3 in_hand[AB_ARMS][PROBES]; /* the same on the avatar, in its hand's frame */
} Source;

gboolean ab_contacts_follow(AbContacts *contacts, const AbMovers *movers, float seconds) {
    const AbBuild *build = movers[movers[1].foreign > movers[0].foreign].build;
    if (build) {
        gboolean is_first = contacts->weights[0] == 0 && contacts->weights[1] == 0;
        ab_build_approach(&contacts->build, build,
                          is_first ? 1 : 1 - expf(-STIFFNESS / 2 * seconds));
    }
    for (AbSide side = 0; side < AB_ARMS; side++) {
        float *weight = &contacts->weights[side];
        ab_spring_follow(weight, &contacts->rates[side], movers[side].foreign, STIFFNESS, seconds);
        if (movers[side].foreign == 0 && *weight < LEAST_WEIGHT) {
            *weight = contacts->rates[side] = 0;
        }
    }
    return contacts->weights[0] > 0 || contacts->weights[1] > 0;
}

static AbVec3 follow_bones(const AbPhysique *physique, const AbBuild *build, AbPosing *posing,
                           AbVec3 from, int first, int count) {
    for (int i = first; i < first + count; i++) {
        AbQuat turn = ab_posing_model(posing, physique->carriers.joints[i]).r;
        from = ab_vec3_add(from, ab_quat_rotate(turn, build->bones[i]));
    }
    return from;
}

static AbVec3 towards(AbVec3 from, AbVec3 way, float distance) {
    return ab_vec3_along(from, ab_vec3_normalize(way), distance);
}

static void pose_legs(Source *source, const AbPhysique *physique, const AbBuild *build,
                      AbPosing *posing) {
    AbVec3 hips[AB_ARMS];
    for (AbSide side = 0; side < AB_ARMS; side++) {
        hips[side] = ab_posing_model(posing, physique->spine.thighs[side]).t;
    }
    AbVec3 down = ab_vec3_sub(ab_vec3_lerp(hips[0], hips[1], 0.5F), source->neck);
    source->pelvis = towards(source->neck, down, build->trunk);
    for (AbSide side = 0; side < AB_ARMS; side++) {
        int knee = ab_arm_joint(&physique->hands[side].arm, physique->rig, AB_ROLE_LEFT_LOWER_LEG);
        AbVec3 thigh = ab_vec3_sub(ab_posing_model(posing, knee).t, hips[side]);
        source->hips[side] =
            towards(source->pelvis, ab_vec3_sub(hips[side], hips[!side]), build->half_width);
        source->knees[side] = towards(source->hips[side], thigh, build->thigh);
    }
}

static Source pose_source(const AbContactsView *view, const AbBuild *build) {
    const AbPhysique *physique = view->physique;
    const AbArmPose *arms = view->arms;
    AbPosing *posing = view->posing;
    Source source = {.size = build->trunk / AB_ADULT_TRUNK,
                     .chest = arms[0].chest,
                     .neck = ab_posing_model(posing, physique->flesh.neck).t};
    float palm = 2 * physique->hands[0].arm.palm.z;
    source.hand_scale =
        palm > 0 && build->palm > 0 ? palm / build->palm : physique->size / source.size;
    source.skull = follow_bones(physique, build, posing, source.neck, AB_BONE_HEAD, 2);
    pose_legs(&source, physique, build, posing);
    for (AbSide side = 0; side < AB_ARMS; side++) {
        const AbPads *pads = &physique->hands[side].pads;
        source.wrists[side] = follow_bones(physique, build, posing, source.neck,
                                           (int)side * AB_ARM_BONES, AB_ARM_BONES);
        source.in_hand[side][PALM] = (AbVec3){0, 0, pads->length / 3};
        source.in_hand[side][FINGERTIP] =
            ab_pad_place(&view->grasps[side].centres, pads->fingertip);
        for (int i = 0; i < PROBES; i++) {
            AbVec3 way = ab_quat_rotate(arms[side].hand, source.in_hand[side][i]);
            source.probes[side][i] = ab_vec3_along(source.wrists[side], way, 1 / source.hand_scale);
        }
    }
    return source;
}

static float place_along(AbVec3 point, AbVec3 from, AbVec3 to, float most) {
    AbVec3 bone = ab_vec3_sub(to, from);
    float along = ab_vec3_dot(ab_vec3_sub(point, from), bone) / MAX(ab_vec3_dot(bone, bone), 1e-9F);
    return ab_clamp(along, 0, most);
}

/* From a point to the skin of an ordinary body on the source's skeleton. */
static float source_gap(const Source *source, AbBulk bulk, AbVec3 point) {
    if (bulk == AB_BULK_HEAD) {
        return ab_vec3_distance(point, source->skull) - AB_ADULT_HEAD_RADIUS * source->size;
    }
    if (bulk == AB_BULK_TRUNK) {
        float along = place_along(point, source->pelvis, source->neck, 0.8F);
        AbVec3 way = ab_quat_unrotate(
            source->chest, ab_vec3_sub(point, ab_vec3_lerp(source->pelvis, source->neck, along)));
        AbVec3 rounded = {way.x * AB_ADULT_HALF_DEPTH / AB_ADULT_HALF_WIDTH, way.y, way.z};
        float radii = ab_vec3_length(rounded) / (AB_ADULT_HALF_DEPTH * source->size);
        return ab_vec3_length(way) * (1 - 1 / MAX(radii, 0.1F));
    }
    float along = place_along(point, source->hips[bulk], source->knees[bulk], 1);
    float radius = AB_ADULT_THIGH_RADIUS + (AB_ADULT_KNEE_RADIUS - AB_ADULT_THIGH_RADIUS) * along;
    return ab_vec3_distance(point, ab_vec3_lerp(source->hips[bulk], source->knees[bulk], along)) -
           radius * source->size;
}

static float nearness(const Source *source, float gap) {
    return ab_smooth(APART, TOUCHING, gap / source->size - HAND_RADIUS);
}

/* The part of a hand that leads the way to something. */
typedef struct {
    AbVec3 at_source, in_hand;
    float gap;
} Probe;

static Probe find_probe(const Source *source, AbSide side, AbBulk bulk) {
    const AbVec3 *probes = source->probes[side];
    float palm = source_gap(source, bulk, probes[PALM]);
    float tip = source_gap(source, bulk, probes[FINGERTIP]);
    float share = ab_smooth(-TOUCHING, TOUCHING, (palm - tip) / source->size);
    return (Probe){
        ab_vec3_lerp(probes[PALM], probes[FINGERTIP], share),
        ab_vec3_lerp(source->in_hand[side][PALM], source->in_hand[side][FINGERTIP], share),
        palm + (tip - palm) * share};
}

/* On the head it matters where the hand is: at the chin, the ear or the brow. */
static AbVec3 place_by_head(const Source *source, const AbPhysique *physique, AbPosing *posing,
                            const Probe *probe) {
    int joint = physique->carriers.joints[AB_BONE_SKULL];
    AbTransform head = ab_posing_model(posing, joint);
    AbQuat turn = ab_quat_mul(head.r, ab_quat_inverse(physique->rig->joints[joint].model.r));
    float size = physique->flesh.head_size;
    AbVec3 skull = ab_vec3_along(head.t, ab_quat_rotate(turn, AB_ADULT_SKULL), size);
    return towards(skull, ab_vec3_sub(probe->at_source, source->skull),
                   AB_ADULT_HEAD_RADIUS * size + MAX(probe->gap, 0));
}

static float tie_hands(const Source *source, float weight, float resting, AbPulls *pulls) {
    AbVec3 way = ab_vec3_sub(source->wrists[AB_SIDE_RIGHT], source->wrists[AB_SIDE_LEFT]);
    float gap = ab_vec3_length(way);
    for (int i = 0; i < PROBES * PROBES; i++) {
        gap = MIN(gap,
                  ab_vec3_distance(source->probes[0][i / PROBES], source->probes[1][i % PROBES]));
    }
    /* Larger hands meet with their wrists further apart, unless it is the wrists that meet. */
    float scale =
        1 + (source->hand_scale - 1) * ab_smooth(0, APART, ab_vec3_length(way) / source->size);
    weight *= nearness(source, gap);
    ab_pulls_add(pulls, (AbPull){.kind = AB_PULL_FROM_LEFT,
                                 .side = AB_SIDE_RIGHT,
                                 .goal = ab_vec3_scale(way, scale),
                                 .weight = 0.995F * weight * (1 - resting)});
    return weight;
}

static void tie_to_bulk(const Source *source, const AbContactsView *view, AbSide side, AbBulk bulk,
                        float weight, AbPulls *pulls) {
    Probe probe = find_probe(source, side, bulk);
    weight *= nearness(source, probe.gap);
    if (weight < LEAST_WEIGHT) {
        return;
    }
    gboolean is_head = bulk == AB_BULK_HEAD;
    AbVec3 place = is_head ? place_by_head(source, view->physique, view->posing, &probe)
                           : ab_arm_point(&view->arms[side], probe.in_hand);
    AbClearance now = ab_flesh_clearance(view->flesh, bulk, place);
    float gap = (MAX(probe.gap / source->size, 2 * HAND_RADIUS) + SLACK) * view->physique->size;
    ab_pulls_add(pulls, (AbPull){.kind = is_head ? AB_PULL_TO_POINT : AB_PULL_BEHIND_PLANE,
                                 .side = side,
                                 .point = probe.in_hand,
                                 .goal = ab_vec3_along(place, now.normal, gap - now.distance),
                                 .normal = now.normal,
                                 .weight = weight});
}

float ab_contacts_find(const AbContacts *contacts, const AbContactsView *view, AbPulls *pulls) {
    g_assert(view->physique->has_contacts);
    Source source = pose_source(view, &contacts->build);
    float weights[] = {contacts->weights[0] * (1 - view->reaching[0]),
                       contacts->weights[1] * (1 - view->reaching[1])};
    float together = tie_hands(&source, MIN(weights[0], weights[1]),
                               MAX(view->resting[0], view->resting[1]), pulls);
    for (AbSide side = 0; side < AB_ARMS; side++) {
        float weight = (FIRMNESS - together / 2) * weights[side] * (1 - view->resting[side]);
        for (AbBulk bulk = 0; bulk < AB_BULKS && weight > LEAST_WEIGHT; bulk++) {
            tie_to_bulk(&source, view, side, bulk, weight, pulls);
        }
    }
    return together;
}
