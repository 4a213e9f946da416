# `cmake --install`, and the Debian package that `cpack` makes. The C client has its own rules.
if(WIN32)
  return() # config/windows/ packs a zip instead
endif()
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
install(DIRECTORY config/examples config/schema config/tables DESTINATION ${data_folder}
        PATTERN __pycache__ EXCLUDE)
install(FILES ${here}/animblend.xml ${PROJECT_BINARY_DIR}/generated/mannequin.glb
        DESTINATION ${data_folder})
install(DIRECTORY src/clients/godot src/clients/python src/clients/unity
        DESTINATION ${data_folder}/clients PATTERN __pycache__ EXCLUDE)
install(DIRECTORY src/clients/web/page/stream/ DESTINATION ${data_folder}/clients/javascript)
install(FILES ${here}/package.json DESTINATION ${data_folder}/clients/javascript)
install(FILES thrift/greta.thrift DESTINATION ${data_folder}/thrift)
install(FILES tests/wire/vectors.json tests/wire/make_vectors.py
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/tests/wire)

# Puts a symbolic link to an installed folder, `target`, at `name`. Both are under the prefix.
function(install_link name target component)
  cmake_path(GET name PARENT_PATH folder)
  file(RELATIVE_PATH relative /${folder} /${target})
  set(prefix "\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}")
  install(CODE "file(MAKE_DIRECTORY \"${prefix}/${folder}\")
                file(CREATE_LINK ${relative} \"${prefix}/${name}\" SYMBOLIC)"
          COMPONENT ${component})
endfunction()

# The manual names these as they lie among the sources.
install_link(${CMAKE_INSTALL_DOCDIR}/config ${data_folder} daemon)
install_link(${CMAKE_INSTALL_DOCDIR}/thrift ${data_folder}/thrift daemon)
install_link(${CMAKE_INSTALL_DOCDIR}/include/animblend ${CMAKE_INSTALL_INCLUDEDIR}/animblend client)

# Where Debian's Python looks, so that the package needs no pip.
install_link(lib/python3/dist-packages/animblend ${data_folder}/clients/python/animblend daemon)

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
browser. The package includes clients for C, Python and JavaScript.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# dpkg-shlibdeps misses these: the FBX reader opens assimp at run time, the scripts run gpasswd,
# and the unit runs kill.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libassimp5, passwd, procps")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${here}/debian/conffiles ${here}/debian/postinst
                                       ${here}/debian/postrm ${here}/debian/prerm
                                       ${here}/debian/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
