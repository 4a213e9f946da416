/* The folder in which documents wait for GRETA to read them. One thread at a time; it blocks. */
#pragma once

#include "animblend/greta/settings.h"
#include "animblend/link/fml_source.h"

/* Zero it to begin. */
typedef struct {
    char *private_folder; /* made when first needed, if the settings name no folder */
} AbSpool;

/* Removes the private folder, once its documents are gone. */
void ab_spool_clear(AbSpool *spool);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AbSpool, ab_spool_clear)

/* Saves the document, which from then on owns the file, and gives the path for GRETA. */
char *ab_spool_save(AbSpool *spool, const AbGretaSettings *settings, AbFmlDocument *document,
                    GError **error);
