/* The settings and commands of idle life, and what it gathers from the world in each tick. */
#include "animblend/base/json.h"
#include "animblend/base/xml.h"
#include "animblend/control/body.h"
#include "animblend/control/gaze.h"
#include "animblend/control/greta_driver.h"
#include "control/alive/idling.h"
#include "control/alive/life.h"

/* The hips may have 10 cm to go. */
#define WAKING_SECONDS 1.0F

typedef struct {
    AbLegs legs;
    gboolean has_legs;
} Body;

typedef struct {
    const Body *body;
    gboolean configured;
    float amounts[AB_LIFE_BEHAVIOURS];
    gboolean attend;
    gint64 seed; /* below 0 if the name gives it */
} Settings;

typedef struct {
    AbBinding *binding;
    Settings settings;
    AbHead *head;
    AbGazeController *gaze;
    gboolean awake; /* by its element, or by a command */
    AbGlide amount; /* in x; y is the presence */
    AbIdling idling;

    gboolean restarting;
    float restart_fade;
    AbSituation situation;
    guint32 watched; /* the id of the gaze's target */
    AbLife life;
    AbTrunkLife trunk;
} Alive;

/* The channels above the hips that the trunk writes; the gaze marks the spine's. */
static void mark_arms(const AbRig *rig, AbChannels *live) {
    static const AbRole ARMS[] = {AB_ROLE_LEFT_SHOULDER, AB_ROLE_LEFT_UPPER_ARM,
                                  AB_ROLE_RIGHT_SHOULDER, AB_ROLE_RIGHT_UPPER_ARM};
    for (guint i = 0; i < G_N_ELEMENTS(ARMS); i++) {
        if (rig->role_joints[ARMS[i]] >= 0) {
            live->has[AB_CHANNEL_ROTATION][rig->role_joints[ARMS[i]]] = 1;
        }
    }
}

static gpointer load_shared(const AbAvatarLoading *loading, G_GNUC_UNUSED GError **error) {
    Body *body = g_new0(Body, 1);
    body->has_legs = ab_legs_measure(loading->rig, &body->legs);
    if (body->has_legs) {
        ab_legs_mark_live(&body->legs, loading->live);
    }
    mark_arms(loading->rig, loading->live);
    return body;
}

static gpointer load(AbCharacterLoading *loading, G_GNUC_UNUSED GError **error) {
    static const char *const NAMES[AB_LIFE_BEHAVIOURS] = {"breath", "blink", "eyes",
                                                          "sway",   "nod",   "avert"};
    const xmlNode *element = loading->element;
    Settings *settings = g_new(Settings, 1);
    *settings = (Settings){.body = loading->shared,
                           .configured = element && !loading->info->exact,
                           .attend = ab_xml_flag(element, "attend", TRUE),
                           .seed = (gint64)ab_xml_number(element, "seed", -1)};
    for (AbBehaviour i = 0; i < AB_LIFE_BEHAVIOURS; i++) {
        settings->amounts[i] = (float)ab_xml_number(element, NAMES[i], 1);
    }
    loading->from_start = settings->configured;
    return settings;
}

/* Copies of one character must not move in unison. */
static guint32 seed_of(const Alive *alive) {
    const AbCharacterView *character = alive->binding->character;
    guint32 own = g_str_hash(character->name);
    if (alive->settings.seed < 0) {
        return own;
    }
    return (guint32)alive->settings.seed + (character->spawned ? own : 0);
}

static void pace_clips(Alive *alive) {
    if (alive->awake) {
        ab_idling_set_pace(alive->binding, &alive->idling, MIN(alive->amount.to.x, 1));
    } else {
        ab_idling_release(alive->binding);
    }
}

static void set_amount(Alive *alive, gboolean awake, float amount, float fade) {
    alive->awake = awake;
    fade = fade > 0 && amount > alive->amount.to.x ? MAX(fade, WAKING_SECONDS) : fade;
    ab_glide_to(&alive->amount, (AbVec3){amount, (float)(amount > 0), 0},
                ab_binding_seconds(alive->binding), fade);
    if (amount > 0) {
        alive->amount.from.y = 1; /* or a first blink would close half way */
    }
}

/* The same seed gives the same life from here on, as between two trials. */
static void start_life(Alive *alive) {
    alive->life = ab_life_start(seed_of(alive), ab_binding_seconds(alive->binding));
    alive->restarting = FALSE;
    pace_clips(alive);
    if (alive->awake) {
        ab_idling_offset(alive->binding, alive->life.clip_offset);
    }
}

static gpointer bind(gpointer self, gconstpointer data, AbBinding *binding) {
    const Settings *settings = data;
    Alive *alive = self ? self : ab_binding_new_state(binding, &AB_ALIVE_CONTROLLER);
    gboolean switched = settings->configured != alive->settings.configured;
    gboolean reseeded = settings->seed != alive->settings.seed;
    alive->binding = binding;
    alive->settings = *settings;
    alive->head = ab_binding_need(binding, &AB_HEAD_CONTROLLER);
    alive->gaze = ab_binding_need(binding, &AB_GAZE_CONTROLLER);
    if (switched) {
        set_amount(alive, settings->configured, (float)settings->configured,
                   self ? AB_DEFAULT_FADE : 0);
    }
    if (!self || reseeded) {
        start_life(alive);
    }
    pace_clips(alive);
    return alive;
}

