#include "animblend/link/greta_link.h"

#include "animblend/base/error.h"
#include "animblend/base/json.h"
#include "animblend/base/limits.h"
#include "animblend/control/greta_driver.h"
#include "animblend/control/voice.h"
#include "link/fml_loader.h"
#include "link/greta_agent.h"

struct AbGretaLink {
    AbGretaLinkHost host;
    AbFmlLoader *loader;
    GPtrArray *agents;   /* of AbGretaAgent */
    GPtrArray *plans;    /* of AbGretaPlan, between the steps of a reload */
    GHashTable *objects; /* AbTransform by id, for agents that a reload adds */
};

AbGretaLink *ab_greta_link_new(const AbGretaLinkHost *host, GError **error) {
    g_autoptr(AbGretaLink) link = g_new(AbGretaLink, 1);
    *link = (AbGretaLink){
        .host = *host,
        .loader = ab_fml_loader_new(host->queue),
        .agents = g_ptr_array_new_with_free_func((GDestroyNotify)ab_greta_agent_free),
        .plans = g_ptr_array_new_with_free_func((GDestroyNotify)ab_greta_plan_free),
        .objects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    if (!ab_greta_link_prepare(link, ab_scene_blueprint(host->scene), error)) {
        return NULL;
    }
    ab_greta_link_commit(link);
    return g_steal_pointer(&link);
}

void ab_greta_link_free(AbGretaLink *link) {
    if (link) {
        ab_fml_loader_free(link->loader);
        g_ptr_array_unref(link->plans);
        g_ptr_array_unref(link->agents);
        g_hash_table_unref(link->objects);
        g_free(link);
    }
}

/* --- Reloading --- */

gboolean ab_greta_link_prepare(AbGretaLink *link, const AbBlueprint *blueprint, GError **error) {
    for (int i = 0; i < ab_blueprint_character_count(blueprint); i++) {
        const AbCharacterInfo *info = ab_blueprint_character(blueprint, i);
        if (!ab_xml_child(info->element, "greta")) {
            continue;
        }
        AbGretaPlan *plan = ab_greta_plan_new(&link->host, ab_blueprint_config(blueprint), info,
                                              link->agents, link->plans, error);
        if (!plan) {
            ab_greta_link_cancel(link);
            return FALSE;
        }
        g_ptr_array_add(link->plans, plan);
    }
    return TRUE;
}

void ab_greta_link_cancel(AbGretaLink *link) {
    g_ptr_array_set_size(link->plans, 0);
}

static void place_object(gpointer id, gpointer placement, gpointer data) {
    const AbGretaAgent *agent = data;
    ab_greta_commander_place(agent->commander, AB_THING_OBJECT, id, *(AbTransform *)placement);
}

/* Takes the plan's agent out of `old`, or makes one. */
static AbGretaAgent *realise(AbGretaLink *link, AbGretaPlan *plan, GPtrArray *old) {
    AbGretaAgent *agent = ab_greta_agent_find(old, plan->character);
    guint index = 0;
    if (g_ptr_array_find(old, agent, &index)) {
        ab_greta_agent_follow(g_ptr_array_steal_index(old, index), plan);
    } else {
        agent = ab_greta_agent_new(&link->host, plan);
        g_hash_table_foreach(link->objects, place_object, agent);
    }
    return agent;
}

void ab_greta_link_commit(AbGretaLink *link) {
    g_autoptr(GPtrArray) old = link->agents;
    link->agents = g_ptr_array_new_with_free_func((GDestroyNotify)ab_greta_agent_free);
    for (guint i = 0; i < link->plans->len; i++) {
        g_ptr_array_add(link->agents, realise(link, link->plans->pdata[i], old));
    }
    g_ptr_array_set_size(link->plans, 0);
}

/* --- Requests --- */

static AbGretaAgent *find_agent(const AbGretaLink *link, const AbCharacterView *character) {
    return character && !character->spawned ? ab_greta_agent_find(link->agents, character->name)
                                            : NULL;
}

/* An `fml` command whose document is being read. */
typedef struct {
    AbGretaLink *link;
    char *character;
    guint stop_count; /* when the command came */
    AbFmlAnswer answer;
    gpointer data;
} Request;

static AbGretaDriver *driver_of(const AbGretaLink *link, const AbCharacterView *character) {
    return ab_scene_controller(link->host.scene, character, &AB_GRETA_CONTROLLER);
}

/* The caller's, else the document's name; which for a path on GRETA's machine may be in use. */
static char *choose_id(const AbCharacterView *character, const char *wanted, const char *name,
                       GError **error) {
    if (wanted) {
        return ab_character_check_request_id(character, wanted, error) ? g_strdup(wanted) : NULL;
    }
    char *id = g_strdup(name);
    for (int number = 2; ab_character_has_request(character, id); number++) {
        g_free(id);
        id = g_strdup_printf("%s.%d", name, number);
    }
    return id;
}

static gboolean check_route(const AbGretaAgent *agent, const AbFmlDocument *document,
                            GError **error) {
    return ab_route_port(agent->settings, ab_route_choose(agent->settings, document)) !=
               AB_PORT_OFF ||
           ab_fail(error, AB_ERROR_INVALID, "this character's <greta> has command=\"off\"");
}

static gboolean submit(const Request *request, AbGretaAgent *agent, const char *id,
                       AbFmlDocument *document, gint64 time_us, GError **error) {
    const AbGretaDriver *driver = driver_of(request->link, ab_greta_inbox_character(&agent->inbox));
    const AbGretaNotice notice = {
        .kind = AB_NOTICE_SUBMITTED,
        .id = id,
        .name = document->name,
        .outline = document->fml ? document->fml->outline : (AbFmlOutline){0},
        .stopped = ab_greta_driver_stop_count(driver) != request->stop_count,
        .words = document->fml ? document->fml->words : NULL,
        .awaits_senders = TRUE,
    };
    ab_greta_commander_keep(agent->commander, document);
    if (!ab_greta_inbox_notify(&agent->inbox, time_us, &notice, error)) {
        ab_greta_commander_undo_keep(agent->commander, document);
        return FALSE;
    }
    return TRUE;
}

static void finish_request(const AbFmlSource *source, AbFmlDocument *document, const GError *error,
                           gint64 time_us, gpointer data) {
    Request *request = data;
    const AbGretaInbox inbox = {&request->link->host, request->character};
    const AbCharacterView *character = ab_greta_inbox_character(&inbox);
    AbGretaAgent *agent = find_agent(request->link, character);
    if (agent && agent->loading > 0) {
        agent->loading--;
    }
    g_autoptr(GError) refusal = NULL;
    g_autofree char *id = NULL;
    if (document && !agent) {
        ab_error_set(&refusal, AB_ERROR_UNKNOWN, "the character, or its <greta>, has been removed");
    } else if (document && check_route(agent, document, &refusal)) {
        id = choose_id(character, source->id, document->name, &refusal);
    }
    if (id) {
        submit(request, agent, id, document, time_us, &refusal);
    } else if (time_us > 0) { /* else the daemon is stopping */
        ab_greta_inbox_notify(&inbox, time_us, &(AbGretaNotice){.kind = AB_NOTICE_WITHDRAWN}, NULL);
    }
    error = refusal ? refusal : error;
    request->answer(error ? NULL : id, error, request->data);
    g_free(request->character);
    g_free(request);
}

static gboolean check_agent(const AbGretaAgent *agent, gboolean is_said, GError **error) {
    if (!agent) {
        return ab_fail(
            error, AB_ERROR_INVALID, "%s",
            is_said ? "this character has no way to say text: give it a <voice> or a <greta> "
                      "element, or `speak` a sound"
                    : "this character is not linked to GRETA; only one that is configured with a "
                      "<greta> element is");
    }
    if (agent->loading >= AB_MAX_WAITING_REQUESTS) {
        return ab_fail(error, AB_ERROR_LIMIT, "the limit of %d waiting requests is reached",
                       AB_MAX_WAITING_REQUESTS);
    }
    return TRUE;
}

void ab_greta_link_fml(AbGretaLink *link, const AbCommand *command, const AbOutcome *outcome,
                       gboolean remote, AbFmlAnswer answer, gpointer data) {
    AbGretaAgent *agent = find_agent(link, outcome->character);
    g_autoptr(GError) error = NULL;
    if (!check_agent(agent, g_str_has_suffix(command->address, "/say"), &error)) {
        answer(NULL, error, data);
        return;
    }
    const AbGretaDriver *driver = driver_of(link, outcome->character);
    Request *request = g_new(Request, 1);
    *request = (Request){link, g_strdup(agent->inbox.character), ab_greta_driver_stop_count(driver),
                         answer, data};
    AbFmlSource source;
    ab_fml_source_init(&source, command, agent->settings->fml_folders, remote);
    source.waits = ab_greta_session_speaks_before(ab_greta_driver_session(driver), AB_NO_TURN);
    agent->loading++;
    ab_greta_inbox_notify(&agent->inbox, 0, &(AbGretaNotice){.kind = AB_NOTICE_READING}, NULL);
    ab_fml_loader_add(link->loader, &source, finish_request, request);
}

void ab_greta_link_order(AbGretaLink *link, const AbCharacterView *character,
                         const AbGretaOrder *order) {
    const AbGretaAgent *agent = find_agent(link, character);
    if (agent) {
        ab_greta_commander_obey(agent->commander, order);
    } else if (order->kind != AB_ORDER_FORGET) {
        const AbGretaInbox inbox = {&link->host, (char *)character->name};
        ab_greta_inbox_post_notice(&inbox, AB_NOTICE_FAILED, order->name,
                                   "a reload has removed the character's <greta>");
    }
}

/* --- The scene --- */

void ab_greta_link_object(AbGretaLink *link, const AbOutcome *outcome) {
    AbTransform *placement = g_memdup2(&outcome->placement, sizeof *placement);
    g_hash_table_insert(link->objects, g_strdup(outcome->object), placement);
    for (guint i = 0; i < link->agents->len; i++) {
        place_object((gpointer)outcome->object, placement, link->agents->pdata[i]);
    }
}

void ab_greta_link_step(AbGretaLink *link) {
    for (guint i = 0; i < link->agents->len; i++) {
        const AbGretaAgent *agent = link->agents->pdata[i];
        const AbCharacterView *character =
            agent->settings->agent ? ab_greta_inbox_character(&agent->inbox) : NULL;
        if (character) {
            ab_greta_commander_place(
                agent->commander, AB_THING_AGENT, agent->settings->agent,
                (AbTransform){character->position, character->rotation, AB_VEC3_ONE});
        }
    }
}

void ab_greta_link_record_state(const AbGretaLink *link, gint64 time_us) {
    for (guint i = 0; i < link->agents->len; i++) {
        const AbGretaAgent *agent = link->agents->pdata[i];
        const AbCharacterView *character = ab_greta_inbox_character(&agent->inbox);
        const AbGretaDriver *driver =
            character ? ab_character_controller(character, &AB_GRETA_CONTROLLER) : NULL;
        g_autoptr(GArray) notices =
            driver ? ab_greta_session_list_connections(ab_greta_driver_session(driver)) : NULL;
        for (guint n = 0; notices && n < notices->len; n++) {
            ab_recorder_add_notice(link->host.recorder, time_us, character->info->index,
                                   &g_array_index(notices, AbGretaNotice, n));
        }
    }
}

/* --- Status --- */

int ab_greta_link_port(const AbGretaLink *link, int character, AbGretaStream stream) {
    const AbBlueprint *blueprint = ab_scene_blueprint(link->host.scene);
    const AbGretaAgent *agent =
        ab_greta_agent_find(link->agents, ab_blueprint_character(blueprint, character)->name);
    GSocket *listener =
        agent && agent->inlets[stream] ? ab_greta_inlet_listener(agent->inlets[stream]) : NULL;
    return listener ? ab_socket_port(listener) : AB_PORT_OFF;
}

void ab_greta_link_describe(const AbGretaLink *link, JsonBuilder *json) {
    ab_json_begin_array(json, "greta");
    for (guint i = 0; i < link->agents->len; i++) {
        ab_greta_agent_describe(link->agents->pdata[i], json);
    }
    json_builder_end_array(json);
}
