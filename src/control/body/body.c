/* The body's class: loading, and the hooks. */
#include "animblend/base/xml.h"
#include "control/body/body_state.h"

/* Hip heights between which the default speed is everyone's. */
#define SHORTEST_USUAL_LEGS 0.75F
#define LONGEST_USUAL_LEGS 1.05F

typedef struct {
    AbBodySettings plain;
    GHashTable
        *variants; /* of AbBodySettings, by their bytes, so that a crowd reads the same ones */
} Shared;

static gpointer load_shared(const AbAvatarLoading *loading, G_GNUC_UNUSED GError **error) {
    Shared *shared = g_new0(Shared, 1);
    AbBodySettings *plain = &shared->plain;
    plain->has_legs = !loading->exact && ab_legs_measure(loading->rig, &plain->legs);
    if (plain->has_legs) {
        ab_figure_mark_live(&plain->legs, loading->rig, loading->live);
    } else {
        plain->legs = (AbLegs){.size = 1};
    }
    shared->variants =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    return shared;
}

static void free_shared(gpointer shared) {
    g_hash_table_unref(((Shared *)shared)->variants);
    g_free(shared);
}

static gpointer share_settings(const Shared *shared, const AbBodySettings *settings) {
    g_autoptr(GBytes) own = g_bytes_new(settings, sizeof *settings);
    GBytes *known = g_hash_table_lookup(shared->variants, own);
    if (!known) {
        known = g_steal_pointer(&own);
        g_hash_table_add(shared->variants, known);
    }
    return (gpointer)g_bytes_get_data(known, NULL);
}

static gboolean check_seat(const AbCharacterLoading *loading, const AbBodySettings *settings,
                           GError **error) {
    const xmlNode *element = loading->info->element;
    const AbObject *seat = ab_world_find_object(loading->objects, settings->seat);
    char cause[AB_CAUSE_BYTES];
    if (!seat) {
        return ab_xml_fail(error, element, "the seat \"%s\" is no <object>", settings->seat);
    }
    if (!settings->has_legs) {
        return ab_xml_fail(error, element,
                           "the avatar has no joints known as its legs, to sit with");
    }
    for (const xmlNode *other = element; (other = xmlPreviousElementSibling((xmlNode *)other));) {
        if (g_strcmp0(ab_xml_text(other, "seat", NULL), settings->seat) == 0) {
            return ab_xml_fail(error, element, "\"%s\" is already the seat of \"%s\"", seat->id,
                               ab_xml_text(other, "name", ""));
        }
    }
    return ab_seat_check(seat, (float)ab_xml_number(element, "y", 0), cause) ||
           ab_xml_fail(error, element, "%s", cause);
}

static gpointer load(AbCharacterLoading *loading, GError **error) {
    AbBodySettings settings = ((const Shared *)loading->shared)->plain;
    float height = settings.legs.pelvis.y;
    settings.plants = settings.has_legs && ab_xml_flag(loading->element, "plant", TRUE);
    gboolean scaled =
        settings.plants && (height < SHORTEST_USUAL_LEGS || height > LONGEST_USUAL_LEGS);
    settings.speed = AB_DEFAULT_WALK_SPEED * (scaled ? sqrtf(settings.legs.size) : 1);
    settings.seat = loading->info->exact ? NULL : ab_xml_text(loading->info->element, "seat", NULL);
    if (settings.seat && !check_seat(loading, &settings, error)) {
        return NULL;
    }
    if (settings.has_legs) {
        settings.idle = ab_spec_stock_motion(loading->spec, "idle");
        settings.walk = ab_spec_stock_motion(loading->spec, "walk");
        settings.run = ab_spec_stock_motion(loading->spec, "run");
        settings.sit = ab_spec_stock_motion(loading->spec, "sit");
        ab_body_add_layers(loading);
    }
    for (int i = 0; settings.plants && i < loading->spec->layer_count; i++) {
        settings.clips_travel |= loading->spec->layers[i].root_motion;
    }
    loading->from_start = settings.seat || settings.clips_travel;
    return share_settings(loading->shared, &settings);
}

/* Returns FALSE, with the cause, if it has a seat but cannot take it. */
static gboolean take_own_seat(AbBody *body, float fade, char cause[AB_CAUSE_BYTES]) {
    if (!body->settings->seat || body->homed) {
        return TRUE;
    }
    const AbObject *seat = ab_world_find_object(ab_body_world(body), body->settings->seat);
    if (!seat) {
        g_snprintf(cause, AB_CAUSE_BYTES, "\"%s\" has been removed", body->settings->seat);
    }
    if (!seat || !ab_body_may_sit(body, seat, cause)) {
        return FALSE;
    }
    ab_body_put_on_seat(body, seat, fade);
    return TRUE;
}

static gboolean same_legs(const AbBodySettings *a, const AbBodySettings *b) {
    return a->plants == b->plants && a->has_legs == b->has_legs && a->legs.size == b->legs.size &&
           a->legs.thigh == b->legs.thigh && a->legs.of[0].limb.end == b->legs.of[0].limb.end;
}

/* Another body starts afresh, on the same seat or with the same order. */
static void change_legs(AbBody *body) {
    const AbObject *seat = body->sitting.posture == AB_POSTURE_SEATED
                               ? ab_world_object(ab_body_world(body), body->sitting.object)
                               : NULL;
    ab_body_cut(body, 0);
    body->order.begun = body->has_seen = FALSE;
    if (seat && body->settings->has_legs) {
        ab_body_put_on_seat(body, seat, 0);
    }
    if (body->order.kind == AB_ORDER_SIT && !body->settings->has_legs) {
        ab_body_finish(body, "interrupted", "");
    }
}

