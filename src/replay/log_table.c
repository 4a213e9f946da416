#include "replay/log_table.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/wire/float_text.h"
#include "replay/csv.h"

#define HEAD "time,wall_time,character,kind,name,id,state,detail,sender\r\n"
#define HELD_US (30 * G_TIME_SPAN_SECOND) /* as long as a client waits for an answer */
#define CHARACTER_ADDRESS "/character/"
#define CHUNK_BYTES 65536
#define LARGEST_SHORT 1e5 /* larger numbers may be ids, and keep every digit */
#define LAST_WALL_US (8000 * 365 * G_TIME_SPAN_DAY) /* GDateTime ends with the year 9999 */

typedef struct {
    gint64 time_us;
    gint64 wall_us; /* 0 if it is not known */
    const char *kind;
    char *character, *name, *id, *state, *detail, *sender; /* NULL is empty */
} Row;

struct AbLogTable {
    gint64 wall_us;
    GQueue held;       /* Row, by time */
    GQueue unanswered; /* the commands among them that await an answer */
    /* Since the last command or answer. A cue's line is added after the events that it raises. */
    int new_events;

    /* Whether the file needs a mark is known only at the end, so its rows wait in another. */
    FILE *spool;
    gboolean is_ascii;
    GString *text;
    gint64 second;
    char *second_text; /* that second of the wall clock, which most rows share with the last */
};

static void row_free(gpointer data) {
    Row *row = data;
    g_free(row->character);
    g_free(row->name);
    g_free(row->id);
    g_free(row->state);
    g_free(row->detail);
    g_free(row->sender);
    g_free(row);
}

static gboolean fail_to_spool(GError **error) {
    return ab_fail(error, AB_ERROR_IO, "a temporary file: %s", g_strerror(errno));
}

AbLogTable *ab_log_table_new(GError **error) {
    FILE *spool = tmpfile();
    if (!spool) {
        fail_to_spool(error);
        return NULL;
    }
    AbLogTable *table = g_new(AbLogTable, 1);
    *table = (AbLogTable){.spool = spool, .is_ascii = TRUE, .text = g_string_new(NULL)};
    fputs(HEAD, spool);
    return table;
}

void ab_log_table_free(AbLogTable *table) {
    g_queue_clear(&table->unanswered);
    g_queue_clear_full(&table->held, row_free);
    fclose(table->spool);
    g_string_free(table->text, TRUE);
    g_free(table->second_text);
    g_free(table);
}

void ab_log_table_set_wall_us(AbLogTable *table, gint64 wall_us) {
    table->wall_us = wall_us > 0 && wall_us < LAST_WALL_US ? wall_us : 0;
}

/* --- Writing --- */

static void put_wall_time(AbLogTable *table, gint64 wall_us) {
    if (wall_us == 0) {
        g_string_append_c(table->text, ',');
        return;
    }
    if (!table->second_text || table->second != wall_us / G_USEC_PER_SEC) {
        table->second = wall_us / G_USEC_PER_SEC;
        g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(table->second);
        g_free(table->second_text);
        table->second_text = g_date_time_format(date, "%FT%T");
    }
    char fraction[sizeof ".000000Z,"];
    g_snprintf(fraction, sizeof fraction, ".%06dZ,", (int)(wall_us % G_USEC_PER_SEC));
    g_string_append(g_string_append(table->text, table->second_text), fraction);
}

static void spool_earliest(AbLogTable *table) {
    Row *row = g_queue_pop_head(&table->held);
    if (g_queue_peek_head(&table->unanswered) == row) {
        g_queue_pop_head(&table->unanswered);
    }
    ab_csv_seconds(g_string_truncate(table->text, 0), row->time_us);
    put_wall_time(table, row->wall_us);
    const char *const cells[] = {row->character, row->kind,   row->name,  row->id,
                                 row->state,     row->detail, row->sender};
    for (gsize i = 0; i < G_N_ELEMENTS(cells); i++) {
        ab_csv_text(table->text, cells[i] ? cells[i] : "");
    }
    ab_csv_end_row(table->text);
    table->is_ascii &= g_str_is_ascii(table->text->str);
    fwrite(table->text->str, 1, table->text->len, table->spool);
    row_free(row);
}

