ab_module(import USES curves PACKAGES sndfile)

# assimp is loaded at run time, and only by the child process that reads FBX.
pkg_check_modules(ASSIMP REQUIRED assimp)
string(REGEX MATCH "^[0-9]+" assimp_major ${ASSIMP_VERSION})
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/fbx_child.c PROPERTIES
  COMPILE_DEFINITIONS "AB_ASSIMP_LIBRARY=\"libassimp.so.${assimp_major}\"")
target_include_directories(ab_import PRIVATE ${ASSIMP_INCLUDE_DIRS})
target_link_libraries(ab_import PUBLIC ${CMAKE_DL_LIBS})
