/* The one list of controllers. Each hook runs down it, so a pose is corrected from the ground up:
 * legs, then gaze, then arms. */
#include "scene/controllers.h"

#include "animblend/control/body.h"
#include "animblend/control/face_driver.h"
#include "animblend/control/gaze.h"
#include "animblend/control/greta_driver.h"

const AbControllerClass *const AB_CONTROLLERS[] = {
    &AB_BODY_CONTROLLER,  &AB_FACE_CONTROLLER,
    &AB_GRETA_CONTROLLER, /* after the face, whose share of the layers it reports around */
    &AB_GAZE_CONTROLLER,  NULL,
};
