/* The controller: its settings, its commands, and the order of a tick. */
#include "animblend/control/hands.h"

#include "animblend/base/error.h"
#include "animblend/base/json.h"
#include "animblend/base/names.h"
#include "animblend/base/xml.h"
#include "animblend/control/body.h"
#include "animblend/control/gaze.h"
#include "animblend/control/greta_driver.h"
#include "control/hands/arms.h"
#include "control/hands/errand.h"

#define GLANCE_SECONDS 1.2F
#define NEW_DIRECTION (10 * AB_DEGREE) /* a point that is sent again gets no glance within this */
#define ROOM_RADIUS 2.2F               /* in arms' lengths from the chest */

typedef struct {
    AbBinding *binding;
    const AbHandsSettings *settings;
    AbErrand errands[AB_ARMS];

    /* Gathered for `apply`. */
    AbIntent intents[AB_ARMS];
    AbRoom room;
    gboolean minds_built_in;
    gboolean is_prepared; /* a new character is posed once before that */

    AbArms arms;
} Hands;

const AbErrand *ab_errand_of(const AbCharacterView *character, AbSide side) {
    const Hands *hands = ab_character_controller(character, &AB_HANDS_CONTROLLER);
    return hands ? &hands->errands[side] : NULL;
}

const AbPhysique *ab_physique_of(const AbCharacterView *character) {
    const AbHandsSettings *settings = ab_character_settings(character->info, &AB_HANDS_CONTROLLER);
    return settings->physique;
}

static AbErrandView view_errand(const Hands *hands, AbSide side) {
    return (AbErrandView){hands->binding, hands->settings->physique,
                          side,           &hands->arms.reaches[side],
                          &hands->room,   hands->settings->avoid};
}

static gpointer load_shared(const AbAvatarLoading *loading, G_GNUC_UNUSED GError **error) {
    return ab_physique_new(loading);
}

static gpointer load(AbCharacterLoading *loading, G_GNUC_UNUSED GError **error) {
    AbHandsSettings settings = {.physique = loading->shared,
                                .avoid = ab_xml_flag(loading->element, "avoid", TRUE),
                                .contacts = ab_xml_flag(loading->element, "contacts", TRUE),
                                .clips = ab_xml_flag(loading->element, "clips", FALSE)};
    const xmlNode *character = loading->info->element;
    settings.has_greta = ab_xml_child(character, "greta") != NULL;
    gboolean will_need = settings.has_greta || ab_xml_text(character, "seat", NULL);
    loading->from_start =
        !loading->info->exact && (settings.clips || (settings.avoid && will_need));
    return g_memdup2(&settings, sizeof settings);
}

/* Forgets how the arms were, so that the next pose stands by itself. */
static void cut(Hands *hands) {
    hands->arms = (AbArms){.at_once = TRUE};
    for (AbSide side = 0; side < AB_ARMS; side++) {
        hands->intents[side] = (AbIntent){0};
        hands->errands[side].follows = FALSE;
    }
}

static gpointer bind(gpointer self, gconstpointer settings, AbBinding *binding) {
    Hands *hands = self ? self : g_new0(Hands, 1);
    const AbPhysique *old = self ? hands->settings->physique : NULL;
    hands->binding = binding;
    hands->settings = settings;
    const AbPhysique *physique = hands->settings->physique;
    if (old ? !ab_rig_is_like(old->rig, physique->rig) : binding->around->now == 0) {
        cut(hands);
    }
    for (AbSide side = 0; side < AB_ARMS; side++) {
        hands->arms.guards[side].recalls = FALSE;
        hands->arms.grasps[side] = (AbGrasp){0};
        if (!physique->hands[side].exists) {
            AbErrandView view = view_errand(hands, side);
            ab_errand_drop(&hands->errands[side], &view);
            cut(hands);
        }
    }
    return hands;
}

static void free_hands(gpointer self) {
    Hands *hands = self;
    for (AbSide side = 0; side < AB_ARMS; side++) {
        AbErrandView view = view_errand(hands, side);
        ab_errand_drop(&hands->errands[side], &view);
        g_free(hands->errands[side].name);
    }
    g_free(hands);
}

static void placed(gpointer self) {
    Hands *hands = self;
    for (AbSide side = 0; side < AB_ARMS; side++) {
        hands->arms.guards[side].recalls = FALSE;
        hands->errands[side].follows = FALSE;
    }
}

static void reset(gpointer self, float fade) {
    Hands *hands = self;
    placed(hands);
    ab_errand_release(&hands->errands[AB_SIDE_LEFT]);
    ab_errand_release(&hands->errands[AB_SIDE_RIGHT]);
    if (fade == 0) {
        cut(hands);
    }
}

/* Hands that are clear while they talk should not sink in between sentences, nor into the lap. */
static gboolean minds_built_in(const Hands *hands) {
    const AbCharacterView *character = hands->binding->character;
    return (hands->settings->has_greta && !character->spawned) ||
           ab_character_controller(character, &AB_GRETA_CONTROLLER) ||
           ab_body_state(character).seated > 0;
}

