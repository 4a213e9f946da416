/* Names suggest the limbs and the head; the tree confirms them and gives the rest. */
#include "import/humanoid.h"

#define SHORTEST_SHIN 0.6F /* in thigh lengths */

enum {
    ANYWHERE = -2,
    DEAD_END = AB_NO_MATCH / 2 /* costs more than any name */
};

typedef struct {
    const AbRig *rig;
    const AbBoneNames *names;
    int *joints;      /* by role */
    int *descendants; /* how many, by joint */
} Search;

int ab_common_ancestor(const AbRig *rig, int a, int b) {
    while (a != b && a >= 0 && b >= 0) {
        int *lower = a > b ? &a : &b;
        *lower = rig->joints[*lower].parent;
    }
    return a == b ? a : -1;
}

static gboolean is_taken(const Search *search, int joint) {
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        if (search->joints[role] == joint) {
            return TRUE;
        }
    }
    return FALSE;
}

static void assign(Search *search, AbRole role, int joint) {
    if (search->joints[role] < 0 && !is_taken(search, joint)) {
        search->joints[role] = joint;
    }
}

static int cost_of(const Search *search, int joint, char **entries, AbSide side) {
    return ab_bone_names_is_helper(search->names, joint) || is_taken(search, joint)
               ? AB_NO_MATCH
               : ab_bone_names_cost(search->names, joint, entries, side);
}

