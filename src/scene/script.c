#include "animblend/scene/script.h"

#include <math.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/text.h"
#include "scene/script_events.h"
#include "scene/script_words.h"

#define MAX_SECONDS 1e7
#define STRINGS_BYTES 4096

/* The words of a line that are still to be read. */
typedef struct {
    const AbWord *next, *end;
} Words;

/* NULL at the end, and at the address. */
static const char *take_before_address(Words *words) {
    return words->next < words->end && *words->next->text != '/' ? words->next++->text : NULL;
}

static gboolean read_event(Words *words, AbScriptLine *line, GError **error) {
    line->timing = AB_SCRIPT_AFTER;
    line->event = take_before_address(words);
    line->state = take_before_address(words);
    line->whose = take_before_address(words);
    if (!line->state) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "expected an event and its state, as in \"after walk arrived\"");
    }
    return ab_event_kind_find(line->event, line->state, error) != NULL;
}

static gboolean read_time(Words *words, AbScriptLine *line, GError **error) {
    const char *word = words->next++->text;
    if (g_ascii_strcasecmp(word, "after") == 0) {
        return read_event(words, line, error);
    }
    double seconds = 0;
    if (!ab_word_is_number(word, &seconds) || seconds < 0 || seconds > MAX_SECONDS) {
        return ab_fail(
            error, AB_ERROR_INVALID,
            "\"%.64s\" is not a time; a line begins with seconds such as 1.5, with +0.5, "
            "or with \"after EVENT STATE\"",
            word);
    }
    line->timing = *word == '+' ? AB_SCRIPT_LATER : AB_SCRIPT_AT;
    line->time_us = llround(seconds * G_USEC_PER_SEC);
    return TRUE;
}

/* Where these commands take a path they also take the document itself. */
static gboolean is_path(const char *address, int index, const char *word) {
    gboolean is_file_argument = (g_str_has_suffix(address, "/fml") && index == 0) ||
                                (g_str_has_suffix(address, "/speak") && index != 1);
    return is_file_argument && g_str_has_prefix(address, "/character/") && *word &&
           !strchr("<{", *word) && !g_str_has_prefix(word, "greta:");
}

static AbArgument read_argument(AbScript *script, const char *address, int index,
                                const AbWord *word) {
    const char *text = word->text;
    if (is_path(address, index, text)) {
        /* A script written on Windows separates folders with backslashes. */
        g_autofree char *relative = g_strdelimit(g_strdup(text), "\\", '/');
        g_autofree char *path = g_canonicalize_filename(relative, script->folder);
        text = g_string_chunk_insert_const(script->strings, path);
        if (!g_ptr_array_find(script->files, text, NULL)) {
            g_ptr_array_add(script->files, (char *)text);
        }
    } else if (!word->quoted) {
        return ab_word_to_argument(address, index, text);
    }
    return (AbArgument){.type = AB_ARGUMENT_STRING, .data = text, .size = strlen(text)};
}

/* --- Words that the command would take, but not as they were meant --- */

/* Such as "1,5", "90°" or one with a dash for its minus, which would be the name of a target. */
static gboolean is_misspelt_number(const AbCommand *command) {
    const AbArgument *first = command->arguments;
    return first->type == AB_ARGUMENT_STRING &&
           ab_word_to_argument(command->address, 0, "0").type == AB_ARGUMENT_NUMBER &&
           g_regex_match_simple("^[-+–−]?[0-9.,]+°?$", first->data, 0, 0);
}

/* Unlike an id such as "q1" or "first-question". */
static gboolean is_prose(const char *word) {
    return !strpbrk(word, "-_") &&
           (!strpbrk(word, "0123456789") || ab_word_is_number(word, &(double){0}));
}

static gboolean names_timings(const char *word) {
    static const char *const EXTENSIONS[] = {".tsv",  ".csv",   ".txt",
                                             ".json", ".jsonl", ".TextGrid"};
    for (gsize i = 0; i < G_N_ELEMENTS(EXTENSIONS); i++) {
        if (ab_path_has_extension(word, EXTENSIONS[i])) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Quotes say that a word is meant as it stands. */
static gboolean check_meaning(const AbCommand *command, const AbWord *words, GError **error) {
    const AbCommandRow *row = ab_command_row(command->address);
    if (!row || command->argument_count == 0) {
        return TRUE;
    }
    if (!words[0].quoted && is_misspelt_number(command)) {
        return ab_fail(error, AB_ERROR_INVALID, "\"%s\" is not a number such as -1.5",
                       words[0].text);
    }
    const char *id = command->argument_count > 1 && !words[1].quoted ? words[1].text : NULL;
    if (id && g_str_equal(row->info.address, "/character/C/say") && !words[0].quoted &&
        is_prose(id)) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "\"%s\" would be the id, and not be said; put double quotes round the text",
                       id);
    }
    if (id && g_str_equal(row->info.address, "/character/C/speak") &&
        command->argument_count == 2 && names_timings(id)) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "\"%s\" would be the id; timings come after an id, which may be \"\"", id);
    }
    return TRUE;
}

