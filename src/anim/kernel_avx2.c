/* Built with AVX2 and FMA on x86-64; elsewhere it is never chosen. */
#define KERNEL ab_kernel_avx2
#include "anim/kernel_body.h"
