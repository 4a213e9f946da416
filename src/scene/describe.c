/* The characters' part of the status. */
#include "animblend/base/json.h"
#include "scene/character.h"

static void add_text(JsonBuilder *json, const char *name, const char *text) {
    json_builder_set_member_name(json, name);
    if (text) {
        json_builder_add_string_value(json, text);
    } else {
        json_builder_add_null_value(json);
    }
}

/* Rounded, so that 1.3 in single precision reads as 1.3. */
static void add_value(JsonBuilder *json, double number) {
    json_builder_add_double_value(json, round(number * 1e5) / 1e5);
}

static void add_number(JsonBuilder *json, const char *name, double number) {
    add_value(json_builder_set_member_name(json, name), number);
}

static void describe_motions(const GPtrArray *motions, JsonBuilder *json) {
    for (guint i = 0; i < motions->len; i++) {
        const AbMotion *motion = motions->pdata[i];
        json_builder_begin_object(json);
        add_text(json, "name", motion->name);
        add_text(json, "kind", ab_motion_kind_name(motion->tree.kind));
        add_number(json, "duration", motion->duration);
        json_builder_end_object(json);
    }
}

typedef struct {
    float low, high;
} Span;

static void widen(Span *spans, int parameter, float value) {
    if (parameter >= 0) {
        spans[parameter] =
            (Span){MIN(spans[parameter].low, value), MAX(spans[parameter].high, value)};
    }
}

/* A parameter's range is that over which some tree answers to it. */
static void describe_parameters(const AbCharacter *character, JsonBuilder *json) {
    const AbPlan *plan = character->plan;
    g_autofree Span *spans = g_new0(Span, plan->mixer.parameter_count + 1);
    for (guint t = 0; t < plan->mixer.trees->len; t++) {
        const AbTree *tree = &((const AbMotion *)plan->mixer.trees->pdata[t])->tree;
        for (int i = 0; i < tree->child_count; i++) {
            widen(spans, tree->parameters[0], tree->children[i].x);
            widen(spans, tree->parameters[1], tree->children[i].y);
            widen(spans, tree->kind == AB_MOTION_DIRECT ? tree->children[i].parameter : -1, 1);
        }
    }
    ab_json_begin_array(json, "parameters");
    for (int i = 0; i < plan->mixer.parameter_count; i++) {
        json_builder_begin_object(json);
        add_text(json, "name", plan->mixer.parameter_names->pdata[i]);
        add_number(json, "value", ab_mixer_parameter(character->mixer, i));
        ab_json_add_boolean(json, "trigger", plan->mixer.triggers[i]);
        add_number(json, "min", spans[i].low);
        add_number(json, "max", spans[i].high > spans[i].low ? spans[i].high : 1);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void describe_layer(const AbCharacter *character, int layer, JsonBuilder *json) {
    static const char *const MODES[] = {"loop", "play", "hold"};
    const AbLayerSpec *spec = &character->plan->mixer.layers[layer];
    AbLayerState state = ab_mixer_layer(character->mixer, layer);
    json_builder_begin_object(json);
    add_text(json, "name", spec->name);
    add_text(json, "source", spec->source ? spec->source : "motion");
    add_text(json, "blend", spec->additive ? "additive" : "override");
    add_text(json, "motion", state.motion ? state.motion->name : NULL);
    add_text(json, "mode", state.motion ? MODES[state.mode] : NULL);
    ab_binding_describe_layer(character->view.binding, layer, json);
    add_number(json, "time", state.seconds);
    add_number(json, "weight", state.weight);
    add_number(json, "speed", state.speed);
    ab_json_begin_object(json, "parts");
    for (AbPart part = 0; part < AB_PART_COUNT; part++) {
        int probe = character->plan->info.probes[part];
        if (probe >= 0) {
            add_number(json, ab_part_name(part), state.mask[probe]);
        }
    }
    json_builder_end_object(json_builder_end_object(json));
}

/* The override layer with the largest share of a channel, or -1. */
static int owner_of(const AbCharacter *character, int weight_index) {
    const AbMixerSpec *spec = &character->plan->mixer;
    if (weight_index < 0) {
        return -1;
    }
    float shares[AB_MAX_MIXER_LAYERS];
    ab_mixer_shares(character->mixer, weight_index, shares);
    int owner = -1;
    for (int i = 0; i < spec->layer_count; i++) {
        if (!spec->layers[i].additive && !spec->layers[i].hidden && shares[i] > 0 &&
            (owner < 0 || shares[i] >= shares[owner])) {
            owner = i;
        }
    }
    return owner;
}

/* A layer's place among those that the status lists; -1 stays -1. */
static int listed_index(const AbMixerSpec *spec, int layer) {
    int index = layer;
    for (int i = 0; i < layer; i++) {
        index -= spec->layers[i].hidden;
    }
    return index;
}

static void describe_owners(const AbCharacter *character, JsonBuilder *json) {
    const AbPlan *plan = character->plan;
    ab_json_begin_object(json, "owners");
    for (AbPart part = 0; part < AB_PART_COUNT; part++) {
        int owner = owner_of(character, plan->info.probes[part]);
        add_text(json, ab_part_name(part), owner < 0 ? NULL : plan->mixer.layers[owner].name);
    }
    json_builder_end_object(json);
    ab_json_begin_array(json, "joint_owners");
    for (int joint = 0; joint < plan->info.rig->joint_count; joint++) {
        int turn = ab_weights_index(plan->clip_list->layout, AB_CHANNEL_ROTATION, joint);
        int place = ab_weights_index(plan->clip_list->layout, AB_CHANNEL_TRANSLATION, joint);
        json_builder_add_int_value(
            json, listed_index(&plan->mixer, owner_of(character, turn >= 0 ? turn : place)));
    }
    json_builder_end_array(json);
}

void ab_scene_describe_character(const AbScene *scene, int index, JsonBuilder *json) {
    const AbCharacter *character = scene->characters->pdata[index];
    const AbCharacterView *view = &character->view;
    const AbPlan *plan = character->plan;
    json_builder_begin_object(json);
    add_text(json, "name", view->name);
    ab_json_add_int(json, "id", view->id);
    add_text(json, "template", view->spawned ? plan->info.name : NULL);
    add_text(json, "avatar", plan->info.avatar_path);
    ab_json_begin_array(json, "position");
    add_value(json, view->position.x);
    add_value(json, view->position.y);
    add_value(json, view->position.z);
    json_builder_end_array(json);
    add_number(json, "yaw", view->placement.yaw / AB_DEGREE);
    ab_json_begin_array(json, "motions");
    describe_motions(plan->mixer.trees, json);
    describe_motions(plan->clip_list->clips.all, json);
    json_builder_end_array(json);
    describe_parameters(character, json);
    ab_json_begin_array(json, "layers");
    for (int layer = 0; layer < plan->mixer.layer_count; layer++) {
        if (!plan->mixer.layers[layer].hidden) {
            describe_layer(character, layer, json);
        }
    }
    json_builder_end_array(json);
    describe_owners(character, json);
    ab_character_describe_controllers(view, json);
    json_builder_end_object(json);
}
