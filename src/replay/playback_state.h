/* What playback.c and playback_commands.c share. */
#pragma once

#include "animblend/link/speech_link.h"
#include "animblend/net/osc.h"
#include "animblend/replay/playback.h"
#include "replay/playback_notices.h"

struct AbPlayback {
    AbScene *scene;
    AbInputs *inputs;
    AbPlaybackOptions options;
    gboolean by_daemon; /* the records hold what came of each command, so it is not done again */
    AbPlaybackNotices *notices;
    AbSpeechLink *speech;
    gboolean told_of_stranger;
    guint losses;
    guint refusals, recorded_refusals;

    char *sender;     /* of the recorded commands */
    GHashTable *cues; /* the names of those that have been started; TRUE if they need serving */
};

/* Tells of something in a record that is lost to this run. */
void ab_playback_lose(AbPlayback *playback, const AbRecord *record, const GError *cause);

/* The character at an index in the present record's recording; NULL if it is not in the scene. */
const AbCharacterView *ab_playback_character(AbPlayback *playback, const AbRecord *record,
                                             int index);

/* Whether the record is of a line that the engine runs again by itself. */
gboolean ab_playback_is_own_line(const AbPlayback *playback, const AbRecord *record);

/* Once the engine has run such a line: hands over what the daemon made of it in that tick. */
gboolean ab_playback_feed_line(AbPlayback *playback, gint64 time_us, GError **error);

/* A record of AB_RECORD_OSC, _FACE, _SENDER, _SETTING, _ANSWER or _CUED. */
void ab_playback_play_osc(AbPlayback *playback, const AbRecord *record);
