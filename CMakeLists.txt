cmake_minimum_required(VERSION 3.21)
project(animblend VERSION 0.1.0 LANGUAGES C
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
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET gio-2.0>=2.74 gio-unix-2.0)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
                  json-glib-1.0 liblo libsoup-3.0 libxml-2.0 thrift_c_glib)

# Each module uses only those before it.
set(AB_MODULES base math rig curves anim mpeg4 import export face greta control scene wire net
    stream link replay service check bench cli)

add_library(animblend_core STATIC)
foreach(module IN LISTS AB_MODULES)
  file(GLOB sources CONFIGURE_DEPENDS src/${module}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  target_sources(animblend_core PRIVATE ${sources})
endforeach()
target_include_directories(animblend_core PUBLIC include src)
target_link_libraries(animblend_core PUBLIC PkgConfig::GLIB PkgConfig::LIBRARIES m)

add_executable(animblend src/cli/main.c)
target_link_libraries(animblend PRIVATE animblend_core)

include(src/base/embed.cmake)
file(GLOB_RECURSE defaults CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/config
     config/demo/* config/schema/* config/tables/*)
ab_embed(config ${PROJECT_SOURCE_DIR}/config ${defaults})

# A folder that generates code or has targets of its own says so in a *.build.cmake file.
file(GLOB_RECURSE extras CONFIGURE_DEPENDS src/*.build.cmake thrift/*.build.cmake
     config/*.build.cmake)
foreach(extra IN LISTS extras)
  include(${extra})
endforeach()

if(ANIMBLEND_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
