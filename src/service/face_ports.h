/* The UDP ports on which characters get face tracking. They are read on a thread of their own and
 * have a limited rate and a small share of the queue, so a flood delays nothing else. */
#pragma once

#include "animblend/net/access.h"
#include "animblend/net/queue.h"
#include "animblend/net/recorder.h"
#include "animblend/scene/scene.h"

/* Those of one blueprint. For the engine's thread. */
typedef struct AbFacePorts AbFacePorts;

/* All borrowed. */
typedef struct {
    AbScene *scene;
    AbAccess *access;
    AbQueue *queue;
    AbRecorder *recorder;  /* or NULL */
    GMainContext *context; /* of the thread that reads */
} AbFaceHost;

/* Reads the settings, and binds nothing. */
gboolean ab_face_ports_check(const AbBlueprint *blueprint, GError **error);

/* Binds the ports, sharing the sockets that `previous` (or NULL) already has. Nothing is read until
 * ab_face_ports_start(). */
AbFacePorts *ab_face_ports_new(const AbFaceHost *host, const AbBlueprint *blueprint,
                               const AbFacePorts *previous, GError **error);
void ab_face_ports_start(AbFacePorts *ports);
void ab_face_ports_free(AbFacePorts *ports);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbFacePorts, ab_face_ports_free)

/* The port that a character has bound, or AB_PORT_OFF. */
int ab_face_ports_find(const AbFacePorts *ports, const char *character);

/* Adds the member "face_ports" to the object that is open in `json`. */
void ab_face_ports_describe(const AbFacePorts *ports, JsonBuilder *json);
