/* The JSON records that say which scene a recording is of: its first, and one for each reload. */
#pragma once

#include <json-glib/json-glib.h>

#include "animblend/net/recording.h"
#include "animblend/scene/blueprint.h"

typedef struct {
    char *text;       /* the configuration, with its cues' lines in it */
    char *folder;     /* where its paths start */
    char *checksum;   /* of the daemon's own configuration; or NULL */
    GPtrArray *names; /* the characters, as the records that follow number them; or NULL */
} AbRecordedScene;

#define AB_RECORDED_START "scene"
#define AB_RECORDED_RELOAD "reload"

/* Adds members to the object that is open in `json`; `member` is one of the two above. `standing`
 * is the blueprint's configuration, or one that starts as its scene now stands. */
void ab_recorded_scene_write(JsonBuilder *json, const char *member, const AbBlueprint *blueprint,
                             const AbConfig *standing);

/* NULL if it is not such a record. */
AbRecordedScene *ab_recorded_scene_read(const AbRecord *record, const char *member);
void ab_recorded_scene_free(AbRecordedScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbRecordedScene, ab_recorded_scene_free)

/* The configuration, with its paths starting from `folder`. It names no program to run: a
 * recording may come from anyone. */
AbConfig *ab_recorded_scene_parse(const AbRecordedScene *scene, const char *folder, GError **error);