static gboolean prepare(gpointer self, float seconds) {
    Hands *hands = self;
    const AbPhysique *physique = hands->settings->physique;
    gboolean busy = hands->arms.at_once || ab_arms_are_guarded(&hands->arms);
    hands->is_prepared = TRUE;
    hands->minds_built_in = minds_built_in(hands);
    if (physique->size > 0) {
        ab_room_gather(&hands->room, hands->binding->around->world, hands->binding->character,
                       ab_arms_chest(&hands->arms, physique),
                       ROOM_RADIUS * AB_ADULT_ARM * physique->size);
    } else {
        hands->room.count = 0;
    }
    for (AbSide side = 0; side < AB_ARMS; side++) {
        AbErrandView view = view_errand(hands, side);
        hands->intents[side] = ab_errand_prepare(&hands->errands[side], &view, seconds);
        busy |= hands->errands[side].state != AB_ERRAND_IDLE;
    }
    return busy;
}

static void apply(gpointer self, AbPosing *posing, float seconds) {
    Hands *hands = self;
    AbArmsInput input = {hands->settings, hands->binding, hands->intents, &hands->room,
                         hands->minds_built_in};
    ab_arms_apply(&hands->arms, &input, posing, seconds);
    hands->arms.at_once &= !hands->is_prepared;
}

/* A named target may come into reach, or leave it, by another character's doing. That one is then
 * not quiet itself. */
static gboolean is_quiet(gconstpointer self) {
    const Hands *hands = self;
    gboolean quiet = TRUE;
    for (AbSide side = 0; side < AB_ARMS; side++) {
        const AbErrand *errand = &hands->errands[side];
        const AbGlide *glide = &hands->arms.reaches[side].glide;
        quiet &= errand->state != AB_ERRAND_MOVING && errand->state != AB_ERRAND_RELEASING &&
                 !errand->is_pumping && errand->doubt == 0 && ab_glide_is_over(glide);
    }
    return quiet;
}

static void describe_errand(const AbErrand *errand, AbSide side, JsonBuilder *json) {
    json_builder_set_member_name(json, ab_hand_name(side));
    json_builder_begin_object(json);
    ab_json_add_string(json, "state", ab_errand_state_name(errand->state));
    if (errand->grip != AB_GRIP_NONE) {
        ab_json_add_string(json, "grip", ab_grip_name(errand->grip));
        ab_json_add_string(json, "target", errand->name);
    }
    json_builder_end_object(json);
}

static void describe(gconstpointer self, JsonBuilder *json) {
    const Hands *hands = self;
    json_builder_set_member_name(json, "hands");
    json_builder_begin_object(json);
    for (AbSide side = 0; side < AB_ARMS; side++) {
        describe_errand(hands ? &hands->errands[side] : &(AbErrand){0}, side, json);
    }
    json_builder_end_object(json);
}

static void describe_unbound(JsonBuilder *json) {
    describe(NULL, json);
}

static gboolean find_word(const char *kind, const char *word, const char *const *words, int count,
                          int *index, GError **error) {
    for (*index = 0; *index < count; ++*index) {
        if (g_str_equal(word, words[*index])) {
            return TRUE;
        }
    }
    ab_error_set_unknown(error, kind, word, words, count);
    return FALSE;
}

static gboolean check_arm(const Hands *hands, AbSide side, GError **error) {
    const AbPhysique *physique = hands->settings->physique;
    if (hands->binding->character->info->exact) {
        return ab_fail(error, AB_ERROR_INVALID, "with --greta-only, only GRETA moves the arms");
    }
    for (AbRole role = AB_ROLE_LEFT_UPPER_ARM; role <= AB_ROLE_LEFT_HAND; role++) {
        if (physique->rig->role_joints[ab_role_on_side(role, side)] < 0) {
            return ab_fail(error, AB_ERROR_INVALID,
                           "the avatar has no %s arm to move: no joint is known as its %s; name "
                           "one in <humanoid>",
                           ab_hand_name(side), ab_role_name(ab_role_on_side(role, side)));
        }
    }
    return physique->hands[side].exists ||
           ab_fail(error, AB_ERROR_INVALID, "a bone of the avatar's %s arm has no length",
                   ab_hand_name(side));
}

static gboolean check_target(const Hands *hands, AbSide side, const AbTarget *target,
                             GError **error) {
    const AbCharacterView *character = hands->binding->character;
    gboolean in_arm = ab_role_side(target->role) == side &&
                      ab_role_on_side(target->role, AB_SIDE_LEFT) >= AB_ROLE_LEFT_SHOULDER;
    if (ab_target_owner(target, hands->binding->around->world) != character ||
        (target->role != AB_ROLE_NONE && !in_arm)) {
        return TRUE;
    }
    return ab_fail(error, AB_ERROR_INVALID,
                   "the %s hand of \"%s\" cannot go to itself; name a joint outside that arm, such "
                   "as \"%s.chest\"",
                   ab_hand_name(side), character->name, character->name);
}

