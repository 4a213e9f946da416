/* The mannequin's colours, as 0xRRGGBB in sRGB. */
#pragma once

enum {
    COLOUR_SKIN = 0xE3AC86,
    COLOUR_HAIR = 0x4A2E22,
    COLOUR_SWEATER = 0x2A9D96,
    COLOUR_RIBBING = 0x1F7A78,
    COLOUR_TROUSERS = 0x3B4763,
    COLOUR_SHOE = 0xE07A4F,
    COLOUR_SOLE = 0xF2EFE8,
};
