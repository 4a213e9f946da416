ab_module(base USES platform PACKAGES json-glib-1.0 libxml-2.0)

file(GLOB_RECURSE defaults CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/config
     config/demo/* config/schema/* config/tables/*)
ab_embed(config ${PROJECT_SOURCE_DIR}/config ${defaults})
