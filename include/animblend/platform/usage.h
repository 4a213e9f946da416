/* What the benchmark measures with. */
#pragma once

#include <gio/gio.h>

/* Clocks in nanoseconds, from arbitrary starts. */
double ab_usage_wall_ns(void);

/* The calling thread's CPU time. On Windows, which counts that in steps of 16 ms, the wall's. */
double ab_usage_thread_ns(void);

/* The CPU time of a running process; NAN if it has gone. */
double ab_usage_process_ns(GSubprocess *process);

/* What malloc() has handed out and not had back. */
gsize ab_usage_heap_bytes(void);

/* The processor's model, or "unknown". */
char *ab_usage_processor_name(void);
