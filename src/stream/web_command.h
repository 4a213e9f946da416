/* POST /command: a command and its answer as JSON arrays. For the web thread. */
#pragma once

#include "animblend/net/server.h"
#include "stream/web_message.h"

/* Once the headers have been read: refuses the request, or gathers its body. */
void ab_web_command_begin(SoupServerMessage *message);

/* Once the body has: runs it, and pauses the message until its answer comes. */
void ab_web_command_run(SoupServerMessage *message, const AbServerHost *host, GSocket *socket);
