/* The workload of `animblend log`. Its size is the recording's seconds. */
#pragma once

#include "bench/race.h"

AbWorkload ab_bench_log;
