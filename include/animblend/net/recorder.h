/* What a daemon records: the engine's inputs, and for `log` who sent each command and what came of
 * it. One recorder serves any number of recordings in turn. Times are the engine's; a recording
 * counts them from its own start.
 *
 * Only ab_recorder_is_on() is for other threads than the engine's. Nothing is added while it is
 * off, and for the inputs the recorder may be NULL. */
#pragma once

#include "animblend/greta/notice.h"
#include "animblend/net/recording.h"
#include "animblend/scene/command.h"

typedef struct AbRecorder AbRecorder;

/* It is off. The scene is borrowed. */
AbRecorder *ab_recorder_new(const AbScene *scene);

/* Stops it first. */
void ab_recorder_free(AbRecorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbRecorder, ab_recorder_free)

/* Begins a private recording of a scene that has had no input yet; `now_us` is the engine's clock.
 * What is at `path` is moved aside, unless the configuration uses it or another daemon is writing
 * it: those are refused. So call this once nothing else can fail. */
gboolean ab_recorder_start(AbRecorder *recorder, const char *path, gint64 now_us, GError **error);

/* The command /record: ends the present recording, and begins one of that name unless it is NULL.
 * `standing` is a configuration that starts as the scene now stands, and is changed. Gives the new
 * file's path, else the old one's, else "". After an error the old one goes on. */
char *ab_recorder_switch(AbRecorder *recorder, const char *name, AbConfig *standing, gint64 now_us,
                         GError **error);

/* Ends the present recording, if any, and waits until its file is whole. */
void ab_recorder_stop(AbRecorder *recorder, gint64 now_us);

gboolean ab_recorder_is_on(const AbRecorder *recorder);

/* How many of its recordings have lost anything, to a full or slow disk. */
guint ab_recorder_loss_count(AbRecorder *recorder);

/* Adds the member "recording" to the object that is open in `json`, while it is on. */
void ab_recorder_describe(AbRecorder *recorder, JsonBuilder *json);

/* --- Inputs: call these just before the input goes to the engine, with the same time. --- */

void ab_recorder_add(AbRecorder *recorder, gint64 time_us, int channel, int character,
                     const void *data, gsize size);

/* An OSC packet. `sender` is for people to read. */
void ab_recorder_add_commands(AbRecorder *recorder, gint64 time_us, GBytes *packet,
                              const char *sender);

/* A notice for a character's GRETA driver. */
void ab_recorder_add_notice(AbRecorder *recorder, gint64 time_us, int character,
                            const AbGretaNotice *notice);

/* A call of ab_scene_reload(). The whole configuration is kept, since its file may change again. */
void ab_recorder_add_blueprint(AbRecorder *recorder, gint64 time_us, const AbBlueprint *blueprint);

/* A call of ab_scene_fail_cue(). */
void ab_recorder_add_cue_failure(AbRecorder *recorder, gint64 time_us, const char *cue,
                                 const char *why);

/* The recording has begun in the middle of something that it cannot hold, as in "walking". */
void ab_recorder_add_lack(AbRecorder *recorder, gint64 time_us, const char *character,
                          const char *doing);

/* Whether a record's JSON, which may be NULL, is of that kind. `error` then says what is lost. */
gboolean ab_record_tells_of_lack(JsonNode *root, GError **error);

/* --- What came of them. --- */

/* Each command that the scene has accepted, whether the recorder is on or not: /record begins with
 * what they have set. The same goes for events. */
void ab_recorder_see_command(AbRecorder *recorder, const AbCommand *command,
                             const AbOutcome *outcome);

/* /error if `error` is set, else /ok, with the id if there is one. */
void ab_recorder_add_answer(AbRecorder *recorder, const char *address, const char *id,
                            const GError *error);
void ab_recorder_add_event(AbRecorder *recorder, const AbEvent *event);
void ab_recorder_add_cue_command(AbRecorder *recorder, gint64 time_us, const char *cue,
                                 const AbCommand *command);
