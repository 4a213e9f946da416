/* The commands under /character/C, but for its layers'. */
#include "animblend/base/error.h"
#include "animblend/base/names.h"
#include "scene/call.h"

static gint64 now_us(const AbCall *call) {
    return ab_scene_tick_time_us(call->scene, call->scene->now);
}

gboolean ab_do_stop(const AbCall *call, G_GNUC_UNUSED GError **error) {
    if (call->character->greta) {
        ab_greta_driver_stop(call->character->greta, now_us(call), call->fade);
    }
    return TRUE;
}

gboolean ab_do_param(const AbCall *call, GError **error) {
    AbMixer *mixer = call->character->mixer;
    int parameter = ab_plan_find_parameter(call->character->plan, call->name, error);
    if (parameter < 0) {
        return FALSE;
    }
    /* Engines stream values with no fade, and that must not cut a hand-over that is under way. */
    if (call->fade > 0) {
        ab_mixer_begin_change(mixer);
    }
    ab_mixer_set_parameter(mixer, parameter, ab_call_number(call, 0, 0));
    if (call->fade > 0) {
        ab_mixer_end_change(mixer, call->fade);
    }
    return TRUE;
}

gboolean ab_do_shape(const AbCall *call, GError **error) {
    AbMixer *mixer = call->character->mixer;
    int shape = ab_rig_find_shape(call->character->plan->info.rig, call->name, error);
    if (shape >= 0) {
        ab_mixer_begin_change(mixer);
        ab_mixer_hold_shape(mixer, shape, ab_call_number(call, 0, NAN));
        ab_mixer_end_change(mixer, call->fade);
    }
    return shape >= 0;
}

static gboolean find_named_target(const AbCall *call, AbLookTarget *target, GError **error) {
    const char *name = call->arguments[0].data;
    target->object = g_hash_table_lookup(call->scene->objects, name);
    target->character = target->object ? NULL : g_hash_table_lookup(call->scene->by_name, name);
    target->kind = target->object ? AB_TARGET_OBJECT : AB_TARGET_CHARACTER;
    if (target->character == call->character) {
        return ab_fail(error, AB_ERROR_INVALID, "\"%s\" cannot look at itself", name);
    }
    if (!target->object && !target->character) {
        guint count = 0;
        g_autofree const char **ids =
            (const char **)g_hash_table_get_keys_as_array(call->scene->objects, &count);
        const char *near = error ? ab_name_nearest(name, ids, (int)count) : NULL;
        return ab_fail(error, AB_ERROR_UNKNOWN, "unknown object or character \"%s\"; %s%s%s", name,
                       near ? "did you mean \"" : "objects are placed with /object/ID",
                       near ? near : "", near ? "\"?" : "");
    }
    return TRUE;
}

gboolean ab_do_look(const AbCall *call, GError **error) {
    AbCharacter *character = call->character;
    const AbPlan *plan = character->plan;
    AbLookTarget target = {.kind = AB_TARGET_NONE};
    if (call->count == 0) {
        character->look_target = target;
        return TRUE;
    }
    if (plan->info.rig->role_joints[AB_ROLE_HEAD] < 0) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "the avatar has no joint known as its head; name one in <humanoid>");
    }
    if (call->count > 1) {
        target = (AbLookTarget){.kind = AB_TARGET_POINT, .point = ab_call_vector(call, 0)};
    } else if (!find_named_target(call, &target, error)) {
        return FALSE;
    }
    character->look =
        character->look ? character->look : ab_look_new(plan->cast->layout, &plan->look);
    character->look_target = target;
    return TRUE;
}

gboolean ab_do_walk(const AbCall *call, G_GNUC_UNUSED GError **error) {
    AbCharacter *character = call->character;
    AbVec3 target = {ab_call_number(call, 0, 0), 0, ab_call_number(call, 1, 0)};
    float top_speed = ab_call_number(call, 2, AB_DEFAULT_WALK_SPEED);
    if (character->walking) {
        ab_character_emit(character, "walk", "", "interrupted", "");
        character->walker.target = target;
        character->walker.top_speed = top_speed;
        return TRUE;
    }
    int parameter = character->plan->mixer.speed_parameter;
    float on_the_spot = parameter < 0 ? 0 : ab_mixer_parameter(character->mixer, parameter);
    character->walker = ab_walker_start(target, top_speed, ab_clamp(on_the_spot, 0, top_speed));
    character->walking = TRUE;
    ab_mixer_begin_change(character->mixer);
    ab_mixer_set_ground_speed(character->mixer, character->walker.speed, TRUE);
    ab_mixer_end_change(character->mixer, AB_DEFAULT_FADE);
    return TRUE;
}

gboolean ab_do_halt(const AbCall *call, G_GNUC_UNUSED GError **error) {
    ab_character_end_walk(call->character, "interrupted", call->fade);
    return TRUE;
}

gboolean ab_do_place(const AbCall *call, G_GNUC_UNUSED GError **error) {
    AbCharacter *character = call->character;
    float yaw = call->count > 3 ? (float)remainder(call->arguments[3].number, 360) * AB_DEGREE
                                : character->placement.yaw;
    ab_character_end_walk(character, "interrupted", AB_DEFAULT_FADE);
    ab_character_place(character, (AbPlacement){ab_call_vector(call, 0), yaw});
    return TRUE;
}

gboolean ab_do_reset(const AbCall *call, G_GNUC_UNUSED GError **error) {
    AbCharacter *character = call->character;
    const AbMixerSpec *spec = &character->plan->mixer;
    if (character->greta) {
        ab_greta_driver_reset(character->greta, now_us(call), call->fade);
    }
    if (character->face) {
        ab_face_driver_reset(character->face, now_us(call), call->fade);
    }
    ab_character_end_walk(character, "interrupted", call->fade);
    for (int layer = 0; layer < spec->layer_count; layer++) {
        AbLayerState state = ab_mixer_layer(character->mixer, layer);
        if (state.motion != spec->layers[layer].motion || state.mode != AB_PLAY_LOOP) {
            ab_character_interrupt_layer(character, layer);
        }
    }
    ab_mixer_begin_change(character->mixer);
    ab_mixer_reset(character->mixer);
    ab_mixer_end_change(character->mixer, call->fade);
    character->look_target = (AbLookTarget){.kind = AB_TARGET_NONE};
    if (call->fade == 0) {
        g_clear_pointer(&character->look, ab_look_free);
    }
    ab_character_place(character, character->plan->placement);
    return TRUE;
}
