include(src/math/kernels.cmake)
ab_module(control USES anim face speech greta)
ab_add_kernels(control)

# Worth about 5% of a crowd's tick.
target_compile_options(ab_control PRIVATE $<$<CONFIG:Release>:-O3>)
