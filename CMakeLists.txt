cmake_minimum_required(VERSION 3.21)
project(animblend VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "Blends GRETA's frames with clips and streams the pose to renderers")

option(ANIMBLEND_TESTS "Build the tests" OFF)
option(ANIMBLEND_WERROR "Treat compiler warnings as errors" OFF)
set(ANIMBLEND_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wmissing-prototypes -Wshadow -fno-math-errno)
add_compile_definitions(G_LOG_DOMAIN="animblend" AB_VERSION="${PROJECT_VERSION}")
if(ANIMBLEND_WERROR)
  add_compile_options(-Werror)
endif()
if(ANIMBLEND_SANITIZE)
  add_compile_options(-fsanitize=${ANIMBLEND_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${ANIMBLEND_SANITIZE})
endif()

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)

# The folders of src/. Each may use only those before it, which .ci/lint/layers.py enforces.
set(AB_MODULES platform base math rig curves anim mpeg4 import export face speech greta unity
    control scene wire clients net stream link replay service check bench cli)
include(src/base/module.cmake)
include(src/base/embed.cmake)

# A folder declares its targets, and what they depend on, in a *.build.cmake file.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.build.cmake)
file(GLOB_RECURSE others CONFIGURE_DEPENDS thrift/*.build.cmake config/*.build.cmake)
foreach(part IN LISTS sources others)
  include(${part})
endforeach()

if(ANIMBLEND_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
