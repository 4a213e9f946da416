#include "link/speech_source.h"

#include <string.h>

#include "animblend/base/error.h"
#include "animblend/greta/settings.h"
#include "link/confined_file.h"

static const struct {
    const char *address;
    int id, timings; /* the places of those arguments, or -1 */
} COMMANDS[] = {
    [AB_SPEECH_SPEAK] = {"/character/C/speak", 1, 2},
    [AB_SPEECH_SAY] = {"/character/C/say", 1, -1},
    [AB_SPEECH_OPEN] = {"/character/C/speak/open", 0, 3},
    [AB_SPEECH_WRITE] = {"/character/C/speak/write", 0, -1},
    [AB_SPEECH_CLOSE] = {"/character/C/speak/close", 0, -1},
};

AbSpeechCommand ab_speech_command(const AbOutcome *outcome) {
    for (AbSpeechCommand i = AB_SPEECH_SPEAK; i < G_N_ELEMENTS(COMMANDS); i++) {
        if (outcome->action == AB_ACTION_HOST &&
            g_str_equal(outcome->row->address, COMMANDS[i].address)) {
            return i;
        }
    }
    return AB_SPEECH_NO_COMMAND;
}

gboolean ab_speech_takes(const AbOutcome *outcome) {
    return ab_speech_command(outcome) != AB_SPEECH_NO_COMMAND;
}

/* NULL if it is absent, or an empty string that only holds its place. */
static const AbArgument *argument_at(const AbCommand *command, int place) {
    const AbArgument *argument =
        place >= 0 && place < command->argument_count ? &command->arguments[place] : NULL;
    return argument && (argument->type != AB_ARGUMENT_STRING || argument->size > 0) ? argument
                                                                                    : NULL;
}

char *ab_speech_command_id(const AbSpeechCall *call) {
    const AbArgument *id =
        argument_at(call->command, COMMANDS[ab_speech_command(call->outcome)].id);
    return id ? ab_argument_id(id) : NULL;
}

static AbFileSource read_file(const AbArgument *argument, gboolean is_content) {
    return is_content ? (AbFileSource){g_bytes_new(argument->data, argument->size), NULL}
                      : (AbFileSource){NULL, g_strdup(argument->data)};
}

/* Timings may also be the text itself, which no path looks like. */
static AbFileSource read_timings(const AbArgument *argument) {
    return read_file(argument, argument->type == AB_ARGUMENT_BLOB ||
                                   strpbrk(argument->data, "\n\t\"") != NULL);
}

static gboolean read_format(AbSpeechSource *source, const AbCommand *command, GError **error) {
    double rate = command->arguments[1].number;
    double channels = command->argument_count > 2 ? command->arguments[2].number : 1;
    if (rate != floor(rate) || channels != floor(channels)) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "expected a whole rate and number of channels, not %g and %g", rate,
                       channels);
    }
    source->rate = (int)rate;
    source->channels = (int)channels;
    return ab_sound_check_format(source->rate, source->channels, error);
}

gboolean ab_speech_source_read(AbSpeechSource *source, const AbSpeechCall *call,
                               const AbConfig *config, GError **error) {
    const AbCharacterInfo *info = call->outcome->character->info;
    const AbArgument *first = &call->command->arguments[0];
    AbSpeechCommand command = ab_speech_command(call->outcome);
    *source = (AbSpeechSource){0};
    if (command == AB_SPEECH_OPEN && !read_format(source, call->command, error)) {
        return FALSE;
    }
    if (command == AB_SPEECH_SPEAK) {
        source->sound = read_file(first, first->type == AB_ARGUMENT_BLOB);
    } else if (command == AB_SPEECH_SAY) {
        const AbVoiceSettings *voice = ab_character_settings(info, &AB_VOICE_CONTROLLER);
        source->program = (AbVoiceProgram){g_strdupv(voice->command), g_strdup(config->folder),
                                           voice->timeout_us};
        source->text = g_strdup(first->data);
    }
    const AbArgument *timings = argument_at(call->command, COMMANDS[command].timings);
    source->timings = timings ? read_timings(timings) : (AbFileSource){0};
    g_auto(GStrv) folders =
        ab_greta_folders_read(ab_xml_child(info->element, "greta"), config->folder);
    source->folders = ab_folders_for_sender(folders, call->remote);
    return TRUE;
}
