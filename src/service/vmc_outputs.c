/* Sends each character that has a <vmc> element to its receiver. */
#include "animblend/stream/vmc.h"
#include "service/port_group.h"

typedef struct {
    int character; /* its index in the configuration */
    AbVmcSender *sender;
} Output;

typedef struct {
    const AbScene *scene;
    GArray *outputs;  /* Output */
    GArray *prepared; /* borrowed until the commit */
} VmcOutputs;

static void clear_output(gpointer output) {
    ab_vmc_sender_free(((Output *)output)->sender);
}

static gpointer load(const AbBlueprint *blueprint, GError **error) {
    g_autoptr(GArray) outputs = g_array_new(FALSE, FALSE, sizeof(Output));
    g_array_set_clear_func(outputs, clear_output);
    for (int i = 0; i < ab_blueprint_character_count(blueprint); i++) {
        const AbCharacterInfo *character = ab_blueprint_character(blueprint, i);
        if (!ab_xml_child(character->element, "vmc")) {
            continue;
        }
        Output output = {i, ab_vmc_sender_new(character, error)};
        if (!output.sender) {
            return NULL;
        }
        g_array_append_val(outputs, output);
    }
    return g_steal_pointer(&outputs);
}

static gpointer create(AbHost *host) {
    VmcOutputs *self = g_new(VmcOutputs, 1);
    *self = (VmcOutputs){host->scene, g_array_new(FALSE, FALSE, sizeof(Output)), NULL};
    return self;
}

static gboolean prepare(gpointer self, G_GNUC_UNUSED AbBlueprint *blueprint, gpointer loaded,
                        G_GNUC_UNUSED GError **error) {
    ((VmcOutputs *)self)->prepared = loaded;
    return TRUE;
}

static void commit(gpointer data, G_GNUC_UNUSED gint64 time_us) {
    VmcOutputs *self = data;
    g_array_unref(self->outputs);
    self->outputs = g_array_ref(g_steal_pointer(&self->prepared));
}

static AbTickNeed need_ticks(gconstpointer self) {
    return ((const VmcOutputs *)self)->outputs->len > 0 ? AB_TICKS_LATEST : AB_TICKS_NONE;
}

static void after_tick(gpointer data, gint64 time_us) {
    const VmcOutputs *self = data;
    for (guint i = 0; i < self->outputs->len; i++) {
        const Output *output = &g_array_index(self->outputs, Output, i);
        const AbCharacterView *character =
            ab_scene_configured_character(self->scene, output->character);
        if (character) {
            ab_vmc_sender_send(output->sender, character, time_us);
        }
    }
}

static void free_group(gpointer self) {
    g_array_unref(((VmcOutputs *)self)->outputs);
    g_free(self);
}

const AbPortGroupClass ab_vmc_group = {
    .load = load,
    .unload = (GDestroyNotify)g_array_unref,
    .create = create,
    .prepare = prepare,
    .commit = commit,
    .need_ticks = need_ticks,
    .after_tick = after_tick,
    .free = free_group,
};
