#include "animblend/net/recorder.h"

#include <errno.h>
#include <string.h>

#include "animblend/base/destination.h"
#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/json.h"
#include "animblend/import/json.h"
#include "animblend/net/osc.h"
#include "animblend/net/recorded_scene.h"
#include "animblend/platform/files.h"
#include "animblend/scene/config_files.h"
#include "net/record_writer.h"
#include "net/recorded_settings.h"

#define EXTENSION ".abrec"
#define PRIVATE_FOLDER 0700
/* The wall clock is noted again once it has been set, or the machine has slept, by this much. */
#define WALL_JUMP_US (20 * G_TIME_SPAN_MILLISECOND)

struct AbRecorder {
    const AbScene *scene;
    AbSettings *settings;
    guint losses; /* of the recordings that have ended */

    AbRecordWriter *writer; /* atomic; NULL while it is off */
    gint64 first_tick;      /* the engine's, at the recording's time 0 */
    gint64 latest_us;       /* the engine's time at the last record */
    gint64 wall_origin_us;
    gint64 wall_lead_us; /* of the wall clock over the monotonic one */
    char *sender;        /* of the last command */
};

AbRecorder *ab_recorder_new(const AbScene *scene) {
    AbRecorder *recorder = g_new0(AbRecorder, 1);
    recorder->scene = scene;
    recorder->settings = ab_settings_new();
    return recorder;
}

void ab_recorder_free(AbRecorder *recorder) {
    if (recorder) {
        ab_recorder_stop(recorder, recorder->latest_us);
        ab_settings_free(recorder->settings);
        g_free(recorder);
    }
}

gboolean ab_recorder_is_on(const AbRecorder *recorder) {
    return recorder && g_atomic_pointer_get(&recorder->writer) != NULL;
}

static const AbConfig *running_config(const AbRecorder *recorder) {
    return ab_blueprint_config(ab_scene_blueprint(recorder->scene));
}

static const xmlNode *find_folder(const AbConfig *config) {
    return ab_xml_child(config->root, "recordings");
}

/* --- Records --- */

/* Ticks' times are rounded, so a plain difference could put an input in the wrong one. */
static gint64 recorded_time_us(const AbRecorder *recorder, gint64 time_us) {
    const AbScene *scene = recorder->scene;
    double rate = running_config(recorder)->rate;
    gint64 tick = (gint64)((double)time_us * rate / G_USEC_PER_SEC);
    tick += ab_scene_tick_time_us(scene, tick) < time_us;
    gint64 early_us = ab_scene_tick_time_us(scene, tick) - time_us;
    tick -= recorder->first_tick;
    return tick <= 0 ? 0
                     : MAX(ab_scene_tick_time_us(scene, tick) - early_us,
                           ab_scene_tick_time_us(scene, tick - 1) + 1);
}

void ab_recorder_add(AbRecorder *recorder, gint64 time_us, int channel, int character,
                     const void *data, gsize size) {
    if (ab_recorder_is_on(recorder)) {
        recorder->latest_us = MAX(recorder->latest_us, time_us);
        g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
        const AbRecord record = {recorded_time_us(recorder, recorder->latest_us), channel,
                                 character, bytes};
        ab_record_writer_add(recorder->writer, &record);
    }
}

static void add_bytes(AbRecorder *recorder, gint64 time_us, int channel, GBytes *bytes) {
    ab_recorder_add(recorder, time_us, channel, 0, g_bytes_get_data(bytes, NULL),
                    g_bytes_get_size(bytes));
}

static JsonBuilder *begin_json(void) {
    return json_builder_begin_object(json_builder_new());
}

static void add_json(AbRecorder *recorder, gint64 time_us, int character, JsonBuilder *json) {
    g_autoptr(JsonNode) root = json_builder_get_root(json_builder_end_object(json));
    g_autofree char *text = json_to_string(root, FALSE);
    ab_recorder_add(recorder, time_us, AB_RECORD_JSON, character, text, strlen(text));
}

static gint64 measure_wall_lead_us(void) {
    return g_get_real_time() - g_get_monotonic_time();
}

static void follow_wall_clock(AbRecorder *recorder) {
    gint64 jump_us = measure_wall_lead_us() - recorder->wall_lead_us;
    if (ABS(jump_us) > WALL_JUMP_US) {
        recorder->wall_lead_us += jump_us;
        recorder->wall_origin_us += jump_us;
        g_autoptr(JsonBuilder) json = begin_json();
        ab_json_add_int(json, "wall_us", recorder->wall_origin_us);
        add_json(recorder, recorder->latest_us, 0, json);
    }
}

static void add_sent(AbRecorder *recorder, gint64 time_us, int channel, GBytes *packet,
                     const char *sender) {
    follow_wall_clock(recorder);
    if (g_strcmp0(recorder->sender, sender) != 0) {
        g_free(recorder->sender);
        recorder->sender = g_strdup(sender);
        ab_recorder_add(recorder, time_us, AB_RECORD_SENDER, 0, sender, strlen(sender));
    }
    add_bytes(recorder, time_us, channel, packet);
}

