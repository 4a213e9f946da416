# Compiles the viewer into the program, with the few files of three.js that it imports. The package
# is only downloaded and unpacked, so none of its scripts run.
set(THREE_VERSION 0.188.0)
set(THREE_PACKAGE three@${THREE_VERSION})
string(CONCAT THREE_SHA512 19a8af9aa8006a772177925cc37a95d8163a1f05a3909b180c8b86ecc1c53408
              9516aac9263814b5947ec1f08d3487e859bee9146708e67cb0cdf7b2bc26a662)
set(THREE_FILES LICENSE build/three.core.js build/three.module.js
    examples/jsm/controls/OrbitControls.js examples/jsm/curves/NURBSCurve.js
    examples/jsm/curves/NURBSUtils.js examples/jsm/geometries/RoundedBoxGeometry.js
    examples/jsm/libs/fflate.module.js
    examples/jsm/loaders/FBXLoader.js examples/jsm/loaders/GLTFLoader.js
    examples/jsm/loaders/TGALoader.js
    examples/jsm/utils/BufferGeometryUtils.js examples/jsm/utils/SkeletonUtils.js)
set(ANIMBLEND_THREE_ARCHIVE "" CACHE FILEPATH
    "The file that `npm pack ${THREE_PACKAGE}` makes, for building the viewer without a network")

# Sets `result` to the archive's path, or to nothing if it cannot be had.
function(ab_find_three result)
  set(archive ${PROJECT_BINARY_DIR}/three-${THREE_VERSION}.tgz)
  find_program(NPM npm)
  if(ANIMBLEND_THREE_ARCHIVE)
    set(archive ${ANIMBLEND_THREE_ARCHIVE})
  elseif(NPM AND NOT EXISTS ${archive})
    execute_process(COMMAND ${NPM} pack ${THREE_PACKAGE} --ignore-scripts --prefer-offline --silent
                            --fetch-retries=1 --fetch-retry-mintimeout=500 --update-notifier=false
                    WORKING_DIRECTORY ${PROJECT_BINARY_DIR} TIMEOUT 90 OUTPUT_QUIET ERROR_QUIET)
  endif()
  set(${result} "" PARENT_SCOPE)
  if(NOT EXISTS ${archive})
    message(WARNING "Building without the viewer: it needs npm and a network, or "
                    "-DANIMBLEND_THREE_ARCHIVE=three-${THREE_VERSION}.tgz")
    return()
  endif()
  file(SHA512 ${archive} digest)
  if(digest STREQUAL THREE_SHA512)
    set(${result} ${archive} PARENT_SCOPE)
  else()
    message(WARNING "Building without the viewer: ${archive} is not ${THREE_PACKAGE}; remove it")
  endif()
endfunction()

# three.js throws on a texture without a "FileName" or a connection, and leaves out one without a
# "Video". The page also needs to know each texture's file.
function(ab_mend_fbx_loader file)
  file(READ ${file} text)
  macro(mend old new)
    string(FIND "${text}" "${old}" place)
    if(place LESS 0)
      message(FATAL_ERROR "${file} has no ${old}")
    endif()
    string(REPLACE "${old}" "${new}" text "${text}")
  endmacro()
  mend("const extension = textureNode.FileName.split"
       "const stated = textureNode.RelativeFilename || textureNode.FileName || textureNode.Filename;
        const extension = ( stated || '' ).split")
  mend("connections.get( textureNode.id ).children" "connections.get( textureNode.id )?.children")
  mend("let fileName;" "let fileName = stated || undefined;")
  mend("const texture = loader.load( fileName );"
       "const texture = loader.load( fileName ); texture.userData.file = fileName;")
  file(WRITE ${file} "${text}")
endfunction()

function(ab_embed_viewer source)
  set(site ${PROJECT_BINARY_DIR}/generated/web)
  ab_find_three(archive)
  if(NOT archive)
    configure_file(${source}/absent.html ${site}/index.html @ONLY)
    ab_embed(web ${site} index.html)
    return()
  endif()

  set(unpacked ${PROJECT_BINARY_DIR}/generated/three-${THREE_VERSION})
  list(TRANSFORM THREE_FILES PREPEND package/ OUTPUT_VARIABLE members)
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${unpacked} PATTERNS ${members})
  ab_mend_fbx_loader(${unpacked}/package/examples/jsm/loaders/FBXLoader.js)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${source}/page ${source}/page/*)
  foreach(file IN LISTS files)
    configure_file(${source}/page/${file} ${site}/${file} COPYONLY)
  endforeach()
  foreach(file IN LISTS THREE_FILES)
    configure_file(${unpacked}/package/${file} ${site}/three/${file} COPYONLY)
    list(APPEND files three/${file})
  endforeach()
  ab_embed(web ${site} ${files})
endfunction()

ab_embed_viewer(${CMAKE_CURRENT_LIST_DIR})
