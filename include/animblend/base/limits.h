/* Input past these limits is refused, by name, before any memory is taken for it. */
#pragma once

#include <glib.h>

#define AB_MIB ((gsize)1 << 20)

#define AB_MAX_FML_BYTES (1 * AB_MIB)
#define AB_MAX_OSC_BYTES (1 * AB_MIB)
#define AB_MAX_CONFIG_BYTES (16 * AB_MIB)
#define AB_MAX_THRIFT_BYTES (64 * AB_MIB)
#define AB_MAX_ASSET_BYTES (512 * AB_MIB)
#define AB_MAX_CLIENT_BACKLOG_BYTES (16 * AB_MIB)

#define AB_MAX_JOINTS 2048
#define AB_MAX_SHAPES 2048
#define AB_MAX_LAYERS 32
#define AB_MAX_DEPTH 16 /* of blend trees and of OSC bundles */
#define AB_MAX_CHARACTERS 20000
#define AB_MAX_OBJECTS 4096
#define AB_MAX_NAME_BYTES 255 /* of a character, object or request named by a command */
#define AB_MAX_CLIENTS 256
#define AB_MAX_WAITING_REQUESTS 256 /* per character */
