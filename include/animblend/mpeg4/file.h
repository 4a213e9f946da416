/* GRETA's .bap and .fap text files. */
#pragma once

#include "animblend/mpeg4/frame.h"

/* Both the number of frames in a file and the span of their numbers: an hour. */
#define AB_MAX_MPEG4_FILE_FRAMES (3600 * AB_MPEG4_RATE)

typedef struct {
    gboolean is_face; /* the frames hold `faps`, else `baps` */
    int frame_count;  /* at least 1 */
    /* Sorted by number. Numbers are not negative, may repeat (speech then comes last), may have
     * gaps, and need not start at 0. */
    AbMpeg4Frame *frames;
} AbMpeg4File;

/* Whether the name ends in .bap or .fap, in any case. */
gboolean ab_path_is_mpeg4(const char *path);

/* The extension of `path` tells the kind. Errors read "PATH:LINE: cause". */
AbMpeg4File *ab_mpeg4_file_load(const char *path, GError **error);
AbMpeg4File *ab_mpeg4_file_parse(GBytes *bytes, const char *path, GError **error);

void ab_mpeg4_file_free(AbMpeg4File *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbMpeg4File, ab_mpeg4_file_free)
