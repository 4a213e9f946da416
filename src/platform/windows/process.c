#include "animblend/platform/process.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

#include "platform/windows/win32.h"

#include <mmsystem.h>

#define MS_PER_SECOND 1000
#define LONGEST_PATH 32768

static UINT previous_code_page;

/* The console outlives us, and is the shell's too. */
static void restore_code_page(void) {
    fflush(stdout);
    SetConsoleOutputCP(previous_code_page);
}

/* GLib's own would convert the text. */
static void print_error(const char *text) {
    fputs(text, stderr);
}

/* The manifest has already made arguments and paths UTF-8. */
void ab_process_prepare(void) {
    FILE *streams[] = {stdin, stdout, stderr};
    for (gsize i = 0; i < G_N_ELEMENTS(streams); i++) {
        _setmode(_fileno(streams[i]), O_BINARY);
    }
    setvbuf(stderr, NULL, _IONBF, 0);
    g_set_printerr_handler(print_error);
    previous_code_page = GetConsoleOutputCP();
    if (previous_code_page != CP_UTF8 && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_code_page);
    }
}

/* Every wait but the alarm's would otherwise be rounded up to 15.6 ms. */
void ab_process_tune_for_serving(void) {
    timeBeginPeriod(1);
}

static gpointer end_in_time(gpointer seconds) {
    Sleep(GPOINTER_TO_UINT(seconds) * MS_PER_SECOND);
    TerminateProcess(GetCurrentProcess(), AB_OUT_OF_TIME_STATUS);
    return NULL;
}

void ab_process_limit(gsize bytes, guint seconds) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_PROCESS_MEMORY |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
                                                   .ProcessMemoryLimit = bytes};
    g_auto(AbHandle) job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    _set_abort_behavior(0, _WRITE_ABORT_MSG | _CALL_REPORTFAULT);
    g_thread_unref(g_thread_new("deadline", end_in_time, GUINT_TO_POINTER(seconds)));
}

char *ab_process_program(void) {
    g_autofree wchar_t *path = g_new0(wchar_t, LONGEST_PATH);
    GetModuleFileNameW(NULL, path, LONGEST_PATH);
    return g_utf16_to_utf8(path, -1, NULL, NULL, NULL);
}

/* Large pages take a privilege that users do not have. */
void ab_process_prefer_huge_pages(G_GNUC_UNUSED gpointer block, G_GNUC_UNUSED gsize size) {
}
