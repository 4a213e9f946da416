/* The manual keeps in step with the table of commands and the configuration's schema. */
#include <string.h>

#include "animblend/scene/command.h"
#include "support/data.h"

static char *read_source(const char *relative) {
    g_autofree char *path = test_source_path(relative);
    char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

/* The first group of every match. */
static GPtrArray *find_all(const char *pattern, const char *text) {
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
    }
    return found;
}

static char *read_manual(void) {
    g_autofree char *folder = test_source_path("docs");
    g_autoptr(GDir) pages = g_dir_open(folder, 0, NULL);
    GString *manual = g_string_new(NULL);
    for (const char *name; (name = g_dir_read_name(pages));) {
        if (g_str_has_suffix(name, ".md")) {
            g_autofree char *relative = g_build_filename("docs", name, NULL);
            g_autofree char *page = read_source(relative);
            g_string_append(manual, page);
        }
    }
    return g_string_free(manual, FALSE);
}

/* The rows of every table that starts with the columns "address" and "arguments". */
static GPtrArray *find_command_rows(void) {
    g_autofree char *manual = read_manual();
    g_autoptr(GPtrArray) tables =
        find_all("^\\| [Aa]ddress \\| [Aa]rguments .*\n((?:\\|.*\n)+)", manual);
    g_ptr_array_add(tables, NULL);
    g_autofree char *joined = g_strjoinv("", (char **)tables->pdata);
    return find_all("^(\\| `/[^|]*\\|[^|]*\\|)", joined);
}

/* Each command stands exactly once, on whichever page explains it. */
static void test_commands(void) {
    g_autoptr(GPtrArray) rows = find_command_rows();
    int count = 0;
    for (const AbCommandInfo *info; (info = ab_command_info(count)); count++) {
        g_autofree char *row = g_strdup_printf("| `%s` | %s%s|", info->address, info->arguments,
                                               *info->arguments ? " " : "");
        if (!g_ptr_array_find_with_equal_func(rows, row, g_str_equal, NULL)) {
            g_test_fail_printf("the manual lacks the row %s", row);
        }
    }
    g_assert_cmpint(count, ==, rows->len);
}

/* A schema's first comment names the pages that explain it. */
static char *read_pages_of(const char *schema_text) {
    g_autoptr(GPtrArray) paths = find_all("(docs/[a-z-]+\\.md)", schema_text);
    GString *pages = g_string_new(NULL);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *page = read_source(paths->pdata[i]);
        g_string_append(pages, page);
    }
    return g_string_free(pages, FALSE);
}

static void check_schema(const char *file) {
    g_autofree char *path = g_strconcat("config/schema/", file, NULL);
    g_autofree char *text = read_source(path);
    g_autofree char *pages = read_pages_of(text);
    g_autoptr(GPtrArray) names = find_all("<xs:(?:element|attribute) name=\"([^\"]+)\"", text);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *pattern =
            g_strdup_printf("[`<@]%s[`> =/]|<\\w[^>\\n]* %s[= >]", name, name);
        if (!g_regex_match_simple(pattern, pages, 0, 0)) {
            g_test_fail_printf("the pages that %s names lack \"%s\"", path, name);
        }
    }
}

static void test_configuration(void) {
    g_autofree char *root = read_source("config/schema/animblend.xsd");
    g_autoptr(GPtrArray) included = find_all("schemaLocation=\"([^\"]+)\"", root);
    g_assert_cmpuint(included->len, >, 0);
    check_schema("animblend.xsd");
    for (guint i = 0; i < included->len; i++) {
        check_schema(included->pdata[i]);
    }
}

static void check_links(const char *folder, const char *name) {
    g_autofree char *relative = g_build_filename(folder, name, NULL);
    g_autofree char *page = read_source(relative);
    g_autoptr(GPtrArray) targets = find_all("\\]\\((?!https?:)([^)#]+)", page);
    for (guint i = 0; i < targets->len; i++) {
        g_autofree char *target = g_build_filename(folder, targets->pdata[i], NULL);
        g_autofree char *path = test_source_path(target);
        if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
            g_test_fail_printf("%s links to %s, which is not there", relative, target);
        }
    }
}

static void test_links(void) {
    g_autofree char *readme = read_source("README.md");
    g_autofree char *folder = test_source_path("docs");
    g_autoptr(GDir) pages = g_dir_open(folder, 0, NULL);
    check_links(".", "README.md");
    for (const char *name; (name = g_dir_read_name(pages));) {
        g_autofree char *link = g_strdup_printf("(docs/%s)", name);
        if (g_str_has_suffix(name, ".md")) {
            check_links("docs", name);
            if (!strstr(readme, link)) {
                g_test_fail_printf("the README does not list %s", name);
            }
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/reference/commands", test_commands);
    g_test_add_func("/reference/configuration", test_configuration);
    g_test_add_func("/reference/links", test_links);
    return g_test_run();
}
