/* Records the session. The other groups add their own inputs, through the host's recorder. */
#include "service/port_group.h"

typedef struct {
    AbHost *host;
    gboolean has_started;
} Recording;

static gpointer create(AbHost *host) {
    Recording *self = g_new(Recording, 1);
    *self = (Recording){.host = host};
    return self;
}

static gboolean prepare(gpointer data, G_GNUC_UNUSED AbBlueprint *blueprint,
                        G_GNUC_UNUSED gpointer loaded, GError **error) {
    Recording *self = data;
    const char *path = self->host->options->record;
    if (self->has_started || !path) {
        return TRUE;
    }
    self->host->recorder = ab_recorder_open(path, error);
    return self->host->recorder != NULL;
}

static void commit(gpointer data, gint64 time_us) {
    Recording *self = data;
    if (self->has_started) {
        ab_recorder_add_reload(self->host->recorder, time_us,
                               ab_blueprint_config(ab_scene_blueprint(self->host->scene)));
    }
    self->has_started = TRUE;
}

static void before_packet(gpointer data, const AbOscPacket *packet,
                          G_GNUC_UNUSED const AbPeer *sender, gint64 time_us) {
    const Recording *self = data;
    ab_recorder_add(self->host->recorder, time_us, AB_RECORD_OSC, 0,
                    g_bytes_get_data(packet->bytes, NULL), g_bytes_get_size(packet->bytes));
}

/* Fades begin in the tick that is stepped, so a recording bakes to the same poses only if every
 * tick was. */
static AbTickNeed need_ticks(gconstpointer data) {
    const Recording *self = data;
    return self->host->recorder ? AB_TICKS_ALL : AB_TICKS_NONE;
}

static void describe(gpointer self, JsonBuilder *json) {
    ab_recorder_describe(((Recording *)self)->host->recorder, json);
}

static void free_group(gpointer data) {
    Recording *self = data;
    g_clear_pointer(&self->host->recorder, ab_recorder_free);
    g_free(self);
}

const AbPortGroupClass ab_recording_group = {
    .create = create,
    .prepare = prepare,
    .commit = commit,
    .before_packet = before_packet,
    .need_ticks = need_ticks,
    .describe = describe,
    .free = free_group,
};
