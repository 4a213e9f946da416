/* The daemon's own ports, and the network threads that read them. */
#pragma once

#include "animblend/net/loop.h"
#include "animblend/net/osc_server.h"
#include "animblend/service/setup.h"
#include "animblend/stream/web_server.h"

/* Zero it to begin. A server whose port is off is NULL. */
typedef struct {
    AbLoop *command_loop, *web_loop, *face_loop;
    AbOscServer *osc;
    AbStreamServer *stream;
    AbWebServer *web;
    AbServicePorts ports; /* as bound */
    char *socket_path;    /* once it is ours to remove */
} AbServers;

/* Binds the ports and starts the threads. The context in `host` and the stream in `web` are filled
 * in here. Stop and clear the servers even after a failure. */
gboolean ab_servers_start(AbServers *servers, const AbSetup *setup, AbServerHost host,
                          AbStreamHub *hub, AbWebSources web, GError **error);

/* Ends the threads; close the queue first. */
void ab_servers_stop(AbServers *servers);

/* Call it when nothing else holds a connection. */
void ab_servers_clear(AbServers *servers);
