/* The status document (docs/monitoring.md). */
#pragma once

#include "service/pacer.h"
#include "service/reloader.h"

/* Fill in the first four, which are borrowed, and zero the rest. */
typedef struct {
    const AbHost *host;
    AbPortGroups *groups;
    const AbPacer *pacer;
    const AbReloader *reloader;
    /* GBytes by character, or "" for all: each is made once, however often a bundle asks. */
    GHashTable *answers;
} AbStatus;

/* For another thread, which waits for it. NULL if the service is stopping. */
JsonNode *ab_status_fetch(const AbStatus *status);

/* Answers /status. */
void ab_status_serve(AbStatus *status, const AbHostCall *call, AbReply *reply);

/* Call it before each packet, and at the end. */
void ab_status_forget(AbStatus *status);
