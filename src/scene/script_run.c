/* A line that is timed from the start begins a chain, which the lines after it carry on. Chains run
 * side by side, so such a line is never late because an earlier one waits. */
#include "animblend/scene/script_run.h"

#include "animblend/base/error.h"
#include "scene/script_events.h"

#define WAITING G_MAXINT64
/* A bad end this soon after the script's own command is of what that command replaced. */
#define REPLACING_US (50 * G_TIME_SPAN_MILLISECOND)

/* The steps of "/character/C/VERB/ID". */
enum {
    STEP_KIND = 1,
    STEP_CHARACTER,
    STEP_VERB,
    STEP_ID,
    STEPS
};

typedef struct {
    guint index;   /* of its next line */
    gint64 due_us; /* or WAITING, for an event */
    /* The line after may find its event in the very tick that made this one due. */
    char *early_character;
} Chain;

struct AbScriptRun {
    AbScript *script;
    GQueue timed;          /* Chain, the earliest first */
    GPtrArray *waiting;    /* Chain */
    GHashTable *commanded; /* "C" and "C/ID": when the script last addressed them */
    gint64 still_since_us;
    gboolean is_exact;
    GError *failure;
};

static void chain_free(gpointer data) {
    g_free(((Chain *)data)->early_character);
    g_free(data);
}

static int compare_chains(gconstpointer first, gconstpointer second, G_GNUC_UNUSED gpointer data) {
    const Chain *a = first;
    const Chain *b = second;
    return a->due_us != b->due_us ? (a->due_us > b->due_us ? 1 : -1)
                                  : (int)a->index - (int)b->index;
}

static const AbScriptLine *line_of(const AbScriptRun *run, const Chain *chain) {
    return ab_script_line(run->script, chain->index);
}

/* The line that carries a chain on, or NULL. */
static const AbScriptLine *line_after(const AbScriptRun *run, const Chain *chain) {
    const AbScriptLine *next = line_of(run, chain) + 1;
    return chain->index + 1 < run->script->lines->len && next->timing != AB_SCRIPT_AT ? next : NULL;
}

AbScriptRun *ab_script_run_new(AbScript *script, gint64 start_us) {
    AbScriptRun *run = g_new(AbScriptRun, 1);
    *run = (AbScriptRun){
        .script = ab_script_ref(script),
        .waiting = g_ptr_array_new_with_free_func(chain_free),
        .commanded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .still_since_us = start_us,
    };
    for (guint i = 0; i < script->lines->len; i++) {
        const AbScriptLine *line = ab_script_line(script, i);
        if (i == 0 && line->timing == AB_SCRIPT_AFTER) {
            g_ptr_array_add(run->waiting, g_memdup2(&(Chain){.due_us = WAITING}, sizeof(Chain)));
        } else if (i == 0 || line->timing == AB_SCRIPT_AT) {
            const Chain chain = {i, start_us + line->time_us, NULL};
            g_queue_push_tail(&run->timed, g_memdup2(&chain, sizeof chain));
        }
    }
    g_queue_sort(&run->timed, compare_chains, NULL);
    return run;
}

AbScriptRun *ab_script_run_new_exact(AbScript *script, gint64 start_us) {
    AbScriptRun *run = ab_script_run_new(script, start_us);
    run->is_exact = TRUE;
    return run;
}

void ab_script_run_free(AbScriptRun *run) {
    if (run) {
        g_queue_clear_full(&run->timed, chain_free);
        g_ptr_array_unref(run->waiting);
        g_hash_table_unref(run->commanded);
        g_clear_error(&run->failure);
        ab_script_unref(run->script);
        g_free(run);
    }
}

gint64 ab_script_run_due_us(const AbScriptRun *run) {
    return run->timed.head && !run->failure ? ((Chain *)run->timed.head->data)->due_us : WAITING;
}

/* Notes whom the command is for, and gives that character's name, or NULL. */
static char *note_addressee(AbScriptRun *run, const char *address, gint64 now_us) {
    g_auto(GStrv) steps = g_strsplit(address, "/", STEPS + 1);
    guint count = g_strv_length(steps);
    char *name = count > STEP_VERB && g_str_equal(steps[STEP_KIND], "character")
                     ? g_uri_unescape_string(steps[STEP_CHARACTER], NULL)
                     : NULL;
    g_autofree char *id = count > STEP_ID ? g_uri_unescape_string(steps[STEP_ID], NULL) : NULL;
    if (name) {
        g_hash_table_insert(run->commanded, g_strdup(name), g_memdup2(&now_us, sizeof now_us));
    }
    if (name && id) {
        g_hash_table_insert(run->commanded, g_strconcat(name, "/", id, NULL),
                            g_memdup2(&now_us, sizeof now_us));
    }
    return name;
}

