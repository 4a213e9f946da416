option(ANIMBLEND_FUZZ "Build the libFuzzer program; needs clang" OFF)

file(GLOB fuzz_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/targets/*.c)
list(TRANSFORM fuzz_sources REPLACE "^.*/(.*)\\.c$" "X(\\1)" OUTPUT_VARIABLE fuzz_names)
list(JOIN fuzz_names " " fuzz_names)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/generated/fuzz/target_list.h
     CONTENT "#define FUZZ_TARGETS(X) ${fuzz_names}\n")

add_library(fuzz_targets STATIC ${fuzz_sources} fuzz/libfuzzer.c fuzz/model.c fuzz/mutate_text.c
            fuzz/scene.c fuzz/target.c)
target_include_directories(fuzz_targets PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(fuzz_targets PUBLIC test_support)
target_link_libraries(test_fuzz_targets PRIVATE fuzz_targets)

if(ANIMBLEND_FUZZ)
  foreach(module IN LISTS AB_MODULES)
    target_compile_options(ab_${module} PRIVATE -fsanitize=fuzzer-no-link)
    target_link_options(ab_${module} INTERFACE -fsanitize=fuzzer-no-link)
  endforeach()
  add_executable(fuzz fuzz/libfuzzer.c)
  target_link_libraries(fuzz PRIVATE fuzz_targets)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
