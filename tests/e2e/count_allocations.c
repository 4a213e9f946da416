/* Preloaded into the daemon, it counts allocations in the first 8 bytes of $ALLOCATION_COUNTER. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

#define COUNTED(function) (count(), (__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

static atomic_ullong *counter;

__attribute__((constructor)) static void map_counter(void) {
    const char *path = getenv("ALLOCATION_COUNTER");
    if (path) {
        counter = mmap(NULL, sizeof *counter, PROT_WRITE, MAP_SHARED, open(path, O_RDWR), 0);
    }
}

static void count(void) {
    if (counter) {
        ++*counter;
    }
}

void *malloc(size_t size) {
    return COUNTED(malloc)(size);
}

void *calloc(size_t nmemb, size_t size) {
    return COUNTED(calloc)(nmemb, size);
}

void *realloc(void *ptr, size_t size) {
    return COUNTED(realloc)(ptr, size);
}
