#include "animblend/anim/motion.h"
#include "support/data.h"

static AbMotionKind kind_named(char *name) {
    for (AbMotionKind kind = AB_MOTION_1D; kind <= AB_MOTION_DIRECT; kind++) {
        if (g_str_has_prefix(g_strdelimit(name, "_", '-'), ab_motion_kind_name(kind))) {
            return kind;
        }
    }
    g_assert_not_reached();
}

static int read_numbers(const char *text, float *numbers) {
    g_auto(GStrv) words = g_strsplit_set(text, " ,", -1);
    int count = 0;
    for (; words[count]; count++) {
        numbers[count] = (float)g_ascii_strtod(words[count], NULL);
    }
    return count;
}

static void check_row(char **fields) {
    float places[2 * AB_MAX_BLEND_CHILDREN] = {0};
    float input[2] = {0};
    float expected[AB_MAX_BLEND_CHILDREN] = {0};
    float weights[AB_MAX_BLEND_CHILDREN] = {0};
    AbMotionChild children[AB_MAX_BLEND_CHILDREN];
    AbTree tree = {.kind = kind_named(fields[0]),
                   .normalize = g_str_has_suffix(fields[0], "normalised"),
                   .child_count = read_numbers(fields[3], expected),
                   .children = children};
    read_numbers(fields[1], places);
    read_numbers(fields[2], input);
    for (int i = 0; i < tree.child_count; i++) {
        children[i] =
            tree.kind == AB_MOTION_1D
                ? (AbMotionChild){.x = places[i]}
                : (AbMotionChild){.x = places[2 * i], .y = places[2 * i + 1], .parameter = i};
    }
    if (tree.kind == AB_MOTION_DIRECT) {
        weights[0] = input[0] * ab_tree_direct_factor(&tree, input);
        weights[1] = input[1] * ab_tree_direct_factor(&tree, input);
    } else {
        ab_tree_weigh(&tree, input[0], input[1], weights);
    }
    for (int i = 0; i < tree.child_count; i++) {
        g_assert_cmpfloat_with_epsilon(weights[i], expected[i], 1e-6);
    }
}

static void test_vectors(void) {
    g_autofree char *path = test_source_path("tests/anim/blend-tree-vectors.tsv");
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), ==, 29);
    for (char **line = lines + 1; *line; line++) {
        g_test_message("%s", *line);
        g_auto(GStrv) fields = g_strsplit(*line, "\t", -1);
        check_row(fields);
    }
}

static void test_weights_total_one_everywhere(void) {
    AbMotionChild children[] = {{.x = 0, .y = 0},
                                {.x = 0, .y = 1},
                                {.x = 2, .y = 0.3F},
                                {.x = -1, .y = -0.2F},
                                {.x = 0, .y = -3}};
    for (AbMotionKind kind = AB_MOTION_SIMPLE_DIRECTIONAL; kind < AB_MOTION_DIRECT; kind++) {
        for (int i = 0; i < 41 * 41; i++) {
            int row = i / 41;
            AbTree tree = {.kind = kind, .child_count = 2 + i % 4, .children = children};
            float weights[G_N_ELEMENTS(children)];
            ab_tree_weigh(&tree, powf(i % 41 - 20, 3) / 500, powf(row - 20, 3) / 500, weights);
            float total = 0;
            for (int child = 0; child < tree.child_count; child++) {
                g_assert_cmpfloat(weights[child], >=, 0);
                total += weights[child];
            }
            g_assert_cmpfloat_with_epsilon(total, 1, 1e-5);
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tree-weights/vectors", test_vectors);
    g_test_add_func("/tree-weights/total-one", test_weights_total_one_everywhere);
    return g_test_run();
}
