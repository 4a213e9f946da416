ab_module(math)
target_link_libraries(ab_math PUBLIC PkgConfig::GLIB)
