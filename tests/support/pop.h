/* The measure of a pop. A joint pops when its angular acceleration passes
 *
 *     2 a + 6 |x0| / T^2 + 4.5 |v0| / T + 1    rad/s^2
 *
 * where a is its sources' own peak, T the fade, and x0 and v0 the gap between the old output and
 * the new source, and its rate, at the latest hand-over. */
#pragma once

#include "animblend/control/listener.h"

/* A character's local rotations, tick by tick. */
typedef struct {
    double rate;
    int joint_count;
    int tick_count;
    GArray *rotations;
} TestTrace;

TestTrace *test_trace_new(double rate);
void test_trace_free(TestTrace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestTrace, test_trace_free)

void test_trace_add(TestTrace *trace, const AbCharacterView *character);
AbQuat test_trace_rotation(const TestTrace *trace, int tick, int joint);

/* In rad/s^2, from the ticks on either side; 0 at the trace's ends. */
float test_trace_acceleration(const TestTrace *trace, int tick, int joint);
float test_trace_peak(const TestTrace *trace, int joint);

/* The terms of the bound that come from a hand-over at `tick`, when `shown` went from the motion
 * that it had to that of `source`. `source` must be smooth from that tick on. */
float test_pop_allowance(const TestTrace *shown, const TestTrace *source, int tick, int joint,
                         float fade);

static inline float test_pop_bound(float source_peak, float allowance) {
    return 2 * source_peak + allowance + 1;
}
