#include "control/hands/pads.h"

#include "control/hands/rigid.h"

#define SPACING 0.006F
#define MOST_COLUMNS 3

/* The sum of the squared changes in a hand's quaternions, for about 0.4 degrees. */
#define STILL 1e-5F

/* An adult's, for a rig without a mesh. */
#define FOREARM_RADIUS 0.035F
#define PALM_HALF_WIDTH 0.04F
#define PALM_HALF_THICKNESS 0.015F
#define HAND_LENGTH 0.18F
#define FINGER_RADIUS 0.009F

/* The skin of one bone, in a frame whose Z runs along it. */
typedef struct {
    int finger;  /* as in AbPad */
    AbQuat axes; /* from that frame to the pad's */
    GArray *points;
    float end; /* the furthest Z */
} Bone;

static void clear_bone(Bone *bone) {
    g_array_unref(bone->points);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bone, clear_bone)

/* `guess` is the far end of a tube that stands in for a missing mesh. */
static Bone read_bone(const AbSurface *surface, int joint, AbQuat frame, AbSection guess) {
    const AbJoint *own = &surface->rig->joints[joint];
    Bone bone = {-1, AB_QUAT_IDENTITY, ab_surface_sample(surface, own->role, own->role, SPACING),
                 0};
    for (guint i = 0; i < bone.points->len; i++) {
        AbVec3 *point = &g_array_index(bone.points, AbVec3, i);
        *point = ab_quat_unrotate(frame, ab_vec3_sub(*point, own->model.t));
    }
    if (bone.points->len == 0) {
        AbSection start = {AB_VEC3_ZERO, guess.along_side, guess.across};
        ab_surface_add_tube(bone.points, start, guess, AB_VEC3_Y);
    }
    for (guint i = 0; i < bone.points->len; i++) {
        bone.end = MAX(bone.end, g_array_index(bone.points, AbVec3, i).z);
    }
    return bone;
}

typedef struct {
    AbVec3 low, high;
} Box;

static Box bound(const Bone *bone, Box within) {
    Box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (guint i = 0; i < bone->points->len; i++) {
        AbVec3 p = g_array_index(bone->points, AbVec3, i);
        if (p.z >= within.low.z && p.z <= within.high.z && p.y >= within.low.y &&
            p.y <= within.high.y) {
            box.low = (AbVec3){MIN(box.low.x, p.x), MIN(box.low.y, p.y), MIN(box.low.z, p.z)};
            box.high = (AbVec3){MAX(box.high.x, p.x), MAX(box.high.y, p.y), MAX(box.high.z, p.z)};
        }
    }
    return box;
}

static Box slice(const Bone *bone, float from, float to) {
    return bound(bone, (Box){{0, -INFINITY, from}, {0, INFINITY, to}});
}

static void add_pad(AbPads *pads, const Bone *bone, AbVec3 centre, float radius) {
    if (pads->count < AB_MOST_PADS) {
        centre.z = MIN(centre.z, bone->end - radius);
        pads->radii[pads->count] = radius;
        pads->pads[pads->count++] = (AbPad){bone->finger, ab_quat_rotate(bone->axes, centre)};
    }
}

/* Fills a slice with spheres side by side, as many as it is wider than thick. */
static void add_row(AbPads *pads, const Bone *bone, float from, float to, float at, float most) {
    Box row = slice(bone, from, to);
    AbVec3 size = ab_vec3_sub(row.high, row.low);
    if (!(size.x > 0)) {
        return;
    }
    int columns = (int)ab_clamp(size.y / size.x + 0.5F, 1, most);
    for (int i = 0; i < columns; i++) {
        Box cell = row;
        cell.low.y = row.low.y + size.y * i / columns;
        cell.high.y = cell.low.y + size.y / columns;
        cell = bound(bone, cell);
        float radius = (cell.high.x - cell.low.x) / 2;
        float y = row.low.y + size.y / 2;
        if (columns > 1) {
            y = row.low.y + radius + (size.y - 2 * radius) * i / (columns - 1);
        } else {
            radius = (size.x + size.y) / 4;
        }
        if (radius > 0) {
            add_pad(pads, bone, (AbVec3){(cell.low.x + cell.high.x) / 2, y, at}, radius);
        }
    }
}

/* A sleeve gives way, so the forearm is as thick as its thinner side. */
static void fit_forearm(AbPads *pads, const AbArm *arm, const AbSurface *surface) {
    static const float PLACES[AB_FOREARM_PADS] = {0.15F, 0.48F, 0.8F};
    AbLimbPose rest = ab_limb_rest(&arm->limb, surface->rig);
    float length = ab_vec3_distance(rest.lower.t, rest.end.t);
    float usual = FOREARM_RADIUS * surface->size;
    g_auto(Bone) bone =
        read_bone(surface, arm->limb.lower, ab_quat_mul(rest.lower.r, arm->lower_axes),
                  (AbSection){{0, 0, length}, usual, usual});
    bone.end = INFINITY;
    for (int i = 0; i < AB_FOREARM_PADS; i++) {
        Box box = slice(&bone, (PLACES[i] - 0.1F) * length, (PLACES[i] + 0.1F) * length);
        float radius = MIN(box.high.x - box.low.x, box.high.y - box.low.y) / 2;
        add_pad(pads, &bone, (AbVec3){0, 0, PLACES[i] * length}, radius > 0 ? radius : usual);
    }
}

