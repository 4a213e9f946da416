/* The commands that the scene only checks, and leaves to its host. */
#include "scene/call.h"

const AbCommandRow AB_HOST_COMMANDS[] = {
    {{"/reload", ""}, "", NULL, AB_ACTION_RELOAD},
    {{"/status", ""}, "", NULL, AB_ACTION_STATUS},
    {{"/subscribe", ""}, "", NULL, AB_ACTION_SUBSCRIBE},
    {{"/unsubscribe", ""}, "", NULL, AB_ACTION_UNSUBSCRIBE},
    AB_END_OF_COMMANDS,
};
