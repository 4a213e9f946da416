/* Listens in on what goes to a listener. */
#pragma once

#include "animblend/control/listener.h"

typedef struct {
    AbSceneListener listener;
    void (*event)(const AbEvent *event, gpointer data);     /* before the listener's */
    void (*cue_command)(const AbCued *cued, gpointer data); /* instead of it; or NULL */
    gpointer data;
} AbListenerTap;

/* The listener to use in place of the tapped one. It borrows the tap. Events that are raised with
 * no character get the nameless one. */
AbSceneListener ab_listener_tap(AbListenerTap *tap);