static void fit_palm(AbPads *pads, const AbArm *arm, const AbSurface *surface, AbQuat frame) {
    float size = surface->size;
    gboolean is_mitten = arm->palm.z == 0;
    AbSection guess = {{0, 0, is_mitten ? HAND_LENGTH * size : 2 * arm->palm.z},
                       PALM_HALF_WIDTH * size,
                       PALM_HALF_THICKNESS * size};
    g_auto(Bone) bone = read_bone(surface, arm->limb.end, frame, guess);
    float length = is_mitten ? bone.end : 2 * arm->palm.z;
    int rows = is_mitten ? 5 : 3;
    for (int row = 0; row < rows; row++) {
        float at = length * row / (rows - 1);
        float half = length / (rows - 1) / 3;
        pads->knuckle = row <= 2 ? pads->count : pads->knuckle;
        add_row(pads, &bone, at - half, at + half, at, MOST_COLUMNS);
    }
    /* Down the middle, clear of the ball of the thumb. */
    float strip = PALM_HALF_WIDTH * size / 2;
    Box middle = bound(&bone, (Box){{0, -strip, length * 0.3F}, {0, strip, length * 0.7F}});
    float thickness = arm->sign > 0 ? -middle.low.x : middle.high.x;
    pads->thickness = thickness > 0 ? thickness : guess.across;
    pads->length = MAX(length, SPACING);
    pads->fingertip = pads->count - 1;
    pads->knuckle = MIN(pads->knuckle + 1, pads->fingertip);
}

static void fit_finger_bone(AbHand *hand, const AbSurface *surface, AbQuat palm, AbRole role) {
    const AbArm *arm = &hand->arm;
    AbPads *pads = &hand->pads;
    const AbRig *rig = surface->rig;
    int joint = ab_arm_joint(arm, rig, role);
    AbVec3 way = ab_finger_rest_way(arm, rig, role);
    float usual = FINGER_RADIUS * surface->size;
    AbQuat frame = ab_quat_mul(ab_quat_arc(ab_quat_rotate(palm, AB_VEC3_Z), way), palm);
    g_auto(Bone) bone =
        read_bone(surface, joint, frame, (AbSection){{0, 0, ab_vec3_length(way)}, usual, usual});
    bone.finger = ab_fingers_find(&hand->fingers, joint);
    bone.axes = ab_quat_between(rig->joints[joint].model.r, frame);
    gboolean is_last = role == AB_ROLE_LEFT_LITTLE_DISTAL || ab_role_parent(role + 1) != role ||
                       ab_arm_joint(arm, rig, role + 1) < 0;
    float length = is_last ? bone.end : ab_vec3_length(way);
    add_row(pads, &bone, 0.65F * length, length, length, 1);
    AbVec3 tip = ab_vec3_along(rig->joints[joint].model.t, ab_vec3_normalize(way), length);
    pads->length = MAX(pads->length, ab_vec3_distance(tip, rig->joints[arm->limb.end].model.t));
    if (role >= AB_ROLE_LEFT_INDEX_PROXIMAL && role <= AB_ROLE_LEFT_INDEX_DISTAL) {
        pads->fingertip = pads->count - 1;
    }
}

void ab_pads_fit(AbHand *hand, const AbSurface *surface) {
    const AbArm *arm = &hand->arm;
    AbQuat palm = ab_quat_mul(surface->rig->joints[arm->limb.end].model.r, arm->hand_axes);
    hand->pads = (AbPads){0};
    fit_forearm(&hand->pads, arm, surface);
    fit_palm(&hand->pads, arm, surface, palm);
    for (AbRole role = AB_ROLE_LEFT_THUMB_METACARPAL; role <= AB_ROLE_LEFT_LITTLE_DISTAL; role++) {
        if (ab_fingers_find(&hand->fingers, ab_arm_joint(arm, surface->rig, role)) >= 0) {
            fit_finger_bone(hand, surface, palm, role);
        }
    }
}

static gboolean is_current(const AbGrasp *grasp, const AbFingers *fingers, const AbPosing *posing) {
    AbFour sum = {0};
    for (int i = 0; i < fingers->count; i++) {
        AbQuat now = ab_pose_rotation(posing->layout, posing->pose, fingers->joints[i]);
        AbQuat was = grasp->turns[i];
        AbFour change = (AbFour){now.x, now.y, now.z, now.w} - (AbFour){was.x, was.y, was.z, was.w};
        sum += change * change;
    }
    return fingers->count > 0 && ab_four_sum(sum) < STILL;
}

void ab_grasp_read(AbGrasp *grasp, const AbHand *hand, const AbPosing *posing) {
    const AbFingers *fingers = &hand->fingers;
    if (is_current(grasp, fingers, posing)) {
        return;
    }
    AbRigid joints[1 + AB_MOST_FINGER_JOINTS]; /* in the hand's frame; the hand joint is first */
    joints[0] = (AbRigid){ab_quat_inverse(hand->arm.hand_axes), AB_VEC3_ZERO};
    for (int i = 0; i < fingers->count; i++) {
        grasp->turns[i] = ab_pose_rotation(posing->layout, posing->pose, fingers->joints[i]);
        joints[1 + i] = ab_rigid_mul(joints[1 + fingers->parents[i]],
                                     (AbRigid){grasp->turns[i], fingers->offsets[i]});
    }
    for (int i = 0; i < hand->pads.count; i++) {
        const AbPad *pad = &hand->pads.pads[i];
        AbVec3 centre =
            pad->finger < 0 ? pad->centre : ab_rigid_carry(joints[1 + pad->finger], pad->centre);
        grasp->centres.x[i] = centre.x;
        grasp->centres.y[i] = centre.y;
        grasp->centres.z[i] = centre.z;
    }
}
