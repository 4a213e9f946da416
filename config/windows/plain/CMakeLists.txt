# The libraries whose own build does not cross-compile. LIBRARY names one, and SOURCE is its folder.
cmake_minimum_required(VERSION 3.21)
project(${LIBRARY} LANGUAGES C CXX)
find_package(PkgConfig REQUIRED)

if(LIBRARY STREQUAL "thrift")
  # The rest of it is sockets, which are POSIX's and which animblend does not use.
  set(folder ${SOURCE}/lib/c_glib/src)
  set(sources thrift.c thrift_struct.c thrift_application_exception.c thrift_configuration.c
      protocol/thrift_protocol.c protocol/thrift_binary_protocol.c transport/thrift_transport.c
      processor/thrift_processor.c processor/thrift_dispatch_processor.c)
  list(TRANSFORM sources PREPEND ${folder}/thrift/c_glib/)
  add_library(thrift STATIC ${sources})
  pkg_check_modules(GOBJECT REQUIRED IMPORTED_TARGET gobject-2.0)
  target_include_directories(thrift PRIVATE ${folder})
  target_link_libraries(thrift PRIVATE PkgConfig::GOBJECT)
  install(DIRECTORY ${folder}/thrift TYPE INCLUDE FILES_MATCHING PATTERN *.h)

elseif(LIBRARY STREQUAL "assimp")
  # Only the FBX reader, which needs none of the bundled libraries that Debian has taken out.
  file(GLOB apart ${SOURCE}/code/AssetLib/FBX/*.cpp ${SOURCE}/code/Common/Default*.cpp
       ${SOURCE}/code/Common/Compression.cpp)
  file(GLOB sources ${SOURCE}/code/AssetLib/FBX/*.cpp ${SOURCE}/code/Common/*.cpp
       ${SOURCE}/code/CApi/*.cpp ${SOURCE}/code/Material/*.cpp
       ${SOURCE}/code/PostProcessing/*.cpp)
  # Compiling files together is much quicker, but the names in these would clash with others.
  set_source_files_properties(${apart} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  list(FILTER sources EXCLUDE REGEX "ZipArchive|Export")
  file(READ ${SOURCE}/code/Common/ImporterRegistry.cpp registry)
  string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Z0-9_]+_IMPORTER" left_out "${registry}")
  list(REMOVE_ITEM left_out ASSIMP_BUILD_NO_FBX_IMPORTER)

  set(GIT_COMMIT_HASH 0)
  set(ASSIMP_PACKAGE_VERSION 0)
  string(REGEX MATCHALL "[0-9]+" numbers ${VERSION})
  list(POP_FRONT numbers ASSIMP_VERSION_MAJOR ASSIMP_VERSION_MINOR ASSIMP_VERSION_PATCH)
  configure_file(${SOURCE}/revision.h.in revision.h)
  configure_file(${SOURCE}/include/assimp/config.h.in assimp/config.h)

  add_library(assimp SHARED ${sources})
  pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)
  # Debian's headers of stb and utfcpp are for any system.
  file(COPY /usr/include/stb /usr/include/utf8cpp/ DESTINATION ${PROJECT_BINARY_DIR})
  target_include_directories(assimp PRIVATE ${PROJECT_BINARY_DIR} ${PROJECT_BINARY_DIR}/stb
                             ${SOURCE} ${SOURCE}/include ${SOURCE}/code)
  target_compile_definitions(assimp PRIVATE ${left_out} ASSIMP_BUILD_DLL_EXPORT
                             ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB
                             ASSIMP_BUILD_SINGLETHREADED)
  target_compile_options(assimp PRIVATE -fno-strict-aliasing -Wa,-mbig-obj)
  target_link_libraries(assimp PRIVATE PkgConfig::ZLIB -static-libstdc++)
  set_target_properties(assimp PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16
                        OUTPUT_NAME assimp-${ASSIMP_VERSION_MAJOR})
  install(DIRECTORY ${SOURCE}/include/assimp ${PROJECT_BINARY_DIR}/assimp TYPE INCLUDE)
endif()

install(TARGETS ${LIBRARY})