static gboolean is_finger(const Search *search, int joint, AbSide side) {
    for (int finger = 0; finger < AB_FINGER_COUNT; finger++) {
        if (cost_of(search, joint, ab_bone_names_of_finger(search->names, 0, finger), side) <
            AB_NO_MATCH) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean has_namesake_beside(const Search *search, int joint, AbSide side) {
    char **hands = ab_bone_names_of_role(search->names, AB_ROLE_LEFT_HAND);
    int cost = cost_of(search, joint, hands, side);
    for (int i = 0; cost < AB_NO_MATCH && i < search->rig->joint_count; i++) {
        if (i != joint && search->rig->joints[i].parent == search->rig->joints[joint].parent &&
            search->descendants[i] > 0 && cost_of(search, i, hands, side) == cost) {
            return TRUE;
        }
    }
    return FALSE;
}

/* "LeftHandIndex1" is no hand, nor is "Palm1" beside "Palm2". */
static int role_cost(const Search *search, int joint, AbRole role, AbSide side) {
    if (role == AB_ROLE_LEFT_HAND &&
        (is_finger(search, joint, side) || has_namesake_beside(search, joint, side))) {
        return AB_NO_MATCH;
    }
    return cost_of(search, joint, ab_bone_names_of_role(search->names, role), side);
}

typedef struct {
    int joint;
    int cost;
} Choice;

/* Of equally good names, the joint that carries the most wins. */
static void consider(const Search *search, Choice *best, int joint, int cost) {
    if (cost < best->cost || (best->joint >= 0 && cost == best->cost &&
                              search->descendants[joint] > search->descendants[best->joint])) {
        *best = (Choice){joint, cost};
    }
}

static int best_below(const Search *search, int top, AbRole role, AbSide side) {
    Choice best = {-1, AB_NO_MATCH};
    for (int i = 0; i < search->rig->joint_count; i++) {
        if (top == ANYWHERE || ab_rig_is_within(search->rig, i, top)) {
            consider(search, &best, i, role_cost(search, i, role, side));
        }
    }
    return best.joint;
}

/* The best name above `bottom`; of equals, the highest. */
static int best_above(const Search *search, int bottom, AbRole role, AbSide side) {
    int best = -1;
    int best_cost = AB_NO_MATCH - 1;
    for (int i = bottom; i >= 0; i = search->rig->joints[i].parent) {
        int cost = i == bottom ? AB_NO_MATCH : role_cost(search, i, role, side);
        if (cost <= best_cost) {
            best = i;
            best_cost = cost;
        }
    }
    return best;
}

static void find_below(Search *search, AbRole above, AbRole role, AbSide side) {
    int top = search->joints[above];
    assign(search, ab_role_on_side(role, side), best_below(search, top, role, side));
}

/* "Leg" is a thigh to some and a shin to others, so a limb's two bones are chosen together. A
 * bone that leads to no hand or foot, such as a mesh of the tibia, is the last choice. */
static void find_limb(Search *search, AbRole upper_role, AbSide side) {
    AbRole upper = ab_role_on_side(upper_role, side);
    int best_cost = AB_NO_MATCH;
    int best = -1;
    for (int i = 0; search->joints[upper] < 0 && i < search->rig->joint_count; i++) {
        int cost = role_cost(search, i, upper_role + 1, side);
        int above = cost < best_cost ? best_above(search, i, upper_role, side) : -1;
        cost += above < 0 ? AB_NO_MATCH : role_cost(search, above, upper_role, side);
        cost += cost < best_cost && best_below(search, i, upper_role + 2, side) < 0 ? DEAD_END : 0;
        if (cost < best_cost) {
            best_cost = cost;
            best = i;
        }
    }
    assign(search, upper + 1, best);
    assign(search, upper, best_above(search, search->joints[upper + 1], upper_role, side));
    find_below(search, upper, upper_role + 1, side);
    find_below(search, upper + 1, upper_role + 2, side);
}

/* Whatever it is called, the ankle is where the shin ends; -1 if no child is far enough away. */
static int find_shin_end(const AbRig *rig, int thigh, int shin) {
    AbVec3 knee = rig->joints[shin].model.t;
    float furthest = SHORTEST_SHIN * ab_vec3_distance(rig->joints[thigh].model.t, knee);
    int end = -1;
    for (int i = shin + 1; i < rig->joint_count; i++) {
        float distance = ab_vec3_distance(rig->joints[i].model.t, knee);
        if (rig->joints[i].parent == shin && distance > furthest) {
            furthest = distance;
            end = i;
        }
    }
    return end;
}

static void find_leg(Search *search, AbSide side) {
    AbRole foot = ab_role_on_side(AB_ROLE_LEFT_FOOT, side);
    find_limb(search, AB_ROLE_LEFT_UPPER_LEG, side);
    /* Rigs made for inverse kinematics hang their feet from the root. */
    if (search->joints[foot - 1] >= 0) {
        assign(search, foot, best_below(search, ANYWHERE, AB_ROLE_LEFT_FOOT, side));
    }
    if (search->joints[foot - 2] >= 0 && search->joints[foot - 1] >= 0) {
        assign(search, foot,
               find_shin_end(search->rig, search->joints[foot - 2], search->joints[foot - 1]));
    }
    find_below(search, foot, AB_ROLE_LEFT_TOES, side);
}

/* The child that carries the most, or -1. */
static int next_in_chain(const Search *search, int joint) {
    int next = -1;
    for (int i = joint + 1; joint >= 0 && i < search->rig->joint_count; i++) {
        if (search->rig->joints[i].parent == joint && !ab_bone_names_is_helper(search->names, i) &&
            (next < 0 || search->descendants[i] > search->descendants[next])) {
            next = i;
        }
    }
    return next;
}

/* A finger's chain may start inside the palm, with a bone longer than its distance from the wrist.
 */
static gboolean is_metacarpal(const Search *search, int joint, int hand) {
    const AbJoint *joints = search->rig->joints;
    int next = next_in_chain(search, joint);
    return next_in_chain(search, next_in_chain(search, next)) >= 0 &&
           ab_vec3_distance(joints[joint].model.t, joints[next].model.t) >
               ab_vec3_distance(joints[joint].model.t, joints[hand].model.t);
}

/* Writes each finger's first joint under `hand`, or -1, and returns how many there are. */
static int find_finger_roots(const Search *search, int hand, int row, AbSide side, int *roots) {
    int count = 0;
    for (int finger = 0; finger < AB_FINGER_COUNT; finger++) {
        char **entries = ab_bone_names_of_finger(search->names, row, finger);
        Choice best = {-1, AB_NO_MATCH};
        for (int i = hand + 1; i < search->rig->joint_count; i++) {
            if (ab_rig_is_within(search->rig, i, hand)) {
                consider(search, &best, i,
                         MIN(cost_of(search, i, entries, side),
                             cost_of(search, i, entries, AB_SIDE_NONE)));
            }
        }
        roots[finger] = best.joint;
        count += best.joint >= 0;
    }
    return count;
}

static void find_fingers(Search *search, int hand, AbSide side) {
    int roots[AB_FINGER_COUNT] = {0};
    int most = 0;
    for (int row = 0; hand >= 0 && ab_bone_names_of_finger(search->names, row, 0); row++) {
        int found[AB_FINGER_COUNT];
        int count = find_finger_roots(search, hand, row, side, found);
        if (count > most) {
            most = count;
            memcpy(roots, found, sizeof roots);
        }
    }
    for (int finger = 0; most > 0 && finger < AB_FINGER_COUNT; finger++) {
        AbRole first =
            ab_role_on_side(AB_ROLE_LEFT_THUMB_METACARPAL, side) + finger * AB_FINGER_BONES;
        int joint = search->joints[first] >= 0 ? search->joints[first] : roots[finger];
        if (finger > 0 && search->joints[first] < 0 && is_metacarpal(search, joint, hand)) {
            joint = next_in_chain(search, joint);
        }
        for (int bone = 0; bone < AB_FINGER_BONES; bone++) {
            assign(search, first + bone, joint);
            joint = next_in_chain(search, search->joints[first + bone]);
        }
    }
}

/* Rigify's deforming bones, exported alone, have clavicles, arms and thighs side by side. */
static void find_shoulder(Search *search, AbSide side) {
    AbRole shoulder = ab_role_on_side(AB_ROLE_LEFT_SHOULDER, side);
    const AbJoint *joints = search->rig->joints;
    int arm = search->joints[shoulder + 1];
    int thigh = search->joints[ab_role_on_side(AB_ROLE_LEFT_UPPER_LEG, side)];
    assign(search, shoulder, best_above(search, arm, AB_ROLE_LEFT_SHOULDER, side));
    if (arm < 0 || thigh < 0 || joints[arm].parent != joints[thigh].parent) {
        return;
    }
    int beside = best_below(search, joints[arm].parent, AB_ROLE_LEFT_SHOULDER, side);
    if (beside >= 0 && joints[beside].parent == joints[arm].parent) {
        assign(search, shoulder, beside);
    }
}

static void find_arm(Search *search, AbSide side) {
    AbRole upper = ab_role_on_side(AB_ROLE_LEFT_UPPER_ARM, side);
    find_limb(search, AB_ROLE_LEFT_UPPER_ARM, side);
    find_shoulder(search, side);
    AbRole hand = ab_role_on_side(AB_ROLE_LEFT_HAND, side);
    find_fingers(search, search->joints[search->joints[hand] >= 0 ? hand : upper + 1], side);
    /* Whatever it is called, the hand is where thumb and fingers fork. */
    assign(search, hand,
           ab_common_ancestor(search->rig,
                              search->joints[ab_role_on_side(AB_ROLE_LEFT_THUMB_METACARPAL, side)],
                              search->joints[ab_role_on_side(AB_ROLE_LEFT_INDEX_PROXIMAL, side)]));
}

/* The hips carry both legs and the head. Where the thighs hang from the spine, as in a Biped, the
 * joint called pelvis is just above their fork. Half a body has only the name to go by. */
static void find_hips(Search *search) {
    const AbRig *rig = search->rig;
    const int *joints = search->joints;
    int legs =
        ab_common_ancestor(rig, joints[AB_ROLE_LEFT_UPPER_LEG], joints[AB_ROLE_RIGHT_UPPER_LEG]);
    int fork = ab_common_ancestor(rig, legs, joints[AB_ROLE_HEAD]);
    int named = legs < 0 ? joints[AB_ROLE_HEAD] : fork;
    while (named >= 0 && role_cost(search, named, AB_ROLE_HIPS, AB_SIDE_NONE) == AB_NO_MATCH) {
        named = rig->joints[named].parent;
    }
    assign(search, AB_ROLE_HIPS, named >= 0 ? named : fork);
}

/* The joints between the hips and the head, lowest first. */
static GArray *list_backbone(const Search *search) {
    GArray *backbone = g_array_new(FALSE, FALSE, sizeof(int));
    int hips = search->joints[AB_ROLE_HIPS];
    int head = search->joints[AB_ROLE_HEAD];
    if (ab_rig_is_within(search->rig, head, hips)) {
        for (int i = search->rig->joints[head].parent; i > hips;
             i = search->rig->joints[i].parent) {
            g_array_prepend_val(backbone, i);
        }
    }
    return backbone;
}

/* The neck starts at the first joint so named, or else just above the fork of the arms. */
static void find_backbone(Search *search) {
    g_autoptr(GArray) array = list_backbone(search);
    const int *backbone = (const int *)array->data;
    char **necks = ab_bone_names_of_role(search->names, AB_ROLE_NECK);
    int arms = ab_common_ancestor(search->rig, search->joints[AB_ROLE_LEFT_UPPER_ARM],
                                  search->joints[AB_ROLE_RIGHT_UPPER_ARM]);
    int trunk = 0;
    while (trunk < (int)array->len && backbone[trunk] != search->joints[AB_ROLE_NECK] &&
           ab_bone_names_cost(search->names, backbone[trunk], necks, AB_SIDE_NONE) == AB_NO_MATCH &&
           (trunk == 0 || backbone[trunk - 1] != arms)) {
        trunk++;
    }
    assign(search, AB_ROLE_NECK, trunk < (int)array->len ? backbone[trunk] : -1);
    assign(search, AB_ROLE_SPINE, trunk > 0 ? backbone[0] : -1);
    assign(search, AB_ROLE_CHEST, trunk > 1 ? backbone[trunk > 3 ? 2 * trunk / 3 : 1] : -1);
    assign(search, AB_ROLE_UPPER_CHEST, trunk > 2 ? backbone[trunk - 1] : -1);
}

static void find_head(Search *search) {
    int arms = ab_common_ancestor(search->rig, search->joints[AB_ROLE_LEFT_UPPER_ARM],
                                  search->joints[AB_ROLE_RIGHT_UPPER_ARM]);
    assign(search, AB_ROLE_HEAD, best_below(search, arms, AB_ROLE_HEAD, AB_SIDE_NONE));
    assign(search, AB_ROLE_HEAD, best_below(search, ANYWHERE, AB_ROLE_HEAD, AB_SIDE_NONE));
    find_below(search, AB_ROLE_HEAD, AB_ROLE_JAW, AB_SIDE_NONE);
    find_below(search, AB_ROLE_HEAD, AB_ROLE_LEFT_EYE, AB_SIDE_LEFT);
    find_below(search, AB_ROLE_HEAD, AB_ROLE_LEFT_EYE, AB_SIDE_RIGHT);
}

void ab_roles_find_by_name(const AbRig *rig, AbRoleMap *map) {
    g_autoptr(AbBoneNames) names = ab_bone_names_new(rig);
    g_autofree int *descendants = g_new0(int, rig->joint_count);
    for (int i = rig->joint_count - 1; i >= 0; i--) {
        if (rig->joints[i].parent >= 0) {
            descendants[rig->joints[i].parent] += descendants[i] + 1;
        }
    }
    Search search = {rig, names, map->joints, descendants};
    for (AbSide side = AB_SIDE_LEFT; side < AB_SIDE_NONE; side++) {
        find_leg(&search, side);
        find_arm(&search, side);
    }
    find_head(&search);
    find_hips(&search);
    find_backbone(&search);
}
