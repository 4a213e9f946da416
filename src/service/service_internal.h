/* What the files service*.c share. All of it belongs to the engine's thread. */
#pragma once

#include "animblend/link/greta_link.h"
#include "animblend/net/allowance.h"
#include "animblend/net/subscribers.h"
#include "animblend/service/pool.h"
#include "animblend/service/service.h"
#include "service/face_ports.h"
#include "service/pacer.h"
#include "service/servers.h"

typedef struct {
    gboolean loading;
    gboolean wanted;    /* asked for since the present load began, whose files may be older */
    GPtrArray *current; /* AbPeer: those to answer when the present load ends */
    GPtrArray *next;    /* and when the one after it does */
    guint64 count, failures;
    char *error; /* why the latest failed, or NULL */
} AbReloads;

struct AbService {
    AbServiceOptions options;
    AbSetup *setup;   /* the latest that was applied */
    AbAccess *access; /* outlives setups */
    AbQueue *queue;
    AbRecorder *recorder;
    AbScene *scene;
    AbPacer *pacer;
    AbPool *pool;

    AbIntake *intake;
    AbStreamHub *hub;
    AbSubscribers subscribers;
    AbServers servers;
    AbFacePorts *face_ports;
    AbGretaLink *greta;

    AbReloads reloads;
    guint64 commands, commands_refused;
    AbAllowance notices;
    gint64 ready_us; /* the time of the `ready` call; -1 before it */
    gboolean stopping;
};

/* service.c */
AbFacePorts *ab_service_open_face_ports(AbService *service, const AbBlueprint *blueprint,
                                        GError **error);

/* service_commands.c */
AbIntakeHandler ab_service_intake_handler(AbService *service);

/* Answers a command: /error if `error` is set, else /ok, with the id if there is one. */
void ab_service_answer(AbService *service, AbPeer *sender, const char *address, const char *id,
                       const GError *error);

/* service_reload.c. `sender` is answered once the files have loaded; it is NULL for a signal. */
void ab_service_reload(AbService *service, AbPeer *sender);
void ab_reloads_init(AbReloads *reloads);
void ab_reloads_clear(AbReloads *reloads);

/* service_status.c. This one is for another thread, and waits; NULL if the service is stopping. */
JsonNode *ab_service_fetch_status(gpointer service);

/* The answer to /status, of at most `max_bytes`. */
GBytes *ab_service_status_message(AbService *service, gint64 time_us, gsize max_bytes);

/* service_ports.c */
void ab_service_print_ready(const AbService *service);

/* Adds the member "ports" to the object that is open in `json`. */
void ab_service_describe_ports(const AbService *service, JsonBuilder *json);
