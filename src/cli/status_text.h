/* The status document as a page for people. */
#pragma once

#include <json-glib/json-glib.h>

/* Members that the status lacks are left out or shown as 0. */
char *ab_status_text(JsonNode *status);
