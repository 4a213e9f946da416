/* All that the service takes from a configuration and that is slow to get. */
#pragma once

#include "animblend/net/access.h"
#include "animblend/stream/vmc.h"

typedef struct {
    int character; /* its index in the configuration */
    AbVmcSender *sender;
} AbVmcOutput;

/* Any may be AB_PORT_OFF. */
typedef struct {
    int osc, stream, web;
} AbServicePorts;

typedef struct {
    AbBlueprint *blueprint;
    AbAccess *access;
    AbServicePorts ports; /* as configured, so 0 for "any" */
    char *socket_path;    /* the stream's, or NULL */
    GArray *vmc;          /* AbVmcOutput */
} AbSetup;

/* Loads files, looks up names and logs warnings, but binds no port. `previous` is the running
 * blueprint, or NULL. Any thread. */
AbSetup *ab_setup_load(const AbConfigSources *sources, const AbBlueprint *previous, GError **error);
void ab_setup_free(AbSetup *setup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbSetup, ab_setup_free)

/* Whether `serve` would accept the addresses and ports. It opens nothing. */
gboolean ab_setup_check(const AbBlueprint *blueprint, GError **error);

/* FALSE if `next` changes something that only a restart can. */
gboolean ab_setup_can_follow(const AbSetup *next, const AbSetup *present, GError **error);
