/* Moves running characters to a new blueprint. What commands have set is kept, except where the
 * configuration itself has changed that setting. */
#include "scene/character.h"
#include "scene/objects.h"

static const char *name_of(const AbMotion *motion) {
    return motion ? motion->name : NULL;
}

static const AbMotion *counterpart(const AbPlan *plan, const AbMotion *motion) {
    return motion ? ab_spec_find_motion(&plan->mixer, motion->name, NULL) : NULL;
}

/* Whether the layer can go on with what it was playing. */
static gboolean keeps_motion(const AbPlan *plan, const AbLayerSpec *spec, const AbLayerSpec *was,
                             const AbMotion *playing) {
    return !spec->source && !spec->director == !was->director && spec->offset == was->offset &&
           g_strcmp0(name_of(spec->motion), name_of(was->motion)) == 0 &&
           (!playing || counterpart(plan, playing));
}

static void carry_layer(const AbScene *scene, const AbCharacter *character, AbMixer *mixer,
                        const AbPlan *plan, int old) {
    const AbLayerSpec *was = &character->plan->mixer.layers[old];
    AbLayerState state = ab_mixer_layer(character->mixer, old);
    int layer = ab_spec_find_layer(&plan->mixer, was->name, NULL);
    if (layer < 0) {
        ab_character_interrupt_layer(scene, character, old);
        return;
    }
    if (plan->mixer.layers[layer].weight == was->weight) {
        ab_mixer_set_weight(mixer, layer, state.weight);
    }
    if (plan->mixer.layers[layer].speed == was->speed) {
        ab_mixer_set_speed(mixer, layer, state.speed);
    }
    for (AbPart part = 0; part < AB_PART_COUNT; part++) {
        if (!isnan(state.set_parts[part])) {
            ab_mixer_set_parts(mixer, layer, AB_PART_BIT(part), state.set_parts[part]);
        }
    }
    if (!keeps_motion(plan, &plan->mixer.layers[layer], was, state.motion)) {
        ab_character_interrupt_layer(scene, character, old);
        return;
    }
    ab_mixer_play(mixer, layer, counterpart(plan, state.motion), state.mode, state.fade);
    ab_mixer_queue(mixer, layer, counterpart(plan, state.next), state.fade);
    ab_mixer_copy_time(mixer, layer, character->mixer, old);
}

static void carry_values(const AbCharacter *character, AbMixer *mixer, const AbPlan *plan) {
    const AbPlan *old = character->plan;
    for (int i = 0; i < old->mixer.parameter_count; i++) {
        int index =
            ab_spec_find_parameter(&plan->mixer, old->mixer.parameter_names->pdata[i], NULL);
        if (index >= 0 && plan->mixer.parameters[index] == old->mixer.parameters[i]) {
            ab_mixer_set_parameter(mixer, index, ab_mixer_parameter(character->mixer, i));
        }
    }
    for (int i = 0; i < old->info.rig->shape_count; i++) {
        float held = ab_mixer_held_shape(character->mixer, i);
        int shape = isnan(held)
                        ? -1
                        : ab_rig_find_shape(plan->info.rig, old->info.rig->shapes[i].name, NULL);
        if (shape >= 0) {
            ab_mixer_hold_shape(mixer, shape, held);
        }
    }
}

static gboolean same_place(AbPlacement a, AbPlacement b) {
    return ab_vec3_distance(a.position, b.position) == 0 && a.yaw == b.yaw;
}

static void move_to_plan(AbScene *scene, AbCharacter *character, const AbPlan *plan) {
    const AbPlan *old_plan = character->plan;
    ab_character_wake(scene, character);
    AbMixer *old = character->mixer;
    AbMixer *mixer = ab_mixer_new(&plan->mixer, scene->workspaces->pdata[0], scene->arena);
    carry_values(character, mixer, plan);
    for (int layer = 0; layer < old_plan->mixer.layer_count; layer++) {
        if (!old_plan->mixer.layers[layer].hidden) {
            carry_layer(scene, character, mixer, plan, layer);
        }
    }
    /* Another avatar is another body: there is nothing to fade from. */
    g_autoptr(AbOutput) shown =
        ab_rig_is_like(old_plan->info.rig, plan->info.rig) ? ab_mixer_keep_output(old) : NULL;

    character->mixer = mixer;
    character->home =
        same_place(plan->placement, old_plan->placement) ? character->home : plan->placement;
    ab_character_set_plan(scene, character, plan);
    ab_binding_rebind(character->view.binding, mixer, &plan->mixer);
    ab_character_bind_starters(scene, character);
    if (shown) {
        ab_mixer_fade_from(mixer, shown, AB_DEFAULT_FADE);
    }
    ab_mixer_free(old);
    ab_character_pose(scene, character);
    if (scene->around.listener.character_added) {
        scene->around.listener.character_added(&character->view, scene->around.listener.data);
    }
}

void ab_scene_reload(AbScene *scene, gint64 time_us, AbBlueprint *blueprint) {
    AbBlueprint *old = scene->blueprint;
    g_autoptr(GHashTable) plans = g_hash_table_new(g_str_hash, g_str_equal);
    int count = ab_blueprint_character_count(blueprint);
    for (int i = 0; i < count; i++) {
        const AbPlan *plan = ab_blueprint_plan(blueprint, i);
        g_hash_table_insert(plans, (char *)plan->info.name, (AbPlan *)plan);
    }
    ab_scene_reach(scene, time_us);
    scene->blueprint = ab_blueprint_ref(blueprint);
    ab_scene_fit_workspaces(scene);
    ab_objects_update(scene->around.world, ab_blueprint_objects(old),
                      ab_blueprint_objects(blueprint));
    g_ptr_array_set_size(scene->configured, 0);
    g_ptr_array_set_size(scene->configured, count);

    for (guint i = 0; i < scene->characters->len;) {
        AbCharacter *character = scene->characters->pdata[i];
        const AbPlan *own = g_hash_table_lookup(plans, character->view.name);
        const AbPlan *plan = own ? own : g_hash_table_lookup(plans, character->plan->info.name);
        if (!plan) {
            ab_scene_remove(scene, character);
            continue;
        }
        character->view.spawned = !own;
        if (own) {
            scene->configured->pdata[own->info.index] = character;
        }
        move_to_plan(scene, character, plan);
        i++;
    }
    for (int i = 0; i < count; i++) {
        if (!scene->configured->pdata[i]) {
            ab_scene_add(scene, ab_blueprint_plan(blueprint, i), NULL);
        }
    }
    ab_blueprint_unref(old);
}
