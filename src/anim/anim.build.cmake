include(src/math/kernels.cmake)
ab_module(anim USES curves)
ab_add_kernels(anim)
