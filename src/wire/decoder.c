#include "animblend/wire/decoder.h"

#include <string.h>

#include "animblend/wire/frame.h"
#include "wire/decoded_rig.h"
#include "wire/speech.h"

#define OSC_ALIGNMENT 4
#define MAX_ANSWER_ARGUMENTS 16

typedef struct {
    AbClientCharacter view; /* owns its strings */
    AbDecodedRig *rig;
    AbSpeech speech;
} Character;

struct AbWireDecoder {
    AbWireSplitter *splitter;
    gboolean greeted;
    GHashTable *characters; /* by id */

    /* The latest message, and what it points to. */
    AbClientMessage message;
    GPtrArray *memory;
    Character *removed;
    AbClientHello hello;
    AbClientFrame frame;
    float greta_weights[AB_WIRE_PART_SLOTS];
    AbClientAudio audio;
    AbClientEvent event;
    AbClientAnswer answer;
    const char *arguments[MAX_ANSWER_ARGUMENTS];
};

static void clear_description(Character *character) {
    g_free((char *)character->view.name);
    g_free((char *)character->view.avatar);
    g_clear_pointer(&character->rig, ab_decoded_rig_unref);
}

static void free_character(gpointer data) {
    Character *character = data;
    clear_description(character);
    ab_speech_clear(&character->speech);
    g_free(character);
}

AbWireDecoder *ab_wire_decoder_new(void) {
    AbWireDecoder *decoder = g_new0(AbWireDecoder, 1);
    decoder->splitter = ab_wire_splitter_new(AB_WIRE_MAX_DAEMON_BYTES);
    decoder->characters = g_hash_table_new_full(NULL, NULL, NULL, free_character);
    decoder->memory = g_ptr_array_new_with_free_func(g_free);
    return decoder;
}

void ab_wire_decoder_free(AbWireDecoder *decoder) {
    ab_wire_splitter_free(decoder->splitter);
    g_hash_table_unref(decoder->characters);
    g_ptr_array_unref(decoder->memory);
    g_clear_pointer(&decoder->removed, free_character);
    g_free(decoder);
}

void ab_wire_decoder_feed(AbWireDecoder *decoder, const void *data, gsize size) {
    ab_wire_splitter_feed(decoder->splitter, data, size);
}

static Character *find(const AbWireDecoder *decoder, guint32 id) {
    return g_hash_table_lookup(decoder->characters, GUINT_TO_POINTER(id));
}

static gboolean read_hello(AbWireDecoder *decoder, const AbWireMessage *raw, GError **error) {
    AbWireReader reader = ab_wire_reader(raw);
    const guint8 *magic = ab_wire_take(&reader, strlen(AB_WIRE_MAGIC));
    if (raw->type != AB_WIRE_HELLO || !magic ||
        memcmp(magic, AB_WIRE_MAGIC, strlen(AB_WIRE_MAGIC)) != 0) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "this is not an animblend stream: it does not begin with HELLO");
    }
    int version = ab_wire_get_u16(&reader);
    if (!reader.fault && version != AB_WIRE_VERSION) {
        return ab_fail(error, AB_ERROR_UNSUPPORTED,
                       "the daemon speaks protocol version %d, and this client version %d", version,
                       AB_WIRE_VERSION);
    }
    decoder->hello.web_port = ab_wire_get_u16(&reader);
    ab_wire_get(&reader, &decoder->hello.rate, sizeof decoder->hello.rate);
    ab_wire_require(&reader, isfinite(decoder->hello.rate), AB_WIRE_NOT_FINITE);
    decoder->hello.software = ab_wire_get_string(&reader, decoder->memory);
    decoder->message = (AbClientMessage){.type = AB_CLIENT_CONNECTED, .hello = &decoder->hello};
    decoder->greeted = TRUE;
    return ab_wire_check(&reader, raw, error);
}

/* NULL after a fault. */
static AbDecodedRig *read_rig(const AbWireDecoder *decoder, AbWireReader *reader) {
    guint32 like = ab_wire_get_u32(reader);
    if (like) {
        const Character *other = find(decoder, like);
        ab_wire_require(reader, other != NULL, "shares the rig of an unknown character");
        return other ? ab_decoded_rig_ref(other->rig) : NULL;
    }
    AbDecodedRig *rig = ab_decoded_rig_read(reader);
    if (reader->fault) {
        g_clear_pointer(&rig, ab_decoded_rig_unref);
    }
    return rig;
}

