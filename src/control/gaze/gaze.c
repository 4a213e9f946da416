/* Chooses what to look at; look.c does the turning. */
#include "animblend/control/gaze.h"

#include "animblend/base/error.h"
#include "animblend/base/json.h"
#include "animblend/base/xml.h"
#include "control/gaze/look.h"

struct AbGazeController {
    AbBinding *binding;
    AbLook *look;    /* NULL on a rig without a head */
    AbTarget target; /* from the command */
    AbTarget glance, attended;
    float glance_seconds; /* left */
};

static gpointer load_shared(const AbAvatarLoading *loading, G_GNUC_UNUSED GError **error) {
    ab_look_mark_live(loading->rig, loading->live);
    return (gpointer)loading->rig;
}

static gpointer load(AbCharacterLoading *loading, GError **error) {
    static const char *const SHARES[] = {"trunk", "head", "eyes"};
    const xmlNode *element = loading->element;
    AbLookSettings look = AB_LOOK_DEFAULTS;
    float total = 0;
    for (AbLookPart part = 0; part < AB_LOOK_PARTS; part++) {
        look.shares[part] = (float)ab_xml_number(element, SHARES[part], look.shares[part]);
        total += look.shares[part];
    }
    look.speed = (float)ab_xml_number(element, "speed", look.speed);
    look.replace_head = ab_xml_flag(element, "replace-head", look.replace_head);
    if (total <= 0) {
        ab_xml_set_error(error, element, "one of eyes, head and trunk must be above 0");
        return NULL;
    }
    return g_memdup2(&look, sizeof look);
}

static void reset(gpointer self, float fade) {
    AbGazeController *gaze = self;
    gaze->target = gaze->glance = gaze->attended = AB_NO_TARGET;
    if (fade == 0 && gaze->look) {
        ab_look_cut(gaze->look);
    }
}

static gpointer bind(gpointer self, gconstpointer settings, AbBinding *binding) {
    AbGazeController *gaze = self ? self : g_new0(AbGazeController, 1);
    const AbLayout *layout = binding->character->layout;
    gaze->binding = binding;
    if (layout->rig->role_joints[AB_ROLE_HEAD] < 0) {
        reset(gaze, 0);
        g_clear_pointer(&gaze->look, ab_look_free);
    } else if (gaze->look) {
        ab_look_rebind(gaze->look, layout, settings);
    } else {
        gaze->look = ab_look_new(layout, settings);
    }
    return gaze;
}

static void free_gaze(gpointer self) {
    ab_look_free(((AbGazeController *)self)->look);
    g_free(self);
}

static gboolean do_look(gpointer self, const AbCall *call, GError **error) {
    AbGazeController *gaze = self;
    const AbWorld *world = gaze->binding->around->world;
    AbTarget target;
    if (call->count > 0 && !gaze->look) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "the avatar has no joint known as its head; name one in <humanoid>");
    }
    if (!ab_call_target(call, world, &target, error)) {
        return FALSE;
    }
    if (ab_target_owner(&target, world) == gaze->binding->character &&
        target.role < AB_ROLE_LEFT_UPPER_LEG) {
        return ab_fail(error, AB_ERROR_INVALID, "\"%s\" cannot look at itself",
                       gaze->binding->character->name);
    }
    gaze->target = target;
    gaze->glance = AB_NO_TARGET;
    return TRUE;
}

void ab_gaze_glance(AbGazeController *gaze, AbTarget target, float seconds) {
    gaze->glance = target;
    gaze->glance_seconds = seconds;
}

void ab_gaze_attend(AbGazeController *gaze, AbTarget target) {
    gaze->attended = target;
}

static const AbTarget *chosen(const AbGazeController *gaze) {
    if (gaze->glance.kind != AB_TARGET_NONE) {
        return &gaze->glance;
    }
    return gaze->target.kind != AB_TARGET_NONE ? &gaze->target : &gaze->attended;
}

void ab_gaze_stop_attending(AbGazeController *gaze, float fade) {
    if (fade == 0 && gaze->look && chosen(gaze) == &gaze->attended) {
        ab_look_cut(gaze->look);
    }
    gaze->attended = AB_NO_TARGET;
}

const AbTarget *ab_gaze_target(const AbGazeController *gaze) {
    static const AbTarget NOTHING = {.kind = AB_TARGET_NONE};
    return gaze->look && !ab_look_has_given_up(gaze->look) ? chosen(gaze) : &NOTHING;
}

static gboolean prepare(gpointer self, float seconds) {
    AbGazeController *gaze = self;
    const AbWorld *world = gaze->binding->around->world;
    if (gaze->glance_seconds <= 0) {
        gaze->glance = AB_NO_TARGET;
    }
    gaze->glance_seconds = MAX(gaze->glance_seconds - seconds, 0);
    gboolean glancing = ab_target_follow(&gaze->glance, world);
    return ab_target_follow(&gaze->target, world) || glancing ||
           ab_target_follow(&gaze->attended, world);
}

static void apply(gpointer self, AbPosing *posing, float seconds) {
    const AbGazeController *gaze = self;
    const AbTarget *target = chosen(gaze);
    if (gaze->look) {
        AbVec3 point = ab_posing_to_model(posing, target->point);
        ab_look_apply(gaze->look, target->kind == AB_TARGET_NONE ? NULL : &point, seconds, posing);
    }
}

static void describe(gconstpointer self, JsonBuilder *json) {
    const AbGazeController *gaze = self;
    ab_json_add_boolean(json, "looking", gaze->target.kind != AB_TARGET_NONE);
}

static void describe_unbound(JsonBuilder *json) {
    ab_json_add_boolean(json, "looking", FALSE);
}

static const AbCommandRow COMMANDS[] = {
    {{"/character/C/look", "[x y z], or name"}, "|nnn,s", do_look, AB_ACTION_NONE},
    AB_END_OF_COMMANDS,
};

const AbControllerClass AB_GAZE_CONTROLLER = {
    .name = "look",
    .commands = COMMANDS,
    .load_shared = load_shared,
    .load = load,
    .free_settings = g_free,
    .bind = bind,
    .free = free_gaze,
    .reset = reset,
    .prepare = prepare,
    .apply = apply,
    .describe = describe,
    .describe_unbound = describe_unbound,
};
