/* The stream as one JSON object per line (docs/stream.md). */
#pragma once

#include "animblend/wire/decoder.h"

/* Appends the message's line, with its newline, or nothing if it has no line. */
void ab_json_lines_append(GString *out, const AbClientMessage *message);

/* Feeds stream bytes, which begin with HELLO, to `decoder`, and appends the lines of every message
 * that they complete. */
gboolean ab_json_lines_convert(GString *out, AbWireDecoder *decoder, const GByteArray *bytes,
                               GError **error);
