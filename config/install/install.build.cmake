# `cmake --install`, and the Debian package that `cpack` makes. The C client has its own rules.
set(here ${CMAKE_CURRENT_LIST_DIR})
set(data_folder ${CMAKE_INSTALL_DATADIR}/animblend)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME daemon)

set(manual ${PROJECT_BINARY_DIR}/generated/animblend.1.gz)
add_custom_command(OUTPUT ${manual} COMMAND ${here}/manual.sh $<TARGET_FILE:animblend> ${manual}
                   DEPENDS animblend ${here}/manual.sh ${here}/animblend.1.in VERBATIM)
add_custom_target(manual ALL DEPENDS ${manual})

install(TARGETS animblend)
install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY config/examples config/schema config/tables DESTINATION ${data_folder})
install(FILES ${here}/animblend.xml ${PROJECT_BINARY_DIR}/generated/mannequin.glb
        DESTINATION ${data_folder})
install(DIRECTORY src/clients/godot src/clients/unity DESTINATION ${data_folder}/clients)

# systemd looks in lib/, whatever the machine's folder for libraries.
install(FILES ${here}/animblend.service DESTINATION lib/systemd/system)
install(FILES ${here}/sysusers.conf DESTINATION lib/sysusers.d RENAME animblend.conf)

# Only the package writes outside the prefix, because dpkg keeps a user's changes to the file.
install(FILES ${here}/animblend.xml DESTINATION /etc/animblend COMPONENT etc EXCLUDE_FROM_ALL)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} animblend ALL /
                                 ${PROJECT_BINARY_DIR} animblend etc /)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The animblend authors")
set(CPACK_PACKAGE_DESCRIPTION
    "A daemon that takes the virtual-agent platform GRETA's MPEG-4 frames and speech,
blends them with clips under masks, and streams the pose to Unity, Godot or a
browser. The package includes the client library for C.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# dpkg-shlibdeps misses these: the FBX reader opens assimp at run time, the unit runs kill, and GIO
# looks up the content types of the viewer's files.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libassimp5, procps, shared-mime-info")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${here}/debian/conffiles ${here}/debian/postinst
                                       ${here}/debian/postrm ${here}/debian/prerm
                                       ${here}/debian/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