static void read_character(AbWireDecoder *decoder, AbWireReader *reader) {
    guint32 id = ab_wire_get_u32(reader);
    const char *name = ab_wire_get_string(reader, decoder->memory);
    const char *avatar = ab_wire_get_string(reader, decoder->memory);
    ab_wire_require(reader, id != 0, "has the id 0");
    AbDecodedRig *rig = read_rig(decoder, reader);
    if (!rig) {
        return;
    }
    Character *character = find(decoder, id);
    if (!character) {
        character = g_new0(Character, 1);
        g_hash_table_insert(decoder->characters, GUINT_TO_POINTER(id), character);
    }
    clear_description(character);
    character->rig = rig;
    character->view =
        (AbClientCharacter){id, g_strdup(name), g_strdup(avatar), ab_decoded_rig_view(rig)};
    decoder->message =
        (AbClientMessage){.type = AB_CLIENT_CHARACTER, .character = &character->view};
}

/* Gives the message its type only if the character is known; otherwise it is ignored. */
static Character *address(AbWireDecoder *decoder, AbClientMessageType type, guint32 id) {
    Character *character = find(decoder, id);
    if (character) {
        decoder->message.type = type;
        decoder->message.character = &character->view;
    }
    return character;
}

static void read_removed(AbWireDecoder *decoder, AbWireReader *reader) {
    guint32 id = ab_wire_get_u32(reader);
    decoder->removed = address(decoder, AB_CLIENT_REMOVED, id);
    g_hash_table_steal(decoder->characters, GUINT_TO_POINTER(id));
}

static void read_frame(AbWireDecoder *decoder, AbWireReader *reader, gboolean quantised) {
    Character *character = address(decoder, AB_CLIENT_FRAME, ab_wire_get_u32(reader));
    if (!character) {
        return;
    }
    AbClientFrame *frame = &decoder->frame;
    ab_wire_get_floats(reader, frame->position, sizeof frame->position);
    ab_wire_get_floats(reader, frame->rotation, sizeof frame->rotation);
    decoder->message.tick = ab_wire_get_i64(reader);
    decoder->message.time_us = ab_wire_get_i64(reader);
    for (int part = 0; part < AB_WIRE_PART_SLOTS; part++) {
        decoder->greta_weights[part] = ab_wire_get_u16(reader) / AB_WIRE_UNIT_SCALE;
    }
    frame->greta_weights = decoder->greta_weights;
    frame->pose = ab_decoded_rig_read_pose(character->rig, reader, quantised);
    decoder->message.frame = frame;
}

static void read_tick(AbWireDecoder *decoder, AbWireReader *reader) {
    decoder->message.type = AB_CLIENT_TICK;
    decoder->message.tick = ab_wire_get_i64(reader);
    decoder->message.time_us = ab_wire_get_i64(reader);
}

static void read_audio(AbWireDecoder *decoder, AbWireReader *reader) {
    Character *character = find(decoder, ab_wire_get_u32(reader));
    AbSpeechPiece piece = ab_speech_read_piece(reader, decoder->memory);
    if (character && !reader->fault && piece.format == AB_WIRE_AUDIO_S16 &&
        ab_speech_add(&character->speech, &piece, &decoder->audio, decoder->memory)) {
        decoder->message = (AbClientMessage){.type = AB_CLIENT_AUDIO,
                                             .character = &character->view,
                                             .id = piece.id,
                                             .time_us = piece.start_us,
                                             .audio = &decoder->audio};
    }
}

static void read_audio_cancel(AbWireDecoder *decoder, AbWireReader *reader) {
    address(decoder, AB_CLIENT_AUDIO_CANCEL, ab_wire_get_u32(reader));
    decoder->message.id = ab_wire_get_string(reader, decoder->memory);
    decoder->message.time_us = ab_wire_get_i64(reader);
}

static void read_event(AbWireDecoder *decoder, AbWireReader *reader) {
    static const AbClientPose NO_POSE = {0};
    static const AbClientRig NO_RIG = {.rest = &NO_POSE};
    static const AbClientCharacter NOBODY = {0, "", "", &NO_RIG};
    guint32 id = ab_wire_get_u32(reader);
    if (id == NOBODY.id) {
        decoder->message = (AbClientMessage){.type = AB_CLIENT_EVENT, .character = &NOBODY};
    }
    address(decoder, AB_CLIENT_EVENT, id);
    decoder->message.time_us = ab_wire_get_i64(reader);
    decoder->event.name = ab_wire_get_string(reader, decoder->memory);
    decoder->message.id = ab_wire_get_string(reader, decoder->memory);
    decoder->event.state = ab_wire_get_string(reader, decoder->memory);
    decoder->event.detail = ab_wire_get_string(reader, decoder->memory);
    decoder->message.event = &decoder->event;
}

