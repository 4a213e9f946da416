add_executable(bare_timer ${CMAKE_CURRENT_LIST_DIR}/bare_timer.c)
