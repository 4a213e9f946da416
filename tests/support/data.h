/* Files for tests. */
#pragma once

#include <glib.h>

/* The path of a file under $ANIMBLEND_TEST_DATA. Where that is not set, marks the test as skipped
 * and returns NULL. */
char *test_data_path(const char *relative);

/* The path of a file in the repository. */
char *test_source_path(const char *relative);

/* Writes a file into a folder that goes when the program ends; a size of -1 means a string. */
char *test_write_file(const char *name, const void *contents, gssize size);

/* Makes a symbolic link. FALSE on Windows, where that takes a privilege. */
gboolean test_make_link(const char *target, const char *path);

/* Asserts that `error` is set and that its message contains `text`. */
#define assert_error_says(error, text)                                                             \
    G_STMT_START {                                                                                 \
        g_assert_nonnull(error);                                                                   \
        if (!g_strrstr((error)->message, text)) {                                                  \
            g_assert_cmpstr((error)->message, ==, text);                                           \
        }                                                                                          \
    }                                                                                              \
    G_STMT_END

/* Adds PREFIX/NAME for each avatar, which is the test's data. NULL is named as the mannequin. */
void test_add_avatars(const char *prefix, const char *const *avatars, int count,
                      GTestDataFunc test);
