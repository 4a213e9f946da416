#include "animblend/check/check_voice.h"

#include <string.h>

#include "animblend/control/voice.h"

void ab_check_voice(AbReport *report, const AbConfig *config, const AbCharacterInfo *character) {
    const AbVoiceSettings *voice = ab_character_settings(character, &AB_VOICE_CONTROLLER);
    if (!voice->command) {
        return;
    }
    const char *name = voice->command[0];
    g_autofree char *program = strpbrk(name, "/" G_DIR_SEPARATOR_S)
                                   ? g_canonicalize_filename(name, config->folder)
                                   : g_strdup(name);
    g_autofree char *found = g_find_program_in_path(program);
    if (!found) {
        ab_report_finding(report, AB_FINDING_WARNING,
                          "Install it, or give its path in <voice command>. Until then, say fails.",
                          "the voice's program, %s, is not there or cannot be run", program);
    }
}
