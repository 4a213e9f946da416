add_executable(soak_simulated ${CMAKE_CURRENT_LIST_DIR}/simulated.c)
target_link_libraries(soak_simulated PRIVATE test_support)
