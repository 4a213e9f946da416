/* The daemon: the engine wrapped in sockets and the real clock. */
#pragma once

#include "animblend/net/access.h"
#include "animblend/net/queue.h"
#include "animblend/scene/scene.h"

typedef struct AbService AbService;

typedef struct {
    AbConfigSources sources;
    const char *record; /* the file to record to, or NULL */
    /* Called on the engine's thread just before the ready line, and before anything is shut down.
     * Either may be NULL. Neither may block for long. */
    void (*ready)(AbService *service, gpointer data);
    void (*stopping)(gpointer data);
    gpointer data;
    const char *demo; /* for the status: the character whose GRETA is a recording, or NULL */
} AbServiceOptions;

/* Runs until SIGINT or SIGTERM, once in a process. The calling thread becomes the engine's. */
gboolean ab_service_run(const AbServiceOptions *options, GError **error);

/* Whether ab_service_run() would accept the addresses and ports. It opens nothing. */
gboolean ab_service_check(const AbBlueprint *blueprint, GError **error);

/* For the engine's thread only. */
const AbScene *ab_service_scene(const AbService *service);

/* The address that the ports have bound. */
const char *ab_service_host(const AbService *service);

/* A port by its name in the ready line ("osc", "web", "agent.bap"), or AB_PORT_OFF. */
int ab_service_port(const AbService *service, const char *name);

/* For the `ready` call only: records and runs one OSC message that needs nothing but the scene. */
gboolean ab_service_command(AbService *service, GBytes *message, GError **error);
