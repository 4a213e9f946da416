pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET sndfile)
target_link_libraries(ab_import PUBLIC PkgConfig::SNDFILE)
