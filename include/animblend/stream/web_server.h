/* HTTP: the viewer, the models, the status, commands, and the stream as a WebSocket. */
#pragma once

#include "animblend/stream/stream_server.h"

#define AB_WEB_DEFAULT_PORT 9402

typedef struct AbWebServer AbWebServer;

typedef struct {
    AbStreamServer *stream;
    /* These are called on the web thread, which they may hold up. NULL if the daemon is stopping.
     */
    JsonNode *(*get_status)(gpointer data);
    char *(*get_scene_xml)(gpointer data);
    gpointer data;
} AbWebSources;

/* Serves from a listening socket once the host's context runs. */
AbWebServer *ab_web_server_new(const AbServerHost *host, GSocket *listener,
                               const AbWebSources *sources, AbBlueprint *blueprint);

/* Call it when the host's thread has stopped, and before its context is freed. */
void ab_web_server_disconnect(AbWebServer *server);
void ab_web_server_free(AbWebServer *server);

/* After a reload: the avatars, hosts and origins to go by. Any thread. */
void ab_web_server_set_blueprint(AbWebServer *server, AbBlueprint *blueprint);

/* Where it offers an object's model: "/models/ID/FILE", percent-encoded. */
char *ab_web_model_url(const char *id, const char *path);

/* Adds members to the object that is open in `json`. */
void ab_web_server_describe(AbWebServer *server, JsonBuilder *json);
