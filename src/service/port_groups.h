/* All the port groups as one. Each function calls the hook of the same name in every group. */
#pragma once

#include "service/port_group.h"

typedef struct AbPortGroups AbPortGroups;

/* These two are for any thread. Loading checks first, and gives an entry for each group. */
gboolean ab_port_groups_check(const AbBlueprint *blueprint, GError **error);
gpointer *ab_port_groups_load(const AbBlueprint *blueprint, GError **error);
void ab_port_groups_unload(gpointer *loaded);

AbPortGroups *ab_port_groups_new(AbHost *host);
void ab_port_groups_stop(AbPortGroups *groups);
void ab_port_groups_free(AbPortGroups *groups);

/* All or none: a failure cancels. A success must be committed. */
gboolean ab_port_groups_prepare(AbPortGroups *groups, AbBlueprint *blueprint, gpointer *loaded,
                                GError **error);
void ab_port_groups_commit(AbPortGroups *groups, gint64 time_us);
gboolean ab_port_groups_start(AbPortGroups *groups, GError **error);

gboolean ab_port_groups_serve(AbPortGroups *groups, const AbHostCall *call, AbReply *reply);
void ab_port_groups_record_state(AbPortGroups *groups, gint64 time_us);
AbTickNeed ab_port_groups_need_ticks(const AbPortGroups *groups);
void ab_port_groups_after_tick(AbPortGroups *groups, gint64 time_us);
void ab_port_groups_describe(AbPortGroups *groups, JsonBuilder *json);

/* Tells each group's listener. The scene is made first, so `*groups` may be NULL until later. */
AbSceneListener ab_port_groups_listener(AbPortGroups **groups);

typedef struct {
    char *name; /* "osc", "agent.bap" */
    int number;
} AbPort;

/* Of AbPort: the daemon's own, then each character's. */
GArray *ab_port_groups_list_ports(const AbPortGroups *groups, const AbBlueprint *blueprint);
