/* The clips that give the body its style. The configured layers do where they can, and two hidden
 * ones make up for what they lack. */
#include "animblend/anim/gait.h"
#include "animblend/math/spring.h"
#include "control/body/body_state.h"

#define STANDING_LAYER "feet.standing"
#define MOVING_LAYER "feet.moving"

#define GAIT_STIFFNESS 14.0F
#define RUNNING_CLIP 2.0F /* m/s for size 1, from which a clip is a run */
#define RUNS_FROM 0.5F    /* of the steps' change from walking to running */
#define ON_THE_SPOT 0.05F /* m/s */

static int hips_index(const AbLayout *layout) {
    return ab_weights_index(layout, AB_CHANNEL_TRANSLATION, layout->rig->role_joints[AB_ROLE_HIPS]);
}

void ab_body_add_layers(AbCharacterLoading *loading) {
    AbMixerSpec *spec = loading->spec;
    int index = 0;
    for (int i = 0; i < spec->layer_count && index == 0; i++) {
        const AbLayerSpec *layer = &spec->layers[i];
        gboolean has_hips =
            !layer->source && !layer->additive && layer->mask[hips_index(spec->layout)] > 0;
        index = has_hips ? i + 1 : 0;
    }
    /* An empty layer above GRETA's is for actions, and a walk there would hide the gestures. */
    for (int i = 0; i < index; i++) {
        index = ab_layer_shows(&spec->layers[i], "greta") && !spec->layers[index - 1].motion
                    ? 0
                    : index;
    }
    ab_spec_insert_layer(spec, index, STANDING_LAYER, loading->whole_mask)->hidden = TRUE;
    ab_spec_insert_layer(spec, index + 1, MOVING_LAYER, loading->whole_mask)->hidden = TRUE;
}

static const AbMotion *base_motion(const AbBody *body) {
    return body->layers.base < 0 ? NULL : ab_mixer_motion(body->binding->mixer, body->layers.base);
}

void ab_body_find_layers(AbBody *body) {
    AbBodyLayers *layers = &body->layers;
    layers->standing = ab_spec_find_hidden_layer(body->binding->spec, STANDING_LAYER);
    layers->moving = ab_spec_find_hidden_layer(body->binding->spec, MOVING_LAYER);
    layers->base = MAX(layers->standing - 1, -1);
    layers->hidden = base_motion(body);
}

static float speed_of(const AbBody *body) {
    return body->gliding ? body->walker.speed
                         : (float)ab_point_length(ab_moment_velocity(
                               ab_course_moment(&body->journey.course, body->time)));
}

static void show(AbMixer *mixer, int layer, const AbMotion *motion, float weight) {
    if (ab_mixer_motion(mixer, layer) != motion) {
        ab_mixer_play(mixer, layer, motion, AB_PLAY_LOOP, 0);
    }
    ab_mixer_set_weight(mixer, layer, ab_clamp(weight, 0, 1));
}

static void show_layers(const AbBody *body) {
    const AbBodyLayers *layers = &body->layers;
    const AbBodySettings *settings = body->settings;
    AbMixer *mixer = body->binding->mixer;
    float seated = ab_seat_clip_weight(&body->sitting.fit, body->sitting.progress);
    show(mixer, layers->standing, layers->hiding ? settings->idle : NULL,
         body->sitting.object ? 1 : 1 - seated);
    if (body->sitting.object) {
        show(mixer, layers->moving, settings->sit, seated);
    } else {
        const AbMotion *gait = layers->runs ? settings->run : settings->walk;
        show(mixer, layers->moving, body->moving && body->posing ? gait : NULL, layers->gait.value);
    }
}

void ab_body_fade_layers(AbBody *body, float fade) {
    if (body->settings->has_legs) {
        body->layers.gait = body->moving ? body->layers.gait : (AbEased){0};
        ab_mixer_begin_change(body->binding->mixer);
        show_layers(body);
        ab_mixer_end_change(body->binding->mixer, fade);
    }
}

