# Each header of include/animblend/platform/ has a file of its name in posix/ and in windows/.
ab_module(platform)
target_link_libraries(ab_platform PUBLIC PkgConfig::GLIB)

if(WIN32)
  # Named first, the UCRT's maths is used instead of MinGW's, which is slow x87 code.
  target_link_libraries(ab_platform PUBLIC ucrt ws2_32 iphlpapi winmm)
  target_compile_definitions(ab_platform PUBLIC WIN32_LEAN_AND_MEAN)
  target_link_options(ab_platform INTERFACE LINKER:--stack,8388608) # as much as Linux gives

  enable_language(RC)
  add_library(manifest OBJECT ${CMAKE_CURRENT_LIST_DIR}/windows/animblend.rc)
  target_link_libraries(ab_resources INTERFACE manifest $<TARGET_OBJECTS:manifest>)
else()
  pkg_check_modules(POSIX REQUIRED IMPORTED_TARGET gio-unix-2.0 libsystemd)
  target_link_libraries(ab_platform PUBLIC PkgConfig::POSIX)
endif()
