/* A character's controllers, and the loops over them. */
#include "animblend/control/running.h"

typedef struct {
    const AbControllerClass *class;
    gpointer self;  /* NULL until it is bound */
    gint64 stepped; /* the last tick for which `step` was called */
} Slot;

typedef struct {
    AbBinding binding;
    GPtrArray *feeds;
    gint64 applied; /* the tick of the last `apply` */
    gboolean applies;
    int count;
    Slot slots[]; /* one for each class, in the order of running */
} Controllers;

// NOLINTBEGIN(bugprone-macro-parentheses): `slot` is declared here
#define FOR_EACH_WITH(hook, slot, binding)                                                         \
    for (Slot *slot = first_slot(binding); slot != end_slot(binding); slot++)                      \
        if (slot->self && slot->class->hook)
// NOLINTEND(bugprone-macro-parentheses)

static Controllers *controllers_of(const AbBinding *binding) {
    return (Controllers *)binding;
}

static Slot *first_slot(const AbBinding *binding) {
    return binding ? controllers_of(binding)->slots : NULL;
}

static Slot *end_slot(const AbBinding *binding) {
    return binding ? first_slot(binding) + controllers_of(binding)->count : NULL;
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

gpointer ab_character_controller(const AbCharacterView *character, const AbControllerClass *class) {
    return character->binding
               ? first_slot(character->binding)[index_of(character->info, class)].self
               : NULL;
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
    g_assert(!character->binding);
    int count = character->info->controller_count;
    Controllers *all = g_malloc(sizeof *all + count * sizeof(Slot));
    *all = (Controllers){{character, mixer, spec, around}, new_feed_list(), .count = count};
    for (int i = 0; i < count; i++) {
        all->slots[i] = (Slot){character->info->controllers[i].class, NULL, -1};
    }
    character->binding = &all->binding;
}

void ab_binding_free(AbBinding *binding) {
    FOR_EACH_WITH (free, slot, binding) {
        slot->class->free(g_steal_pointer(&slot->self));
    }
    if (binding) {
        binding->character->binding = NULL;
        g_ptr_array_unref(controllers_of(binding)->feeds);
        g_free(binding);
    }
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

static void bind_slot(AbBinding *binding, Slot *slot) {
    gconstpointer settings = ab_character_settings(binding->character->info, slot->class);
    slot->self = slot->class->bind(slot->self, settings, binding);
    g_assert(slot->self);
}

static void bind_joiners(AbBinding *binding, const AbControllerClass *class) {
    for (const Slot *slot = first_slot(binding); slot != end_slot(binding); slot++) {
        if (g_strcmp0(slot->class->joins, class->name) == 0 && !binding->character->info->exact) {
            ab_binding_need(binding, slot->class);
        }
    }
}

gpointer ab_binding_need(AbBinding *binding, const AbControllerClass *class) {
    Controllers *all = controllers_of(binding);
    Slot *slot = &all->slots[index_of(binding->character->info, class)];
    if (!slot->self) {
        all->applied = all->applies ? all->applied : binding->around->now;
        all->applies = all->applies || class->apply;
        bind_slot(binding, slot);
        bind_joiners(binding, class);
    }
    return slot->self;
}

void ab_binding_rebind(AbBinding *binding, AbMixer *mixer, const AbMixerSpec *spec) {
    if (!binding) {
        return;
    }
    Controllers *all = controllers_of(binding);
    g_assert(all->count == binding->character->info->controller_count);
    GPtrArray *old_feeds = all->feeds;
    all->feeds = new_feed_list();
    binding->mixer = mixer;
    binding->spec = spec;
    /* One that another's `bind` asks for meanwhile is already up to date. */
    g_autoptr(GPtrArray) bound = g_ptr_array_new();
    FOR_EACH_WITH (bind, slot, binding) {
        g_ptr_array_add(bound, slot);
    }
    for (guint i = 0; i < bound->len; i++) {
        bind_slot(binding, bound->pdata[i]);
    }
    g_ptr_array_unref(old_feeds);
}

void ab_binding_stop(AbBinding *binding, float fade) {
    FOR_EACH_WITH (stop, slot, binding) {
        slot->class->stop(slot->self, fade);
    }
}

void ab_binding_placed(AbBinding *binding) {
    FOR_EACH_WITH (placed, slot, binding) {
        slot->class->placed(slot->self);
    }
}

void ab_binding_homed(AbBinding *binding) {
    FOR_EACH_WITH (homed, slot, binding) {
        slot->class->homed(slot->self);
    }
}

void ab_binding_reset(AbBinding *binding, float fade) {
    FOR_EACH_WITH (reset, slot, binding) {
        slot->class->reset(slot->self, fade);
    }
}

gboolean ab_binding_steer(AbBinding *binding, double seconds) {
    gboolean steered = FALSE;
    FOR_EACH_WITH (steer, slot, binding) {
        steered |= slot->class->steer(slot->self, seconds);
    }
    return steered;
}

void ab_binding_step(AbBinding *binding) {
    FOR_EACH_WITH (step, slot, binding) {
        if (slot->stepped < binding->around->now) {
            slot->stepped = binding->around->now;
            slot->class->step(slot->self, ab_binding_now_us(binding));
        }
    }
}

gboolean ab_binding_prepare(AbBinding *binding, float seconds) {
    gboolean busy = FALSE;
    FOR_EACH_WITH (prepare, slot, binding) {
        busy |= slot->class->prepare(slot->self, seconds);
    }
    if (binding && binding->character->voice.speaking) {
        ab_world_note_speech(binding->around->world, binding->around->now);
    }
    return busy;
}

gboolean ab_binding_applies(const AbBinding *binding) {
    return binding && controllers_of(binding)->applies;
}

void ab_binding_apply(AbBinding *binding, AbWorkspace *workspace, float *pose) {
    if (!ab_binding_applies(binding)) {
        return;
    }
    Controllers *all = controllers_of(binding);
    const AbCharacterView *character = binding->character;
    float seconds = (float)((binding->around->now - all->applied) / binding->around->rate);
    all->applied = binding->around->now;
    AbTransform root = {character->position, character->rotation, AB_VEC3_ONE};
    AbPosing posing = ab_posing_begin(workspace, character->layout, pose, root);
    FOR_EACH_WITH (apply, slot, binding) {
        slot->class->apply(slot->self, &posing, seconds);
    }
    ab_posing_end(&posing);
}

gboolean ab_binding_is_quiet(const AbBinding *binding) {
    FOR_EACH_WITH (is_quiet, slot, binding) {
        if (!slot->class->is_quiet(slot->self)) {
            return FALSE;
        }
    }
    return TRUE;
}

gboolean ab_binding_has_work(const AbBinding *binding) {
    FOR_EACH_WITH (bind, slot, binding) {
        const AbControllerClass *class = slot->class;
        if (class->has_work ? class->has_work(slot->self)
                            : class->is_quiet && !class->is_quiet(slot->self)) {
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
    FOR_EACH_WITH (describe_layer, slot, binding) {
        slot->class->describe_layer(slot->self, layer, json);
    }
}
