#include "link/greta_agent.h"

#include "animblend/base/json.h"

AbGretaAgent *ab_greta_agent_find(GPtrArray *agents, const char *character) {
    for (guint i = 0; i < agents->len; i++) {
        AbGretaAgent *agent = agents->pdata[i];
        if (g_str_equal(agent->inbox.character, character)) {
            return agent;
        }
    }
    return NULL;
}

/* --- Planning --- */

static gboolean plan_has(const AbGretaPlan *plan, const GSocket *listener) {
    AB_GRETA_FOR_EACH_STREAM(stream) {
        if (plan->listeners[stream] == listener) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean is_claimed(const GSocket *listener, const AbGretaPlan *plan, GPtrArray *plans) {
    gboolean claimed = plan_has(plan, listener);
    for (guint i = 0; i < plans->len && !claimed; i++) {
        claimed = plan_has(plans->pdata[i], listener);
    }
    return claimed;
}

/* The agent's socket that serves for one of the plan's streams, if any: the one on that port,
 * whatever it was for; or, for "any free port", the one that was picked for the same purpose. */
static GSocket *find_listener(const AbGretaAgent *agent, const AbGretaPlan *plan,
                              AbGretaStream wanted) {
    int port = plan->settings->stream_ports[wanted];
    gboolean same_character = g_str_equal(agent->inbox.character, plan->character);
    AB_GRETA_FOR_EACH_STREAM(stream) {
        AbGretaInlet *inlet = agent->inlets[stream];
        GSocket *listener = inlet ? ab_greta_inlet_listener(inlet) : NULL;
        if (listener &&
            (port == 0 ? same_character && stream == wanted : ab_socket_port(listener) == port)) {
            return listener;
        }
    }
    return NULL;
}

static GSocket *open_listener(const AbGretaLinkHost *host, const AbGretaPlan *plan,
                              AbGretaStream stream, GPtrArray *agents, GPtrArray *plans,
                              GError **error) {
    for (guint i = 0; i < agents->len; i++) {
        GSocket *listener = find_listener(agents->pdata[i], plan, stream);
        if (listener && !is_claimed(listener, plan, plans)) {
            return g_object_ref(listener);
        }
    }
    g_autofree char *purpose =
        g_strdup_printf("%s's %s stream from GRETA", plan->character, ab_greta_stream_name(stream));
    return ab_access_listen(host->access, G_SOCKET_TYPE_STREAM,
                            plan->settings->stream_ports[stream], purpose, error);
}

AbGretaPlan *ab_greta_plan_new(const AbGretaLinkHost *host, const AbConfig *config,
                               const AbCharacterInfo *info, GPtrArray *agents, GPtrArray *plans,
                               GError **error) {
    const xmlNode *element = ab_xml_child(info->element, "greta");
    g_autoptr(AbGretaPlan) plan = g_new0(AbGretaPlan, 1);
    plan->character = g_strdup(info->name);
    plan->settings = ab_greta_settings_read(element, config->folder, error);
    if (!plan->settings) {
        return NULL;
    }
    plan->commander_settings = ab_greta_settings_read(element, config->folder, NULL);
    AB_GRETA_FOR_EACH_STREAM(stream) {
        if (plan->settings->pull || plan->settings->stream_ports[stream] == AB_PORT_OFF) {
            continue;
        }
        plan->listeners[stream] = open_listener(host, plan, stream, agents, plans, error);
        if (!plan->listeners[stream]) {
            return NULL;
        }
    }
    return g_steal_pointer(&plan);
}

void ab_greta_plan_free(AbGretaPlan *plan) {
    AB_GRETA_FOR_EACH_STREAM(stream) {
        g_clear_object(&plan->listeners[stream]);
    }
    ab_greta_settings_free(plan->settings);
    ab_greta_settings_free(plan->commander_settings);
    g_free(plan->character);
    g_free(plan);
}

/* --- Running --- */

static void follow_streams(AbGretaAgent *agent, AbGretaPlan *plan) {
    ab_greta_settings_free(agent->settings);
    agent->settings = g_steal_pointer(&plan->settings);
    AB_GRETA_FOR_EACH_STREAM(stream) {
        const AbGretaInletPlan wanted = {stream, plan->listeners[stream], agent->settings};
        AbGretaInlet **inlet = &agent->inlets[stream];
        if (*inlet && !ab_greta_inlet_follows(*inlet, &wanted)) {
            g_clear_pointer(inlet, ab_greta_inlet_free);
        }
        if (!*inlet && agent->settings->stream_ports[stream] != AB_PORT_OFF) {
            *inlet = ab_greta_inlet_new(&wanted, &agent->inbox, agent->commander);
        }
    }
}

AbGretaAgent *ab_greta_agent_new(const AbGretaLinkHost *host, AbGretaPlan *plan) {
    AbGretaAgent *agent = g_new0(AbGretaAgent, 1);
    agent->inbox = (AbGretaInbox){host, g_strdup(plan->character)};
    agent->commander =
        ab_greta_commander_new(g_steal_pointer(&plan->commander_settings), &agent->inbox);
    follow_streams(agent, plan);
    return agent;
}

void ab_greta_agent_follow(AbGretaAgent *agent, AbGretaPlan *plan) {
    ab_greta_commander_configure(agent->commander, g_steal_pointer(&plan->commander_settings));
    follow_streams(agent, plan);
}

void ab_greta_agent_free(AbGretaAgent *agent) {
    AB_GRETA_FOR_EACH_STREAM(stream) {
        g_clear_pointer(&agent->inlets[stream], ab_greta_inlet_free);
    }
    ab_greta_commander_free(agent->commander);
    ab_greta_settings_free(agent->settings);
    g_free(agent->inbox.character);
    g_free(agent);
}

void ab_greta_agent_describe(const AbGretaAgent *agent, JsonBuilder *json) {
    json_builder_begin_object(json);
    ab_json_add_string(json, "character", agent->inbox.character);
    ab_json_add_string(json, "mode", agent->settings->pull ? "pull" : "push");
    AB_GRETA_FOR_EACH_STREAM(stream) {
        ab_json_begin_object(json, ab_greta_stream_name(stream));
        if (agent->inlets[stream]) {
            ab_greta_inlet_describe(agent->inlets[stream], json);
        } else {
            ab_json_add_int(json, "port", AB_PORT_OFF);
            ab_json_add_int(json, "connections", 0);
        }
        json_builder_end_object(json);
    }
    ab_json_begin_object(json, "command");
    ab_json_add_int(json, "port", agent->settings->command_port);
    ab_greta_commander_describe(agent->commander, json);
    json_builder_end_object(json);
    json_builder_end_object(json);
}
