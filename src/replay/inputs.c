#include "animblend/replay/inputs.h"

#include <string.h>

#include "animblend/base/destination.h"
#include "animblend/base/error.h"
#include "animblend/import/sound.h"
#include "replay/record_source.h"

struct AbInputs {
    GPtrArray *paths;
    GPtrArray *sources;
    AbFileRequest request;
    AbInputsSummary summary;
    GPtrArray *cuts; /* a message for each recording that falls short */
};

/* --- Opening --- */

gboolean ab_inputs_rewind(AbInputs *inputs, GError **error) {
    for (guint i = 0; i < inputs->sources->len; i++) {
        if (!ab_record_source_rewind(inputs->sources->pdata[i], error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static void summarise_record(AbInputsSummary *summary, const AbRecord *record) {
    int channel = record->channel & ~AB_RECORD_OURS;
    if ((channel >= AB_RECORD_FAP && channel <= AB_RECORD_LAST) ||
        record->channel == AB_RECORD_END) {
        summary->end_us = MAX(summary->end_us, record->time_us);
    }
    summary->has_frames |= ab_record_is_from_greta(record);
    summary->has_commands |= channel == AB_RECORD_COMMAND;
    summary->has_osc |= record->channel == AB_RECORD_OSC || record->channel == AB_RECORD_SETTING;
    summary->has_notices |= record->channel == AB_RECORD_JSON;
}

static gboolean summarise_recording(AbInputs *inputs, AbRecordSource *source, GError **error) {
    AbInputsSummary *summary = &inputs->summary;
    gboolean readable = ab_record_source_rewind(source, error);
    AbRecordedScene *start =
        source->head ? ab_recorded_scene_read(source->head, AB_RECORDED_START) : NULL;
    if (start) {
        g_ptr_array_add(summary->scenes, start);
    }
    for (; readable && source->head; readable = ab_record_source_advance(source, error)) {
        summarise_record(summary, source->head);
    }
    char *loss = readable ? ab_recording_describe_loss(source->recording, start != NULL) : NULL;
    if (loss) {
        g_ptr_array_add(inputs->cuts, loss);
    }
    summary->is_private |= !source->bytes && ab_file_is_private(source->path);
    return readable;
}

/* Takes `inputs`, whose sources have all been added. */
static AbInputs *finish_opening(AbInputs *inputs, GError **error) {
    AbInputsSummary *summary = &inputs->summary;
    summary->has_records = inputs->sources->len > 0;
    gboolean readable = TRUE;
    for (guint i = 0; readable && i < inputs->sources->len; i++) {
        AbRecordSource *source = inputs->sources->pdata[i];
        if (source->file) {
            summary->end_us = MAX(summary->end_us, ab_record_source_frames_end_us(source));
            summary->has_frames = TRUE;
        } else {
            readable = summarise_recording(inputs, source, error);
        }
    }
    if (!readable || !ab_inputs_rewind(inputs, error)) {
        g_clear_pointer(&inputs, ab_inputs_free);
    }
    return inputs;
}

static AbInputs *inputs_new(int character) {
    AbInputs *inputs = g_new(AbInputs, 1);
    *inputs = (AbInputs){
        .paths = g_ptr_array_new_with_free_func(g_free),
        .sources = g_ptr_array_new_with_free_func((GDestroyNotify)ab_record_source_free),
        .request = {.character = character, .first_number = G_MAXINT32},
        .summary.scenes = g_ptr_array_new_with_free_func((GDestroyNotify)ab_recorded_scene_free),
        .summary.scripts = g_ptr_array_new_with_free_func((GDestroyNotify)ab_script_unref),
        .cuts = g_ptr_array_new_with_free_func(g_free),
    };
    return inputs;
}

/* Takes the script, which may be NULL. */
static gboolean add_script(AbInputsSummary *summary, AbScript *script) {
    if (!script) {
        return FALSE;
    }
    g_ptr_array_add(summary->scripts, script);
    summary->has_osc = TRUE;
    gint64 time_us = 0;
    for (guint i = 0; i < script->lines->len; i++) {
        const AbScriptLine *line = ab_script_line(script, i);
        time_us = line->time_us + (line->timing == AB_SCRIPT_AT ? 0 : time_us);
        summary->end_us = MAX(summary->end_us, time_us);
    }
    return TRUE;
}

static gboolean add_file(AbInputs *inputs, const char *path, GError **error) {
    g_ptr_array_add(inputs->paths, g_strdup(path));
    if (ab_path_is_sound(path)) {
        g_auto(AbSound) sound = {0};
        inputs->summary.has_sounds = TRUE;
        return ab_sound_load(path, &sound, error);
    }
    if (ab_path_is_script(path)) {
        return add_script(&inputs->summary, ab_script_load(path, error));
    }
    AbRecordSource *source = ab_path_is_mpeg4(path)
                                 ? ab_record_source_load_frames(path, &inputs->request, error)
                                 : ab_record_source_new_recording(path, NULL);
    if (source) {
        g_ptr_array_add(inputs->sources, source);
    }
    return source != NULL;
}

AbInputs *ab_inputs_open(const char *const *paths, int character, GError **error) {
    g_autoptr(AbInputs) inputs = inputs_new(character);
    for (; *paths; paths++) {
        if (!add_file(inputs, *paths, error)) {
            return NULL;
        }
    }
    return finish_opening(g_steal_pointer(&inputs), error);
}

AbInputs *ab_inputs_open_bytes(GBytes *bytes, const char *name, GError **error) {
    AbInputs *inputs = inputs_new(0);
    g_ptr_array_add(inputs->sources, ab_record_source_new_recording(name, bytes));
    return finish_opening(inputs, error);
}

void ab_inputs_free(AbInputs *inputs) {
    if (inputs) {
        g_ptr_array_unref(inputs->paths);
        g_ptr_array_unref(inputs->sources);
        g_ptr_array_unref(inputs->summary.scenes);
        g_ptr_array_unref(inputs->summary.scripts);
        g_ptr_array_unref(inputs->cuts);
        g_free(inputs->request.character_name);
        g_free(inputs->request.id);
        g_free(inputs);
    }
}

/* --- Sound files --- */

static void append_quoted(GString *line, const char *word) {
    g_autoptr(GString) escaped = g_string_new(word);
    g_string_replace(escaped, "\"", "\"\"", 0);
    g_string_append_printf(line, " \"%s\"", escaped->str);
}

/* The request is named after the file. */
static AbScript *speak(const char *character, const char *path, const char *timings,
                       GError **error) {
    g_autofree char *escaped = g_uri_escape_string(character, NULL, TRUE);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *id = g_strndup(name, strrchr(name, '.') - name);
    g_autofree char *folder = g_get_current_dir();
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "0 \"/character/%s/speak\"", escaped);
    append_quoted(line, absolute);
    append_quoted(line, id);
    if (timings) {
        append_quoted(line, timings);
    }
    if (!g_utf8_validate(line->str, -1, NULL)) {
        ab_error_set(error, AB_ERROR_INVALID, "%s: the path is not UTF-8; rename it", absolute);
        return NULL;
    }
    return ab_script_parse(line->str, &(AbScriptPlace){path, 1, folder}, error);
}

gboolean ab_inputs_give_files(AbInputs *inputs, const char *character, const char *timings,
                              GError **error) {
    g_assert(inputs->request.character_name == NULL);
    inputs->request.character_name = g_strdup(character);
    int sounds = 0;
    for (guint i = 0; i < inputs->paths->len; i++) {
        const char *path = inputs->paths->pdata[i];
        sounds += ab_path_is_sound(path);
        if (ab_path_is_sound(path) &&
            !add_script(&inputs->summary, speak(character, path, timings, error))) {
            return FALSE;
        }
    }
    return !timings || sounds == 1 ||
           ab_fail(error, AB_ERROR_USAGE, "--timings goes with exactly one sound file");
}

/* --- Playing --- */

const AbInputsSummary *ab_inputs_summary(const AbInputs *inputs) {
    return &inputs->summary;
}

gboolean ab_inputs_use_file(const AbInputs *inputs, const char *path) {
    gboolean used = ab_paths_have_file(inputs->paths, path);
    for (guint i = 0; i < inputs->summary.scripts->len; i++) {
        used |= ab_paths_have_file(((AbScript *)inputs->summary.scripts->pdata[i])->files, path);
    }
    return used;
}

static AbRecordSource *find_earliest(const AbInputs *inputs) {
    AbRecordSource *earliest = NULL;
    for (guint i = 0; i < inputs->sources->len; i++) {
        AbRecordSource *source = inputs->sources->pdata[i];
        if (source->head && (!earliest || source->head->time_us < earliest->head->time_us)) {
            earliest = source;
        }
    }
    return earliest;
}

const AbRecord *ab_inputs_peek(const AbInputs *inputs) {
    const AbRecordSource *source = find_earliest(inputs);
    return source ? source->head : NULL;
}

const char *ab_inputs_character_name(const AbInputs *inputs, int index) {
    const AbRecordSource *source = find_earliest(inputs);
    g_assert(source != NULL && index >= 0);
    const GPtrArray *names = source->scene ? source->scene->names : NULL;
    if (!names) {
        return source->file ? inputs->request.character_name : NULL;
    }
    return (guint)index < names->len ? names->pdata[index] : "";
}

gboolean ab_inputs_advance(AbInputs *inputs, GError **error) {
    AbRecordSource *source = find_earliest(inputs);
    return !source || ab_record_source_advance(source, error);
}

void ab_inputs_report(gint64 time_us, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = g_utf8_make_valid(message, -1);
    g_printerr("animblend: at %.3f s: %s\n", (double)time_us / G_USEC_PER_SEC, text);
}

guint ab_inputs_report_cuts(const AbInputs *inputs) {
    for (guint i = 0; i < inputs->cuts->len; i++) {
        g_printerr("animblend: %s\n", (const char *)inputs->cuts->pdata[i]);
    }
    return inputs->cuts->len;
}
