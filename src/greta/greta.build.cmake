ab_module(greta USES mpeg4 import)

# Its loops over a frame's parameters then become vector code.
target_compile_options(ab_greta PRIVATE $<$<CONFIG:Release>:-O3>)
