/* A character's controllers, and the loops over them. */
#include "animblend/control/running.h"

/* Sets of controllers are a bit for each class. */
typedef struct {
    guint bound;
    guint steering, stepping, preparing, applying; /* those of them that have the hook */
    guint stepped;                                 /* in the tick `stepped_at` */
    gint64 stepped_at;
    gint64 applied_at;
    GPtrArray *feeds;
    AbBinding binding;
} Controllers;

// NOLINTBEGIN(bugprone-macro-parentheses): `index` is declared here
#define FOR_EACH_OF(index, set)                                                                    \
    for (guint left = (set), index; left && (index = __builtin_ctz(left), TRUE); left &= left - 1)
// NOLINTEND(bugprone-macro-parentheses)

/* Those that are bound and have the hook, for hooks that a tick does not call. */
#define FOR_EACH_WITH(hook, index, binding)                                                        \
    FOR_EACH_OF (index, controllers_of(binding)->bound)                                            \
        if ((binding)->classes[index]->hook)

/* NULL gives none. */
static Controllers *controllers_of(const AbBinding *binding) {
    static Controllers none;
    return binding ? G_STRUCT_MEMBER_P(binding, -G_STRUCT_OFFSET(Controllers, binding)) : &none;
}

static int index_of(const AbCharacterInfo *info, const AbControllerClass *class) {
    for (int i = 0; i < info->controller_count; i++) {
        if (info->controllers[i].class == class) {
            return i;
        }
    }
    g_assert_not_reached();
}

gconstpointer ab_character_settings(const AbCharacterInfo *info, const AbControllerClass *class) {
    return info->controllers[index_of(info, class)].settings;
}

void ab_surroundings_emit(const AbSurroundings *around, const AbCharacterView *character,
                          const char *name, const char *id, const char *state, const char *detail) {
    g_assert(name && id && state && detail);
    AbEvent event = {character, name,   id,
                     state,     detail, ab_tick_time_us(around->now, around->rate)};
    if (around->listener.event) {
        around->listener.event(&event, around->listener.data);
    }
}

static GPtrArray *new_feed_list(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)ab_feed_free);
}

void ab_binding_new(AbCharacterView *character, AbMixer *mixer, const AbMixerSpec *spec,
                    const AbSurroundings *around) {
    g_assert(!character->binding && character->info->controller_count <= AB_MOST_CONTROLLERS);
    Controllers *all = ab_arena_take(around->arena, sizeof *all);
    *all = (Controllers){
        .feeds = new_feed_list(),
        .binding = {character, mixer, spec, around, .classes = character->info->classes}};
    character->binding = &all->binding;
}

void ab_binding_free(AbBinding *binding) {
    FOR_EACH_OF (i, controllers_of(binding)->bound) {
        const AbControllerClass *class = binding->classes[i];
        gpointer self = g_steal_pointer(&binding->selves[i]);
        controllers_of(binding)->bound &= ~(1U << i);
        if (class->free) {
            class->free(self);
        }
        if (class->state_bytes) {
            ab_arena_give_back(binding->around->arena, self, class->state_bytes);
        }
    }
    if (binding) {
        binding->character->binding = NULL;
        g_ptr_array_unref(controllers_of(binding)->feeds);
        ab_arena_give_back(binding->around->arena, controllers_of(binding), sizeof(Controllers));
    }
}

gpointer ab_binding_new_state(AbBinding *binding, const AbControllerClass *class) {
    g_assert(class->state_bytes > 0);
    return ab_arena_take(binding->around->arena, class->state_bytes);
}

AbFeed *ab_binding_add_feed(AbBinding *binding, const AbControllerClass *class) {
    AbFeed *feed = ab_feed_new(binding->character->layout);
    g_ptr_array_add(controllers_of(binding)->feeds, feed);
    for (int layer = 0; layer < binding->spec->layer_count; layer++) {
        if (ab_layer_shows(&binding->spec->layers[layer], class->name)) {
            ab_mixer_connect(binding->mixer, layer, feed);
        }
    }
    return feed;
}

static void bind_one(AbBinding *binding, guint index) {
    gconstpointer settings = binding->character->info->controllers[index].settings;
    binding->selves[index] =
        binding->classes[index]->bind(binding->selves[index], settings, binding);
    g_assert(binding->selves[index]);
}

