/* GRETA's link, as a port group. */
#include "animblend/link/greta_link.h"
#include "service/port_group.h"

typedef struct {
    const AbHost *host;
    AbGretaLink *link;
    gboolean has_started;
} GretaPorts;

static gpointer create(AbHost *host) {
    GretaPorts *self = g_new(GretaPorts, 1);
    *self = (GretaPorts){.host = host};
    return self;
}

/* A new link has already prepared and committed the scene's blueprint. */
static gboolean prepare(gpointer data, AbBlueprint *blueprint, G_GNUC_UNUSED gpointer loaded,
                        GError **error) {
    GretaPorts *self = data;
    if (self->has_started) {
        return ab_greta_link_prepare(self->link, blueprint, error);
    }
    const AbHost *host = self->host;
    self->link = ab_greta_link_new(
        &(AbGretaLinkHost){host->scene, host->queue, host->access, host->recorder}, error);
    return self->link != NULL;
}

static void commit(gpointer data, G_GNUC_UNUSED gint64 time_us) {
    GretaPorts *self = data;
    if (self->has_started) {
        ab_greta_link_commit(self->link);
    }
    self->has_started = TRUE;
}

static void cancel(gpointer data) {
    GretaPorts *self = data;
    if (self->has_started) {
        ab_greta_link_cancel(self->link);
    }
}

static void on_fml_answer(const char *id, const GError *error, gpointer reply) {
    ab_reply_send(reply, id, error);
}

static gboolean serve(gpointer data, const AbHostCall *call, AbReply *reply) {
    GretaPorts *self = data;
    if (call->outcome->action == AB_ACTION_FML) {
        ab_greta_link_fml(self->link, call->command, call->outcome, !ab_peer_is_local(call->sender),
                          on_fml_answer, reply);
        return TRUE;
    }
    if (call->outcome->action == AB_ACTION_OBJECT) {
        ab_greta_link_object(self->link, call->outcome);
    }
    return FALSE;
}

static void record_state(gpointer self, gint64 time_us) {
    ab_greta_link_record_state(((GretaPorts *)self)->link, time_us);
}

static void on_order(const AbCharacterView *character, const AbGretaOrder *order, gpointer self) {
    ab_greta_link_order(((GretaPorts *)self)->link, character, order);
}

static void after_tick(gpointer self, G_GNUC_UNUSED gint64 time_us) {
    ab_greta_link_step(((GretaPorts *)self)->link);
}

static void list_ports(gconstpointer data, const AbCharacterInfo *character, GArray *ports) {
    const AbGretaLink *link = ((const GretaPorts *)data)->link;
    if (character) {
        int index = character->index;
        ab_ports_add(ports, character, "fap", ab_greta_link_port(link, index, AB_GRETA_FAP));
        ab_ports_add(ports, character, "bap", ab_greta_link_port(link, index, AB_GRETA_BAP));
        ab_ports_add(ports, character, "audio", ab_greta_link_port(link, index, AB_GRETA_AUDIO));
    }
}

static void describe(gpointer self, JsonBuilder *json) {
    ab_greta_link_describe(((GretaPorts *)self)->link, json);
}

static void free_group(gpointer self) {
    ab_greta_link_free(((GretaPorts *)self)->link);
    g_free(self);
}

const AbPortGroupClass ab_greta_group = {
    .create = create,
    .prepare = prepare,
    .commit = commit,
    .cancel = cancel,
    .serve = serve,
    .record_state = record_state,
    .listener.greta_order = on_order,
    .after_tick = after_tick,
    .list_ports = list_ports,
    .describe = describe,
    .free = free_group,
};
