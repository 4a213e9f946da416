# Compiles greta.thrift into the build tree.
find_program(THRIFT_COMPILER thrift REQUIRED)

set(idl_folder ${PROJECT_BINARY_DIR}/generated/idl)
set(idl_sources ab_idl_greta_types.c ab_idl_simple_com.c ab_idl_external_com.c)
list(TRANSFORM idl_sources PREPEND ${idl_folder}/)
list(TRANSFORM idl_sources REPLACE "\\.c$" ".h" OUTPUT_VARIABLE idl_headers)

add_custom_command(OUTPUT ${idl_sources} ${idl_headers} VERBATIM
  DEPENDS ${CMAKE_CURRENT_LIST_DIR}/greta.thrift ${CMAKE_CURRENT_LIST_DIR}/mend.cmake
  COMMAND ${CMAKE_COMMAND} -E make_directory ${idl_folder}
  COMMAND ${THRIFT_COMPILER} --gen c_glib -out ${idl_folder} ${CMAKE_CURRENT_LIST_DIR}/greta.thrift
  COMMAND ${CMAKE_COMMAND} -DFILE=${idl_folder}/ab_idl_greta_types.c
          -P ${CMAKE_CURRENT_LIST_DIR}/mend.cmake)

set_source_files_properties(${idl_sources} PROPERTIES COMPILE_OPTIONS -w)
target_sources(ab_link PRIVATE ${idl_sources} ${idl_headers})
target_include_directories(ab_link SYSTEM PUBLIC ${idl_folder})
