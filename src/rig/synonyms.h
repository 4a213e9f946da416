/* The rows of config/tables/shape-names.xml. */
#pragma once

#include <glib.h>

/* Of NULL-terminated lists of names. It lasts as long as the program. Any thread. */
const GPtrArray *ab_shape_synonyms(void);
