/* The command port: OSC over UDP and over TCP, with one port number. */
#pragma once

#include "animblend/net/server.h"

typedef struct AbOscServer AbOscServer;

AbOscServer *ab_osc_server_new(const AbServerHost *host, int port, GError **error);
void ab_osc_server_free(AbOscServer *server);

int ab_osc_server_port(const AbOscServer *server);

/* Adds members to the object that is open in `json`. */
void ab_osc_server_describe(AbOscServer *server, JsonBuilder *json);
