#include "animblend/platform/child.h"

#include <glib-unix.h>
#include <string.h>

struct AbChild {
    GSubprocess *process;
    pid_t group; /* 0 if it had exited by the time that we asked */
};

GStrv ab_command_split(const char *command, GError **error) {
    GStrv words = NULL;
    g_shell_parse_argv(command, NULL, &words, error);
    return words;
}

gboolean ab_subprocess_ran_out_of_time(GSubprocess *process) {
    return g_subprocess_get_if_signaled(process) && g_subprocess_get_term_sig(process) == SIGALRM;
}

/* The reading end of a pipe that already holds the text, so that a program that reads none of it
 * can neither block us nor raise SIGPIPE. -1 for an error. */
static int pipe_holding(const char *text, GError **error) {
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, error)) {
        return -1;
    }
    g_unix_set_fd_nonblocking(ends[1], TRUE, NULL);
    gboolean written = write(ends[1], text, strlen(text)) == (gssize)strlen(text);
    close(ends[1]);
    if (!written) {
        close(ends[0]);
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, "the text does not fit a pipe");
    }
    return written ? ends[0] : -1;
}

static void lead_group(G_GNUC_UNUSED gpointer data) {
    setpgid(0, 0);
}

AbChild *ab_child_start(const char *const *command, const char *folder, const char *input,
                        GError **error) {
    int descriptor = pipe_holding(input, error);
    if (descriptor < 0) {
        return NULL;
    }
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_take_stdin_fd(launcher, descriptor);
    g_subprocess_launcher_set_cwd(launcher, folder);
    g_subprocess_launcher_set_child_setup(launcher, lead_group, NULL, NULL);
    GSubprocess *process = g_subprocess_launcher_spawnv(launcher, command, error);
    if (!process) {
        return NULL;
    }
    const char *identifier = g_subprocess_get_identifier(process);
    AbChild child = {process, identifier ? (pid_t)g_ascii_strtoll(identifier, NULL, 10) : 0};
    return g_memdup2(&child, sizeof child);
}

void ab_child_free(AbChild *child) {
    g_object_unref(child->process);
    g_free(child);
}

GSubprocess *ab_child_process(const AbChild *child) {
    return child->process;
}

void ab_child_kill(AbChild *child) {
    if (child->group > 0) {
        kill(-child->group, SIGKILL);
    }
}
