#include "animblend/platform/child.h"

#include <string.h>

#include "platform/windows/win32.h"

#include <shellapi.h>

struct AbChild {
    GSubprocess *process;
    AbHandle job;
};

typedef struct {
    GOutputStream *pipe;
    char *text;
} Input;

GStrv ab_command_split(const char *command, GError **error) {
    g_autofree char *trimmed = g_strstrip(g_strdup(command));
    if (!*trimmed) {
        g_set_error(error, G_SHELL_ERROR, G_SHELL_ERROR_EMPTY_STRING, "it is empty");
        return NULL;
    }
    g_autofree wchar_t *wide = ab_widen(trimmed);
    int count = 0;
    g_auto(AbLocal) parts = CommandLineToArgvW(wide, &count);
    GStrv words = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++) {
        words[i] = g_utf16_to_utf8(((wchar_t **)parts)[i], -1, NULL, NULL, NULL);
    }
    return words;
}

gboolean ab_subprocess_ran_out_of_time(GSubprocess *process) {
    return g_subprocess_get_exit_status(process) == AB_OUT_OF_TIME_STATUS;
}

/* On a thread of its own, since a pipe holds only 4 KiB. The child's exit ends the write. */
static gpointer feed(gpointer data) {
    Input *input = data;
    g_output_stream_write_all(input->pipe, input->text, strlen(input->text), NULL, NULL, NULL);
    g_output_stream_close(input->pipe, NULL, NULL);
    g_object_unref(input->pipe);
    g_free(input->text);
    g_free(input);
    return NULL;
}

AbChild *ab_child_start(const char *const *command, const char *folder, const char *input,
                        GError **error) {
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                  G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_set_cwd(launcher, folder);
    GSubprocess *process = g_subprocess_launcher_spawnv(launcher, command, error);
    if (!process) {
        return NULL;
    }
    AbChild child = {process, CreateJobObjectW(NULL, NULL)};
    g_auto(AbHandle) handle =
        ab_win32_open_subprocess(process, PROCESS_SET_QUOTA | PROCESS_TERMINATE);
    AssignProcessToJobObject(child.job, handle);
    Input fed = {g_object_ref(g_subprocess_get_stdin_pipe(process)), g_strdup(input)};
    g_thread_unref(g_thread_new("child-input", feed, g_memdup2(&fed, sizeof fed)));
    return g_memdup2(&child, sizeof child);
}

void ab_child_free(AbChild *child) {
    ab_handle_close(&child->job);
    g_object_unref(child->process);
    g_free(child);
}

GSubprocess *ab_child_process(const AbChild *child) {
    return child->process;
}

void ab_child_kill(AbChild *child) {
    TerminateJobObject(child->job, EXIT_FAILURE);
}
