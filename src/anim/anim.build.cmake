include(src/math/kernels.cmake)
ab_module(anim USES curves)
ab_add_kernels(anim)

# Worth about 5% of a crowd's tick.
target_compile_options(ab_anim PRIVATE $<$<CONFIG:Release>:-O3>)
