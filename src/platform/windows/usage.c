#include "animblend/platform/usage.h"

#include <math.h>

#include "platform/windows/win32.h"

#define NS_PER_SECOND 1e9

double ab_usage_wall_ns(void) {
    LARGE_INTEGER count;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart * NS_PER_SECOND / (double)rate.QuadPart;
}

double ab_usage_thread_ns(void) {
    return ab_usage_wall_ns();
}

static double to_ns(FILETIME time) {
    return (double)ab_join_words(time.dwHighDateTime, time.dwLowDateTime) * AB_FILETIME_NS;
}

double ab_usage_process_ns(GSubprocess *process) {
    g_auto(AbHandle) handle = ab_win32_open_subprocess(process, PROCESS_QUERY_LIMITED_INFORMATION);
    FILETIME unused;
    FILETIME kernel;
    FILETIME user;
    return handle && GetProcessTimes(handle, &unused, &unused, &kernel, &user)
               ? to_ns(kernel) + to_ns(user)
               : NAN;
}

/* The C runtime allocates from the process's heap. */
gsize ab_usage_heap_bytes(void) {
    HANDLE heap = GetProcessHeap();
    gsize bytes = 0;
    HeapLock(heap);
    for (PROCESS_HEAP_ENTRY entry = {0}; HeapWalk(heap, &entry);) {
        bytes += entry.wFlags & PROCESS_HEAP_ENTRY_BUSY ? entry.cbData + entry.cbOverhead : 0;
    }
    HeapUnlock(heap);
    return bytes;
}

char *ab_usage_processor_name(void) {
    char name[MAX_PATH];
    LSTATUS status =
        RegGetValueA(HKEY_LOCAL_MACHINE, "HARDWARE\\DESCRIPTION\\System\\CentralProcessor\\0",
                     "ProcessorNameString", RRF_RT_REG_SZ, NULL, name, &(DWORD){sizeof name});
    return g_strdup(status == ERROR_SUCCESS ? g_strstrip(name) : "unknown");
}
