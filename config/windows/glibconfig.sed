# Turns Debian's glibconfig.h into that of 64-bit Windows, which conda-forge's libglib lacks.

# A long has 32 bits, so what has 64 is a long long.
s/signed long /signed long long /
s/##\(U\?\)L)/##\1LL)/
s/\(_\(MODIFIER\|FORMAT\) *\)"l/\1"ll/
s/(glong) (/(gint64) (/
s/(gulong) (/(guint64) (/
s/\(GLIB_SIZEOF_LONG *\)8/\14/
s/G_MAXULONG$/G_MAXUINT64/
s/SSIZE\tG_M\(IN\|AX\)LONG$/SSIZE\tG_M\1INT64/
/LONG_TO_[LB]E/s/INT64/INT32/

# The system.
s/^#define G_OS_UNIX/#define G_OS_WIN32\n#define G_PLATFORM_WIN32/
s/G_THREADS_IMPL_POSIX/G_THREADS_IMPL_WIN32/
s/^typedef int GPid/typedef void *GPid/
s/\(G_PID_FORMAT \).*/\1"p"/
s/\(G_POLLFD_FORMAT \).*/\1"%#llx"/
s/\(G_MODULE_SUFFIX \).*/\1"dll"/
s/\(GLIB_SYSDEF_AF_INET6 \).*/\123/
/G_DIR_SEPARATOR/s,/,\\\\,
/G_SEARCHPATH_SEPARATOR/s/:/;/
/GLIB_HAVE_ALLOCA_H\|GLIB_USING_SYSTEM_PRINTF\|G_VA_COPY_AS_ARRAY/d
s/^#define G_GNUC_INTERNAL .*/#define G_GNUC_INTERNAL/
