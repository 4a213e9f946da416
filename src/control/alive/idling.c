#include "control/alive/idling.h"

/* A machine's states and a travelling root keep their own time. */
static gboolean just_loops(const AbLayerSpec *layer) {
    return !layer->source && !layer->root_motion && !layer->director;
}

static void connect(const AbBinding *binding, const AbIdling *idling) {
    for (int i = 0; i < binding->spec->layer_count; i++) {
        if (just_loops(&binding->spec->layers[i])) {
            ab_mixer_set_idling(binding->mixer, i, idling);
        }
    }
}

void ab_idling_set_pace(const AbBinding *binding, AbIdling *idling, float pace) {
    static const char *const NAMES[AB_IDLING_MOTIONS] = {"idle", "sit"};
    const AbClipSet *clips = binding->spec->clips;
    for (int i = 0; i < AB_IDLING_MOTIONS; i++) {
        const AbMotion *motion = ab_spec_stock_motion(binding->spec, NAMES[i]);
        int index = motion && motion->clip ? ab_name_index_find(clips->indices, motion->name) : -1;
        idling->motions[i] = motion;
        idling->paces[i] = index >= clips->built_in_from ? 0 : pace;
    }
    connect(binding, idling);
}

void ab_idling_release(const AbBinding *binding) {
    connect(binding, NULL);
}

void ab_idling_offset(const AbBinding *binding, double seconds) {
    for (int i = 0; i < binding->spec->layer_count; i++) {
        const AbLayerSpec *layer = &binding->spec->layers[i];
        AbLayerState state = ab_mixer_layer(binding->mixer, i);
        if (just_loops(layer) && !layer->hidden && layer->offset == 0 && layer->motion &&
            state.motion == layer->motion && state.mode == AB_PLAY_LOOP) {
            ab_mixer_seek(binding->mixer, i, seconds);
        }
    }
}
