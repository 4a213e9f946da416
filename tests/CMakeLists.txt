file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC AB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC ab_cli ab_resources)

# MODULE/test_NAME.c becomes the program test_MODULE_NAME and the test MODULE/NAME.
file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
if(WIN32)
  list(REMOVE_ITEM programs scene/test_memory.c) # it stands in for glibc's allocator
else()
  list(FILTER programs EXCLUDE REGEX ^windows/)
endif()
foreach(source IN LISTS programs)
  string(REGEX REPLACE "^(.*)/test_(.*)\\.c$" "\\1/\\2" name ${source})
  string(REPLACE "/" "_" program test_${name})
  add_executable(${program} ${source})
  target_link_libraries(${program} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${program})
  # GLib 2.74 has an allocator of its own, which would hide leaks and overruns.
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT G_SLICE=always-malloc)
endforeach()

file(GLOB extras CONFIGURE_DEPENDS */*.build.cmake)
if(WIN32)
  list(FILTER extras INCLUDE REGEX "/(fuzz|windows)\\.build\\.cmake$") # the rest measure Linux
else()
  list(FILTER extras EXCLUDE REGEX "/windows\\.build\\.cmake$")
endif()
foreach(extra IN LISTS extras)
  include(${extra})
endforeach()
