# The program has its own copy of the client, so that it runs without the shared library.
file(GLOB client_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
ab_module(clients USES wire)

add_library(animblend-client SHARED ${client_sources} src/base/error.c src/wire/decoded_rig.c
            src/wire/decoder.c src/wire/reader.c src/wire/request.c src/wire/speech.c
            src/wire/splitter.c src/wire/writer.c src/platform/${AB_SYSTEM}/keepalive.c)
target_include_directories(animblend-client PRIVATE src PUBLIC
                           $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(animblend-client PRIVATE PkgConfig::GLIB m)
target_link_options(animblend-client PRIVATE
                    LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
set_target_properties(animblend-client PROPERTIES VERSION 1.0.0 SOVERSION 1 EXPORT_NAME client)

# Both descriptions find the library relative to themselves, so the prefix may move.
set(pc_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_prefix ${pc_folder} ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH pc_to_include ${pc_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/animblend-client.pc.in generated/animblend-client.pc @ONLY)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(generated/animblend-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/animblend)
install(TARGETS animblend-client EXPORT animblend LIBRARY COMPONENT client)
install(EXPORT animblend NAMESPACE animblend:: FILE animblend-config.cmake
        DESTINATION ${package_folder} COMPONENT client)
install(FILES ${PROJECT_BINARY_DIR}/generated/animblend-config-version.cmake
        DESTINATION ${package_folder} COMPONENT client)
install(FILES ${PROJECT_BINARY_DIR}/generated/animblend-client.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT client)
install(FILES include/animblend/client.h
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/animblend COMPONENT client)
