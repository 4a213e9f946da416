#include "animblend/stream/stream_encoder.h"

#include "animblend/wire/frame.h"

G_STATIC_ASSERT(AB_PART_COUNT >= AB_LANES && AB_PART_COUNT <= AB_WIRE_PART_SLOTS);

static AbWireLanes lanes_of(const AbLayout *layout) {
    return (AbWireLanes){
        .rotation_blocks = layout->rotation_blocks,
        .shape_count = layout->counts[AB_CHANNEL_SHAPE],
        .vector_count = layout->counts[AB_CHANNEL_TRANSLATION] + layout->counts[AB_CHANNEL_SCALE],
    };
}

gsize ab_stream_frame_size(const AbCharacterView *character, gboolean quantised) {
    return ab_wire_frame_size(lanes_of(character->layout), quantised);
}

gsize ab_stream_encode_frame(guint8 *out, const AbCharacterView *character, gint64 tick,
                             gint64 time_us, gboolean quantised) {
    const AbWireFrame frame = {
        .character = character->id,
        .tick = tick,
        .time_us = time_us,
        .position = &character->position,
        .rotation = &character->rotation,
        .greta_weights = character->greta_weights,
        .part_count = AB_PART_COUNT,
        .lanes = lanes_of(character->layout),
        .values = character->pose,
    };
    return ab_wire_encode_frame(out, &frame, quantised);
}

void ab_stream_write_event(GByteArray *out, const AbEvent *event) {
    guint start = ab_wire_begin(out, AB_WIRE_EVENT);
    ab_wire_put_u32(out, event->character->id);
    ab_wire_put_i64(out, event->time_us);
    ab_wire_put_string(out, event->name);
    ab_wire_put_string(out, event->id);
    ab_wire_put_string(out, event->state);
    ab_wire_put_string(out, event->detail);
    ab_wire_end(out, start);
}

static gsize sample_bytes(const AbAudio *audio) {
    return audio->channels * sizeof(gint16);
}

static gint64 sample_count(const AbAudio *audio) {
    return (gint64)(g_bytes_get_size(audio->samples) / sample_bytes(audio));
}

gint64 ab_stream_audio_end_us(const AbAudio *audio) {
    return audio->start_us + (sample_count(audio) * G_USEC_PER_SEC + audio->rate - 1) / audio->rate;
}

gboolean ab_stream_write_audio_piece(GByteArray *out, guint32 character, const AbAudio *audio,
                                     gint64 now_us, guint32 *next) {
    if (now_us >= ab_stream_audio_end_us(audio)) {
        return FALSE;
    }
    gint64 total = sample_count(audio);
    gint64 sounded = MAX(now_us - audio->start_us, 0) * audio->rate / G_USEC_PER_SEC;
    gint64 first = MAX(*next, sounded);
    gint64 count = MIN(total - first, (gint64)(AB_WIRE_AUDIO_PIECE_BYTES / sample_bytes(audio)));
    if (count <= 0) {
        return FALSE;
    }
    const guint8 *samples = g_bytes_get_data(audio->samples, NULL);
    guint start = ab_wire_begin(out, AB_WIRE_AUDIO);
    ab_wire_put_u32(out, character);
    ab_wire_put_string(out, audio->id);
    ab_wire_put_i64(out, audio->start_us);
    ab_wire_put_u32(out, audio->rate);
    ab_wire_put_u16(out, audio->channels);
    ab_wire_put_u16(out, AB_WIRE_AUDIO_S16);
    ab_wire_put_u32(out, total);
    ab_wire_put_u32(out, first);
    ab_wire_put_bytes(out, samples + first * sample_bytes(audio), count * sample_bytes(audio));
    ab_wire_end(out, start);
    *next = first + count;
    return TRUE;
}

void ab_stream_write_audio(GByteArray *out, guint32 character, const AbAudio *audio,
                           gint64 now_us) {
    guint32 next = 0;
    while (ab_stream_write_audio_piece(out, character, audio, now_us, &next)) {
    }
}

void ab_stream_write_audio_cancel(GByteArray *out, guint32 character, const char *id,
                                  gint64 time_us) {
    guint start = ab_wire_begin(out, AB_WIRE_AUDIO_CANCEL);
    ab_wire_put_u32(out, character);
    ab_wire_put_string(out, id);
    ab_wire_put_i64(out, time_us);
    ab_wire_end(out, start);
}
