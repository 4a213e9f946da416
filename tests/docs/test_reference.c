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

static void test_commands(void) {
    g_autofree char *page = read_source("docs/commands.md");
    g_autoptr(GPtrArray) rows = find_all("^(\\| `/[^|]*\\|[^|]*\\|)", page);
    int count = 0;
    for (const AbCommandInfo *info; (info = ab_command_info(count)); count++) {
        g_autofree char *row = g_strdup_printf("| `%s` | %s%s|", info->address, info->arguments,
                                               *info->arguments ? " " : "");
        if (!g_ptr_array_find_with_equal_func(rows, row, g_str_equal, NULL)) {
            g_test_fail_printf("docs/commands.md lacks the row %s", row);
        }
    }
    g_assert_cmpint(count, ==, rows->len);
}

static void check_schema(const char *schema, const char *page_name, GHashTable *checked) {
    g_autofree char *schema_path = g_strconcat("config/schema/", schema, ".xsd", NULL);
    g_autofree char *page_path = g_strconcat("docs/", page_name, ".md", NULL);
    g_autofree char *text = read_source(schema_path);
    g_autofree char *page = read_source(page_path);
    g_autoptr(GPtrArray) names = find_all("<xs:(?:element|attribute) name=\"([^\"]+)\"", text);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *pattern =
            g_strdup_printf("[`<@]%s[`> =/]|<\\w[^>\\n]* %s[= >]", name, name);
        if (!g_regex_match_simple(pattern, page, 0, 0)) {
            g_test_fail_printf("%s lacks \"%s\" of %s", page_path, name, schema_path);
        }
    }
    g_hash_table_add(checked, g_strconcat(schema, ".xsd", NULL));
}

static void test_configuration(void) {
    static const char *const PAGES[][2] = {
        {"animblend", "configuration"}, {"layers", "configuration"}, {"types", "configuration"},
        {"service", "service"},         {"greta", "requests"},       {"face", "face-parameters"},
        {"humanoid", "humanoids"},      {"mapper", "mapping"},       {"vmc", "vmc"},
    };
    g_autoptr(GHashTable) checked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(PAGES); i++) {
        check_schema(PAGES[i][0], PAGES[i][1], checked);
    }
    g_autofree char *root = read_source("config/schema/animblend.xsd");
    g_autoptr(GPtrArray) included = find_all("schemaLocation=\"([^\"]+)\"", root);
    for (guint i = 0; i < included->len; i++) {
        g_assert_true(g_hash_table_contains(checked, included->pdata[i]));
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