void ab_recorder_add_commands(AbRecorder *recorder, gint64 time_us, GBytes *packet,
                              const char *sender) {
    if (ab_recorder_is_on(recorder)) {
        add_sent(recorder, time_us, AB_RECORD_OSC, packet, sender);
    }
}

void ab_recorder_add_cue_command(AbRecorder *recorder, gint64 time_us, const char *cue,
                                 const AbCommand *command) {
    if (ab_recorder_is_on(recorder)) {
        g_autoptr(GBytes) message = ab_osc_encode(command);
        g_autofree char *sender = g_strconcat("cue ", cue, NULL);
        add_sent(recorder, time_us, AB_RECORD_CUED, message, sender);
    }
}

void ab_recorder_add_notice(AbRecorder *recorder, gint64 time_us, int character,
                            const AbGretaNotice *notice) {
    if (ab_recorder_is_on(recorder)) {
        g_autoptr(JsonBuilder) json = begin_json();
        ab_greta_notice_write(notice, json);
        add_json(recorder, time_us, character, json);
    }
}

void ab_recorder_add_blueprint(AbRecorder *recorder, gint64 time_us, const AbBlueprint *blueprint) {
    if (ab_recorder_is_on(recorder)) {
        g_autoptr(JsonBuilder) json = begin_json();
        ab_recorded_scene_write(json, AB_RECORDED_RELOAD, blueprint,
                                ab_blueprint_config(blueprint));
        add_json(recorder, time_us, 0, json);
    }
}

void ab_recorder_add_cue_failure(AbRecorder *recorder, gint64 time_us, const char *cue,
                                 const char *why) {
    if (ab_recorder_is_on(recorder)) {
        g_autoptr(JsonBuilder) json = begin_json();
        ab_json_add_string(json, "cue", cue);
        ab_json_add_string(json, "failed", why);
        add_json(recorder, time_us, 0, json);
    }
}

void ab_recorder_add_lack(AbRecorder *recorder, gint64 time_us, const char *character,
                          const char *doing) {
    g_autoptr(JsonBuilder) json = begin_json();
    ab_json_add_string(json, "lacks", doing);
    ab_json_add_string(json, "of", character);
    add_json(recorder, time_us, 0, json);
}

gboolean ab_record_tells_of_lack(JsonNode *root, GError **error) {
    const char *lacks = ab_json_text(ab_json_get(root, "lacks"), NULL);
    if (lacks) {
        ab_error_set(error, AB_ERROR_INVALID,
                     "the recording began while %s was %s, and does not hold the rest of that",
                     ab_json_text(ab_json_get(root, "of"), ""), lacks);
    }
    return lacks != NULL;
}

void ab_recorder_see_command(AbRecorder *recorder, const AbCommand *command,
                             const AbOutcome *outcome) {
    if (outcome->row && find_folder(running_config(recorder))) {
        ab_settings_see_command(recorder->settings, command, outcome);
    }
}

void ab_recorder_add_answer(AbRecorder *recorder, const char *address, const char *id,
                            const GError *error) {
    if (ab_recorder_is_on(recorder)) {
        g_autoptr(GBytes) answer = error ? ab_osc_message("/error", "ss", address, error->message)
                                         : ab_osc_message("/ok", id ? "ss" : "s", address, id);
        add_bytes(recorder, recorder->latest_us, AB_RECORD_ANSWER, answer);
    }
}

/* An event's time is its tick's, which can be later than that of the next input. So it goes in the
 * message, and the record is dated like the one before. */
void ab_recorder_add_event(AbRecorder *recorder, const AbEvent *event) {
    if (find_folder(running_config(recorder))) {
        ab_settings_see_event(recorder->settings, event);
    }
    if (ab_recorder_is_on(recorder)) {
        follow_wall_clock(recorder);
        g_autofree char *address = g_strconcat("/event/", event->name, NULL);
        g_autoptr(GBytes) message = ab_osc_message(
            address, "ssssd", event->character->name, event->id, event->state, event->detail,
            (double)recorded_time_us(recorder, event->time_us) / G_USEC_PER_SEC);
        add_bytes(recorder, recorder->latest_us, AB_RECORD_ANSWER, message);
    }
}

/* --- Beginning and ending --- */

void ab_recorder_stop(AbRecorder *recorder, gint64 now_us) {
    if (ab_recorder_is_on(recorder)) {
        AbRecordWriter *writer = g_atomic_pointer_exchange(&recorder->writer, NULL);
        gint64 end_us = recorded_time_us(recorder, MAX(now_us, recorder->latest_us));
        recorder->losses += !ab_record_writer_close(writer, end_us);
        g_clear_pointer(&recorder->sender, g_free);
    }
}

