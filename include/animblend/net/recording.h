/* Recordings (.abrec): every input of the engine with its time. docs/recordings.md has the bytes.
 */
#pragma once

#include <json-glib/json-glib.h>

/* The first three are those of AbGretaStream. */
typedef enum {
    AB_RECORD_FAP = 1,
    AB_RECORD_BAP = 2,
    AB_RECORD_AUDIO = 3,
    AB_RECORD_COMMAND = 4,  /* GRETA's command port */
    AB_RECORD_OSC = 5,      /* a whole packet, by any route */
    AB_RECORD_FACE = 6,     /* a whole OSC packet on a character's face port */
    AB_RECORD_JSON = 7,     /* every other input */
    AB_RECORD_SENDER = 8,   /* text: who sent the commands that follow */
    AB_RECORD_SPEECH = 9,   /* sound that did not come from GRETA, with its lips */
    AB_RECORD_SETTING = 10, /* an OSC command that restores what was set before the start */
    AB_RECORD_LAST = AB_RECORD_SETTING,
    AB_RECORD_OURS = 0x80, /* added when the daemon's side wrote the message */

    AB_RECORD_END = AB_RECORD_OURS,                     /* text: why it ended early, or none */
    AB_RECORD_ANSWER = AB_RECORD_OURS | AB_RECORD_OSC,  /* an OSC answer or event */
    AB_RECORD_CUED = AB_RECORD_OURS | AB_RECORD_SENDER, /* an OSC command that a cue ran */
} AbRecordChannel;

typedef struct {
    gint64 time_us;
    int channel;
    int character; /* its index in the recorded configuration; 0 on AB_RECORD_OSC */
    GBytes *bytes;
} AbRecord;

/* Whether the record is a message that GRETA sent on its FAP, BAP or audio stream. */
static inline gboolean ab_record_is_from_greta(const AbRecord *record) {
    return record->channel >= AB_RECORD_FAP && record->channel <= AB_RECORD_AUDIO;
}

/* A record's bytes as UTF-8, and as JSON. */
char *ab_record_text(const AbRecord *record);
JsonNode *ab_record_json(const AbRecord *record, GError **error);

/* Reads a recording, plain or gzip-compressed, one record at a time. */
typedef struct AbRecording AbRecording;

AbRecording *ab_recording_open(const char *path, GError **error);

/* `name` stands for the path in errors. */
AbRecording *ab_recording_open_bytes(GBytes *bytes, const char *name, GError **error);

void ab_recording_free(AbRecording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbRecording, ab_recording_free)

/* The next record, borrowed until the next call; its time is never before the last one's. NULL
 * with no error is the end, which in a file that was cut off follows the last whole record. */
const AbRecord *ab_recording_next(AbRecording *recording, GError **error);

/* At the end: a message that says how the recording falls short of its run, or NULL if it is
 * whole or still being written. `by_daemon`: it is of a kind that ends in AB_RECORD_END. */
char *ab_recording_describe_loss(const AbRecording *recording, gboolean by_daemon);

/* Append the start of a file, and one record. */
void ab_recording_put_header(GByteArray *out);
void ab_recording_put_record(GByteArray *out, const AbRecord *record);
