#include "animblend/control/voice.h"

#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/json.h"
#include "animblend/base/limits.h"
#include "animblend/control/greta_driver.h"
#include "animblend/platform/child.h"
#include "control/voice/utterance.h"

#define DEFAULT_TIMEOUT 15 /* seconds */

struct AbVoice {
    AbBinding *binding;
    const AbVoiceSettings *settings;
    int speaking_parameter; /* or -1 */
    GQueue utterances;      /* in order of turn, until their last event */
    gboolean paused;
    gboolean sounding; /* as of the last step, like the mouth */
    AbMouth mouth;
};

// NOLINTBEGIN(bugprone-macro-parentheses): `each` is declared here
#define FOR_EACH_UTTERANCE(each, voice)                                                            \
    for (const GList *link = (voice) ? (voice)->utterances.head : NULL; link; link = link->next)   \
        for (AbUtterance *each = link->data; each; each = NULL)
// NOLINTEND(bugprone-macro-parentheses)

static AbVoice *voice_of(const AbCharacterView *character) {
    for (int i = 0; i < character->info->controller_count; i++) {
        if (character->info->controllers[i].class == &AB_VOICE_CONTROLLER) {
            return ab_character_controller(character, &AB_VOICE_CONTROLLER);
        }
    }
    return NULL; /* a scene may be made with fewer classes */
}

/* NULL until GRETA has had anything to do with the character. */
static AbGretaSession *greta_of(const AbCharacterView *character) {
    AbGretaDriver *driver = ab_character_controller(character, &AB_GRETA_CONTROLLER);
    return driver ? ab_greta_driver_session(driver) : NULL;
}

static AbUtterance *first_open(const AbVoice *voice) {
    FOR_EACH_UTTERANCE(each, voice) {
        if (ab_utterance_is_open(each)) {
            return each;
        }
    }
    return NULL;
}

static AbUtterance *find_utterance(const AbVoice *voice, gint64 serial) {
    FOR_EACH_UTTERANCE(each, voice) {
        if (each->serial == serial) {
            return each;
        }
    }
    return NULL;
}

/* --- Loading --- */

static void free_settings(gpointer data) {
    AbVoiceSettings *settings = data;
    g_strfreev(settings->command);
    g_free(settings);
}

static gpointer load(AbCharacterLoading *loading, GError **error) {
    const xmlNode *element = loading->element;
    AbVoiceSettings settings = {
        .timeout_us = llround(ab_xml_number(element, "timeout", DEFAULT_TIMEOUT) * G_USEC_PER_SEC)};
    g_autoptr(GError) cause = NULL;
    if (element &&
        !(settings.command = ab_command_split(ab_xml_text(element, "command", ""), &cause))) {
        ab_xml_set_error(error, element, "command: %s", cause->message);
        return NULL;
    }
    return g_memdup2(&settings, sizeof settings);
}

static gpointer bind(gpointer self, gconstpointer settings, AbBinding *binding) {
    AbVoice *voice = self ? self : g_new0(AbVoice, 1);
    voice->binding = binding;
    voice->settings = settings;
    voice->speaking_parameter = ab_spec_find_parameter(binding->spec, "speaking", NULL);
    if (voice->speaking_parameter >= 0 && binding->character->voice.speaking) {
        ab_mixer_set_parameter(binding->mixer, voice->speaking_parameter, 1);
    }
    return voice;
}

/* --- A tick --- */

static void report(AbVoice *voice) {
    GList *next = NULL;
    for (GList *link = voice->utterances.head; link; link = next) {
        next = link->next;
        if (ab_utterance_report(link->data, voice->binding)) {
            ab_utterance_free(link->data);
            g_queue_delete_link(&voice->utterances, link);
        }
    }
    voice->paused = voice->paused && first_open(voice);
}

static gboolean may_play(const AbVoice *voice, const AbUtterance *first) {
    const AbGretaSession *greta = greta_of(voice->binding->character);
    return !voice->paused && first->accepted &&
           (ab_utterance_has_begun(first) || !greta ||
            !ab_greta_session_speaks_before(greta, first->turn));
}

/* The next may take its turn in the tick in which one ends. */
static void play(AbVoice *voice, gint64 time_us) {
    gboolean blocked = FALSE;
    FOR_EACH_UTTERANCE(each, voice) {
        if (ab_utterance_is_open(each) && !blocked && may_play(voice, each)) {
            ab_utterance_play(each, voice->binding);
        } else {
            each->fed_us = time_us;
        }
        blocked |= ab_utterance_is_open(each);
    }
}

static void show_speaking(AbVoice *voice, AbVoiceState state) {
    const AbBinding *binding = voice->binding;
    if (voice->speaking_parameter >= 0 && state.speaking != binding->character->voice.speaking) {
        ab_mixer_begin_change(binding->mixer);
        ab_mixer_set_parameter(binding->mixer, voice->speaking_parameter, (float)state.speaking);
        ab_mixer_end_change(binding->mixer, AB_DEFAULT_FADE);
    }
    binding->character->voice = state;
}