static gpointer bind(gpointer self, gconstpointer data, AbBinding *binding) {
    const AbBodySettings *settings = data;
    AbBody *body = self ? self : ab_binding_new_state(binding, &AB_BODY_CONTROLLER);
    gboolean alike = !self || same_legs(body->settings, settings);
    body->binding = binding;
    body->settings = settings;
    body->steps.legs = &settings->legs;
    ab_body_find_layers(body);
    if (!alike) {
        change_legs(body);
    }
    char cause[AB_CAUSE_BYTES];
    if (!self) {
        take_own_seat(body, 0, cause);
    }
    ab_body_drive_layers(body, 0);
    return body;
}

static void interrupt(AbBody *body) {
    ab_body_finish_stands(body, "interrupted", "");
    ab_body_finish(body, "interrupted", "");
}

static void free_body(gpointer self) {
    AbBody *body = self;
    interrupt(body);
    g_free(body->via);
}

static void announce_posture(const AbBody *body, gboolean was_seated) {
    const AbObject *seat = ab_world_object(ab_body_world(body), body->sitting.object);
    if (seat && !was_seated) {
        ab_binding_emit(body->binding, "posture", "", "seated", seat->id);
    } else if (!seat && was_seated) {
        ab_binding_emit(body->binding, "posture", "", "standing", "");
    }
}

/* An engine may place a character every frame, so one that stands still is left as it is. */
static void placed(gpointer self) {
    AbBody *body = self;
    gboolean was_seated = body->sitting.posture == AB_POSTURE_SEATED;
    interrupt(body);
    body->footholds.follows = FALSE;
    if (body->moving || body->gliding || body->sitting.posture != AB_POSTURE_STANDING) {
        ab_body_cut(body, AB_DEFAULT_FADE);
    }
    announce_posture(body, was_seated);
}

static void reset(gpointer self, float fade) {
    AbBody *body = self;
    gboolean was_seated = body->sitting.posture == AB_POSTURE_SEATED;
    char cause[AB_CAUSE_BYTES];
    interrupt(body);
    body->layers.hiding = FALSE;
    ab_body_cut(body, fade);
    if (!take_own_seat(body, fade, cause)) {
        ab_binding_emit(body->binding, "posture", "", "failed", cause);
    }
    announce_posture(body, was_seated);
}

static void homed(gpointer self) {
    ((AbBody *)self)->homed = TRUE;
}

static gboolean is_moving(const AbBody *body) {
    AbPosture posture = body->sitting.posture;
    return body->moving || body->gliding || posture == AB_POSTURE_LOWERING ||
           posture == AB_POSTURE_RISING;
}

static gboolean is_quiet(gconstpointer self) {
    const AbBody *body = self;
    return body->order.kind == AB_ORDER_NONE && body->stands == 0 && !is_moving(body);
}

static gboolean has_root(const AbBody *body) {
    return is_moving(body) || body->sitting.posture != AB_POSTURE_STANDING;
}

static gboolean is_active(const AbBody *body) {
    return !is_quiet(body) || has_root(body) || body->settling;
}

static void prefetch(gconstpointer self) {
    const AbBody *body = self;
    if (body->moving) {
        ab_journey_prefetch(&body->journey, body->time + 1 / body->binding->around->rate);
    }
}

static gboolean steer(gpointer self, double seconds) {
    AbBody *body = self;
    gboolean had_root = has_root(body);
    if (is_active(body)) {
        ab_body_advance(body, seconds);
        ab_body_drive_layers(body, seconds);
    }
    return had_root || has_root(body);
}

static gboolean prepare(gpointer self, G_GNUC_UNUSED float seconds) {
    AbBody *body = self;
    ab_body_watch_base(body);
    body->clip_walks = FALSE;
    if (body->settings->clips_travel && !has_root(body)) {
        AbPoint at = ab_body_spot(body).at;
        body->clip_walks =
            ab_point_distance(at, body->travelled_to) > 0 && ab_body_clip_walks(body);
        body->travelled_to = at;
    }
    return is_active(body) || body->settings->clips_travel;
}

static void describe_unbound(JsonBuilder *json) {
    ab_body_describe(NULL, json);
}

AbBodyState ab_body_state(const AbCharacterView *character) {
    const AbBody *body = ab_character_controller(character, &AB_BODY_CONTROLLER);
    return body ? (AbBodyState){is_moving(body), body->sitting.progress, body->sitting.object}
                : (AbBodyState){0};
}

static const AbEventKind EVENTS[] = {
    {"walk", {"arrived", "interrupted", "blocked"}, AB_BRIEF_WAIT_US, .ends_at_once = TRUE},
    {"turn", {"arrived", "interrupted"}, AB_BRIEF_WAIT_US, .ends_at_once = TRUE},
    {"posture",
     {"seated", "standing", "interrupted", "failed"},
     AB_BRIEF_WAIT_US,
     .ends_at_once = TRUE},
    AB_END_OF_EVENTS,
};

const AbControllerClass AB_BODY_CONTROLLER = {
    .name = "feet",
    .commands = AB_BODY_COMMANDS,
    .events = EVENTS,
    .load_shared = load_shared,
    .free_shared = free_shared,
    .load = load,
    .bind = bind,
    .free = free_body,
    .placed = placed,
    .reset = reset,
    .homed = homed,
    .prefetch = prefetch,
    .steer = steer,
    .prepare = prepare,
    .apply_together = ab_body_apply,
    .state_bytes = sizeof(AbBody),
    .steering_bytes = G_STRUCT_OFFSET(AbBody, journey.course.samples),
    .posing_bytes = G_STRUCT_OFFSET(AbBody, sitting.box),
    .is_quiet = is_quiet,
    .describe = ab_body_describe,
    .describe_unbound = describe_unbound,
};
