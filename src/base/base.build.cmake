ab_module(base PACKAGES json-glib-1.0 libxml-2.0)
target_link_libraries(ab_base PUBLIC PkgConfig::GLIB)

file(GLOB_RECURSE defaults CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/config
     config/demo/* config/schema/* config/tables/*)
ab_embed(config ${PROJECT_SOURCE_DIR}/config ${defaults})
