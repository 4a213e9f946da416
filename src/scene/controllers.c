/* The one list of controllers. Each hook runs down it. */
#include "scene/controllers.h"

#include "animblend/control/alive.h"
#include "animblend/control/avatar.h"
#include "animblend/control/body.h"
#include "animblend/control/face_driver.h"
#include "animblend/control/gaze.h"
#include "animblend/control/greta_driver.h"
#include "animblend/control/hands.h"
#include "animblend/control/lips.h"
#include "animblend/control/machine.h"
#include "animblend/control/voice.h"

const AbControllerClass *const AB_CONTROLLERS[] = {
    /* What the layers play and show. GRETA reports the share that the tracker leaves it. */
    &AB_MACHINE_CONTROLLER,
    &AB_FACE_CONTROLLER,
    &AB_GRETA_CONTROLLER,
    &AB_VOICE_CONTROLLER,

    /* Corrections: the lips, and then from the ground up. */
    &AB_LIPS_CONTROLLER,
    &AB_ALIVE_CONTROLLER,
    &AB_BODY_CONTROLLER,
    &AB_LEAN_CONTROLLER,
    &AB_GAZE_CONTROLLER,
    &AB_HANDS_CONTROLLER,
    &AB_HEAD_CONTROLLER,

    /* What the avatar itself makes of the finished pose. */
    &AB_AVATAR_CONTROLLER,
    NULL,
};
