ab_module(cli USES clients replay service check bench)
add_executable(animblend ${CMAKE_CURRENT_LIST_DIR}/main.c)
target_link_libraries(animblend PRIVATE ab_cli ab_resources)

# Lists src/cli/cmd_NAME.c for main.c.
file(GLOB subcommands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_LIST_DIR}
     ${CMAKE_CURRENT_LIST_DIR}/cmd_*.c)
list(TRANSFORM subcommands REPLACE "^cmd_(.*)\\.c$" "X(\\1)")
list(JOIN subcommands " " subcommands)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/generated/cli/subcommand_list.h
     CONTENT "#define AB_SUBCOMMANDS(X) ${subcommands}\n")
target_include_directories(animblend PRIVATE ${PROJECT_BINARY_DIR}/generated)
