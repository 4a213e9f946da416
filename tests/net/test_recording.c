#include <stdio.h>
#include <string.h>

#include "animblend/base/file.h"
#include "animblend/base/limits.h"
#include "net/record_writer.h"
#include "support/data.h"

#define HEADER "ABREC\0\1\0"
/* At 258 microseconds, on channel 5, for character 3: "abc". */
#define RECORD "\2\1\0\0\0\0\0\0\5\3\0\3\0\0\0abc"
#define LITERAL(text) g_bytes_new_static(text, sizeof(text) - 1)

static int count_records(GBytes *bytes, GError **error) {
    g_autoptr(AbRecording) recording = ab_recording_open_bytes(bytes, "x.abrec", error);
    int count = 0;
    while (recording && ab_recording_next(recording, error)) {
        count++;
    }
    return count;
}

static gboolean has_loss(GBytes *bytes, gboolean by_daemon) {
    g_autoptr(AbRecording) recording = ab_recording_open_bytes(bytes, "x.abrec", NULL);
    while (ab_recording_next(recording, NULL)) {
    }
    g_autofree char *loss = ab_recording_describe_loss(recording, by_daemon);
    return loss != NULL;
}

static void test_bytes(void) {
    g_autoptr(GBytes) bytes = LITERAL(HEADER RECORD);
    g_autoptr(AbRecording) recording = ab_recording_open_bytes(bytes, "x.abrec", NULL);
    const AbRecord *record = ab_recording_next(recording, NULL);
    g_assert_cmpint(record->time_us, ==, 258);
    g_assert_cmpint(record->channel, ==, AB_RECORD_OSC);
    g_assert_cmpint(record->character, ==, 3);
    g_autoptr(GByteArray) again = g_byte_array_new();
    ab_recording_put_header(again);
    ab_recording_put_record(again, record);
    g_assert_cmpmem(again->data, again->len, g_bytes_get_data(bytes, NULL),
                    g_bytes_get_size(bytes));
}

static void test_cut_off(void) {
    g_autoptr(GBytes) whole = LITERAL(HEADER RECORD RECORD);
    for (gsize size = sizeof HEADER - 1; size <= g_bytes_get_size(whole); size++) {
        g_autoptr(GBytes) cut = g_bytes_new_from_bytes(whole, 0, size);
        g_autoptr(GError) error = NULL;
        g_assert_cmpint(count_records(cut, &error), ==,
                        (size - (sizeof HEADER - 1)) / (sizeof RECORD - 1));
        g_assert_no_error(error);
        g_assert_cmpint(has_loss(cut, FALSE), ==,
                        (size - (sizeof HEADER - 1)) % (sizeof RECORD - 1) != 0);
        g_assert_true(has_loss(cut, TRUE));
    }
}

static void test_refusals(void) {
    const struct {
        GBytes *bytes;
        const char *cause;
    } cases[] = {
        {LITERAL(""), "x.abrec: not a recording"},
        {LITERAL("<fml-apml/>"), "x.abrec: not a recording"},
        {LITERAL("ABREC\0\2\0"), "version 2"},
        {LITERAL(HEADER RECORD "\2\1\0\0\0\0\0\0\5\0\0\0\0\0\x80"),
         "x.abrec: record 2: larger than the limit of 64 MiB"},
        {LITERAL(HEADER "\0\0\0\0\0\0\0\xff\5\0\0\0\0\0\0"), "limit of ten years"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        count_records(cases[i].bytes, &error);
        assert_error_says(error, cases[i].cause);
        g_bytes_unref(cases[i].bytes);
    }
}

static void test_time_never_decreases(void) {
    g_autoptr(GBytes) bytes = LITERAL(HEADER RECORD "\1\0\0\0\0\0\0\0\5\0\0\0\0\0\0");
    g_autoptr(AbRecording) recording = ab_recording_open_bytes(bytes, "x.abrec", NULL);
    ab_recording_next(recording, NULL);
    g_assert_cmpint(ab_recording_next(recording, NULL)->time_us, ==, 258);
}

/* The writer adds one record of its own, at the end. */
static GBytes *record(const char *path, int count) {
    AbRecordWriter *writer = ab_record_writer_open(path, NULL);
    for (int i = 0; i < count; i++) {
        g_autofree char *text = g_uuid_string_random();
        g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
        ab_record_writer_add(writer, &(AbRecord){i, AB_RECORD_OSC, 0, bytes});
    }
    g_assert_true(ab_record_writer_close(writer, count));
    return ab_file_load(path, AB_MIB, NULL);
}

static void test_compressed(void) {
    g_autofree char *path = test_write_file("session.abrec.gz", "", 0);
    g_autoptr(GBytes) whole = record(path, 5000);
    gsize size = g_bytes_get_size(whole);
    g_assert_cmpmem(g_bytes_get_data(whole, NULL), 2, "\x1f\x8b", 2);
    g_autoptr(GError) error = NULL;
    g_assert_cmpint(count_records(whole, &error), ==, 5001);

    g_autoptr(GBytes) half = g_bytes_new_from_bytes(whole, 0, size / 2);
    int count = count_records(half, &error);
    g_assert_no_error(error);
    g_assert_true(count > 0 && count < 5001);
    g_assert_true(has_loss(half, FALSE) && !has_loss(whole, TRUE));

    guint8 *copy = g_memdup2(g_bytes_get_data(whole, NULL), size);
    copy[size - 6] ^= 1; /* in the checksum */
    g_autoptr(GBytes) damaged = g_bytes_new_take(copy, size);
    count_records(damaged, &error);
    assert_error_says(error, "gzip data is damaged");
}

static void test_keeps_an_earlier_recording(void) {
    g_autofree char *path = test_write_file("twice.abrec", "", 0);
    g_autofree char *aside = g_strconcat(path, ".1", NULL);
    g_autoptr(GBytes) first = record(path, 2);
    g_autoptr(GBytes) second = record(path, 7);
    g_autoptr(GBytes) kept = ab_file_load(aside, AB_MIB, NULL);
    g_assert_true(g_bytes_equal(kept, first));
    g_assert_cmpint(count_records(second, NULL), ==, 8);
    g_assert_cmpint(remove(aside), ==, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/recording/bytes", test_bytes);
    g_test_add_func("/recording/cut-off", test_cut_off);
    g_test_add_func("/recording/refusals", test_refusals);
    g_test_add_func("/recording/time-never-decreases", test_time_never_decreases);
    g_test_add_func("/recording/compressed", test_compressed);
    g_test_add_func("/recording/keeps-an-earlier-recording", test_keeps_an_earlier_recording);
    return g_test_run();
}
