# Makes the calling folder's C files the library ab_NAME. USES lists the other folders that it may
# include, and PACKAGES its pkg-config modules.
function(ab_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" "USES;PACKAGES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(ab_${name} STATIC ${sources})
  target_include_directories(ab_${name} PUBLIC include src)
  list(TRANSFORM module_USES PREPEND ab_)
  target_link_libraries(ab_${name} PUBLIC ${module_USES} m)
  foreach(package IN LISTS module_PACKAGES)
    string(MAKE_C_IDENTIFIER ${package} prefix)
    pkg_check_modules(${prefix} REQUIRED IMPORTED_TARGET ${package})
    target_link_libraries(ab_${name} PUBLIC PkgConfig::${prefix})
  endforeach()
endfunction()

pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET gio-2.0>=2.74 gio-unix-2.0)
