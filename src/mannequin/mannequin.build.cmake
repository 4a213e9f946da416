# The generator runs at build time and the core embeds what it writes, so it cannot link the core.
file(GLOB mannequin_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
pkg_check_modules(JSON_GLIB REQUIRED IMPORTED_TARGET json-glib-1.0)
add_executable(make_mannequin ${mannequin_sources} src/math/quaternion.c src/export/glb_writer.c)
target_include_directories(make_mannequin PRIVATE include src)
target_link_libraries(make_mannequin PRIVATE PkgConfig::JSON_GLIB m)

set(AB_MANNEQUIN ${PROJECT_BINARY_DIR}/generated/mannequin.glb)
add_custom_command(OUTPUT ${AB_MANNEQUIN} COMMAND make_mannequin ${AB_MANNEQUIN}
                   DEPENDS make_mannequin VERBATIM)
ab_embed(mannequin ${PROJECT_BINARY_DIR}/generated mannequin.glb)
