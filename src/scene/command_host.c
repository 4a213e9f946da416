/* The commands that the scene only checks, and leaves to its host. */
#include "scene/call.h"

const AbCommandRow AB_HOST_COMMANDS[] = {
    {{"/reload", ""}, "", NULL, AB_ACTION_RELOAD},
    {{"/status", "[character]"}, "|s", NULL, AB_ACTION_STATUS},
    {{"/subscribe", "[port]"}, "|u", NULL, AB_ACTION_SUBSCRIBE},
    {{"/subscribe/float", "[port]"}, "|u", NULL, AB_ACTION_SUBSCRIBE},
    {{"/unsubscribe", "[port]"}, "|u", NULL, AB_ACTION_UNSUBSCRIBE},
    AB_END_OF_COMMANDS,
};
