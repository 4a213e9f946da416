/* The options by which a subcommand finds a running daemon. */
#pragma once

#include "animblend/net/osc_client.h"
#include "animblend/scene/config.h"

/* Zero it to begin. */
typedef struct {
    char *config;
    char *host;
    int port;
} AbDaemonAddress;

void ab_daemon_address_clear(AbDaemonAddress *daemon);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AbDaemonAddress, ab_daemon_address_clear)

/* Three rows for a GOptionEntry array. */
// clang-format off
#define AB_DAEMON_ENTRIES(daemon)                                                                  \
    {"config", 0, 0, G_OPTION_ARG_FILENAME, &(daemon)->config,                                     \
     "Take the daemon's address from its configuration", "FILE"},                                  \
    {"host", 0, 0, G_OPTION_ARG_STRING, &(daemon)->host, "The daemon's machine", "HOST"},          \
    {"port", 0, 0, G_OPTION_ARG_INT, &(daemon)->port, "The daemon's port", "PORT"}
// clang-format on

/* Fills in the host and port that the command line left out: from the configuration's `element`
 * ("osc", "stream"), else loopback and `default_port`. */
gboolean ab_daemon_address_resolve(AbDaemonAddress *daemon, const char *element, int default_port,
                                   GError **error);

/* Resolves the OSC port and connects to it. */
AbOscClient *ab_daemon_address_connect(AbDaemonAddress *daemon, GError **error);