gboolean ab_log_table_write(AbLogTable *table, AbOutputFile *file, GError **error) {
    while (table->held.head) {
        spool_earliest(table);
    }
    if (fseek(table->spool, 0, SEEK_SET) != 0 || ferror(table->spool)) {
        return fail_to_spool(error);
    }
    gboolean written =
        table->is_ascii || ab_output_file_write(file, AB_CSV_MARK, strlen(AB_CSV_MARK), error);
    char chunk[CHUNK_BYTES];
    for (gsize size = 0; written && (size = fread(chunk, 1, sizeof chunk, table->spool)) > 0;) {
        written = ab_output_file_write(file, chunk, size, error);
    }
    return written && (!ferror(table->spool) || fail_to_spool(error));
}

/* --- Adding --- */

/* It goes before as many as `ahead_of` rows of its own time. */
static Row *add(AbLogTable *table, Row values, int ahead_of) {
    while (table->held.head &&
           ((Row *)table->held.head->data)->time_us < values.time_us - HELD_US) {
        spool_earliest(table);
    }
    values.wall_us = table->wall_us ? table->wall_us + values.time_us : 0;
    Row *row = g_memdup2(&values, sizeof values);
    GList *before = table->held.tail;
    for (; before; before = before->prev) {
        gint64 time_us = ((Row *)before->data)->time_us;
        if (time_us < row->time_us || (time_us == row->time_us && ahead_of-- == 0)) {
            break;
        }
    }
    g_queue_insert_after(&table->held, before, row);
    return row;
}

static char *character_in(const char *address) {
    if (!g_str_has_prefix(address, CHARACTER_ADDRESS)) {
        return NULL;
    }
    const char *start = address + strlen(CHARACTER_ADDRESS);
    const char *end = start + strcspn(start, "/");
    char *name = g_uri_unescape_segment(start, end, NULL);
    return name ? name : g_strndup(start, end - start);
}

static void append_argument(GString *text, const AbArgument *argument, gboolean is_alone) {
    char number[AB_FLOAT_TEXT_BYTES + 1];
    if (argument->type == AB_ARGUMENT_STRING) {
        const char *quote =
            !is_alone && (!*argument->data || strchr(argument->data, ' ')) ? "\"" : "";
        g_string_append(g_string_append(g_string_append(text, quote), argument->data), quote);
    } else if (argument->type == AB_ARGUMENT_BLOB) {
        g_string_append_printf(text, "(%zu bytes)", argument->size);
    } else if (argument->type == AB_ARGUMENT_OTHER) {
        g_string_append(text, "nil");
    } else if (fabs(argument->number) < LARGEST_SHORT &&
               (float)argument->number == argument->number) {
        /* Most senders' 0.1 is a float, which as a double would read 0.100000001490116. */
        g_string_append_len(text, number, ab_float_text(number, (float)argument->number) - number);
    } else {
        g_string_append(text, g_ascii_formatd(number, sizeof number, "%.15g", argument->number));
    }
}

static char *describe_arguments(const AbCommand *command) {
    GString *text = g_string_new(NULL);
    for (int i = 0; i < command->argument_count; i++) {
        append_argument(g_string_append(text, i > 0 ? " " : ""), &command->arguments[i],
                        command->argument_count == 1);
    }
    return g_string_free(text, FALSE);
}

void ab_log_table_add_command(AbLogTable *table, gint64 time_us, const AbCommand *command,
                              const char *sender, gboolean awaits_answer) {
    Row *row = add(table,
                   (Row){time_us, .kind = "command", .character = character_in(command->address),
                         .name = g_strdup(command->address), .state = g_strdup("ok"),
                         .detail = describe_arguments(command), .sender = g_strdup(sender)},
                   table->new_events);
    table->new_events = 0;
    if (awaits_answer) {
        g_queue_push_tail(&table->unanswered, row);
    }
}

void ab_log_table_add_answer(AbLogTable *table, const char *address, const char *id,
                             const char *refusal) {
    table->new_events = 0;
    GList *link = table->unanswered.head;
    while (link && !g_str_equal(((Row *)link->data)->name, address)) {
        link = link->next;
    }
    if (!link) {
        return;
    }
    Row *row = link->data;
    g_queue_delete_link(&table->unanswered, link);
    row->id = g_strdup(id);
    if (refusal) {
        g_autofree char *arguments = row->detail;
        row->detail = g_strconcat(arguments, *arguments ? ": " : "", refusal, NULL);
        g_free(row->state);
        row->state = g_strdup("error");
    }
}

void ab_log_table_add_event(AbLogTable *table, const AbEvent *event) {
    table->new_events++;
    add(table,
        (Row){event->time_us, .kind = "event", .character = g_strdup(event->character->name),
              .name = g_strdup(event->name), .id = g_strdup(event->id),
              .state = g_strdup(event->state), .detail = g_strdup(event->detail)},
        0);
}