static gboolean do_alive(gpointer self, const AbCall *call, G_GNUC_UNUSED GError **error) {
    Alive *alive = self;
    float amount = ab_call_number(call, 0, 1);
    if (alive->awake && amount == alive->amount.to.x && call->fade > 0) {
        return TRUE;
    }
    set_amount(alive, TRUE, amount, call->fade);
    ab_mixer_begin_change(alive->binding->mixer);
    pace_clips(alive);
    ab_mixer_end_change(alive->binding->mixer, call->fade);
    if (amount == 0) {
        ab_gaze_stop_attending(alive->gaze, call->fade);
    }
    return TRUE;
}

/* The rest waits for `prepare`, as the scene has yet to reset the layers. */
static void reset(gpointer self, float fade) {
    Alive *alive = self;
    alive->restarting = TRUE;
    alive->restart_fade = fade;
    ab_gaze_stop_attending(alive->gaze, fade);
}

static void restart(Alive *alive) {
    AbMixer *mixer = alive->binding->mixer;
    AbLife before = alive->life;
    set_amount(alive, alive->settings.configured, (float)alive->settings.configured,
               alive->restart_fade);
    ab_mixer_begin_change(mixer);
    start_life(alive);
    ab_mixer_end_change(mixer, alive->restart_fade);
    ab_life_fade_from(&alive->life, &before, alive->restart_fade);
}

static AbWatching classify(const AbTarget *target) {
    if (target->kind == AB_TARGET_NONE) {
        return AB_WATCHING_NOTHING;
    }
    gboolean face = target->role == AB_ROLE_NONE || target->role == AB_ROLE_HEAD;
    return target->kind == AB_TARGET_CHARACTER && face ? AB_WATCHING_FACE : AB_WATCHING_THING;
}

static gboolean greta_has_face(const AbCharacterView *character) {
    gconstpointer greta = ab_character_controller(character, &AB_GRETA_CONTROLLER);
    return greta &&
           (character->greta_weights[AB_PART_EYES] > 0.5F || !AB_GRETA_CONTROLLER.is_quiet(greta));
}

static gboolean prepare(gpointer self, G_GNUC_UNUSED float seconds) {
    Alive *alive = self;
    const AbBinding *binding = alive->binding;
    if (alive->restarting) {
        restart(alive);
    }
    AbAttention *attention = &alive->life.attention;
    ab_attention_advance(attention, binding);
    gboolean attends = alive->settings.attend && alive->amount.to.x > 0 &&
                       !ab_body_state(binding->character).moving;
    ab_gaze_attend(alive->gaze,
                   attends ? ab_attention_target(attention, binding->around->world) : AB_NO_TARGET);

    const AbTarget *target = ab_gaze_target(alive->gaze);
    double time = ab_binding_seconds(binding);
    alive->situation = (AbSituation){.speaking = binding->character->voice.speaking,
                                     .listening = attention->listening,
                                     .pause = ab_attention_hears_pause(attention, time),
                                     .watching = classify(target),
                                     .greta = greta_has_face(binding->character)};
    if (target->id != alive->watched) {
        alive->watched = target->id;
        ab_blinks_prompt(&alive->life.blinks, time);
    }
    return alive->awake;
}

static void live_on(Alive *alive, const AbFaceReading *face, gboolean upright, float seconds) {
    AbSituation *now = &alive->situation;
    now->time = ab_binding_seconds(alive->binding);
    AbVec3 amount = ab_glide_at(&alive->amount, now->time);
    for (AbBehaviour i = 0; i < AB_LIFE_BEHAVIOURS; i++) {
        now->amounts[i] = alive->settings.amounts[i] * MAX(amount.x, 0);
    }
    AbBodyState body = ab_body_state(alive->binding->character);
    AbLiving living = {alive->binding, alive->head, *face, upright && body.seated == 0,
                       body.moving,    amount.y};
    ab_head_note_tracking(alive->head, &living.face);
    ab_life_advance(&alive->life, &living, now, seconds, &alive->trunk);
}

static void apply(const AbRows *selves, AbTroupe *troupe) {
    const Alive *first = selves->of[0];
    const AbLegs *legs = first->settings.body->has_legs ? &first->settings.body->legs : NULL;
    AbFaceReading faces[AB_MOST_LANES];
    gboolean upright[AB_MOST_LANES] = {0};
    AB_CHOSEN(ab_face_read)(troupe, ab_head_face(first->head), faces);
    if (legs) {
        AB_CHOSEN(ab_trunk_find_upright)(troupe, legs, upright);
    }
    for (int i = 0; i < troupe->count; i++) {
        live_on(selves->of[i], &faces[i], upright[i], troupe->seconds[i]);
    }
    AB_CHOSEN(ab_trunk_show)(troupe, legs, AB_ROWS_OF(selves, Alive, trunk));
}

static void describe(gconstpointer self, JsonBuilder *json) {
    ab_json_add_double(json, "alive", round(((const Alive *)self)->amount.to.x * 1e5) / 1e5);
}

static void describe_unbound(JsonBuilder *json) {
    ab_json_add_double(json, "alive", 0);
}

static const AbCommandRow COMMANDS[] = {
    {{"/character/C/alive", "amount [fade]"}, "a|f", do_alive, AB_ACTION_NONE},
    AB_END_OF_COMMANDS,
};

const AbControllerClass AB_ALIVE_CONTROLLER = {
    .name = "alive",
    .commands = COMMANDS,
    .load_shared = load_shared,
    .free_shared = g_free,
    .load = load,
    .free_settings = g_free,
    .bind = bind,
    .reset = reset,
    .prepare = prepare,
    .apply_together = apply,
    .state_bytes = sizeof(Alive),
    .steering_bytes = G_STRUCT_OFFSET(Alive, life.breath),
    .posing_bytes = sizeof(Alive),
    .describe = describe,
    .describe_unbound = describe_unbound,
};