static const char *read_osc_string(AbWireDecoder *decoder, AbWireReader *osc) {
    const guint8 *end = osc->left > 0 ? memchr(osc->next, 0, osc->left) : NULL;
    gsize length = end ? (gsize)(end - osc->next) : osc->left;
    const guint8 *bytes = ab_wire_take(osc, (length / OSC_ALIGNMENT + 1) * OSC_ALIGNMENT);
    char *text = g_utf8_make_valid(bytes ? (const char *)bytes : "", -1);
    g_ptr_array_add(decoder->memory, text);
    return text;
}

/* Takes the leading string arguments; any others are a later version's. */
static void read_answer(AbWireDecoder *decoder, AbWireReader *reader) {
    AbClientAnswer *answer = &decoder->answer;
    *answer = (AbClientAnswer){.token = ab_wire_get_u32(reader), .arguments = decoder->arguments};
    AbWireReader osc = {0};
    osc.next = ab_wire_get_bytes(reader, &osc.left);
    answer->address = read_osc_string(decoder, &osc);
    const char *tags = read_osc_string(decoder, &osc);
    if (tags[0] == ',') {
        answer->argument_count = (int)MIN(strspn(tags + 1, "s"), MAX_ANSWER_ARGUMENTS);
    }
    for (int i = 0; i < answer->argument_count; i++) {
        decoder->arguments[i] = read_osc_string(decoder, &osc);
    }
    ab_wire_require(reader, !osc.fault && tags[0] == ',', "does not hold an OSC message");
    decoder->message = (AbClientMessage){.type = AB_CLIENT_ANSWER, .answer = answer};
}

/* Leaves the message's type 0 if there is nothing to tell. */
static gboolean read_message(AbWireDecoder *decoder, const AbWireMessage *raw, GError **error) {
    AbWireReader reader = ab_wire_reader(raw);
    switch (raw->type) {
    case AB_WIRE_CHARACTER:
        read_character(decoder, &reader);
        break;
    case AB_WIRE_REMOVED:
        read_removed(decoder, &reader);
        break;
    case AB_WIRE_FRAME:
    case AB_WIRE_QUANTISED_FRAME:
        read_frame(decoder, &reader, raw->type == AB_WIRE_QUANTISED_FRAME);
        break;
    case AB_WIRE_TICK:
        read_tick(decoder, &reader);
        break;
    case AB_WIRE_AUDIO:
        read_audio(decoder, &reader);
        break;
    case AB_WIRE_AUDIO_CANCEL:
        read_audio_cancel(decoder, &reader);
        break;
    case AB_WIRE_EVENT:
        read_event(decoder, &reader);
        break;
    case AB_WIRE_ANSWER:
        read_answer(decoder, &reader);
        break;
    default:
        break;
    }
    return ab_wire_check(&reader, raw, error);
}

gboolean ab_wire_decoder_next(AbWireDecoder *decoder, const AbClientMessage **message,
                              GError **error) {
    *message = NULL;
    do {
        decoder->message = (AbClientMessage){0};
        g_ptr_array_set_size(decoder->memory, 0);
        g_clear_pointer(&decoder->removed, free_character);

        AbWireMessage raw;
        if (!ab_wire_splitter_next(decoder->splitter, &raw, error)) {
            g_prefix_error(error, "%s",
                           decoder->greeted ? "" : "this is not an animblend stream: ");
            return FALSE;
        }
        if (!raw.body) {
            return TRUE;
        }
        if (!(decoder->greeted ? read_message : read_hello)(decoder, &raw, error)) {
            return FALSE;
        }
    } while (!decoder->message.type);
    *message = &decoder->message;
    return TRUE;
}

gboolean ab_wire_decoder_finish(const AbWireDecoder *decoder, GError **error) {
    return ab_wire_splitter_pending(decoder->splitter) == 0 ||
           ab_fail(error, AB_ERROR_INVALID, "the connection ended in the middle of a message");
}
