/* The embodied crowd: living mannequins that walk for ever among solid boxes, each looking at the
 * one ahead. docs/performance.md defines it. */
#pragma once

#include "animblend/control/command.h"

/* They set out over this many ticks, so that their planning is spread as a real crowd's is... */
#define AB_CROWD_STARTING_TICKS 30
/* ...and after this many they are all in their stride. */
#define AB_CROWD_SETTLING_TICKS 120

typedef void (*AbCommandFunc)(const AbCommand *command, gpointer data);

/* The <object> and <character> elements. `count` is a multiple of 10. */
void ab_crowd_write(GString *xml, int count);

/* Sends the commands that set one character going. */
void ab_crowd_start(int count, int index, AbCommandFunc send, gpointer data);

/* Sends one character to walk to another's starting place, anywhere in the field. */
void ab_crowd_send_across(int count, int index, AbCommandFunc send, gpointer data);
