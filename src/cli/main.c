#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/names.h"
#include "animblend/platform/console.h"
#include "animblend/platform/process.h"
#include "cli/subcommand.h"
#include "cli/subcommand_list.h"

#define DECLARE(name) extern const AbSubcommand ab_subcommand_##name;
#define ADDRESS(name) &ab_subcommand_##name,

AB_SUBCOMMANDS(DECLARE)
static const AbSubcommand *const SUBCOMMANDS[] = {AB_SUBCOMMANDS(ADDRESS) NULL};

static void print_usage(FILE *out) {
    fputs("Usage: animblend COMMAND [OPTION]...\n\n", out);
    for (const AbSubcommand *const *each = SUBCOMMANDS; *each; each++) {
        fprintf(out, "  %-8s %s\n", (*each)->name, (*each)->summary);
    }
    fputs("\n\"animblend COMMAND --help\" tells more.\n", out);
}

static gboolean run(int argc, char **argv, GError **error) {
    const char *names[G_N_ELEMENTS(SUBCOMMANDS)];
    int count = 0;
    for (; SUBCOMMANDS[count]; count++) {
        names[count] = SUBCOMMANDS[count]->name;
        if (strcmp(argv[0], names[count]) == 0) {
            return SUBCOMMANDS[count]->run(argc, argv, error);
        }
    }
    g_autoptr(GError) unknown = NULL;
    ab_error_set_unknown(&unknown, "command", argv[0], names, count);
    return ab_fail(error, AB_ERROR_USAGE, "%s", unknown->message);
}

/* A reader that has had enough, as with `| head`, has lost nothing. */
static gboolean flush_output(GError **error) {
    return (fflush(stdout) == 0 && !ferror(stdout)) || ab_console_reader_has_left(errno) ||
           ab_fail(error, AB_ERROR_IO, "standard output: %s", g_strerror(errno));
}

static int run_and_report(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    gboolean succeeded = run(argc, argv, &error) && flush_output(&error);
    ab_console_flush();
    if (error) {
        fprintf(stderr, "animblend: %s\n", error->message);
    }
    return succeeded ? 0 : g_error_matches(error, AB_ERROR, AB_ERROR_USAGE) ? 2 : 1;
}

/* The window would close over the reason for a failure. */
static int run_double_clicked(void) {
    char *arguments[] = {"demo", "--open", NULL};
    int status = run_and_report(G_N_ELEMENTS(arguments) - 1, arguments);
    if (status != 0) {
        fputs("Press Enter to close this window.\n", stderr);
        getchar();
    }
    return status;
}

int main(int argc, char **argv) {
    ab_process_prepare();
    if (argc < 2 && ab_console_is_our_own()) {
        return run_double_clicked();
    }
    if (argc < 2) {
        print_usage(stderr);
        return 2;
    }
    if (g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, argv[1])) {
        print_usage(stdout);
        return 0;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("animblend " AB_VERSION);
        return 0;
    }
    return run_and_report(argc - 1, argv + 1);
}
