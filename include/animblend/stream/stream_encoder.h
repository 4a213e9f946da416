/* Turns what the scene tells its host into stream messages (docs/stream.md). HELLO, TICK and ANSWER
 * need no scene, and are in wire/writer.h. */
#pragma once

#include "animblend/control/listener.h"
#include "animblend/wire/writer.h"

/* The characters that one receiver has been told of, so that a rig they share is sent once. */
typedef struct AbStreamRoster AbStreamRoster;

AbStreamRoster *ab_stream_roster_new(void);
void ab_stream_roster_free(AbStreamRoster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbStreamRoster, ab_stream_roster_free)

/* Appends CHARACTER, for a character that is new to the receiver or has changed. */
void ab_stream_roster_add(AbStreamRoster *roster, GByteArray *out,
                          const AbCharacterView *character);

/* Appends REMOVED, if the receiver has that character. */
void ab_stream_roster_remove(AbStreamRoster *roster, GByteArray *out, guint32 id);

gboolean ab_stream_roster_has(const AbStreamRoster *roster, guint32 id);

/* Where the web server offers the avatar's file: "/avatars/NAME/FILE", percent-encoded. NAME is
 * the configured character's; FILE is the file's own name, or "mannequin.glb". */
char *ab_stream_avatar_url(const AbCharacterInfo *info);

/* It changes only with the character's layout. */
gsize ab_stream_frame_size(const AbCharacterView *character, gboolean quantised);

/* Fills exactly that many bytes, at any alignment, and returns the count. It neither allocates nor
 * locks, so several threads may fill one tick's buffer. */
gsize ab_stream_encode_frame(guint8 *out, const AbCharacterView *character, gint64 tick,
                             gint64 time_us, gboolean quantised);

void ab_stream_write_event(GByteArray *out, const AbEvent *event);

/* Appends the next piece of a speech, starting at sample `*next` (0 at first) but leaving out what
 * has sounded by `now_us`, and advances `*next`. FALSE if nothing was left to append. */
gboolean ab_stream_write_audio_piece(GByteArray *out, guint32 character, const AbAudio *audio,
                                     gint64 now_us, guint32 *next);

/* Appends every piece that has not sounded by `now_us`. Neither function reads `audio->character`,
 * so a copy that is kept for late clients may outlive it. */
void ab_stream_write_audio(GByteArray *out, guint32 character, const AbAudio *audio, gint64 now_us);

/* When its last sample has sounded. */
gint64 ab_stream_audio_end_us(const AbAudio *audio);

void ab_stream_write_audio_cancel(GByteArray *out, guint32 character, const char *id,
                                  gint64 time_us);
