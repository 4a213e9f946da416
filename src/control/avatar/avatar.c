#include "animblend/control/avatar.h"

#include <string.h>

#include "animblend/rig/lookup.h"
#include "control/avatar/rules.h"

/* Character Creator's shapes for an open mouth move only the skin: the teeth and tongue are on this
 * bone. The angles are at a weight of 1, in radians. */
#define SEPARATE_JAW "CC_Base_JawRoot"
static const struct {
    const char *shape;
    float angle;
} OPENERS[] = {{"Jaw_Open", 0.4F}, {"V_Open", 0.25F}};

typedef struct {
    GArray *followers;
    AbOverridden overridden;
    int jaw;                            /* -1 unless it must be turned */
    int openers[G_N_ELEMENTS(OPENERS)]; /* shapes, or -1 */
    gboolean is_needed;
} Rules;

typedef struct {
    const Rules *rules;
} Avatar;

static void find_jaw(Rules *rules, const AbRig *rig, AbChannels *live) {
    int jaw = rig->role_joints[AB_ROLE_JAW];
    rules->jaw = -1;
    if (jaw < 0 || rig->joints[jaw].parent < 0 || !strstr(rig->joints[jaw].name, SEPARATE_JAW)) {
        return;
    }
    g_autoptr(AbLookup) lookup = ab_lookup_new(rig);
    for (guint i = 0; i < G_N_ELEMENTS(OPENERS); i++) {
        const AbExpression *found = ab_lookup_shape(lookup, OPENERS[i].shape);
        rules->openers[i] = found ? found->bindings[0].shape : -1;
        rules->jaw = found ? jaw : rules->jaw;
    }
    live->has[AB_CHANNEL_ROTATION][jaw] |= rules->jaw >= 0;
}

/* A clip made in Character Creator has turned the bone already, so only a shortfall is added. */
static void open_jaw(const Rules *rules, AbPosing *posing) {
    float wanted = 0;
    for (guint i = 0; i < G_N_ELEMENTS(OPENERS); i++) {
        wanted += rules->openers[i] < 0
                      ? 0
                      : OPENERS[i].angle * ab_posing_shapes(posing)[rules->openers[i]];
    }
    const AbJoint *joints = posing->layout->rig->joints;
    const AbJoint *jaw = &joints[rules->jaw];
    AbVec3 hinge = ab_quat_rotate(ab_quat_inverse(joints[jaw->parent].model.r), AB_VEC3_X);
    AbQuat now = ab_pose_rotation(posing->layout, posing->pose, rules->jaw);
    float open = MAX(ab_quat_twist(ab_quat_mul(now, ab_quat_inverse(jaw->rest.r)), hinge), 0);
    if (wanted > open) {
        ab_posing_set_local_rotation(posing, rules->jaw,
                                     ab_quat_mul(ab_quat_about(hinge, wanted - open), now));
    }
}

static gpointer load_shared(const AbAvatarLoading *loading, G_GNUC_UNUSED GError **error) {
    Rules *rules = g_new(Rules, 1);
    rules->followers = ab_followers_find(loading->rig, loading->live);
    find_jaw(rules, loading->rig, loading->live);
    rules->is_needed = ab_overridden_find(&rules->overridden, loading->rig) || rules->jaw >= 0 ||
                       rules->followers->len > 0;
    return rules;
}

static void free_shared(gpointer data) {
    Rules *rules = data;
    g_array_unref(rules->followers);
    ab_overridden_clear(&rules->overridden);
    g_free(rules);
}

static gpointer load(AbCharacterLoading *loading, G_GNUC_UNUSED GError **error) {
    loading->from_start = ((const Rules *)loading->shared)->is_needed;
    return loading->shared;
}

static gpointer bind(gpointer self, gconstpointer settings, G_GNUC_UNUSED AbBinding *binding) {
    Avatar *avatar = self ? self : g_new(Avatar, 1);
    avatar->rules = settings;
    return avatar;
}

static void apply(gpointer self, AbPosing *posing, G_GNUC_UNUSED float seconds) {
    const Rules *rules = ((const Avatar *)self)->rules;
    ab_overridden_apply(&rules->overridden, posing);
    if (rules->jaw >= 0) {
        open_jaw(rules, posing);
    }
    ab_followers_apply(rules->followers, posing);
}

const AbControllerClass AB_AVATAR_CONTROLLER = {
    .name = "avatar",
    .load_shared = load_shared,
    .free_shared = free_shared,
    .load = load,
    .bind = bind,
    .free = g_free,
    .apply = apply,
};
