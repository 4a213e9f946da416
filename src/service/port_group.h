/* A port group joins one part of the world outside to the engine: it holds the sockets, files and
 * threads, and serves the commands that need them. To add one, fill in an AbPortGroupClass and list
 * it in port_groups.c. */
#pragma once

#include "animblend/net/access.h"
#include "animblend/net/recorder.h"
#include "animblend/service/service.h"
#include "animblend/stream/stream_hub.h"
#include "service/reply.h"

typedef struct AbRouter AbRouter;

/* What the service lends to every group. It outlives them. */
typedef struct {
    const AbServiceOptions *options;
    AbScene *scene;
    AbQueue *queue; /* the way from a group's threads to the engine's */
    AbAccess *access;
    AbStreamHub *hub;
    AbRouter *router;
    AbRecorder *recorder; /* takes what it is given even while it is off */
    /* For another thread, which waits for it. NULL if the service is stopping. */
    JsonNode *(*fetch_status)(gpointer service);
    gpointer service;
} AbHost;

/* A command that has passed the scene's checks, and that the scene has left to its host. */
typedef struct {
    const AbCommand *command;
    const AbOutcome *outcome;
    AbPeer *sender; /* for a cue's line, the daemon itself */
    gint64 time_us;
} AbHostCall;

/* Whether it is the host's command of that row, such as "/character/C/speak". */
static inline gboolean ab_host_call_is(const AbHostCall *call, const char *row) {
    return call->outcome->action == AB_ACTION_HOST && g_str_equal(call->outcome->row->address, row);
}

/* In rising order. */
typedef enum {
    AB_TICKS_NONE,   /* the daemon may sleep while the scene is quiet */
    AB_TICKS_LATEST, /* somebody is watching */
    AB_TICKS_ALL,    /* even those that come too late to be seen must be stepped */
} AbTickNeed;

/* Any hook but `create` may be NULL. All but the first three run on the engine's thread,
 * and once the daemon is ready none may wait for the network or the disk. */
typedef struct {
    /* Refuses bad settings, opening nothing; `animblend check` calls it too. Any thread. */
    gboolean (*check)(const AbBlueprint *blueprint, GError **error);
    /* Does on a worker what is too slow for `prepare`, which borrows the result. */
    gpointer (*load)(const AbBlueprint *blueprint, GError **error);
    GDestroyNotify unload;

    /* Every group is created before any is prepared. */
    gpointer (*create)(AbHost *host);

    /* At the start and at each reload: opens what the blueprint needs, and changes nothing else.
     * If all groups succeed the scene moves to the blueprint and `commit` follows; else `cancel`
     * does, in the group that failed too. */
    gboolean (*prepare)(gpointer self, AbBlueprint *blueprint, gpointer loaded, GError **error);
    void (*commit)(gpointer self, gint64 time_us);
    void (*cancel)(gpointer self);

    /* Once, after the first commits: every port is ours, so files may be touched. */
    gboolean (*start)(gpointer self, GError **error);

    /* TRUE takes the call and the reply, to be sent now or later. FALSE leaves both to the groups
     * after it; a call that none takes is answered /ok. */
    gboolean (*serve)(gpointer self, const AbHostCall *call, AbReply *reply);

    /* /record has begun a recording, which needs to be told what has happened before it. */
    void (*record_state)(gpointer self, gint64 time_us);

    /* Hears the scene from the first commit on, with `self` for its data. */
    AbSceneListener listener;
    AbTickNeed (*need_ticks)(gconstpointer self);
    void (*after_tick)(gpointer self, gint64 time_us); /* must not allocate */

    /* Calls ab_ports_add() for the daemon's own ports if `character` is NULL, else for its. */
    void (*list_ports)(gconstpointer self, const AbCharacterInfo *character, GArray *ports);
    /* Adds members to the status, which is open in `json`. */
    void (*describe)(gpointer self, JsonBuilder *json);

    /* The queue has been closed by now. Every group is stopped, and then every group is freed, last
     * to first. Replies that are still owed must be sent. */
    void (*stop)(gpointer self);
    void (*free)(gpointer self);
} AbPortGroupClass;

/* Names a bound port for the ready line and the status. AB_PORT_OFF is left out. */
void ab_ports_add(GArray *ports, const AbCharacterInfo *character, const char *purpose, int number);
