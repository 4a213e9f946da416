/* A voice's inputs in a recording. The mouths are kept with the sound, so a recording plays the
 * same whatever has become of its files, its voice or the model. docs/recordings.md has the bytes.
 */
#pragma once

#include "animblend/control/voice.h"
#include "animblend/net/recorder.h"

/* Does nothing unless the recorder is on. */
void ab_speech_record_add(AbRecorder *recorder, gint64 time_us, const AbCharacterView *character,
                          const AbSpeechNotice *notice);

/* For a recording that has just begun: adds what is left of the speech that is under way. */
void ab_speech_record_add_open(AbRecorder *recorder, const AbScene *scene, gint64 time_us);

/* Hands a record of AB_RECORD_SPEECH to the configured character that it is for, or to the spawned
 * copy that it names; `configured` may be NULL. */
gboolean ab_speech_record_play(AbScene *scene, const AbCharacterView *configured,
                               const AbRecord *record, GError **error);
