#define KERNEL ab_kernel_portable
#include "anim/kernel_body.h"
