/* Plays, for tests/e2e/windows/, the parts that only a Windows program can. */
#include <stdio.h>

#include "animblend/platform/process.h"
#include "platform/windows/win32.h"

#include <aclapi.h>

#define CLOSING_PATIENCE_MS 5000
#define BLOCK_BYTES 4096

/* Does what Windows does to a console's programs when its window is closed: a thread in each runs
 * CtrlRoutine, and the program is ended when that returns, or after five seconds. FALSE for the
 * latter. */
static gboolean close_console_of(HANDLE process) {
    void *routine = GetProcAddress(GetModuleHandleW(L"kernel32.dll"), "CtrlRoutine");
    g_auto(AbHandle) thread =
        CreateRemoteThread(process, NULL, 0, routine, (void *)CTRL_CLOSE_EVENT, 0, NULL);
    g_assert(thread);
    gboolean in_time = WaitForSingleObject(thread, CLOSING_PATIENCE_MS) == WAIT_OBJECT_0;
    TerminateProcess(process, STATUS_CONTROL_C_EXIT);
    WaitForSingleObject(process, INFINITE);
    return in_time;
}

/* Starts a command line as Explorer would, in a console of its own, and closes that console when
 * our standard input ends. */
static int open_and_close(const char *command) {
    g_autofree wchar_t *wide = ab_widen(command);
    STARTUPINFOW start = {.cb = sizeof start};
    PROCESS_INFORMATION started;
    if (!CreateProcessW(NULL, wide, NULL, NULL, FALSE, CREATE_NEW_CONSOLE, NULL, NULL, &start,
                        &started)) {
        return EXIT_FAILURE;
    }
    while (getchar() != EOF) {
    }
    return close_console_of(started.hProcess) ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Wine has one user. But another's program is one that may not be looked into, and so is this. */
static void hide_self(void) {
    ACL nobody;
    InitializeAcl(&nobody, sizeof nobody, ACL_REVISION);
    SetSecurityInfo(GetCurrentProcess(), SE_KERNEL_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL,
                    &nobody, NULL);
}

/* Sends standard input to a port on loopback, and prints the first of the answer. */
static int ask(const char *protocol, const char *host, const char *port) {
    char block[BLOCK_BYTES];
    gsize size = fread(block, 1, sizeof block, stdin);
    g_autoptr(GSocketAddress) address = g_inet_socket_address_new_from_string(host, atoi(port));
    GSocketType type = g_str_equal(protocol, "tcp") ? G_SOCKET_TYPE_STREAM : G_SOCKET_TYPE_DATAGRAM;
    g_autoptr(GSocket) socket = g_socket_new(g_socket_address_get_family(address), type, 0, NULL);
    g_socket_connect(socket, address, NULL, NULL);
    g_socket_send(socket, block, size, NULL, NULL);
    gssize received = g_socket_receive(socket, block, sizeof block, NULL, NULL);
    return received > 0 && fwrite(block, received, 1, stdout) == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Keeps its text in heard.txt and answers with a sound file; or hangs, if told to. */
static int be_a_voice(const char *sound) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int byte = getchar(); byte != EOF; byte = getchar()) {
        g_string_append_c(text, (char)byte);
    }
    g_file_set_contents("heard.txt", text->str, -1, NULL);
    if (g_str_equal(text->str, "hang\n")) {
        Sleep(INFINITE);
    }
    g_autofree char *bytes = NULL;
    gsize size = 0;
    return g_file_get_contents(sound, &bytes, &size, NULL) && fwrite(bytes, size, 1, stdout) == 1
               ? EXIT_SUCCESS
               : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    ab_process_prepare();
    g_assert(argc >= 3);
    if (g_str_equal(argv[1], "window")) {
        return open_and_close(argv[2]);
    }
    if (g_str_equal(argv[1], "voice")) {
        return be_a_voice(argv[2]);
    }
    if (g_str_equal(argv[1], "browser")) {
        return g_file_set_contents(argv[2], argv[3], -1, NULL) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (g_str_equal(argv[1], "stranger")) {
        hide_self();
    }
    return ask(argv[2], argv[3], argv[4]);
}