/* --- Lines --- */

static gboolean read_command(AbScript *script, Words words, AbCommand *command, GError **error) {
    if (words.next == words.end || *words.next->text != '/') {
        return ab_fail(error, AB_ERROR_INVALID,
                       "expected an address after the time, such as /character/agent/stop");
    }
    const char *address = words.next++->text;
    int count = (int)(words.end - words.next);
    AbArgument *arguments = g_new(AbArgument, count);
    for (int i = 0; i < count; i++) {
        arguments[i] = read_argument(script, address, i, &words.next[i]);
    }
    *command = (AbCommand){address, count, arguments};
    if (!ab_command_check(command, error) || !check_meaning(command, words.next, error)) {
        g_prefix_error(error, "%s: ", address);
        return FALSE;
    }
    return TRUE;
}

static gboolean add_line(AbScript *script, int number, const GArray *all, GError **error) {
    Words words = {(AbWord *)all->data, (AbWord *)all->data + all->len};
    g_array_set_size(script->lines, script->lines->len + 1);
    AbScriptLine *line = (AbScriptLine *)ab_script_line(script, script->lines->len - 1);
    line->number = number;
    return read_time(&words, line, error) && read_command(script, words, &line->command, error);
}

static gboolean add_lines(AbScript *script, int number, GError **error) {
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(AbWord));
    for (const char *next = script->text; *next; number++) {
        gsize length = strcspn(next, "\r\n");
        g_autofree char *line = g_strndup(next, length);
        if (!ab_words_split(line, words, script->strings, error) ||
            (words->len > 0 && !add_line(script, number, words, error))) {
            g_prefix_error(error, "%s:%d: ", script->name, number);
            return FALSE;
        }
        next += length;
        next += *next == '\r';
        next += *next == '\n';
    }
    return TRUE;
}

static void clear_line(gpointer line) {
    g_free((AbArgument *)((AbScriptLine *)line)->command.arguments);
}

AbScript *ab_script_parse(const char *text, const AbScriptPlace *place, GError **error) {
    g_assert(g_utf8_validate(text, -1, NULL));
    GStringChunk *strings = g_string_chunk_new(STRINGS_BYTES);
    g_autoptr(AbScript) script = g_atomic_rc_box_new(AbScript);
    *script = (AbScript){
        .name = g_string_chunk_insert(strings, place->name),
        .folder = g_string_chunk_insert(strings, place->folder),
        .text = g_string_chunk_insert(strings, text),
        .lines = g_array_new(FALSE, TRUE, sizeof(AbScriptLine)),
        .files = g_ptr_array_new(),
        .strings = strings,
    };
    g_array_set_clear_func(script->lines, clear_line);
    return add_lines(script, place->first_line, error) ? g_steal_pointer(&script) : NULL;
}

AbScript *ab_script_load(const char *path, GError **error) {
    g_autoptr(GBytes) text = ab_text_load(path, AB_MAX_SCRIPT_BYTES, error);
    if (!text) {
        return NULL;
    }
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    const char *data = g_bytes_get_size(text) > 0 ? g_bytes_get_data(text, NULL) : "";
    return ab_script_parse(data, &(AbScriptPlace){path, 1, folder}, error);
}

AbScript *ab_script_ref(AbScript *script) {
    return g_atomic_rc_box_acquire(script);
}

static void clear_script(gpointer data) {
    AbScript *script = data;
    g_array_unref(script->lines);
    g_ptr_array_unref(script->files);
    g_string_chunk_free(script->strings);
}

void ab_script_unref(AbScript *script) {
    g_atomic_rc_box_release_full(script, clear_script);
}

const AbScriptLine *ab_script_line_of_file(const AbScript *script, const char *path) {
    for (guint i = 0; i < script->lines->len; i++) {
        const AbScriptLine *line = ab_script_line(script, i);
        for (int argument = 0; argument < line->command.argument_count; argument++) {
            if (line->command.arguments[argument].data == path) {
                return line;
            }
        }
    }
    g_assert_not_reached();
}

void ab_script_locate_error(GError **error, const AbScript *script, const AbScriptLine *line) {
    g_prefix_error(error, "%s:%d: %s: ", script->name, line->number, line->command.address);
}
