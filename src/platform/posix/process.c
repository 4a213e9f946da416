#include "animblend/platform/process.h"

#include <locale.h>
#include <malloc.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#define SELF "/proc/self/exe"
#define MAX_OPEN_FILES 65536
#define MAX_MALLOC_ARENAS 2
#define LARGE_BLOCK_BYTES (128 * 1024)

void ab_process_prepare(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void ab_process_tune_for_serving(void) {
    /* glibc reserves 64 MiB for each thread's arena, which soon uses up a capped address space. */
    mallopt(M_ARENA_MAX, MAX_MALLOC_ARENAS);
    /* Left to adapt, this rises until large blocks fragment the heap and are never given back. */
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < MAX_OPEN_FILES) {
        limit.rlim_cur = MIN(limit.rlim_max, MAX_OPEN_FILES);
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

/* The memory is on top of what is already mapped, of which a sanitizer has terabytes. */
void ab_process_limit(gsize bytes, guint seconds) {
    g_autofree char *status = NULL;
    g_file_get_contents("/proc/self/statm", &status, NULL, NULL);
    rlim_t mapped = status ? g_ascii_strtoull(status, NULL, 10) * sysconf(_SC_PAGESIZE) : 0;
    setrlimit(RLIMIT_AS, &(struct rlimit){mapped + bytes, mapped + bytes});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(SIGALRM, SIG_DFL);
    alarm(seconds);
}

/* The link serves even when the program's file has been replaced. */
char *ab_process_program(void) {
    g_autofree char *program = g_file_read_link(SELF, NULL);
    return g_strdup(program && g_file_test(program, G_FILE_TEST_IS_EXECUTABLE) ? program : SELF);
}

void ab_process_prefer_huge_pages(gpointer block, gsize size) {
    madvise(block, size, MADV_HUGEPAGE);
}
