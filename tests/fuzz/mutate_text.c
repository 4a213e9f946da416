#include "fuzz/target.h"

typedef struct {
    gsize start, size;
} Span;

static const char *const numbers[] = {
    "0",      "1",          "-1",         "2",          "3",
    "4",      "0.5",        "1e-30",      "255",        "2049",
    "65536",  "2147483647", "4294967295", "4294967296", "-2147483648",
    "1e9",    "-1e9",       "1e38",       "1e308",      "1e999",
    "0.0001", "3599",       "nan",        "90000",      "9223372036854775807",
};

static const char *const values[] = {"null", "true", "[]", "{}", "\"\"", "[null]", "0", ""};

#define PICK(random, array) ((array)[g_rand_int_range(random, 0, G_N_ELEMENTS(array))])

static gboolean is_word(char c) {
    return g_ascii_isalnum(c) || (c && strchr("._-+", c));
}

static gboolean is_not_quote(char c) {
    return c != '"';
}

static gboolean is_not_newline(char c) {
    return c != '\n';
}

/* The first run, from a random place on, of characters that `belongs` accepts. */
static Span pick_run(const GString *text, GRand *random, gboolean (*belongs)(char)) {
    gsize end = g_rand_int_range(random, 0, (gint32)text->len + 1);
    while (end < text->len && !belongs(text->str[end])) {
        end++;
    }
    gsize start = end;
    while (start > 0 && belongs(text->str[start - 1])) {
        start--;
    }
    while (end < text->len && belongs(text->str[end])) {
        end++;
    }
    return (Span){start, end - start};
}

static gboolean is_number(const GString *text, Span word) {
    return g_ascii_isdigit(text->str[word.start]) || text->str[word.start] == '-';
}

/* A word that is a number, or one that is not, if a few tries find one. */
static Span pick_word(const GString *text, GRand *random, gboolean number) {
    Span word = pick_run(text, random, is_word);
    for (int tries = 0; tries < 20 && is_number(text, word) != number; tries++) {
        word = pick_run(text, random, is_word);
    }
    return word;
}

/* From an opening bracket to the one that closes it. */
static Span pick_group(const GString *text, GRand *random) {
    gsize start = g_rand_int_range(random, 0, (gint32)text->len + 1);
    start += strcspn(text->str + start, "[{");
    gsize end = start;
    for (int depth = 0; end < text->len && (depth > 0 || end == start); end++) {
        char c = text->str[end];
        depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    }
    return (Span){start, end - start};
}

static void replace(GString *text, Span span, const char *with) {
    g_string_erase(text, (gssize)span.start, (gssize)span.size);
    g_string_insert(text, (gssize)span.start, with);
}

static void copy_over(GString *text, Span to, Span from) {
    g_autofree char *copy = g_strndup(text->str + from.start, from.size);
    replace(text, to, copy);
}

static void change_number(GString *text, GRand *random) {
    Span span = pick_word(text, random, TRUE);
    replace(text, span, PICK(random, numbers));
}

static void copy_word(GString *text, GRand *random) {
    Span to = pick_run(text, random, is_word);
    copy_over(text, to, pick_word(text, random, is_number(text, to)));
}

static void copy_string(GString *text, GRand *random) {
    Span to = pick_run(text, random, is_not_quote);
    copy_over(text, to, pick_run(text, random, is_not_quote));
}

static void change_type(GString *text, GRand *random) {
    Span span = g_rand_boolean(random) ? pick_group(text, random) : pick_word(text, random, TRUE);
    replace(text, span, PICK(random, values));
}

static void copy_group(GString *text, GRand *random) {
    Span to = pick_group(text, random);
    copy_over(text, to, pick_group(text, random));
}

static void drop_line(GString *text, GRand *random) {
    replace(text, pick_run(text, random, is_not_newline), "");
}

static void insert_line(GString *text, GRand *random) {
    gsize start = pick_run(text, random, is_not_newline).start;
    g_string_insert_c(text, (gssize)start, '\n');
    copy_over(text, (Span){start, 0}, pick_run(text, random, is_not_newline));
}

void fuzz_mutate_text(GString *text, GRand *random) {
    static void (*const mutations[])(GString *, GRand *) = {
        change_number, change_number, copy_word, copy_word,   copy_string,
        change_type,   copy_group,    drop_line, insert_line,
    };
    PICK(random, mutations)(text, random);
}
