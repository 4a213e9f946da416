/* A humanoid is a tree with two pairs of long, matching branches, and a head above the upper pair.
 */
#include "import/humanoid.h"

#define SAME_REACH 0.1F /* the share by which a limb may differ from its twin */

/* A head's joint above the shoulders, as a share of their height. */
#define USUAL_HEAD 0.11F
#define LOWEST_HEAD 0.085F

enum {
    LEAST_LIMB_JOINTS = 3
};

typedef struct {
    float reach; /* the length of the longest chain from the joint's parent through it */
    int depth;   /* how many joints are in that chain */
    int children;
    int next; /* the child in that chain, or -1 */
} Branch;

typedef struct {
    int tops[2]; /* siblings; -1 if there is no pair */
} Pair;

static AbVec3 position(const AbRig *rig, int joint) {
    return rig->joints[joint].model.t;
}

static Branch *measure_branches(const AbRig *rig) {
    Branch *branches = g_new0(Branch, rig->joint_count);
    for (int i = 0; i < rig->joint_count; i++) {
        branches[i] = (Branch){0, 1, 0, -1};
    }
    for (int i = rig->joint_count - 1; i >= 0; i--) {
        int parent = rig->joints[i].parent;
        if (parent < 0) {
            continue;
        }
        branches[i].reach += ab_vec3_distance(position(rig, i), position(rig, parent));
        int children = ++branches[parent].children;
        if (branches[i].reach > branches[parent].reach) {
            branches[parent] = (Branch){branches[i].reach, branches[i].depth + 1, children, i};
        }
    }
    return branches;
}

static gboolean are_twins(const AbRig *rig, const Branch *branches, int a, int b) {
    return rig->joints[a].parent >= 0 && rig->joints[a].parent == rig->joints[b].parent &&
           branches[a].depth == branches[b].depth && branches[a].depth >= LEAST_LIMB_JOINTS &&
           fabsf(branches[a].reach - branches[b].reach) < SAME_REACH * branches[a].reach;
}

/* The longest twins that are not in `other`. */
static Pair find_pair(const AbRig *rig, const Branch *branches, Pair other) {
    Pair best = {{-1, -1}};
    float longest = 0;
    for (int a = 0; a < rig->joint_count; a++) {
        gboolean is_free =
            !ab_rig_is_within(rig, a, other.tops[0]) && !ab_rig_is_within(rig, a, other.tops[1]);
        for (int b = a + 1; is_free && branches[a].reach > longest && b < rig->joint_count; b++) {
            if (b != other.tops[0] && b != other.tops[1] && are_twins(rig, branches, a, b)) {
                best = (Pair){{a, b}};
                longest = branches[a].reach;
            }
        }
    }
    return best;
}

/* The joint that starts the two longest bones in a row: a thigh or an upper arm. */
static int find_upper_bone(const AbRig *rig, const Branch *branches, int top) {
    int best = top;
    float most = 0;
    for (int a = top; branches[a].depth >= LEAST_LIMB_JOINTS; a = branches[a].next) {
        int b = branches[a].next;
        float product = ab_vec3_distance(position(rig, a), position(rig, b)) *
                        ab_vec3_distance(position(rig, b), position(rig, branches[b].next));
        best = product > most ? a : best;
        most = MAX(most, product);
    }
    return best;
}

static void offer(AbRoleMap *map, AbRole role, int joint) {
    map->joints[role] = map->joints[role] < 0 ? joint : map->joints[role];
}

static void map_limb(const AbRig *rig, const Branch *branches, int top, AbRole upper,
                     AbRoleMap *map) {
    gboolean is_leg = upper == AB_ROLE_LEFT_UPPER_LEG || upper == AB_ROLE_RIGHT_UPPER_LEG;
    int joint = find_upper_bone(rig, branches, top);
    if (!is_leg && joint != top) {
        offer(map, upper - 1, top);
    }
    for (int i = 0; joint >= 0 && i < LEAST_LIMB_JOINTS + is_leg;
         i++, joint = branches[joint].next) {
        offer(map, upper + i, joint);
    }
}

/* The line that a body stands along. */
typedef struct {
    AbVec3 shoulders; /* halfway between them */
    AbVec3 up;        /* of unit length */
    float height;     /* of the shoulders above the feet */
} Stature;

static AbVec3 between(const AbRig *rig, int a, int b) {
    return ab_vec3_lerp(position(rig, a), position(rig, b), 0.5F);
}

static int find_foot(const AbRig *rig, const Branch *branches, int leg) {
    return branches[branches[find_upper_bone(rig, branches, leg)].next].next;
}

