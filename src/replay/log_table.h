/* The rows of `animblend log`. They may be added a little out of order, and a command's answer may
 * come later, so each is held back for a while before it is written. */
#pragma once

#include "animblend/control/command.h"
#include "animblend/control/listener.h"
#include "animblend/replay/output_file.h"

typedef struct AbLogTable AbLogTable;

AbLogTable *ab_log_table_new(GError **error);
void ab_log_table_free(AbLogTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbLogTable, ab_log_table_free)

/* The wall clock's reading at time 0, for the rows that are added from now on. */
void ab_log_table_set_wall_us(AbLogTable *table, gint64 wall_us);

/* Its state is "ok" unless `awaits_answer` is set and a refusal follows. */
void ab_log_table_add_command(AbLogTable *table, gint64 time_us, const AbCommand *command,
                              const char *sender, gboolean awaits_answer);

/* To the earliest command of that address that awaits one. `id` and `refusal` may be NULL. */
void ab_log_table_add_answer(AbLogTable *table, const char *address, const char *id,
                             const char *refusal);

void ab_log_table_add_event(AbLogTable *table, const AbEvent *event);

gboolean ab_log_table_write(AbLogTable *table, AbOutputFile *file, GError **error);
