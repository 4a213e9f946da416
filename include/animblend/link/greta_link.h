/* Everything between the daemon and GRETA's sockets, for all characters: the Thrift ports, the
 * command port, and FML on its way there. Every function is for the engine's thread, and none
 * waits for the network or the disk but ab_greta_link_new() and ab_greta_link_free(). */
#pragma once

#include "animblend/net/access.h"
#include "animblend/net/queue.h"
#include "animblend/net/recorder.h"
#include "animblend/scene/command.h"

typedef struct AbGretaLink AbGretaLink;

/* All borrowed for the life of the link. */
typedef struct {
    AbScene *scene;
    AbQueue *queue;
    AbAccess *access;
    AbRecorder *recorder; /* or NULL */
} AbGretaLinkHost;

/* Opens the ports of every character in the scene's blueprint. A port in use is named. */
AbGretaLink *ab_greta_link_new(const AbGretaLinkHost *host, GError **error);

/* Call it after ab_queue_close() and before freeing the scene. Answers that are still owed are
 * given as errors. */
void ab_greta_link_free(AbGretaLink *link);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbGretaLink, ab_greta_link_free)

/* A reload has two steps. Preparing opens the ports that are new, and can fail; it changes nothing
 * else. Then either ab_scene_reload() and commit, or cancel. Ports that stay keep their
 * connections. */
gboolean ab_greta_link_prepare(AbGretaLink *link, const AbBlueprint *blueprint, GError **error);
void ab_greta_link_commit(AbGretaLink *link);
void ab_greta_link_cancel(AbGretaLink *link);

/* The answer to an `fml` command: the request's id, or else why it was refused. */
typedef void (*AbFmlAnswer)(const char *id, const GError *error, gpointer data);

/* AB_ACTION_FML. `remote` says that the sender is not on this machine. `answer` is called exactly
 * once, on the engine's thread, possibly before this returns. */
void ab_greta_link_fml(AbGretaLink *link, const AbCommand *command, const AbOutcome *outcome,
                       gboolean remote, AbFmlAnswer answer, gpointer data);

/* AB_ACTION_OBJECT. */
void ab_greta_link_object(AbGretaLink *link, const AbOutcome *outcome);

/* After each tick, to tell GRETA where characters have moved. It allocates only the first time. */
void ab_greta_link_step(AbGretaLink *link);

/* The scene listener's greta_order. */
void ab_greta_link_order(AbGretaLink *link, const AbCharacterView *character,
                         const AbGretaOrder *order);

/* For a recording that has just begun: records which of GRETA's ports are connected. */
void ab_greta_link_record_state(const AbGretaLink *link, gint64 time_us);

/* The port on which a configured character's stream listens, or AB_PORT_OFF. */
int ab_greta_link_port(const AbGretaLink *link, int character, AbGretaStream stream);

/* Adds the member "greta" to the object that is open in `json`: an array with an object for each
 * character that has a <greta> element. Each has "character", and "fap", "bap", "audio" and
 * "command", which are objects with "port", "connections" and counters. */
void ab_greta_link_describe(const AbGretaLink *link, JsonBuilder *json);
