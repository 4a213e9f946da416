/* The link's side of one character that has a <greta> element. For the engine's thread. */
#pragma once

#include "animblend/link/greta_inlet.h"

#define AB_GRETA_FOR_EACH_STREAM(stream)                                                           \
    for (AbGretaStream stream = AB_GRETA_FAP; (stream) <= AB_GRETA_AUDIO; (stream)++)

/* What a configuration asks for, with its ports already bound. */
typedef struct {
    char *character;
    AbGretaSettings *settings;
    AbGretaSettings *commander_settings;    /* a copy for the other thread */
    GSocket *listeners[AB_GRETA_AUDIO + 1]; /* NULL where a stream is off or pulled */
} AbGretaPlan;

typedef struct {
    AbGretaInbox inbox;
    AbGretaSettings *settings;
    AbGretaCommander *commander;
    AbGretaInlet *inlets[AB_GRETA_AUDIO + 1]; /* NULL where a stream is off */
    int loading;                              /* documents that are being read for it */
} AbGretaAgent;

/* `agents` holds those that are running, whose sockets are shared where the ports match; `plans`
 * holds the plans made so far from the same configuration. */
AbGretaPlan *ab_greta_plan_new(const AbGretaLinkHost *host, const AbConfig *config,
                               const AbCharacterInfo *info, GPtrArray *agents, GPtrArray *plans,
                               GError **error);
void ab_greta_plan_free(AbGretaPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbGretaPlan, ab_greta_plan_free)

/* Both use the plan up; it can then only be freed. Following keeps every connection that it can. */
AbGretaAgent *ab_greta_agent_new(const AbGretaLinkHost *host, AbGretaPlan *plan);
void ab_greta_agent_follow(AbGretaAgent *agent, AbGretaPlan *plan);

void ab_greta_agent_free(AbGretaAgent *agent);

/* NULL if none of `agents` is that character's. */
AbGretaAgent *ab_greta_agent_find(GPtrArray *agents, const char *character);

/* Adds an object to the array that is open in `json`. */
void ab_greta_agent_describe(const AbGretaAgent *agent, JsonBuilder *json);
