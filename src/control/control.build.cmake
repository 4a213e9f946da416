include(src/math/kernels.cmake)
ab_module(control USES anim face speech greta)
ab_add_kernels(control)
