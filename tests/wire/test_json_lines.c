#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "animblend/wire/float_text.h"
#include "animblend/wire/json_lines.h"

static const char *text_of(float value) {
    static char text[AB_FLOAT_TEXT_BYTES + 1];
    *ab_float_text(text, value) = '\0';
    return text;
}

static void test_floats_are_short(void) {
    g_assert_cmpstr(text_of(-0.0F), ==, "0");
    g_assert_cmpstr(text_of(-1), ==, "-1");
    g_assert_cmpstr(text_of(0.1F), ==, "0.1");
    g_assert_cmpstr(text_of(100), ==, "100");
    g_assert_cmpstr(text_of(-12.625F), ==, "-12.625");
    g_assert_cmpstr(text_of(0.70710677F), ==, "0.70710677");
    g_assert_cmpstr(text_of(2.5e-7F), ==, "0.00000025");
    g_assert_cmpstr(text_of(0x1p100F), ==, "1.2676506e+30");
    g_assert_cmpstr(text_of(NAN), ==, "null");
    g_assert_cmpstr(text_of(-INFINITY), ==, "null");
}

static void assert_lossless(float value) {
    const char *text = text_of(value);
    if (strtof(text, NULL) != value || (float)strtod(text, NULL) != value) {
        g_error("%a became %s", value, text);
    }
}

/* With -m thorough it tries every positive float. */
static void test_floats_lose_nothing(void) {
    const guint32 infinity_bits = 0x7F800000;
    for (guint32 bits = 0; bits < infinity_bits; bits += g_test_thorough() ? 1 : 9973) {
        float value;
        memcpy(&value, &bits, sizeof value);
        assert_lossless(value);
    }
    for (int exponent = -45; exponent <= 38; exponent++) {
        const float edges[] = {powf(10, exponent), ldexpf(1, exponent)};
        for (gsize i = 0; i < G_N_ELEMENTS(edges); i++) {
            assert_lossless(-edges[i]);
            assert_lossless(nextafterf(edges[i], 0));
            assert_lossless(nextafterf(edges[i], INFINITY));
        }
    }
}

static void assert_line(AbClientMessage message, const char *expected) {
    const AbClientPose rest = {(float[]){0, 1, 0, 2, 0, 0}, (float[]){0, 0, 0, 1, 0, 1, 0, 0},
                               (float[]){1, 1, 1, 3, 3, 3}, (float[]){0.1F}};
    const AbClientRig rig = {.joint_count = 2,
                             .joint_names = (const char *[]){"Hips", "Tail"},
                             .joint_roles = (const char *[]){"hips", NULL},
                             .joint_parents = (int[]){-1, 0},
                             .shape_count = 1,
                             .shape_names = (const char *[]){"jawOpen"},
                             .rest = &rest};
    message.character = &(AbClientCharacter){.name = "agent", .rig = &rig};
    message.frame = &(AbClientFrame){{0, 0, -4.5F}, {0, 0, 0, 1}, NULL, &rest};
    g_autoptr(GString) line = g_string_new(NULL);
    ab_json_lines_append(line, &message);
    g_assert_cmpstr(g_strdelimit(line->str, "\"", '\''), ==, expected);
}

static void test_rig_and_frame(void) {
    assert_line((AbClientMessage){.type = AB_CLIENT_CHARACTER},
                "{'type':'rig','character':'agent','joints':["
                "{'name':'Hips','parent':-1,'role':'hips','t':[0,1,0],'r':[0,0,0,1],'s':[1,1,1]},"
                "{'name':'Tail','parent':0,'role':null,'t':[2,0,0],'r':[0,1,0,0],'s':[3,3,3]}],"
                "'shapes':['jawOpen']}\n");
    assert_line((AbClientMessage){.type = AB_CLIENT_FRAME, .tick = 12, .time_us = 200000},
                "{'type':'frame','character':'agent','tick':12,'time':0.2,"
                "'root':{'t':[0,0,-4.5],'r':[0,0,0,1]},'t':[[0,1,0],[2,0,0]],"
                "'r':[[0,0,0,1],[0,1,0,0]],'s':[[1,1,1],[3,3,3]],'shapes':[0.1]}\n");
    assert_line((AbClientMessage){.type = AB_CLIENT_REMOVED},
                "{'type':'removed','character':'agent'}\n");
    assert_line((AbClientMessage){.type = AB_CLIENT_TICK}, "");
    assert_line((AbClientMessage){.type = AB_CLIENT_ANSWER}, "");
}

static void test_audio_and_events(void) {
    assert_line((AbClientMessage){.type = AB_CLIENT_AUDIO,
                                  .id = "hello",
                                  .time_us = 1520000,
                                  .audio = &(AbClientAudio){16000, 1, 85025, NULL}},
                "{'type':'audio','character':'agent','id':'hello','time':1.52,'rate':16000,"
                "'channels':1,'samples':85025}\n");
    assert_line((AbClientMessage){.type = AB_CLIENT_AUDIO_CANCEL, .id = "hello", .time_us = -1},
                "{'type':'cancel','character':'agent','id':'hello','time':-0.000001}\n");
    assert_line((AbClientMessage){.type = AB_CLIENT_EVENT,
                                  .id = "héllo",
                                  .time_us = 10000000,
                                  .event = &(AbClientEvent){"request", "failed", "\"a\\b\"\n"}},
                "{'type':'event','character':'agent','time':10.0,'name':'request','id':'héllo',"
                "'state':'failed','detail':'\\'a\\\\b\\'\\u000a'}\n");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/json-lines/floats-are-short", test_floats_are_short);
    g_test_add_func("/json-lines/floats-lose-nothing", test_floats_lose_nothing);
    g_test_add_func("/json-lines/rig-and-frame", test_rig_and_frame);
    g_test_add_func("/json-lines/audio-and-events", test_audio_and_events);
    return g_test_run();
}