static char *name_target(const AbCall *call) {
    if (ab_call_has_string(call, 0)) {
        return g_strdup(call->arguments[0].data);
    }
    char text[3][G_ASCII_DTOSTR_BUF_SIZE];
    for (int i = 0; i < 3; i++) {
        g_ascii_formatd(text[i], sizeof text[i], "%g", call->arguments[i].number);
    }
    return g_strjoin(" ", text[0], text[1], text[2], NULL);
}

static void glance(Hands *hands, const AbErrand *errand, AbTarget target) {
    AbVec3 root = hands->binding->character->position;
    float turn =
        ab_vec3_angle(ab_vec3_sub(target.point, root), ab_vec3_sub(errand->target.point, root));
    if (errand->grip != AB_GRIP_POINT || turn > NEW_DIRECTION) {
        ab_gaze_glance(ab_binding_need(hands->binding, &AB_GAZE_CONTROLLER), target,
                       GLANCE_SECONDS);
    }
}

static gboolean send_hand(Hands *hands, const AbCall *call, AbGrip grip, GError **error) {
    const char *const sides[] = {ab_hand_name(AB_SIDE_LEFT), ab_hand_name(AB_SIDE_RIGHT)};
    int side = 0;
    AbTarget target;
    if (!find_word("hand", call->name, sides, AB_ARMS, &side, error)) {
        return FALSE;
    }
    AbErrand *errand = &hands->errands[side];
    if (call->count == 0) {
        ab_errand_withdraw(errand);
        return TRUE;
    }
    if (!check_arm(hands, side, error) ||
        !ab_call_target(call, hands->binding->around->world, &target, error) ||
        !check_target(hands, side, &target, error)) {
        return FALSE;
    }
    ab_binding_need(hands->binding, &AB_LEAN_CONTROLLER);
    if (grip == AB_GRIP_POINT) {
        glance(hands, errand, target);
    }
    AbErrandView view = view_errand(hands, side);
    ab_errand_begin(errand, &view, grip, target, name_target(call));
    return TRUE;
}

static gboolean do_reach(gpointer self, const AbCall *call, GError **error) {
    const char *const grips[] = {ab_grip_name(AB_GRIP_TOUCH), ab_grip_name(AB_GRIP_SHAKE),
                                 ab_grip_name(AB_GRIP_OFFER)};
    int at = ab_call_has_string(call, 0) ? 1 : 3;
    int grip = 0;
    return (at >= call->count || find_word("grip", call->arguments[at].data, grips,
                                           G_N_ELEMENTS(grips), &grip, error)) &&
           send_hand(self, call, AB_GRIP_TOUCH + grip, error);
}

static gboolean do_point(gpointer self, const AbCall *call, GError **error) {
    return send_hand(self, call, AB_GRIP_POINT, error);
}

static const AbCommandRow COMMANDS[] = {
    {{"/character/C/reach/HAND", "[x y z [grip]], or name [grip]"},
     "|nnn|s,s|s",
     do_reach,
     AB_ACTION_NONE},
    {{"/character/C/point/HAND", "[x y z], or name"}, "|nnn,s", do_point, AB_ACTION_NONE},
    AB_END_OF_COMMANDS,
};

static const AbEventKind EVENTS[] = {
    {"reach", {"arrived", "unreachable", "released"}, AB_BRIEF_WAIT_US, .by_id = TRUE},
    AB_END_OF_EVENTS,
};

const AbControllerClass AB_HANDS_CONTROLLER = {
    .name = "hands",
    .commands = COMMANDS,
    .events = EVENTS,
    .joins = "greta",
    .load_shared = load_shared,
    .free_shared = (GDestroyNotify)ab_physique_free,
    .load = load,
    .free_settings = g_free,
    .bind = bind,
    .free = free_hands,
    .placed = placed,
    .reset = reset,
    .prepare = prepare,
    .apply = apply,
    .is_quiet = is_quiet,
    .describe = describe,
    .describe_unbound = describe_unbound,
};

/* It has no state of its own. */
static gpointer bind_lean(G_GNUC_UNUSED gpointer self, G_GNUC_UNUSED gconstpointer settings,
                          AbBinding *binding) {
    return ab_binding_need(binding, &AB_HANDS_CONTROLLER);
}

static void apply_lean(gpointer self, AbPosing *posing, G_GNUC_UNUSED float seconds) {
    Hands *hands = self;
    ab_arms_lean(&hands->arms, hands->settings->physique, posing);
}

const AbControllerClass AB_LEAN_CONTROLLER = {
    .name = "lean", .bind = bind_lean, .apply = apply_lean};
