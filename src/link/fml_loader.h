/* Reads and checks the documents of `fml` commands away from the engine's thread, and hands them
 * back to it in the order of the commands. */
#pragma once

#include "animblend/link/fml_source.h"
#include "animblend/net/queue.h"

typedef struct AbFmlLoader AbFmlLoader;

/* Called once for each load, on the engine's thread, with either `document` or `error`. */
typedef void (*AbFmlLoaded)(const AbFmlSource *source, AbFmlDocument *document, const GError *error,
                            gint64 time_us, gpointer data);

AbFmlLoader *ab_fml_loader_new(AbQueue *queue);

/* Call it once the queue is closed. Loads that are left end with an error. */
void ab_fml_loader_free(AbFmlLoader *loader);

/* Takes what `source` holds. */
void ab_fml_loader_add(AbFmlLoader *loader, const AbFmlSource *source, AbFmlLoaded loaded,
                       gpointer data);