static gboolean open_file(AbRecorder *recorder, const char *path, gint64 now_us, GError **error) {
    if (ab_blueprint_uses_file(ab_scene_blueprint(recorder->scene), path)) {
        return ab_fail(error, AB_ERROR_USAGE,
                       "%s: the scene uses this file; choose another name for the recording", path);
    }
    if (recorder->writer && ab_path_is_same_file(path, ab_record_writer_path(recorder->writer))) {
        ab_recorder_stop(recorder, now_us); /* a trial run again */
    }
    AbRecordWriter *writer = ab_record_writer_open(path, error);
    if (writer) {
        ab_recorder_stop(recorder, now_us);
        g_atomic_pointer_set(&recorder->writer, writer);
    }
    return writer != NULL;
}

static void add_head(AbRecorder *recorder, const AbConfig *standing, gint64 first_tick,
                     gint64 wall_origin_us) {
    recorder->first_tick = first_tick;
    recorder->latest_us = ab_scene_tick_time_us(recorder->scene, first_tick);
    recorder->wall_origin_us = wall_origin_us;
    recorder->wall_lead_us = measure_wall_lead_us();
    g_autoptr(JsonBuilder) json = begin_json();
    ab_json_add_string(json, "animblend", AB_VERSION);
    ab_json_add_int(json, "wall_us", wall_origin_us);
    ab_recorded_scene_write(json, AB_RECORDED_START, ab_scene_blueprint(recorder->scene), standing);
    add_json(recorder, recorder->latest_us, 0, json);
}

gboolean ab_recorder_start(AbRecorder *recorder, const char *path, gint64 now_us, GError **error) {
    gint64 wall_origin_us = g_get_real_time() - now_us;
    if (!open_file(recorder, path, now_us, error)) {
        return FALSE;
    }
    add_head(recorder, running_config(recorder), 0, wall_origin_us);
    return TRUE;
}

static char *path_for_name(const AbConfig *config, const char *name, GError **error) {
    g_autofree char *folder = ab_config_path(config, find_folder(config), "folder");
    g_autofree char *in_folder = g_strconcat("./", name, NULL);
    if (!folder) {
        ab_error_set(error, AB_ERROR_INVALID,
                     "the configuration has no <recordings folder=\"...\"/> to record in");
    } else if (!*name || *name == '.' || strpbrk(name, "/\\")) {
        ab_error_set(error, AB_ERROR_INVALID,
                     "\"%s\" is not a name for a recording: expected one with no slash in it and "
                     "no dot in front",
                     name);
    } else if (ab_path_is_special(in_folder)) {
        ab_error_set(error, AB_ERROR_INVALID,
                     "\"%s\" is not a name for a recording: to Windows it is no plain file", name);
    } else if (g_mkdir_with_parents(folder, PRIVATE_FOLDER) != 0) {
        ab_error_set(error, AB_ERROR_IO, "%s: %s", folder, g_strerror(errno));
    } else {
        gboolean has_extension =
            ab_path_has_extension(name, EXTENSION) || ab_path_has_extension(name, EXTENSION ".gz");
        return g_strconcat(folder, G_DIR_SEPARATOR_S, name, has_extension ? "" : EXTENSION, NULL);
    }
    return NULL;
}

char *ab_recorder_switch(AbRecorder *recorder, const char *name, AbConfig *standing, gint64 now_us,
                         GError **error) {
    if (!name) {
        char *path = g_strdup(recorder->writer ? ab_record_writer_path(recorder->writer) : "");
        ab_recorder_stop(recorder, now_us);
        return path;
    }
    /* It starts on a tick, so that a bake's ticks fall where the daemon's did. */
    gint64 tick = MAX(ab_scene_next_tick(recorder->scene, now_us) - 1, 0);
    gint64 origin_us = ab_scene_tick_time_us(recorder->scene, tick);
    gint64 wall_origin_us = g_get_real_time() - (now_us - origin_us);
    g_autofree char *path = path_for_name(running_config(recorder), name, error);
    if (!path || !open_file(recorder, path, now_us, error)) {
        return NULL;
    }
    g_autoptr(GPtrArray) settings =
        ab_settings_restore(recorder->settings, recorder->scene, standing);
    add_head(recorder, standing, tick, wall_origin_us);
    for (guint i = 0; i < settings->len; i++) {
        add_bytes(recorder, origin_us, AB_RECORD_SETTING, settings->pdata[i]);
    }
    return g_steal_pointer(&path);
}

guint ab_recorder_loss_count(AbRecorder *recorder) {
    return recorder->losses + (recorder->writer && ab_record_writer_has_failed(recorder->writer));
}

void ab_recorder_describe(AbRecorder *recorder, JsonBuilder *json) {
    if (ab_recorder_is_on(recorder)) {
        ab_json_begin_object(json, "recording");
        ab_record_writer_describe(recorder->writer, json);
        json_builder_end_object(json);
    }
}
