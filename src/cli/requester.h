/* Makes one request of a running daemon's character, and follows it to its end. */
#pragma once

#include "cli/daemon_address.h"

/* What a character must be able to do, to be chosen when none is named. */
typedef enum {
    AB_ABILITY_SOUND, /* any can */
    AB_ABILITY_TEXT,
    AB_ABILITY_FML,
} AbAbility;

/* Zero it to begin. */
typedef struct {
    AbOscClient *client;
    char *character;
    char *id; /* once the request has begun */
} AbRequester;

void ab_requester_clear(AbRequester *requester);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AbRequester, ab_requester_clear)

/* `character` may be NULL. A daemon that is still starting is waited for. */
gboolean ab_requester_connect(AbRequester *requester, AbDaemonAddress *address,
                              const char *character, AbAbility ability, GError **error);

/* Before the request, if its end is to be awaited. */
gboolean ab_requester_subscribe(AbRequester *requester, GError **error);

/* Sends one of the character's commands, such as "speak/write", and waits for its answer. */
gboolean ab_requester_call(AbRequester *requester, const char *command, const AbArgument *arguments,
                           int count, GError **error);

/* The same for the command that makes the request, whose id it prints. */
gboolean ab_requester_begin(AbRequester *requester, const char *command,
                            const AbArgument *arguments, int count, GError **error);

/* FALSE, with the cause, unless it finished. */
gboolean ab_requester_await_end(AbRequester *requester, GError **error);
