add_executable(actor ${CMAKE_CURRENT_LIST_DIR}/actor.c)
target_link_libraries(actor PRIVATE ab_platform manifest)
