#include "wire/speech.h"

#include <string.h>

static gsize sample_bytes(const AbSpeechPiece *piece) {
    return piece->channels * sizeof(gint16);
}

AbSpeechPiece ab_speech_read_piece(AbWireReader *reader, GPtrArray *strings) {
    AbSpeechPiece piece = {.id = ab_wire_get_string(reader, strings)};
    piece.start_us = ab_wire_get_i64(reader);
    piece.rate = ab_wire_get_u32(reader);
    piece.channels = ab_wire_get_u16(reader);
    piece.format = ab_wire_get_u16(reader);
    piece.total = ab_wire_get_u32(reader);
    piece.first = ab_wire_get_u32(reader);
    piece.data = ab_wire_get_bytes(reader, &piece.size);
    if (piece.format != AB_WIRE_AUDIO_S16) {
        return piece;
    }
    guint64 each = sample_bytes(&piece);
    ab_wire_require(reader, piece.rate > 0 && piece.rate <= G_MAXINT && each > 0,
                    "has an impossible rate or channel count");
    ab_wire_require(reader, piece.total * each <= AB_WIRE_MAX_AUDIO_BYTES,
                    "claims more than 64 MiB of speech");
    ab_wire_require(reader,
                    each > 0 && piece.size % each == 0 &&
                        piece.first * each + piece.size <= piece.total * each,
                    "has samples that do not fit its speech");
    return piece;
}

static gboolean continues(const AbSpeech *speech, const AbSpeechPiece *piece) {
    const AbSpeechPiece *next = &speech->next;
    return g_strcmp0(speech->id, piece->id) == 0 && next->start_us == piece->start_us &&
           next->channels == piece->channels && next->first == piece->first;
}

gboolean ab_speech_add(AbSpeech *speech, const AbSpeechPiece *piece, AbClientAudio *audio,
                       GPtrArray *memory) {
    /* A gap means that what came before it has already sounded. */
    if (!continues(speech, piece)) {
        ab_speech_clear(speech);
        speech->id = g_strdup(piece->id);
        speech->samples = g_byte_array_sized_new(MAX(piece->size, 1));
    }
    g_byte_array_append(speech->samples, piece->data, piece->size);
    speech->next = (AbSpeechPiece){.start_us = piece->start_us,
                                   .channels = piece->channels,
                                   .first = piece->first + piece->size / sample_bytes(piece)};
    if (speech->next.first < piece->total) {
        return FALSE;
    }
    gsize size = piece->total * sample_bytes(piece);
    guint8 *whole = g_malloc0(MAX(size, 1));
    memcpy(whole + size - speech->samples->len, speech->samples->data, speech->samples->len);
    g_ptr_array_add(memory, whole);
    *audio = (AbClientAudio){(int)piece->rate, piece->channels, piece->total, (int16_t *)whole};
    ab_speech_clear(speech);
    return TRUE;
}

void ab_speech_clear(AbSpeech *speech) {
    g_clear_pointer(&speech->id, g_free);
    g_clear_pointer(&speech->samples, g_byte_array_unref);
}
