pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)
target_link_libraries(ab_net PRIVATE PkgConfig::zlib)
