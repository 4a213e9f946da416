#include "animblend/platform/console.h"

#include <errno.h>
#include <string.h>

#include "platform/windows/win32.h"

#include <objbase.h>
#include <shellapi.h>

#define MOST_WAITING_BYTES 65536
#define FLUSH_PATIENCE_US G_TIME_SPAN_SECOND

/* Windows cannot say whether a write would wait, and a console stops taking them while text in it
 * is selected. So a thread does the waiting. */
static struct {
    GMutex lock;
    GCond changed;
    GQueue texts;
    gsize bytes; /* of those and of the one being written */
    GThread *writer;
} waiting;

static char *await_text(void) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&waiting.lock);
    while (g_queue_is_empty(&waiting.texts)) {
        g_cond_wait(&waiting.changed, &waiting.lock);
    }
    return g_queue_pop_head(&waiting.texts);
}

/* It bypasses stdio, whose lock it would hold against exit(). */
static gpointer write_texts(G_GNUC_UNUSED gpointer data) {
    for (;;) {
        g_autofree char *text = await_text();
        WriteFile(GetStdHandle(STD_ERROR_HANDLE), text, strlen(text), &(DWORD){0}, NULL);
        g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&waiting.lock);
        waiting.bytes -= strlen(text);
        g_cond_broadcast(&waiting.changed);
    }
    return NULL;
}

gboolean ab_console_offer(const char *text) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&waiting.lock);
    if (waiting.bytes > MOST_WAITING_BYTES) {
        return FALSE;
    }
    if (!waiting.writer) {
        waiting.writer = g_thread_new("console", write_texts, NULL);
    }
    g_queue_push_tail(&waiting.texts, g_strdup(text));
    waiting.bytes += strlen(text);
    g_cond_broadcast(&waiting.changed);
    return TRUE;
}

void ab_console_flush(void) {
    gint64 deadline_us = g_get_monotonic_time() + FLUSH_PATIENCE_US;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&waiting.lock);
    while (waiting.bytes > 0 && g_cond_wait_until(&waiting.changed, &waiting.lock, deadline_us)) {
    }
}

/* The C runtime reports a closed pipe as an invalid argument. */
gboolean ab_console_reader_has_left(int cause) {
    return cause == EPIPE ||
           (cause == EINVAL && GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) == FILE_TYPE_PIPE);
}

gboolean ab_console_is_our_own(void) {
    DWORD processes[2];
    gboolean prints_there = GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &(DWORD){0});
    return prints_there && GetConsoleProcessList(processes, G_N_ELEMENTS(processes)) == 1;
}

/* GIO's way reads the whole registry first, and misses browsers from the Store. */
gboolean ab_browser_open(const char *url, GError **error) {
    g_autofree wchar_t *wide = ab_widen(url);
    SHELLEXECUTEINFOW request = {.cbSize = sizeof request,
                                 .fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI,
                                 .lpFile = wide,
                                 .nShow = SW_SHOWNORMAL};
    CoInitializeEx(NULL, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
    gboolean opened = ShellExecuteExW(&request) || ab_win32_fail(error, url);
    CoUninitialize();
    return opened;
}
