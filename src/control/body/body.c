#include "animblend/control/body.h"

#include "animblend/base/json.h"
#include "control/body/walker.h"

typedef struct {
    AbBinding *binding;
    gboolean walking, arrived;
    AbWalker walker;
} Body;

/* Ends a walk, if there is one, with that event, and fades the legs to a stand. */
static void end_walk(Body *body, const char *state, float fade) {
    AbMixer *mixer = body->binding->mixer;
    if (body->walking) {
        body->walking = body->arrived = FALSE;
        ab_mixer_begin_change(mixer);
        ab_mixer_set_ground_speed(mixer, 0, FALSE);
        ab_mixer_end_change(mixer, fade);
        ab_binding_emit(body->binding, "walk", "", state, "");
    }
}

static gboolean do_walk(gpointer self, const AbCall *call, G_GNUC_UNUSED GError **error) {
    Body *body = self;
    AbMixer *mixer = body->binding->mixer;
    AbVec3 target = {ab_call_number(call, 0, 0), 0, ab_call_number(call, 1, 0)};
    float top_speed = ab_call_number(call, 2, AB_DEFAULT_WALK_SPEED);
    if (body->walking) {
        ab_binding_emit(body->binding, "walk", "", "interrupted", "");
        body->walker.target = target;
        body->walker.top_speed = top_speed;
        return TRUE;
    }
    int parameter = body->binding->spec->speed_parameter;
    float on_the_spot = parameter < 0 ? 0 : ab_mixer_parameter(mixer, parameter);
    body->walker = ab_walker_start(target, top_speed, ab_clamp(on_the_spot, 0, top_speed));
    body->walking = TRUE;
    ab_mixer_begin_change(mixer);
    ab_mixer_set_ground_speed(mixer, body->walker.speed, TRUE);
    ab_mixer_end_change(mixer, AB_DEFAULT_FADE);
    return TRUE;
}

static void reset(gpointer self, float fade) {
    end_walk(self, "interrupted", fade);
}

static gboolean do_halt(gpointer self, const AbCall *call, G_GNUC_UNUSED GError **error) {
    reset(self, call->fade);
    return TRUE;
}

static gpointer bind(gpointer self, G_GNUC_UNUSED gconstpointer settings, AbBinding *binding) {
    Body *body = self ? self : g_new0(Body, 1);
    body->binding = binding;
    if (body->walking) {
        ab_mixer_set_ground_speed(binding->mixer, body->walker.speed, TRUE);
    }
    return body;
}

static void free_body(gpointer self) {
    reset(self, 0);
    g_free(self);
}

static void placed(gpointer self) {
    reset(self, AB_DEFAULT_FADE);
}

static gboolean steer(gpointer self, double seconds) {
    Body *body = self;
    if (body->walking) {
        AbPlacement placement = body->binding->character->placement;
        body->arrived = ab_walker_advance(&body->walker, &placement, seconds);
        ab_binding_place(body->binding, placement);
        if (!body->arrived) {
            ab_mixer_set_ground_speed(body->binding->mixer, body->walker.speed, TRUE);
        }
    }
    return body->walking;
}

static void step(gpointer self, G_GNUC_UNUSED gint64 time_us) {
    if (((Body *)self)->arrived) {
        end_walk(self, "arrived", AB_DEFAULT_FADE);
    }
}

static gboolean is_quiet(gconstpointer self) {
    return !((const Body *)self)->walking;
}

static gboolean prepare(gpointer self, G_GNUC_UNUSED float seconds) {
    return !is_quiet(self);
}

static void describe(gconstpointer self, JsonBuilder *json) {
    ab_json_add_boolean(json, "walking", !is_quiet(self));
}

static void describe_unbound(JsonBuilder *json) {
    ab_json_add_boolean(json, "walking", FALSE);
}

static const AbCommandRow COMMANDS[] = {
    {{"/character/C/walk", "x z [speed]"}, "nn|p", do_walk, AB_ACTION_NONE},
    {{"/character/C/halt", "[fade]"}, "|f", do_halt, AB_ACTION_NONE},
    AB_END_OF_COMMANDS,
};

const AbControllerClass AB_BODY_CONTROLLER = {
    .name = "feet",
    .commands = COMMANDS,
    .bind = bind,
    .free = free_body,
    .placed = placed,
    .reset = reset,
    .steer = steer,
    .step = step,
    .prepare = prepare,
    .is_quiet = is_quiet,
    .describe = describe,
    .describe_unbound = describe_unbound,
};

AbBodyState ab_body_state(const AbCharacterView *character) {
    const Body *body = ab_character_controller(character, &AB_BODY_CONTROLLER);
    return (AbBodyState){.moving = body && body->walking};
}
