#include "animblend/anim/spec.h"

#include <string.h>

#include "animblend/base/names.h"

void ab_spec_init(AbMixerSpec *spec, const AbLayout *layout, const AbClipSet *clips) {
    *spec = (AbMixerSpec){
        .layout = layout,
        .speed_parameter = -1,
        .most_clocks = 1,
        .clips = clips,
        .trees = g_ptr_array_new(),
        .tree_indices = ab_name_index_new(),
        .parameter_names = g_ptr_array_new_with_free_func(g_free),
        .parameter_indices = ab_name_index_new(),
    };
}

void ab_spec_clear(AbMixerSpec *spec) {
    ab_name_index_free(spec->tree_indices);
    g_ptr_array_unref(spec->trees);
    ab_name_index_free(spec->parameter_indices);
    g_ptr_array_unref(spec->parameter_names);
    g_free(spec->parameters);
    g_free(spec->triggers);
    g_free(spec->read);
    g_free(spec->layers);
}

AbLayerSpec *ab_spec_insert_layer(AbMixerSpec *spec, int index, const char *name,
                                  const float *mask) {
    g_assert(index >= 0 && index <= spec->layer_count);
    g_assert(spec->layer_count < AB_MAX_MIXER_LAYERS);
    spec->layers = g_renew(AbLayerSpec, spec->layers, spec->layer_count + 1);
    AbLayerSpec *layer = &spec->layers[index];
    memmove(layer + 1, layer, (spec->layer_count++ - index) * sizeof *layer);
    *layer = (AbLayerSpec){.name = name, .weight = 1, .speed = 1, .mask = mask};
    return layer;
}

void ab_spec_add_tree(AbMixerSpec *spec, const AbMotion *tree) {
    ab_name_index_set(spec->tree_indices, tree->name, (int)spec->trees->len);
    g_ptr_array_add(spec->trees, (AbMotion *)tree);
    spec->most_clocks = MAX(spec->most_clocks, 1 + tree->inner_clocks);
}

int ab_spec_add_parameter(AbMixerSpec *spec, const char *name) {
    int index = ab_name_index_find(spec->parameter_indices, name);
    if (index < 0) {
        index = spec->parameter_count++;
        spec->parameters = g_renew(float, spec->parameters, index + 1);
        spec->triggers = g_renew(guint8, spec->triggers, index + 1);
        spec->read = g_renew(guint8, spec->read, index + 1);
        spec->parameters[index] = 0;
        spec->triggers[index] = spec->read[index] = FALSE;
        g_ptr_array_add(spec->parameter_names, g_strdup(name));
        ab_name_index_set(spec->parameter_indices, name, index);
        if (spec->speed_parameter < 0 && strcmp(name, "speed") == 0) {
            spec->speed_parameter = index;
        }
    }
    return index;
}

int ab_spec_use_parameter(AbMixerSpec *spec, const char *name) {
    int index = ab_spec_add_parameter(spec, name);
    spec->read[index] = TRUE;
    return index;
}

int ab_spec_use_trigger(AbMixerSpec *spec, const char *name) {
    int index = ab_spec_use_parameter(spec, name);
    spec->triggers[index] = TRUE;
    return index;
}

const AbMotion *ab_spec_find_tree(const AbMixerSpec *spec, const char *name) {
    int index = ab_name_index_find(spec->tree_indices, name);
    return index < 0 ? NULL : spec->trees->pdata[index];
}

static void add_names(GPtrArray *names, const GPtrArray *motions) {
    for (guint i = 0; i < motions->len; i++) {
        g_ptr_array_add(names, ((AbMotion *)motions->pdata[i])->name);
    }
}

static void set_unknown(GError **error, const char *kind, const char *name,
                        const GPtrArray *names) {
    ab_error_set_unknown(error, kind, name, (const char *const *)names->pdata, (int)names->len);
}

const AbMotion *ab_spec_find_motion(const AbMixerSpec *spec, const char *name, GError **error) {
    const AbMotion *motion = ab_spec_find_tree(spec, name);
    int clip = motion ? -1 : ab_name_index_find(spec->clips->indices, name);
    motion = clip < 0 ? motion : spec->clips->all->pdata[clip];
    if (!motion && error) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        add_names(names, spec->trees);
        add_names(names, spec->clips->all);
        set_unknown(error, "motion", name, names);
    }
    return motion;
}

/* Exporters write "Walk" and "Armature|Walk"; either is preferred to the built-in "walk". */
const AbMotion *ab_spec_stock_motion(const AbMixerSpec *spec, const char *name) {
    const AbMotion *found = ab_spec_find_tree(spec, name);
    for (int i = 0; i < spec->clips->built_in_from; i++) {
        const AbMotion *clip = spec->clips->all->pdata[i];
        const char *bar = strrchr(clip->name, '|');
        if (strcmp(clip->name, name) == 0 ||
            (!found && g_ascii_strcasecmp(bar ? bar + 1 : clip->name, name) == 0)) {
            found = clip;
        }
    }
    return found ? found : ab_spec_find_motion(spec, name, NULL);
}

static int find_layer(const AbMixerSpec *spec, const char *name, gboolean hidden) {
    for (int i = 0; i < spec->layer_count; i++) {
        if (spec->layers[i].hidden == hidden && strcmp(spec->layers[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

int ab_spec_find_hidden_layer(const AbMixerSpec *spec, const char *name) {
    return find_layer(spec, name, TRUE);
}

int ab_spec_find_layer(const AbMixerSpec *spec, const char *name, GError **error) {
    int layer = find_layer(spec, name, FALSE);
    if (layer < 0 && error) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        for (int i = 0; i < spec->layer_count; i++) {
            if (!spec->layers[i].hidden) {
                g_ptr_array_add(names, (char *)spec->layers[i].name);
            }
        }
        set_unknown(error, "layer", name, names);
    }
    return layer;
}

int ab_spec_find_parameter(const AbMixerSpec *spec, const char *name, GError **error) {
    int index = ab_name_index_find(spec->parameter_indices, name);
    if (index < 0 && error) {
        set_unknown(error, "parameter", name, spec->parameter_names);
    }
    return index;
}
