/* Sends one character's pose to a receiver of the VMC protocol (docs/vmc.md). */
#pragma once

#include "animblend/control/listener.h"

typedef struct AbVmcSender AbVmcSender;

/* For a character that has a <vmc> element. It looks up the host's name, so it may block; any
 * thread. It keeps the rig, and nothing else of `info`. With port="off" it never sends. */
AbVmcSender *ab_vmc_sender_new(const AbCharacterInfo *info, GError **error);
void ab_vmc_sender_free(AbVmcSender *sender);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbVmcSender, ab_vmc_sender_free)

/* Call it every tick; it keeps to its own rate, and rests while nobody is listening. It neither
 * blocks nor allocates. A character whose rig a reload has replaced needs a new sender. */
void ab_vmc_sender_send(AbVmcSender *sender, const AbCharacterView *character, gint64 time_us);
