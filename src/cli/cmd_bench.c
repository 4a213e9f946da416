#include <stdio.h>

#include "animblend/base/error.h"
#include "animblend/base/json.h"
#include "animblend/bench/bench.h"
#include "animblend/math/lanes.h"
#include "animblend/platform/usage.h"
#include "animblend/service/pool.h"
#include "cli/subcommand.h"

#define DEFAULT_ROUNDS 20

extern const AbSubcommand ab_subcommand_bench;

static void print_result(const AbBenchResult *result, G_GNUC_UNUSED gpointer data) {
    printf("%-16s %10.0f %10.0f %7.1f  %s, against %s\n", result->name, result->ns,
           result->baseline_ns, result->baseline_ns / result->ns, result->unit, result->baseline);
    fflush(stdout);
}

static void add_result(const AbBenchResult *result, gpointer json) {
    json_builder_begin_object(json);
    ab_json_add_string(json, "name", result->name);
    ab_json_add_string(json, "per", result->unit);
    ab_json_add_double(json, "ns", result->ns);
    ab_json_add_string(json, "baseline", result->baseline);
    ab_json_add_double(json, "baseline_ns", result->baseline_ns);
    ab_json_add_double(json, "ratio", result->baseline_ns / result->ns);
    json_builder_end_object(json);
}

static gboolean run_as_text(AbBenchOptions *options, const char *processor, GError **error) {
    printf("CPU: %s, %u processors\nKernel: %s\n", processor, g_get_num_processors(),
           ab_instruction_set_name());
    printf("Error on H67: %.4f degrees\n", ab_bench_error_degrees());
    printf("Memory: %.0f bytes per further character\n\n", ab_bench_bytes_per_character());
    printf("%-16s %10s %10s %7s  %s\n", "workload/size", "ns", "baseline", "ratio", "per");
    options->report = print_result;
    return ab_bench_run(options, error);
}

static gboolean run_as_json(AbBenchOptions *options, const char *processor, GError **error) {
    g_autoptr(JsonBuilder) json = json_builder_begin_object(json_builder_new());
    ab_json_add_string(json, "cpu", processor);
    ab_json_add_int(json, "processors", g_get_num_processors());
    ab_json_add_string(json, "kernel", ab_instruction_set_name());
    ab_json_add_double(json, "error_degrees", ab_bench_error_degrees());
    ab_json_add_double(json, "bytes_per_character", ab_bench_bytes_per_character());
    ab_json_begin_array(json, "workloads");
    options->report = add_result;
    options->data = json;
    if (!ab_bench_run(options, error)) {
        return FALSE;
    }
    g_autoptr(JsonNode) root =
        json_builder_get_root(json_builder_end_object(json_builder_end_array(json)));
    g_autofree char *text = json_to_string(root, FALSE);
    puts(text);
    return TRUE;
}

static gboolean run(int argc, char **argv, GError **error) {
    gboolean as_json = FALSE;
    int rounds = DEFAULT_ROUNDS;
    g_autofree char *only = NULL;
    g_auto(AbSceneOptions) files = {0};
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print one JSON object", NULL},
        {"only", 0, 0, G_OPTION_ARG_STRING, &only, "Run the workloads that match", "PATTERN"},
        {"rounds", 0, 0, G_OPTION_ARG_INT, &rounds, "Keep the best of this many (20)", "N"},
        {"avatar", 0, 0, G_OPTION_ARG_FILENAME, &files.avatar, "The library's avatar", "FILE"},
        {"clips", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files.clips,
         "More clips for the library; may be repeated", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    if (!ab_subcommand_parse(&ab_subcommand_bench, entries, NULL, &argc, &argv, error)) {
        return FALSE;
    }
    if (argc > 1 || rounds < 1) {
        return ab_fail(error, AB_ERROR_USAGE, "bench takes no operands, and at least 1 round");
    }
    g_autoptr(AbPool) pool = ab_pool_new(0, AB_POOL_WORTH_US);
    g_autofree char *processor = ab_usage_processor_name();
    AbRunner runner = ab_pool_runner(pool);
    AbBenchOptions options = {.only = only,
                              .rounds = rounds,
                              .library = ab_scene_options_sources(&files),
                              .runner = &runner};
    return (as_json ? run_as_json : run_as_text)(&options, processor, error);
}

const AbSubcommand ab_subcommand_bench = {
    .name = "bench",
    .operands = "",
    .summary = "Measures this machine",
    .example = "animblend bench --only 'h67/*'",
    .run = run,
};
