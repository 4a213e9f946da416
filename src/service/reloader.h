/* A reload loads on a worker, and then changes everything between two ticks or nothing at all. */
#pragma once

#include "service/port_groups.h"

/* A configuration with all that is slow to get, ready to be applied. */
typedef struct {
    AbBlueprint *blueprint;
    AbAccess *access;
    gpointer *groups; /* what each port group has loaded */
} AbLoaded;

/* Loads files, looks up names and logs warnings, but binds no port. `previous` is the running
 * blueprint, or NULL. Any thread. */
AbLoaded *ab_loaded_new(const AbConfigSources *sources, const AbBlueprint *previous,
                        GError **error);
void ab_loaded_free(AbLoaded *loaded);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbLoaded, ab_loaded_free)

/* For the engine's thread, whose context must not run once it has been freed. */
typedef struct AbReloader AbReloader;

AbReloader *ab_reloader_new(const AbHost *host, AbPortGroups *groups);
void ab_reloader_free(AbReloader *reloader);

/* Takes the reply, and sends it once the files have loaded. It is NULL for a signal. */
void ab_reloader_ask(AbReloader *reloader, AbReply *reply);

/* Adds the member "reload" to the object that is open in `json`. */
void ab_reloader_describe(const AbReloader *reloader, JsonBuilder *json);
