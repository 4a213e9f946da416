/* `animblend log` on a long recording: the demo's GRETA traffic without a pause, a tracker that
 * moves an object 30 times a second, and an event each second. */
#include <glib/gstdio.h>

#include "animblend/base/file.h"
#include "animblend/net/osc.h"
#include "animblend/replay/command_log.h"
#include "bench/race.h"

#define DEMO "config/demo/push-demo.abrec"
#define COMMANDS_PER_SECOND 30
#define MOST_ROUNDS 3 /* each reads half a gigabyte */

typedef struct {
    char *folder, *recording, *table;
} Files;

static void files_clear(Files *files) {
    const char *const paths[] = {files->recording, files->table, files->folder};
    for (gsize i = 0; files->folder && i < G_N_ELEMENTS(paths); i++) {
        g_remove(paths[i]);
        g_free((char *)paths[i]);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Files, files_clear)

/* Takes the message. */
static void put(GByteArray *out, gint64 time_us, int channel, GBytes *message) {
    ab_recording_put_record(out, &(AbRecord){time_us, channel, 0, message});
    g_bytes_unref(message);
}

static void put_command(GByteArray *out, gint64 index) {
    gint64 time_us = index * G_USEC_PER_SEC / COMMANDS_PER_SECOND;
    double seconds = (double)time_us / G_USEC_PER_SEC;
    put(out, time_us, AB_RECORD_OSC,
        ab_osc_message("/object/visitor", "fff", sin(seconds), 1.6, cos(seconds)));
    put(out, time_us, AB_RECORD_ANSWER, ab_osc_message("/ok", "s", "/object/visitor"));
    if (index % COMMANDS_PER_SECOND == 0) {
        put(out, time_us, AB_RECORD_ANSWER,
            ab_osc_message("/event/word", "ssssd", "agent", "question", "started", "why", seconds));
    }
}

/* One pass of the demo, with the commands that fall in it. Gives its end. */
static gint64 put_pass(GByteArray *out, gint64 start_us, gint64 *commands) {
    g_autoptr(GBytes) bytes = ab_resource_load(DEMO);
    g_autoptr(AbRecording) demo = ab_recording_open_bytes(bytes, DEMO, NULL);
    gint64 time_us = start_us;
    for (const AbRecord *record = NULL; (record = ab_recording_next(demo, NULL));) {
        time_us = start_us + record->time_us;
        while (*commands * G_USEC_PER_SEC / COMMANDS_PER_SECOND <= time_us) {
            put_command(out, (*commands)++);
        }
        put(out, time_us, record->channel, g_bytes_ref(record->bytes));
    }
    return time_us;
}

static gboolean write_recording(const char *path, int seconds, GError **error) {
    static const char HEAD[] = "{\"wall_us\":1700000000000000}";
    g_autoptr(AbOutputFile) file = ab_output_file_new(path, "bench", TRUE, error);
    g_autoptr(GByteArray) out = g_byte_array_new();
    ab_recording_put_header(out);
    put(out, 0, AB_RECORD_JSON, g_bytes_new_static(HEAD, strlen(HEAD)));
    gboolean written = file != NULL;
    for (gint64 time_us = 0, commands = 0; written && time_us < seconds * G_TIME_SPAN_SECOND;) {
        time_us = put_pass(out, time_us, &commands);
        written = ab_output_file_write(file, out->data, out->len, error);
        g_byte_array_set_size(out, 0);
    }
    return written && ab_output_file_commit(file, error);
}

static void make_table(gpointer data) {
    const Files *files = data;
    g_autoptr(AbRecording) recording = ab_recording_open(files->recording, NULL);
    g_autoptr(AbOutputFile) table = ab_output_file_new(files->table, "log", TRUE, NULL);
    g_autofree char *loss = NULL;
    gboolean made = recording && table && ab_command_log_read(recording, table, &loss, NULL) &&
                    ab_output_file_commit(table, NULL);
    g_assert(made);
}

static void only_read(gpointer files) {
    g_autoptr(AbRecording) recording = ab_recording_open(((Files *)files)->recording, NULL);
    while (ab_recording_next(recording, NULL)) {
    }
}

gboolean ab_bench_log(const AbBenchOptions *options, const char *name, int seconds,
                      GError **error) {
    g_auto(Files) files = {.folder = g_dir_make_tmp("animblend-bench-XXXXXX", error)};
    if (!files.folder) {
        return FALSE;
    }
    files.recording = g_build_filename(files.folder, "hour.abrec", NULL);
    files.table = g_build_filename(files.folder, "hour.csv", NULL);
    if (!write_recording(files.recording, seconds, error)) {
        return FALSE;
    }
    AbBenchOptions few = *options;
    few.rounds = MIN(few.rounds, MOST_ROUNDS);
    ab_race(&few,
            (AbBenchResult){.name = name, .unit = "recorded second", .baseline = "reading it"},
            &(AbContender){.run = make_table, .data = &files, .repeats = 1, .units = seconds},
            &(AbContender){.run = only_read, .data = &files, .repeats = 1, .units = seconds});
    return TRUE;
}