static void bind_joiners(AbBinding *binding, const AbControllerClass *class) {
    const AbCharacterInfo *info = binding->character->info;
    for (int i = 0; i < info->controller_count && !info->exact; i++) {
        if (g_strcmp0(binding->classes[i]->joins, class->name) == 0) {
            ab_binding_need(binding, binding->classes[i]);
        }
    }
}

gpointer ab_binding_need(AbBinding *binding, const AbControllerClass *class) {
    Controllers *all = controllers_of(binding);
    int index = index_of(binding->character->info, class);
    if (!binding->selves[index]) {
        guint bit = 1U << index;
        all->applied_at = all->applying ? all->applied_at : binding->around->now;
        bind_one(binding, index);
        all->bound |= bit;
        all->steering |= class->steer ? bit : 0;
        all->stepping |= class->step ? bit : 0;
        all->preparing |= class->prepare ? bit : 0;
        all->applying |= class->apply || class->apply_together ? bit : 0;
        bind_joiners(binding, class);
    }
    return binding->selves[index];
}

void ab_binding_rebind(AbBinding *binding, AbMixer *mixer, const AbMixerSpec *spec) {
    if (!binding) {
        return;
    }
    Controllers *all = controllers_of(binding);
    GPtrArray *old_feeds = all->feeds;
    all->feeds = new_feed_list();
    binding->mixer = mixer;
    binding->spec = spec;
    binding->classes = binding->character->info->classes;
    /* One that another's `bind` asks for meanwhile is up to date, and is not in this set. */
    FOR_EACH_OF (i, all->bound) {
        bind_one(binding, i);
    }
    g_ptr_array_unref(old_feeds);
}

void ab_binding_stop(AbBinding *binding, float fade) {
    FOR_EACH_WITH (stop, i, binding) {
        binding->classes[i]->stop(binding->selves[i], fade);
    }
}

void ab_binding_placed(AbBinding *binding) {
    FOR_EACH_WITH (placed, i, binding) {
        binding->classes[i]->placed(binding->selves[i]);
    }
}

void ab_binding_homed(AbBinding *binding) {
    FOR_EACH_WITH (homed, i, binding) {
        binding->classes[i]->homed(binding->selves[i]);
    }
}

void ab_binding_reset(AbBinding *binding, float fade) {
    FOR_EACH_WITH (reset, i, binding) {
        binding->classes[i]->reset(binding->selves[i], fade);
    }
}

gboolean ab_binding_steer(AbBinding *binding, double seconds) {
    gboolean steered = FALSE;
    FOR_EACH_OF (i, controllers_of(binding)->steering) {
        steered |= binding->classes[i]->steer(binding->selves[i], seconds);
    }
    return steered;
}

void ab_binding_step(AbBinding *binding) {
    Controllers *all = controllers_of(binding);
    if (all->stepping && all->stepped_at < binding->around->now) {
        all->stepped_at = binding->around->now;
        all->stepped = 0;
    }
    FOR_EACH_OF (i, all->stepping & ~all->stepped) {
        all->stepped |= 1U << i;
        binding->classes[i]->step(binding->selves[i], ab_binding_now_us(binding));
    }
}

gboolean ab_binding_prepare(AbBinding *binding, float seconds) {
    gboolean busy = FALSE;
    FOR_EACH_OF (i, controllers_of(binding)->preparing) {
        busy |= binding->classes[i]->prepare(binding->selves[i], seconds);
    }
    if (binding && binding->character->voice.speaking) {
        ab_world_note_speech(binding->around->world, binding->around->now);
    }
    return busy;
}

guint ab_binding_appliers(const AbBinding *binding) {
    return controllers_of(binding)->applying;
}

static void apply_each(AbBinding *const *bindings, guint index, AbTroupe *troupe) {
    ab_troupe_flush(troupe);
    for (int i = 0; i < troupe->count; i++) {
        const AbCharacterView *character = bindings[i]->character;
        AbTransform root = {character->position, character->rotation, AB_VEC3_ONE};
        AbPosing posing =
            ab_posing_begin(troupe->workspace, troupe->layout, troupe->poses.of[i], root);
        bindings[i]->classes[index]->apply(bindings[i]->selves[index], &posing, troupe->seconds[i]);
    }
}

