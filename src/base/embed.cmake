find_program(GLIB_COMPILE_RESOURCES glib-compile-resources REQUIRED)
add_library(ab_resources INTERFACE)

# Compiles the files, given relative to `folder`, into every program that links ab_resources.
# ab_resource_load("<bundle>/<file>") returns one.
function(ab_embed bundle folder)
  set(manifest ${PROJECT_BINARY_DIR}/generated/${bundle}.gresource.xml)
  set(source ${PROJECT_BINARY_DIR}/generated/${bundle}_resources.c)
  set(entries "")
  foreach(file IN LISTS ARGN)
    string(APPEND entries "<file compressed=\"true\">${file}</file>\n")
  endforeach()
  file(GENERATE OUTPUT ${manifest} CONTENT
       "<gresources><gresource prefix=\"/animblend/${bundle}\">\n${entries}</gresource></gresources>")
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE inputs)
  add_custom_command(OUTPUT ${source} DEPENDS ${manifest} ${inputs} VERBATIM
    COMMAND ${GLIB_COMPILE_RESOURCES} --generate-source --c-name ab_${bundle}
            --sourcedir ${folder} --target ${source} ${manifest})

  # Objects, because a linker drops archive members that only register themselves.
  add_library(${bundle}_resources OBJECT ${source})
  target_compile_options(${bundle}_resources PRIVATE -w)
  target_link_libraries(${bundle}_resources PRIVATE PkgConfig::GLIB)
  target_link_libraries(ab_resources INTERFACE ${bundle}_resources
                        $<TARGET_OBJECTS:${bundle}_resources>)
endfunction()
