ab_module(anim USES curves)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/kernel_avx2.c PROPERTIES
                              COMPILE_OPTIONS "-mavx2;-mfma;-ffp-contract=fast")
endif()
