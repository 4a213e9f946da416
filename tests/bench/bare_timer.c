/* bare_timer RATE COUNT: prints how many seconds late each wake-up of a periodic timerfd was. It is
 * the floor that ticks.py compares the daemon with. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#define NS_PER_SECOND 1000000000LL
#define MAX_COUNT 65536

static int64_t now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

static struct timespec as_timespec(int64_t ns) {
    return (struct timespec){ns / NS_PER_SECOND, ns % NS_PER_SECOND};
}

int main(int argc, char **argv) {
    static int64_t lateness_ns[MAX_COUNT];
    long rate = argc == 3 ? strtol(argv[1], NULL, 10) : 0;
    long count = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
    if (rate < 1 || count < 1 || count > MAX_COUNT) {
        fputs("usage: bare_timer RATE COUNT\n", stderr);
        return 2;
    }
    int64_t period_ns = NS_PER_SECOND / rate;
    int64_t due_ns = now_ns();
    int timer = timerfd_create(CLOCK_MONOTONIC, 0);
    struct itimerspec when = {as_timespec(period_ns), as_timespec(due_ns + period_ns)};
    timerfd_settime(timer, TFD_TIMER_ABSTIME, &when, NULL);
    for (long i = 0; i < count; i++) {
        uint64_t expirations = 0;
        if (read(timer, &expirations, sizeof expirations) < 0) {
            perror("bare_timer");
            return 1;
        }
        due_ns += (int64_t)expirations * period_ns;
        lateness_ns[i] = now_ns() - due_ns;
    }
    for (long i = 0; i < count; i++) {
        printf("%.9f\n", (double)lateness_ns[i] / NS_PER_SECOND);
    }
    return 0;
}
