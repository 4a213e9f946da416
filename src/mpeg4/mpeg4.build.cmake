ab_module(mpeg4 USES curves)

# Its loops over a frame's parameters then become vector code.
target_compile_options(ab_mpeg4 PRIVATE $<$<CONFIG:Release>:-O3>)
