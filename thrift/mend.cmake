# Mends two faults of Thrift's C generator in FILE.
file(READ ${FILE} code)

# No finalizer calls its parent's, so every object leaks GLib's data for it. In the generated file
# each finalizer is the function just before its class_init.
string(REGEX REPLACE "\n}\n\nstatic void\n([a-z_]+_class_init )"
       "\n  G_OBJECT_CLASS (g_type_class_peek (THRIFT_TYPE_STRUCT))->finalize (object);\n}\n\nstatic void\n\\1"
       mended "${code}")
if(mended STREQUAL code)
  message(FATAL_ERROR "${FILE}: found no finalizer to mend; this version of Thrift is not supported")
endif()

# A binary field that is read twice is freed with the wrong function, which aborts.
string(REPLACE "g_free(this_object->binary_content)"
       "g_byte_array_unref(this_object->binary_content)" mended "${mended}")

file(WRITE ${FILE} "${mended}")
