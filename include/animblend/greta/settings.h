/* What a character's <greta> element says. */
#pragma once

#include "animblend/base/xml.h"
#include "animblend/greta/message.h"

#define AB_DELAY_ADAPTS (-1)

/* The part that the engine uses. */
typedef struct {
    gint64 delay_us;         /* of playback, or AB_DELAY_ADAPTS */
    gint64 wait_timeout_us;  /* how long a request waits for GRETA to be connected */
    gint64 start_timeout_us; /* from GRETA's reply to the first sign of the request */
    guint streams;           /* the AB_STREAM_BIT of each that is not off */
} AbGretaTiming;

/* Any port may be AB_PORT_OFF. */
typedef struct {
    char *host;
    gboolean pull;                        /* GRETA listens on the stream ports, and is polled */
    gint64 poll_us;                       /* between polls */
    int stream_ports[AB_GRETA_AUDIO + 1]; /* by AbGretaStream */
    int command_port;
    int fml_port, bml_port; /* of GRETA's text receivers; where set, they replace the spool */
    gint64 reply_timeout_us;

    char *spool;        /* absolute, or NULL for a private temporary folder */
    char *remote_spool; /* the same folder as GRETA spells it, or NULL if alike */
    GStrv fml_folders;  /* absolute: all that `fml` may read from; NULL for anywhere */

    gboolean has_attitude; /* GRETA wants both or neither */
    double dominance, liking;

    double sync_rate; /* most scene commands a second for any one thing; 0 for none */
    char *agent;      /* the character's name in GRETA, or NULL to leave its place alone */

    AbGretaTiming timing;
} AbGretaSettings;

/* `element` has passed the schema; NULL gives the defaults. Paths are relative to `folder`. */
AbGretaSettings *ab_greta_settings_read(const xmlNode *element, const char *folder, GError **error);
void ab_greta_settings_free(AbGretaSettings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbGretaSettings, ab_greta_settings_free)

AbGretaTiming ab_greta_timing_read(const xmlNode *element);

/* Just its `fml_folders`. */
GStrv ab_greta_folders_read(const xmlNode *element, const char *folder);

/* The path by which GRETA sees the spooled file NAME.xml. `spool` is the folder in use. */
char *ab_greta_settings_remote_path(const AbGretaSettings *settings, const char *spool,
                                    const char *name);
