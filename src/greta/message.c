#include "animblend/greta/message.h"

void ab_greta_message_free(AbGretaMessage *message) {
    if (message) {
        g_free(message->type);
        g_free(message->id);
        g_free(message->frames);
        g_free(message->text);
        g_clear_pointer(&message->data, g_bytes_unref);
        g_free(message);
    }
}
