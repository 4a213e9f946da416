#include "animblend/platform/signals.h"

#include "platform/windows/win32.h"

static volatile sig_atomic_t stop_asked;
static GSource *stop_source; /* NULL unless it is watched */

static void ask_to_stop(void) {
    stop_asked = 1;
    GSource *source = g_atomic_pointer_get(&stop_source);
    if (source) {
        g_source_set_ready_time(source, 0);
    }
}

/* Windows ends the process as soon as a notice of closing is answered, and otherwise allows it five
 * seconds. So there is no answer: main() returns first. */
static void stop_before_closing(void) {
    ask_to_stop();
    Sleep(INFINITE);
}

/* On a thread that Windows makes for each event. */
static BOOL WINAPI on_console_event(DWORD event) {
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) {
        ask_to_stop();
    } else {
        stop_before_closing();
    }
    return TRUE;
}

static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM is_ending, LPARAM detail) {
    if (message == WM_ENDSESSION && is_ending) {
        stop_before_closing();
    }
    return DefWindowProcW(window, message, is_ending, detail);
}

/* A program that has loaded user32.dll, as GLib does, learns of a logoff or a shutdown only
 * through a window. This one is never shown. */
static gpointer watch_session(G_GNUC_UNUSED gpointer data) {
    const WNDCLASSW class = {.lpfnWndProc = on_message, .lpszClassName = L"animblend"};
    RegisterClassW(&class);
    HWND window = CreateWindowW(class.lpszClassName, class.lpszClassName, 0, 0, 0, 0, 0, NULL, NULL,
                                NULL, NULL);
    for (MSG message; window && GetMessageW(&message, NULL, 0, 0) > 0;) {
        DispatchMessageW(&message);
    }
    return NULL;
}

static gboolean dispatch_stop(GSource *source, GSourceFunc callback, gpointer data) {
    g_source_set_ready_time(source, -1);
    return callback(data);
}

void ab_signal_watch(AbSignal signal, GSourceFunc handle, gpointer data) {
    static GSourceFuncs functions = {.dispatch = dispatch_stop};
    if (signal == AB_SIGNAL_RELOAD) {
        return;
    }
    g_assert(!stop_source);
    GSource *source = g_source_new(&functions, sizeof *source);
    g_source_set_callback(source, handle, data, NULL);
    g_source_attach(source, NULL);
    g_atomic_pointer_set(&stop_source, source);
    SetConsoleCtrlHandler(on_console_event, TRUE);
    g_thread_unref(g_thread_new("session", watch_session, NULL));
}

const volatile sig_atomic_t *ab_signal_catch_stop(void) {
    SetConsoleCtrlHandler(on_console_event, TRUE);
    return &stop_asked;
}
