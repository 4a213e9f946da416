/* What an avatar's own tool would do to each pose: a VRM's expression overrides, Character
 * Creator's jaw, and second armatures that follow the body. It is bound only for avatars that need
 * it. */
#pragma once

#include "animblend/control/controller.h"

extern const AbControllerClass AB_AVATAR_CONTROLLER;
