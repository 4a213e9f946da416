/* Joins one character to a face tracker: decodes its parameters into a feed. Its settings are an
 * AbFaceMap. */
#pragma once

#include "animblend/control/controller.h"

typedef struct AbFaceDriver AbFaceDriver;

extern const AbControllerClass AB_FACE_CONTROLLER;

/* Notes a tracker's message for the next step. What it cannot use is dropped and counted. */
void ab_face_driver_receive(AbFaceDriver *driver, gint64 time_us, const AbCommand *message);