static Stature measure_stature(const AbRig *rig, const Branch *branches, Pair arms, Pair legs) {
    AbVec3 shoulders = between(rig, find_upper_bone(rig, branches, arms.tops[0]),
                               find_upper_bone(rig, branches, arms.tops[1]));
    AbVec3 body = ab_vec3_sub(shoulders, between(rig, find_foot(rig, branches, legs.tops[0]),
                                                 find_foot(rig, branches, legs.tops[1])));
    return (Stature){shoulders, ab_vec3_normalize(body), ab_vec3_length(body)};
}

static float above_shoulders(const AbRig *rig, int joint, const Stature *stature) {
    return ab_vec3_dot(ab_vec3_sub(position(rig, joint), stature->shoulders), stature->up);
}

/* The branch beside the arms that comes nearest to where heads are, from its first bone of any
 * length. */
static int find_neck(const AbRig *rig, const Branch *branches, Pair arms, const Stature *stature) {
    AbVec3 usual =
        ab_vec3_add(stature->shoulders, ab_vec3_scale(stature->up, USUAL_HEAD * stature->height));
    int fork = rig->joints[arms.tops[0]].parent;
    int neck = -1;
    float nearest = INFINITY;
    for (int i = fork + 1; i < rig->joint_count; i++) {
        gboolean is_beside =
            rig->joints[i].parent == fork && i != arms.tops[0] && i != arms.tops[1];
        for (int joint = i; is_beside && joint >= 0; joint = branches[joint].next) {
            float distance = ab_vec3_distance(position(rig, joint), usual);
            if (distance < nearest && above_shoulders(rig, joint, stature) > 0) {
                neck = i;
                nearest = distance;
            }
        }
    }
    gboolean is_at_fork =
        neck >= 0 && ab_vec3_distance(position(rig, neck), position(rig, fork)) == 0;
    return is_at_fork && branches[neck].next >= 0 ? branches[neck].next : neck;
}

/* A neck has any number of bones, and a head may have a tip. So the head is where eyes, jaw or hair
 * branch off, or else the first joint that is high enough, or else the last. */
static int find_head(const AbRig *rig, const Branch *branches, int neck, const Stature *stature) {
    int high_enough = -1;
    int last = neck;
    for (int joint = neck; joint >= 0; joint = branches[joint].next) {
        float height = above_shoulders(rig, joint, stature) / stature->height;
        if (branches[joint].children > 1 && height > LOWEST_HEAD / 2) {
            return joint;
        }
        /* The first is the neck, unless the arms hang from that. */
        gboolean is_neck = joint == neck && (height < USUAL_HEAD || branches[joint].depth > 2);
        high_enough = high_enough < 0 && !is_neck && height > LOWEST_HEAD ? joint : high_enough;
        last = joint;
    }
    return high_enough >= 0 ? high_enough : last;
}

/* The toes point forward. Without any, the file is believed. */
static AbVec3 find_left(const AbRig *rig, const Branch *branches, int leg, AbVec3 up) {
    int foot = find_foot(rig, branches, leg);
    int toes = branches[foot].next;
    return toes < 0 ? AB_VEC3_X
                    : ab_vec3_cross(up, ab_vec3_sub(position(rig, toes), position(rig, foot)));
}

static void map_pair(const AbRig *rig, const Branch *branches, Pair pair, AbRole upper, AbVec3 left,
                     AbRoleMap *map) {
    AbVec3 across = ab_vec3_sub(position(rig, find_upper_bone(rig, branches, pair.tops[0])),
                                position(rig, find_upper_bone(rig, branches, pair.tops[1])));
    gboolean is_swapped = ab_vec3_dot(across, left) < 0;
    map_limb(rig, branches, pair.tops[is_swapped], upper, map);
    map_limb(rig, branches, pair.tops[!is_swapped], ab_role_mirror(upper), map);
}

static int count_ancestors(const AbRig *rig, int joint) {
    return joint < 0 ? 0 : 1 + count_ancestors(rig, rig->joints[joint].parent);
}

gboolean ab_roles_find_by_shape(const AbRig *rig, AbRoleMap *map) {
    g_autofree Branch *branches = measure_branches(rig);
    Pair first = find_pair(rig, branches, (Pair){{-1, -1}});
    Pair second = find_pair(rig, branches, first);
    if (second.tops[0] < 0) {
        return FALSE;
    }
    gboolean legs_first =
        count_ancestors(rig, first.tops[0]) < count_ancestors(rig, second.tops[0]);
    Pair legs = legs_first ? first : second;
    Pair arms = legs_first ? second : first;
    Stature stature = measure_stature(rig, branches, arms, legs);
    int head = find_head(rig, branches, find_neck(rig, branches, arms, &stature), &stature);
    if (head >= 0) {
        AbVec3 left = find_left(rig, branches, legs.tops[0], stature.up);
        offer(map, AB_ROLE_HEAD, head);
        map_pair(rig, branches, legs, AB_ROLE_LEFT_UPPER_LEG, left, map);
        map_pair(rig, branches, arms, AB_ROLE_LEFT_UPPER_ARM, left, map);
    }
    return head >= 0;
}
