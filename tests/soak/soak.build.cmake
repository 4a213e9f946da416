add_executable(soak_simulated ${CMAKE_CURRENT_LIST_DIR}/simulated.c)
target_link_libraries(soak_simulated PRIVATE test_support)

add_library(glib_for_tsan MODULE ${CMAKE_CURRENT_LIST_DIR}/glib_for_tsan.c)
target_compile_options(glib_for_tsan PRIVATE -fno-sanitize=all)
target_link_libraries(glib_for_tsan PRIVATE PkgConfig::GLIB)
