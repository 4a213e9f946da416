# Builds each *_kernel.c of the calling folder twice more, for AVX2 and for AVX-512; see math/lanes.h.
# On other processors these come out portable too, and are never chosen.
function(ab_add_kernels name)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # GCC cannot align the stack for wide vectors on Windows.
    set(avx2 -mavx2 -mfma -ffp-contract=fast $<$<BOOL:${WIN32}>:-Wa,-muse-unaligned-vector-move>)
    set(avx512 ${avx2} -mavx512f -mavx512vl -mavx512dq -mavx512bw)
  endif()
  file(GLOB_RECURSE kernels CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*_kernel.c)
  foreach(set avx2 avx512)
    add_library(ab_${name}_${set} OBJECT ${kernels})
    target_compile_options(ab_${name}_${set} PRIVATE ${${set}})
    target_compile_definitions(ab_${name}_${set} PRIVATE AB_BUILT_FOR=${set})
    target_include_directories(ab_${name}_${set} PRIVATE
                               $<TARGET_PROPERTY:ab_${name},INCLUDE_DIRECTORIES>)
    set_target_properties(ab_${name}_${set} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_sources(ab_${name} PRIVATE $<TARGET_OBJECTS:ab_${name}_${set}>)
  endforeach()
endfunction()
