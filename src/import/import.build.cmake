ab_module(import USES curves PACKAGES sndfile gmodule-no-export-2.0)

# assimp is loaded at run time, and only by the child process that reads FBX.
pkg_check_modules(ASSIMP REQUIRED assimp)
string(REGEX MATCH "^[0-9]+" assimp_major ${ASSIMP_VERSION})
if(WIN32)
  set(assimp_library libassimp-${assimp_major}.dll)
else()
  set(assimp_library libassimp.so.${assimp_major})
endif()
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/fbx_child.c PROPERTIES
  COMPILE_DEFINITIONS "AB_ASSIMP_LIBRARY=\"${assimp_library}\"")
target_include_directories(ab_import PRIVATE ${ASSIMP_INCLUDE_DIRS})
