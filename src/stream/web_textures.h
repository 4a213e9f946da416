/* Finds the images that a binary or FBX model names. Their paths are those of the artist's machine,
 * and they are seldom shipped so. */
#pragma once

#include <glib.h>

/* Whether the path is relative, and has no "..", by the rules of both Unix and Windows. */
gboolean ab_web_stays_inside(const char *file);

/* The path of the image that is asked for as `file`, in or below the model's folder; or NULL if the
 * model does not name it, or it is nowhere. */
char *ab_web_find_texture(const char *model_path, GBytes *model, const char *file);
