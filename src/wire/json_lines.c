#include "animblend/wire/json_lines.h"

#include "animblend/wire/float_text.h"

/* json-glib 1.6 would leave U+001F unescaped, which other readers refuse. */
static void put_string(GString *out, const char *text) {
    if (!text) {
        g_string_append(out, "null");
        return;
    }
    g_string_append_c(out, '"');
    for (const char *next = text; *next; next++) {
        if (*next == '"' || *next == '\\') {
            g_string_append_c(out, '\\');
            g_string_append_c(out, *next);
        } else if (g_ascii_iscntrl(*next)) {
            g_string_append_printf(out, "\\u%04x", (guint)*next);
        } else {
            g_string_append_c(out, *next);
        }
    }
    g_string_append_c(out, '"');
}

static void put_key(GString *out, const char *key) {
    g_string_append(out, ",\"");
    g_string_append(out, key);
    g_string_append(out, "\":");
}

static void put_text_member(GString *out, const char *key, const char *text) {
    put_key(out, key);
    put_string(out, text);
}

static void put_separator(GString *out, int index) {
    if (index > 0) {
        g_string_append_c(out, ',');
    }
}

static void put_floats(GString *out, const float *values, int count) {
    gsize start = out->len;
    g_string_set_size(out, start + (gsize)count * (AB_FLOAT_TEXT_BYTES + 1) + sizeof "[]");
    char *next = out->str + start;
    *next++ = '[';
    for (int i = 0; i < count; i++) {
        if (i > 0) {
            *next++ = ',';
        }
        next = ab_float_text(next, values[i]);
    }
    *next++ = ']';
    g_string_truncate(out, next - out->str);
}

static void put_floats_member(GString *out, const char *key, const float *values, int count) {
    put_key(out, key);
    put_floats(out, values, count);
}

static void put_rows_member(GString *out, const char *key, const float *values, int rows,
                            int width) {
    put_key(out, key);
    g_string_append_c(out, '[');
    for (int row = 0; row < rows; row++) {
        put_separator(out, row);
        put_floats(out, values + row * width, width);
    }
    g_string_append_c(out, ']');
}

/* In seconds, exactly, and always with a point. */
static void put_time_member(GString *out, gint64 time_us) {
    guint64 size = time_us < 0 ? -(guint64)time_us : (guint64)time_us;
    g_string_append_printf(out, ",\"time\":%s%" G_GUINT64_FORMAT ".%06u", time_us < 0 ? "-" : "",
                           size / G_USEC_PER_SEC, (guint)(size % G_USEC_PER_SEC));
    while (out->str[out->len - 1] == '0' && out->str[out->len - 2] != '.') {
        g_string_truncate(out, out->len - 1);
    }
}

static void put_joint(GString *out, const AbClientRig *rig, int joint) {
    g_string_append(out, "{\"name\":");
    put_string(out, rig->joint_names[joint]);
    g_string_append_printf(out, ",\"parent\":%d", rig->joint_parents[joint]);
    put_text_member(out, "role", rig->joint_roles[joint]);
    put_floats_member(out, "t", rig->rest->translations + 3 * joint, 3);
    put_floats_member(out, "r", rig->rest->rotations + 4 * joint, 4);
    put_floats_member(out, "s", rig->rest->scales + 3 * joint, 3);
    g_string_append_c(out, '}');
}

static void put_rig(GString *out, const AbClientMessage *message) {
    const AbClientRig *rig = message->character->rig;
    g_string_append(out, ",\"joints\":[");
    for (int i = 0; i < rig->joint_count; i++) {
        put_separator(out, i);
        put_joint(out, rig, i);
    }
    g_string_append(out, "],\"shapes\":[");
    for (int i = 0; i < rig->shape_count; i++) {
        put_separator(out, i);
        put_string(out, rig->shape_names[i]);
    }
    g_string_append_c(out, ']');
}

static void put_frame(GString *out, const AbClientMessage *message) {
    const AbClientRig *rig = message->character->rig;
    const AbClientFrame *frame = message->frame;
    g_string_append_printf(out, ",\"tick\":%" G_GINT64_FORMAT, (gint64)message->tick);
    put_time_member(out, message->time_us);
    g_string_append(out, ",\"root\":{\"t\":");
    put_floats(out, frame->position, 3);
    put_floats_member(out, "r", frame->rotation, 4);
    g_string_append_c(out, '}');
    put_rows_member(out, "t", frame->pose->translations, rig->joint_count, 3);
    put_rows_member(out, "r", frame->pose->rotations, rig->joint_count, 4);
    put_rows_member(out, "s", frame->pose->scales, rig->joint_count, 3);
    put_floats_member(out, "shapes", frame->pose->shapes, rig->shape_count);
}

static void put_id_and_time(GString *out, const AbClientMessage *message) {
    put_text_member(out, "id", message->id);
    put_time_member(out, message->time_us);
}

static void put_audio(GString *out, const AbClientMessage *message) {
    const AbClientAudio *audio = message->audio;
    put_id_and_time(out, message);
    g_string_append_printf(out, ",\"rate\":%d,\"channels\":%d,\"samples\":%zu", audio->rate,
                           audio->channels, audio->sample_count);
}

static void put_event(GString *out, const AbClientMessage *message) {
    put_time_member(out, message->time_us);
    put_text_member(out, "name", message->event->name);
    put_text_member(out, "id", message->id);
    put_text_member(out, "state", message->event->state);
    put_text_member(out, "detail", message->event->detail);
}

void ab_json_lines_append(GString *out, const AbClientMessage *message) {
    static const struct {
        const char *type;
        void (*put_members)(GString *out, const AbClientMessage *message);
    } LINES[] = {
        [AB_CLIENT_CHARACTER] = {"rig", put_rig},
        [AB_CLIENT_REMOVED] = {"removed", NULL},
        [AB_CLIENT_FRAME] = {"frame", put_frame},
        [AB_CLIENT_AUDIO] = {"audio", put_audio},
        [AB_CLIENT_AUDIO_CANCEL] = {"cancel", put_id_and_time},
        [AB_CLIENT_EVENT] = {"event", put_event},
    };
    if (message->type >= G_N_ELEMENTS(LINES) || !LINES[message->type].type) {
        return;
    }
    g_string_append(out, "{\"type\":");
    put_string(out, LINES[message->type].type);
    put_text_member(out, "character", message->character->name);
    if (LINES[message->type].put_members) {
        LINES[message->type].put_members(out, message);
    }
    g_string_append(out, "}\n");
}

gboolean ab_json_lines_convert(GString *out, AbWireDecoder *decoder, const GByteArray *bytes,
                               GError **error) {
    ab_wire_decoder_feed(decoder, bytes->data, bytes->len);
    const AbClientMessage *message;
    while (ab_wire_decoder_next(decoder, &message, error)) {
        if (!message) {
            return TRUE;
        }
        ab_json_lines_append(out, message);
    }
    return FALSE;
}
