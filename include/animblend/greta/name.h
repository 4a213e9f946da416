/* A request's name, its file's base name, is all that GRETA sends back of it. */
#pragma once

#include <glib.h>

/* A name that no other request has, in this process or another. It is safe in a file name, and
 * has none of the words that GRETA treats specially. Random, so it is for the host. */
char *ab_greta_name_new(void);

/* Likewise, for ab_fml_hush(). Whatever comes back under such a name is dropped. */
char *ab_greta_hush_name_new(void);
gboolean ab_greta_name_is_hush(const char *name);

/* Whether it is that of one of GRETA's modules that move an idle character unasked. */
gboolean ab_greta_name_is_idle(const char *name);

/* The name that GRETA gives to a file, with either kind of slash in its path. */
char *ab_greta_name_of_path(const char *path);
