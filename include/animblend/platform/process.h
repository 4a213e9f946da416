/* This process: its settings, its limits and its program. */
#pragma once

#include <glib.h>

/* Comes first in main(). Text is then UTF-8, the standard streams carry bytes as they are, and a
 * closed pipe or a limit on file sizes fails a write instead of ending the process. */
void ab_process_prepare(void);

/* Readies it for a long, punctual run with many clients. */
void ab_process_tune_for_serving(void);

/* Ends it, leaving no dump or dialogue, once it takes that much more memory or time. */
void ab_process_limit(gsize bytes, guint seconds);

/* A path that starts this program again. */
char *ab_process_program(void);

/* Asks for huge pages under a block that is aligned for them, where the system takes such advice.
 */
void ab_process_prefer_huge_pages(gpointer block, gsize size);
