add_library(count_allocations MODULE ${CMAKE_CURRENT_LIST_DIR}/count_allocations.c)
