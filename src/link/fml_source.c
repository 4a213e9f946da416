#include "animblend/link/fml_source.h"

#include <glib/gstdio.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/greta/name.h"
#include "link/confined_file.h"

#define MAX_PATH_BYTES 4096
#define UTF8_MARK "\xef\xbb\xbf"

/* An OSC string is UTF-8 whatever the document in it declares, which a mark tells the parser. */
static GBytes *copy_argument(const AbArgument *argument) {
    gboolean is_text = argument->type == AB_ARGUMENT_STRING &&
                       ab_fml_is_document(argument->data, argument->size) &&
                       g_utf8_validate(argument->data, -1, NULL) &&
                       !g_str_has_prefix(argument->data, UTF8_MARK);
    GString *copy = g_string_new(is_text ? UTF8_MARK : "");
    return g_string_free_to_bytes(
        g_string_append_len(copy, argument->data, (gssize)argument->size));
}

static const char *text_at(const AbCommand *command, int place) {
    const AbArgument *argument =
        place < command->argument_count ? &command->arguments[place] : NULL;
    return argument && argument->size > 0 ? argument->data : NULL;
}

void ab_fml_source_init(AbFmlSource *source, const AbCommand *command, GStrv folders,
                        gboolean remote) {
    const AbArgument *argument = &command->arguments[0];
    gboolean is_said = g_str_has_suffix(command->address, "/say");
    gboolean has_id = text_at(command, 1) || (command->argument_count > 1 &&
                                              command->arguments[1].type == AB_ARGUMENT_NUMBER);
    *source = (AbFmlSource){
        .source =
            is_said ? g_bytes_new(argument->data, argument->size + 1) : copy_argument(argument),
        .is_document = argument->type == AB_ARGUMENT_BLOB ||
                       ab_fml_is_document(argument->data, argument->size),
        .is_said = is_said,
        .language = is_said ? g_strdup(text_at(command, 2)) : NULL,
        .id = has_id ? ab_argument_id(&command->arguments[1]) : NULL,
        .folders = ab_folders_for_sender(folders, remote),
    };
}

void ab_fml_source_clear(AbFmlSource *source) {
    g_clear_pointer(&source->source, g_bytes_unref);
    g_clear_pointer(&source->id, g_free);
    g_clear_pointer(&source->language, g_free);
    g_clear_pointer(&source->folders, g_strfreev);
}

AbFmlDocument *ab_fml_document_new(char *name, AbFml *fml) {
    AbFmlDocument *document = g_atomic_rc_box_new0(AbFmlDocument);
    document->name = name;
    document->fml = fml;
    return document;
}

AbFmlDocument *ab_fml_document_ref(AbFmlDocument *document) {
    return g_atomic_rc_box_acquire(document);
}

static void document_clear(gpointer data) {
    AbFmlDocument *document = data;
    if (document->spool_file) {
        g_remove(document->spool_file);
    }
    g_free(document->spool_file);
    g_free(document->greta_path);
    g_clear_pointer(&document->fml, ab_fml_free);
    g_free(document->name);
}

void ab_fml_document_unref(AbFmlDocument *document) {
    g_atomic_rc_box_release_full(document, document_clear);
}

static AbFmlDocument *check_document(GBytes *bytes, const char *name, GError **error) {
    AbFml *fml = ab_fml_read(bytes, name, error);
    return fml ? ab_fml_document_new(ab_greta_name_new(), fml) : NULL;
}

static AbFmlDocument *load_file(const char *path, GStrv folders, GError **error) {
    g_autoptr(GBytes) bytes = ab_confined_file_load(path, folders, AB_MAX_FML_BYTES, error);
    return bytes ? check_document(bytes, path, error) : NULL;
}

/* By the rules of both Unix and Windows, since GRETA may run on either. */
static gboolean stays_in_working_folder(const char *path) {
    g_auto(GStrv) parts = g_strsplit_set(path, "/\\", -1);
    for (GStrv part = parts; *part; part++) {
        if (g_str_has_prefix(*part, "..")) {
            return FALSE;
        }
    }
    return strspn(path, "/\\") == 0 && !strchr(path, ':');
}

static AbFmlDocument *refer_to_greta(const char *path, gboolean confined, GError **error) {
    if (!*path || !g_utf8_validate(path, -1, NULL)) {
        ab_error_set(error, AB_ERROR_INVALID, "expected a path in UTF-8 after \"greta:\"");
        return NULL;
    }
    if (confined && !stays_in_working_folder(path)) {
        ab_error_set(error, AB_ERROR_INVALID,
                     "greta:%s: where paths are confined, expected one that is relative to "
                     "GRETA's working folder, without \"..\"",
                     path);
        return NULL;
    }
    if (!ab_check_senders_path(path, error)) {
        return NULL;
    }
    AbFmlDocument *document = ab_fml_document_new(ab_greta_name_of_path(path), NULL);
    document->greta_path = g_strdup(path);
    return document;
}

static AbFmlDocument *write_document(const AbFmlSource *source, GError **error) {
    char *text =
        ab_fml_from_text(g_bytes_get_data(source->source, NULL), source->language,
                         source->waits ? AB_COMPOSITION_APPEND : AB_COMPOSITION_BLEND, error);
    g_autoptr(GBytes) bytes = text ? g_bytes_new_take(text, strlen(text)) : NULL;
    return bytes ? check_document(bytes, "text", error) : NULL;
}

AbFmlDocument *ab_fml_source_load(const AbFmlSource *source, GError **error) {
    if (source->is_said) {
        return write_document(source, error);
    }
    if (source->is_document) {
        return check_document(source->source, "document", error);
    }
    const char *path = g_bytes_get_data(source->source, NULL);
    if (!*path || strlen(path) > MAX_PATH_BYTES) {
        ab_error_set(error, AB_ERROR_INVALID,
                     "expected a document, which begins with \"<\", or a path of 1 to %d bytes",
                     MAX_PATH_BYTES);
        return NULL;
    }
    if (g_str_has_prefix(path, AB_GRETA_PATH_PREFIX)) {
        return refer_to_greta(path + strlen(AB_GRETA_PATH_PREFIX), source->folders != NULL, error);
    }
    return load_file(path, source->folders, error);
}