const AbScriptLine *ab_script_run_take(AbScriptRun *run, gint64 now_us) {
    if (ab_script_run_due_us(run) > now_us) {
        return NULL;
    }
    Chain *chain = g_queue_pop_head(&run->timed);
    const AbScriptLine *line = line_of(run, chain);
    const AbScriptLine *next = line_after(run, chain);
    g_autofree char *addressee = note_addressee(run, line->command.address, now_us);
    g_autofree char *early = g_steal_pointer(&chain->early_character);
    run->still_since_us = now_us;
    chain->index++;
    if (!next) {
        chain_free(chain);
    } else if (next->timing == AB_SCRIPT_AFTER && (!early || g_strcmp0(early, addressee) == 0)) {
        /* After a command to that character, it is the command's own event that is meant. */
        chain->due_us = WAITING;
        g_ptr_array_add(run->waiting, chain);
    } else {
        chain->due_us += next->time_us;
        g_queue_insert_sorted(&run->timed, chain, compare_chains, NULL);
    }
    return line;
}

static gboolean is_about(const AbScriptLine *line, const AbEvent *event) {
    const char *const names[] = {event->character->name, event->id, event->detail, NULL};
    return !line->whose || g_strv_contains(names, line->whose);
}

static gboolean awaits(const AbScriptLine *line, const AbEvent *event) {
    return line && line->timing == AB_SCRIPT_AFTER && g_str_equal(line->event, event->name) &&
           g_str_equal(line->state, event->state) && is_about(line, event);
}

/* Whether the event ends what the script began and the line waits for. */
static gboolean rules_out(const AbScriptRun *run, const AbScriptLine *line, const AbEvent *event) {
    const AbEventKind *kind = ab_event_kind_find(line->event, line->state, NULL);
    if (!ab_event_state_is_bad_end(event->state) || ab_event_state_is_bad_end(line->state) ||
        !(g_str_equal(event->name, kind->name) || g_strcmp0(event->name, kind->part_of) == 0) ||
        !is_about(line, event)) {
        return FALSE;
    }
    g_autofree char *key =
        g_strjoin("/", event->character->name, kind->by_id ? event->id : NULL, NULL);
    const gint64 *commanded_us = g_hash_table_lookup(run->commanded, key);
    gint64 replacing_us = run->is_exact && kind->ends_at_once ? 0 : REPLACING_US;
    return commanded_us && event->time_us > *commanded_us + replacing_us;
}

static void give_up(GError **error, const AbScript *script, const AbScriptLine *line,
                    const char *why) {
    ab_error_set(error, AB_ERROR_INVALID, "%s:%d: \"%s %s\" can no longer happen: %s", script->name,
                 line->number, line->event, line->state, why);
}

void ab_script_run_see(AbScriptRun *run, const AbEvent *event) {
    for (GList *link = run->timed.head; link && ((Chain *)link->data)->due_us <= event->time_us;
         link = link->next) {
        Chain *chain = link->data;
        if (line_of(run, chain)->timing == AB_SCRIPT_AFTER && !chain->early_character &&
            awaits(line_after(run, chain), event)) {
            chain->early_character = g_strdup(event->character->name);
        }
    }
    for (guint i = run->waiting->len; i-- > 0 && !run->failure;) {
        Chain *chain = run->waiting->pdata[i];
        if (awaits(line_of(run, chain), event)) {
            chain->due_us = event->time_us;
            g_queue_insert_sorted(&run->timed, g_ptr_array_steal_index(run->waiting, i),
                                  compare_chains, NULL);
        } else if (rules_out(run, line_of(run, chain), event)) {
            g_autofree char *why =
                g_strdup_printf("%s's %s ended as %s%s%s", event->character->name, event->name,
                                event->state, *event->detail ? ": " : "", event->detail);
            give_up(&run->failure, run->script, line_of(run, chain), why);
        }
    }
}

/* Of the lines that wait, the last to be given up; NULL if none waits, or one waits for ever. */
static const AbScriptLine *most_patient(const AbScriptRun *run, gint64 *patience_us) {
    const AbScriptLine *found = NULL;
    for (guint i = 0; i < run->waiting->len; i++) {
        const AbScriptLine *line = line_of(run, run->waiting->pdata[i]);
        gint64 own_us = ab_event_kind_find(line->event, line->state, NULL)->patience_us;
        if (own_us == 0) {
            return NULL;
        }
        if (!found || own_us > *patience_us) {
            found = line;
            *patience_us = own_us;
        }
    }
    return found;
}

gboolean ab_script_run_check(AbScriptRun *run, gint64 now_us, gboolean busy, GError **error) {
    if (busy || run->timed.head) {
        run->still_since_us = now_us;
    }
    gint64 patience_us = 0;
    const AbScriptLine *line = most_patient(run, &patience_us);
    if (line && !run->failure && now_us - run->still_since_us >= patience_us) {
        give_up(&run->failure, run->script, line, "nothing is under way");
    }
    if (run->failure) {
        g_propagate_error(error, g_error_copy(run->failure));
    }
    return !run->failure;
}

gboolean ab_script_run_awaits(const AbScriptRun *run, const char *event) {
    for (guint i = 0; i < run->waiting->len; i++) {
        if (g_str_equal(line_of(run, run->waiting->pdata[i])->event, event)) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean ab_script_run_goes_on(const AbScriptRun *run) {
    gint64 patience_us = 0;
    return run->failure || run->timed.head || most_patient(run, &patience_us);
}

gboolean ab_script_run_is_finished(const AbScriptRun *run, GError **error) {
    if (run->waiting->len > 0 && error) {
        give_up(error, run->script, line_of(run, run->waiting->pdata[0]), "the inputs have ended");
    }
    return run->waiting->len == 0 && !run->timed.head;
}
