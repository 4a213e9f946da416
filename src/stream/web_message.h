/* Reading a request and filling in its response. */
#pragma once

#include <libsoup/soup.h>

#define AB_PLAIN_TEXT "text/plain; charset=utf-8"
#define AB_JSON_TYPE "application/json"

static inline void ab_web_set_header(SoupServerMessage *message, const char *name,
                                     const char *value) {
    soup_message_headers_replace(soup_server_message_get_response_headers(message), name, value);
}

static inline const char *ab_web_get_header(SoupServerMessage *message, const char *name) {
    return soup_message_headers_get_list(soup_server_message_get_request_headers(message), name);
}

/* Takes the text. */
static inline void ab_web_answer(SoupServerMessage *message, guint status, const char *type,
                                 char *text) {
    soup_server_message_set_status(message, status, NULL);
    soup_server_message_set_response(message, type, SOUP_MEMORY_TAKE, text, strlen(text));
}