static float base_gait_speed(const AbBody *body) {
    gboolean shown = body->layers.base >= 0 && !body->layers.hiding;
    return shown ? ab_mixer_gait_speed(body->binding->mixer, body->layers.base) : 0;
}

static void choose_gait(AbBody *body, float speed, float seconds) {
    AbBodyLayers *layers = &body->layers;
    float tempo = sqrtf(body->settings->legs.size);
    float own = base_gait_speed(body);
    gboolean runs = body->steps.run > RUNS_FROM;
    float weight = own == 0 ? MIN(speed / (AB_DEFAULT_WALK_SPEED * tempo), 1)
                   : runs && own < RUNNING_CLIP * tempo ? 1
                                                        : 0;
    ab_spring_follow(&layers->gait.value, &layers->gait.rate, weight, GAIT_STIFFNESS, seconds);
    if (runs != layers->runs) {
        layers->runs = runs;
        ab_body_fade_layers(body, AB_DEFAULT_FADE);
    }
}

void ab_body_drive_layers(AbBody *body, double seconds) {
    AbMixer *mixer = body->binding->mixer;
    gboolean steps = body->moving && body->posing && seconds > 0;
    if (body->moving || body->gliding) {
        float speed = speed_of(body);
        ab_mixer_set_ground_speed(mixer, speed, TRUE);
        if (steps) {
            choose_gait(body, speed, (float)seconds);
        }
    }
    if (body->settings->has_legs) {
        show_layers(body);
    }
    if (steps && body->steps.last_side >= 0) {
        ab_mixer_keep_step(mixer, body->carriage.phase, body->carriage.phase_rate, seconds);
    }
}

void ab_body_own_speed(AbBody *body, float speed, gboolean walking, float fade) {
    ab_mixer_begin_change(body->binding->mixer);
    ab_mixer_set_ground_speed(body->binding->mixer, speed, walking);
    ab_mixer_end_change(body->binding->mixer, fade);
}

void ab_body_hide_base(AbBody *body) {
    body->layers.hiding = TRUE;
    body->layers.hidden = base_motion(body);
}

void ab_body_watch_base(AbBody *body) {
    AbBodyLayers *layers = &body->layers;
    if (!layers->hiding || layers->base < 0 || body->moving ||
        body->sitting.posture != AB_POSTURE_STANDING) {
        return;
    }
    if (base_motion(body) != layers->hidden) {
        layers->hiding = FALSE;
        ab_body_fade_layers(body, AB_DEFAULT_FADE);
    }
}

gboolean ab_body_base_is_empty(const AbBody *body) {
    return !base_motion(body);
}

gboolean ab_body_clip_walks(const AbBody *body) {
    const AbMixerSpec *spec = body->binding->spec;
    float shares[AB_MAX_MIXER_LAYERS];
    ab_mixer_shares(body->binding->mixer, hips_index(spec->layout), shares);
    for (int i = 0; i < spec->layer_count; i++) {
        if (spec->layers[i].root_motion && shares[i] > 0.5F &&
            ab_mixer_gait_speed(body->binding->mixer, i) > 0) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean ab_body_base_steps(const AbBody *body) {
    int parameter = body->binding->spec->speed_parameter;
    return base_gait_speed(body) > 0 ||
           (parameter >= 0 && ab_mixer_parameter(body->binding->mixer, parameter) > ON_THE_SPOT);
}

const char *ab_body_upper_hips_layer(const AbBody *body) {
    const AbMixerSpec *spec = body->binding->spec;
    float shares[AB_MAX_MIXER_LAYERS];
    ab_mixer_shares(body->binding->mixer, hips_index(spec->layout), shares);
    for (int i = spec->layer_count - 1; i > body->layers.moving; i--) {
        if (shares[i] > 0.5F && !spec->layers[i].additive) {
            return spec->layers[i].name;
        }
    }
    return NULL;
}
