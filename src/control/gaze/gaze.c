/* Chooses what to look at; look_kernel.c does the turning. */
#include "animblend/control/gaze.h"

#include "animblend/base/error.h"
#include "animblend/base/json.h"
#include "animblend/base/xml.h"
#include "control/gaze/look.h"

typedef struct {
    AbLookSettings look;
    const AbEyes *eyes;
} Settings;

struct AbGazeController {
    AbBinding *binding;
    const AbEyes *eyes; /* NULL on a rig without a head */
    AbTarget target;    /* from the command */
    AbTarget glance, attended;
    float glance_seconds; /* left */
    AbLookAim aim;
    AbLookState state;
};

static gpointer load_shared(const AbAvatarLoading *loading, G_GNUC_UNUSED GError **error) {
    for (AbRole role = AB_ROLE_SPINE; role <= AB_ROLE_RIGHT_EYE; role++) {
        if (loading->rig->role_joints[role] >= 0) {
            loading->live->has[AB_CHANNEL_ROTATION][loading->rig->role_joints[role]] = 1;
        }
    }
    AbEyes *eyes = g_new(AbEyes, 1);
    ab_eyes_init(eyes, loading->rig);
    return eyes;
}

static void free_shared(gpointer eyes) {
    ab_eyes_clear(eyes);
    g_free(eyes);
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
    look.replace_head = (float)ab_xml_flag(element, "replace-head", FALSE);
    if (total <= 0) {
        ab_xml_set_error(error, element, "one of eyes, head and trunk must be above 0");
        return NULL;
    }
    return g_memdup2(&(Settings){look, loading->shared}, sizeof(Settings));
}

static void reset(gpointer self, float fade) {
    AbGazeController *gaze = self;
    gaze->target = gaze->glance = gaze->attended = AB_NO_TARGET;
    if (fade == 0) {
        gaze->state = (AbLookState){0};
    }
}

static gpointer bind(gpointer self, gconstpointer data, AbBinding *binding) {
    const Settings *settings = data;
    AbGazeController *gaze = self ? self : ab_binding_new_state(binding, &AB_GAZE_CONTROLLER);
    gboolean has_head = binding->character->layout->rig->role_joints[AB_ROLE_HEAD] >= 0;
    gaze->binding = binding;
    gaze->eyes = has_head ? settings->eyes : NULL;
    gaze->aim.settings = settings->look;
    if (!has_head) {
        reset(gaze, 0);
    }
    return gaze;
}

static gboolean do_look(gpointer self, const AbCall *call, GError **error) {
    AbGazeController *gaze = self;
    const AbWorld *world = gaze->binding->around->world;
    AbTarget target;
    if (call->count > 0 && !gaze->eyes) {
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
    if (fade == 0 && chosen(gaze) == &gaze->attended) {
        gaze->state = (AbLookState){0};
    }
    gaze->attended = AB_NO_TARGET;
}

const AbTarget *ab_gaze_target(const AbGazeController *gaze) {
    static const AbTarget NOTHING = {.kind = AB_TARGET_NONE};
    return gaze->eyes && gaze->state.given_up == 0 ? chosen(gaze) : &NOTHING;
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

static void take_aim(AbGazeController *gaze) {
    const AbCharacterView *character = gaze->binding->character;
    const AbTarget *target = chosen(gaze);
    gaze->aim.has_target = (float)(target->kind != AB_TARGET_NONE);
    gaze->aim.target = ab_quat_rotate(ab_quat_inverse(character->rotation),
                                      ab_vec3_sub(target->point, character->position));
}

static void apply(const AbRows *selves, AbTroupe *troupe) {
    const AbEyes *eyes = ((const AbGazeController *)selves->of[0])->eyes;
    for (int i = 0; i < troupe->count; i++) {
        take_aim(selves->of[i]);
    }
    if (eyes) {
        AB_CHOSEN(ab_look_apply)
        (troupe, eyes, AB_ROWS_OF(selves, AbGazeController, aim),
         AB_ROWS_OF(selves, AbGazeController, state));
    }
}

/* A glance is too short to report. */
static void describe(gconstpointer self, JsonBuilder *json) {
    const AbGazeController *gaze = self;
    gboolean looking = gaze->target.kind != AB_TARGET_NONE;
    const AbTarget *target = looking ? &gaze->target : &gaze->attended;
    ab_json_add_boolean(json, "looking", looking);
    if (target->kind != AB_TARGET_NONE) {
        ab_json_begin_array(json, "gaze");
        json_builder_add_double_value(json, target->point.x);
        json_builder_add_double_value(json, target->point.y);
        json_builder_add_double_value(json, target->point.z);
        json_builder_end_array(json);
    }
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
    .free_shared = free_shared,
    .load = load,
    .free_settings = g_free,
    .bind = bind,
    .reset = reset,
    .prepare = prepare,
    .apply_together = apply,
    .state_bytes = sizeof(AbGazeController),
    .steering_bytes = G_STRUCT_OFFSET(AbGazeController, state.motion),
    .posing_bytes = sizeof(AbGazeController),
    .describe = describe,
    .describe_unbound = describe_unbound,
};
