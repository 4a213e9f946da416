/* What `animblend check` says about one file: facts, which tell what was understood, and findings,
 * which tell what was not and what to do. It prints as text or as JSON. Keys are part of the JSON
 * output, so they are lower_case and stay for ever. */
#pragma once

#include <json-glib/json-glib.h>

typedef enum {
    AB_FINDING_NOTE,
    AB_FINDING_WARNING, /* it will run, but not as the user may have meant */
    AB_FINDING_ERROR,   /* it will not run: the exit status is 1 */
} AbSeverity;

typedef struct AbReport AbReport;

AbReport *ab_report_new(const char *path);
void ab_report_free(AbReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbReport, ab_report_free)

/* A report inside `report`, such as one for each of its "characters", and owned by it. */
AbReport *ab_report_add_part(AbReport *report, const char *key, const char *name);

/* Facts. A key given again replaces its value. */
void ab_report_text(AbReport *report, const char *key, const char *text);
void ab_report_number(AbReport *report, const char *key, double number);
void ab_report_flag(AbReport *report, const char *key, gboolean flag);

/* Adds to a list, or to a table of names and values. */
void ab_report_item(AbReport *report, const char *key, const char *item);
void ab_report_pair(AbReport *report, const char *key, const char *name, const char *value);

/* `advice` tells what to do about it, or is NULL. */
void ab_report_finding(AbReport *report, AbSeverity severity, const char *advice,
                       const char *format, ...) G_GNUC_PRINTF(4, 5);

/* Whether neither it nor any part of it has an error. */
gboolean ab_report_is_ok(const AbReport *report);

/* Borrowed. */
JsonObject *ab_report_json(const AbReport *report);

char *ab_report_format(const AbReport *report);