static void apply_together(AbBinding *const *bindings, guint index, AbTroupe *troupe) {
    AbRows selves;
    for (int i = 0; i < troupe->count; i++) {
        selves.of[i] = bindings[i]->selves[index];
    }
    ab_rows_pad(&selves, troupe->count);
    bindings[0]->classes[index]->apply_together(&selves, troupe);
}

/* Those who look at these characters are then spared reading their poses. */
static void note_eyes(AbBinding *const *bindings, AbTroupe *troupe) {
    const AbRig *rig = troupe->layout->rig;
    int head = rig->role_joints[AB_ROLE_HEAD];
    AbRows eyes;
    for (int i = 0; i < troupe->count; i++) {
        eyes.of[i] = &bindings[i]->character->eyes;
        bindings[i]->character->knows_eyes = head >= 0;
    }
    if (head >= 0) {
        ab_troupe_locate(troupe, head, ab_eye_offset(rig), eyes);
    }
}

void ab_bindings_apply(AbBinding *const *bindings, float *const *poses, int count,
                       AbWorkspace *workspace) {
    const AbSurroundings *around = bindings[0]->around;
    AbTroupe troupe;
    ab_troupe_begin(&troupe, workspace, bindings[0]->character->layout);
    for (int i = 0; i < count; i++) {
        Controllers *all = controllers_of(bindings[i]);
        g_assert(all->applying == ab_binding_appliers(bindings[0]));
        ab_troupe_add(&troupe, poses[i], ab_mixer_held_shapes(bindings[i]->mixer),
                      (float)((double)(around->now - all->applied_at) / around->rate));
        all->applied_at = around->now;
    }
    ab_troupe_close(&troupe);
    FOR_EACH_OF (i, ab_binding_appliers(bindings[0])) {
        (bindings[0]->classes[i]->apply ? apply_each : apply_together)(bindings, i, &troupe);
    }
    note_eyes(bindings, &troupe);
    ab_troupe_flush(&troupe);
}

void ab_binding_prefetch(const AbBinding *binding) {
    ab_prefetch(controllers_of(binding), sizeof(Controllers));
}

void ab_binding_prefetch_controllers(const AbBinding *binding, gboolean for_posing) {
    FOR_EACH_OF (i, controllers_of(binding)->bound) {
        const AbControllerClass *class = binding->classes[i];
        ab_prefetch(binding->selves[i], for_posing ? class->posing_bytes : class->steering_bytes);
    }
}

void ab_binding_prefetch_steering(const AbBinding *binding) {
    FOR_EACH_OF (i, controllers_of(binding)->steering) {
        if (binding->classes[i]->prefetch) {
            binding->classes[i]->prefetch(binding->selves[i]);
        }
    }
}

gboolean ab_binding_is_quiet(const AbBinding *binding) {
    FOR_EACH_WITH (is_quiet, i, binding) {
        if (!binding->classes[i]->is_quiet(binding->selves[i])) {
            return FALSE;
        }
    }
    return TRUE;
}

gboolean ab_binding_has_work(const AbBinding *binding) {
    FOR_EACH_OF (i, controllers_of(binding)->bound) {
        const AbControllerClass *class = binding->classes[i];
        if (class->has_work ? class->has_work(binding->selves[i])
                            : class->is_quiet && !class->is_quiet(binding->selves[i])) {
            return TRUE;
        }
    }
    return FALSE;
}

void ab_character_describe_controllers(const AbCharacterView *character, JsonBuilder *json) {
    for (int i = 0; i < character->info->controller_count; i++) {
        const AbControllerClass *class = character->info->controllers[i].class;
        gconstpointer self = ab_character_controller(character, class);
        if (self && class->describe) {
            class->describe(self, json);
        } else if (!self && class->describe_unbound) {
            class->describe_unbound(json);
        }
    }
}

void ab_binding_describe_layer(const AbBinding *binding, int layer, JsonBuilder *json) {
    FOR_EACH_WITH (describe_layer, i, binding) {
        binding->classes[i]->describe_layer(binding->selves[i], layer, json);
    }
}