/* `speaking` bridges the moment between two sentences, but not a pause or a dry stream. */
static void settle(AbVoice *voice) {
    const AbCharacterView *character = voice->binding->character;
    const AbGretaSession *greta = greta_of(character);
    gint64 time_us = ab_binding_now_us(voice->binding);
    report(voice);
    const AbUtterance *first = first_open(voice);
    AbVoiceState state = {.speaking = first && first->running && character->voice.speaking};
    voice->sounding = first && ab_utterance_mouth(first, time_us, &voice->mouth);
    if (voice->sounding) {
        state = (AbVoiceState){TRUE, voice->mouth.speaking, voice->mouth.stress};
    } else if (greta && ab_greta_session_is_speaking(greta, time_us, &state.loudness)) {
        state.speaking = TRUE;
    }
    show_speaking(voice, state);
}

static void step(gpointer self, gint64 time_us) {
    report(self); /* what GRETA has cut falls silent before anything else sounds */
    play(self, time_us);
    settle(self);
}

static gboolean has_work(gconstpointer self) {
    const AbVoice *voice = self;
    FOR_EACH_UTTERANCE(each, voice) {
        if (!voice->paused || !each->told_accepted || !ab_utterance_is_open(each)) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean is_quiet(gconstpointer self) {
    return !has_work(self);
}

static gboolean prepare(gpointer self, G_GNUC_UNUSED float seconds) {
    return ((AbVoice *)self)->utterances.length > 0;
}

/* --- Commands --- */

static void interrupt_all(AbVoice *voice, const char *detail) {
    FOR_EACH_UTTERANCE(each, voice) {
        ab_utterance_end(each, AB_ENDING_INTERRUPTED, detail);
    }
}

static void stop(gpointer self, G_GNUC_UNUSED float fade) {
    interrupt_all(self, "stopped");
    settle(self);
}

static void free_voice(gpointer self) {
    AbVoice *voice = self;
    interrupt_all(voice, "the character was removed");
    report(voice);
    g_queue_clear_full(&voice->utterances, (GDestroyNotify)ab_utterance_free);
    g_free(voice);
}

static gboolean run_pause(gpointer self, G_GNUC_UNUSED const AbCall *call,
                          G_GNUC_UNUSED GError **error) {
    AbVoice *voice = self;
    AbUtterance *first = first_open(voice);
    if (first) {
        voice->paused = TRUE;
        ab_utterance_pause(first, voice->binding);
        settle(voice);
    }
    return TRUE;
}

static gboolean run_resume(gpointer self, G_GNUC_UNUSED const AbCall *call,
                           G_GNUC_UNUSED GError **error) {
    ((AbVoice *)self)->paused = FALSE;
    return TRUE;
}

/* Chooses who is to say it. */
static gboolean run_say(gpointer self, const AbCall *call, GError **error) {
    const AbVoice *voice = self;
    const AbArgument *text = &call->arguments[0];
    if (text->size > AB_MAX_SAID_BYTES) {
        return ab_fail(error, AB_ERROR_LIMIT, "the text is past the limit of %d bytes",
                       AB_MAX_SAID_BYTES);
    }
    if (strspn(text->data, " \t\r\n") == text->size) {
        return ab_fail(error, AB_ERROR_INVALID, "the text is empty");
    }
    call->outcome->action = voice->settings->command ? AB_ACTION_HOST : AB_ACTION_FML;
    return TRUE;
}

static const AbCommandRow COMMANDS[] = {
    {{"/character/C/speak", "source [id [timings]]"}, "d|i|d", NULL, AB_ACTION_HOST},
    {{"/character/C/speak/open", "id rate [channels [timings]]"}, "in|n|d", NULL, AB_ACTION_HOST},
    {{"/character/C/speak/write", "id samples"}, "ib", NULL, AB_ACTION_HOST},
    {{"/character/C/speak/close", "id"}, "i", NULL, AB_ACTION_HOST},
    {{"/character/C/say", "text [id [language]]"}, "t|i|s", run_say, AB_ACTION_HOST},
    {{"/character/C/pause", ""}, "", run_pause, AB_ACTION_NONE},
    {{"/character/C/resume", ""}, "", run_resume, AB_ACTION_NONE},
    AB_END_OF_COMMANDS,
};

static void describe(gconstpointer self, JsonBuilder *json) {
    const AbVoice *voice = self;
    gint64 time_us = ab_binding_now_us(voice->binding);
    ab_json_begin_object(json, "voice");
    ab_json_add_boolean(json, "speaking", voice->binding->character->voice.speaking);
    ab_json_add_boolean(json, "paused", voice->paused);
    ab_json_begin_array(json, "requests");
    FOR_EACH_UTTERANCE(each, voice) {
        json_builder_begin_object(json);
        ab_json_add_string(json, "id", each->id);
        ab_json_add_string(json, "state", each->told_started ? "playing" : "waiting");
        ab_json_add_double(json, "heard",
                           (double)ab_utterance_heard_us(each, time_us) / G_USEC_PER_SEC);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    json_builder_end_object(json);
}

static const AbEventKind EVENTS[] = {
    {"word", {"started"}, AB_BRIEF_WAIT_US, .part_of = "request"},
    AB_END_OF_EVENTS,
};

const AbControllerClass AB_VOICE_CONTROLLER = {
    .name = "voice",
    .commands = COMMANDS,
    .events = EVENTS,
    .joins = "greta",
    .load = load,
    .free_settings = free_settings,
    .bind = bind,
    .free = free_voice,
    .stop = stop,
    .reset = stop,
    .step = step,
    .prepare = prepare,
    .is_quiet = is_quiet,
    .has_work = has_work,
    .describe = describe,
};

/* --- For the host and for other controllers --- */

static gboolean add_utterance(AbVoice *voice, gint64 time_us, const AbSpeechNotice *notice,
                              GError **error) {
    AbGretaSession *greta = greta_of(voice->binding->character);
    const AbUtterance *first = g_queue_peek_head(&voice->utterances);
    if (voice->utterances.length - (first && first->told_started) >= AB_MAX_WAITING_REQUESTS) {
        return ab_fail(error, AB_ERROR_LIMIT, "past the limit of %d waiting requests",
                       AB_MAX_WAITING_REQUESTS);
    }
    guint64 turn = greta ? ab_greta_session_take_turn(greta) : 0;
    g_queue_push_tail(&voice->utterances, ab_utterance_new(notice, turn, time_us));
    return TRUE;
}

gboolean ab_voice_notify(AbVoice *voice, gint64 time_us, const AbSpeechNotice *notice,
                         GError **error) {
    if (notice->kind == AB_SPEECH_ASKED) {
        return add_utterance(voice, time_us, notice, error);
    }
    AbUtterance *utterance = find_utterance(voice, notice->serial);
    if (!utterance) {
        return TRUE;
    }
    if (notice->kind == AB_SPEECH_ACCEPTED) {
        utterance->accepted = TRUE;
    } else if (notice->kind == AB_SPEECH_REFUSED && !utterance->accepted) {
        g_queue_remove(&voice->utterances, utterance);
        ab_utterance_free(utterance);
    } else if (notice->kind == AB_SPEECH_PIECE) {
        ab_utterance_add(utterance, time_us, notice);
    } else if (notice->kind == AB_SPEECH_FAILED && ab_utterance_is_open(utterance)) {
        utterance->fault = g_strdup(notice->text);
        ab_utterance_end(utterance, AB_ENDING_FAILED, utterance->fault);
    }
    return TRUE;
}

gboolean ab_voice_is_open(const AbCharacterView *character, gint64 serial) {
    const AbUtterance *utterance = find_utterance(voice_of(character), serial);
    return utterance && ab_utterance_is_open(utterance);
}

gboolean ab_voice_retell(const AbCharacterView *character, gint64 time_us, AbSpeechTeller tell,
                         gpointer data) {
    const AbVoice *voice = voice_of(character);
    FOR_EACH_UTTERANCE(each, voice) {
        if (ab_utterance_is_open(each)) {
            ab_utterance_retell(each, character, time_us, tell, data);
        }
    }
    return voice && voice->paused;
}

gboolean ab_voice_mouth(const AbCharacterView *character, AbMouth *mouth) {
    const AbVoice *voice = voice_of(character);
    if (voice && voice->sounding) {
        *mouth = voice->mouth;
    }
    return voice && voice->sounding;
}

gboolean ab_character_has_request(const AbCharacterView *character, const char *id) {
    const AbVoice *voice = voice_of(character);
    FOR_EACH_UTTERANCE(each, voice) {
        if (ab_utterance_is_open(each) && g_str_equal(each->id, id)) {
            return TRUE;
        }
    }
    return greta_of(character) && ab_greta_session_has_id(greta_of(character), id);
}

gboolean ab_character_check_request_id(const AbCharacterView *character, const char *id,
                                       GError **error) {
    return !ab_character_has_request(character, id) ||
           ab_fail(error, AB_ERROR_INVALID,
                   "a request with the id \"%s\" is still open; give another id, or none", id);
}

guint64 ab_voice_first_turn(const AbCharacterView *character) {
    const AbUtterance *first = first_open(voice_of(character));
    return first ? first->turn : AB_NO_TURN;
}

void ab_voice_cut(const AbCharacterView *character, guint64 turn, const char *detail) {
    const AbVoice *voice = voice_of(character);
    FOR_EACH_UTTERANCE(each, voice) {
        if (each->turn < turn || ab_utterance_has_begun(each)) {
            ab_utterance_end(each, AB_ENDING_INTERRUPTED, detail);
        }
    }
}
