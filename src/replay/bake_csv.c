/* A row for each character and frame. The columns are those of all the configured characters, and
 * a cell is empty where one lacks that joint or blendshape. */
#include "animblend/base/error.h"
#include "animblend/base/name_index.h"
#include "animblend/control/gaze_direction.h"
#include "animblend/replay/bake_writer.h"
#include "replay/csv.h"

/* What the rows of one rig need. */
typedef struct {
    AbLocalPose *pose;
    AbTransform *model;
    int *shapes; /* by column; -1 for none */
    AbGazeReader *gaze;
} Body;

typedef struct {
    AbBakeWriter base;
    AbBakeOutput output;
    gboolean has_role[AB_ROLE_COUNT];
    AbNameIndex *shape_columns;
    GHashTable *bodies; /* by AbRig, which it references */
    GString *text;
} Table;

static void body_free(gpointer data) {
    Body *body = data;
    ab_local_pose_free(body->pose);
    ab_gaze_reader_free(body->gaze);
    g_free(body->model);
    g_free(body->shapes);
    g_free(body);
}

/* FALSE if the rig has something that has no column. */
static gboolean find_columns(const Table *table, const AbRig *rig, Body *body) {
    gboolean fits = TRUE;
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        fits &= table->has_role[role] || rig->role_joints[role] < 0;
    }
    for (int i = 0; i < ab_name_index_count(table->shape_columns); i++) {
        body->shapes[i] = -1;
    }
    for (int i = 0; fits && i < rig->shape_count; i++) {
        int column = ab_name_index_find(table->shape_columns, rig->shapes[i].name);
        fits = column >= 0;
        if (fits) {
            body->shapes[column] = i;
        }
    }
    return fits;
}

static Body *body_of(Table *table, const AbCharacterView *character, GError **error) {
    const AbRig *rig = character->info->rig;
    Body *body = g_hash_table_lookup(table->bodies, rig);
    if (body) {
        return body;
    }
    body = g_new(Body, 1);
    *body = (Body){ab_local_pose_new(rig), g_new(AbTransform, rig->joint_count),
                   g_new(int, ab_name_index_count(table->shape_columns)), ab_gaze_reader_new(rig)};
    g_hash_table_insert(table->bodies, ab_rig_ref(rig), body);
    if (!find_columns(table, rig, body)) {
        ab_error_set(error, AB_ERROR_UNSUPPORTED,
                     "a reload gives %s joints or blendshapes that have no column; bake the part "
                     "after it with --from",
                     character->name);
        return NULL;
    }
    return body;
}

/* NULL leaves the cells empty. */
static void put_vector(GString *row, const AbVec3 *vector) {
    if (!vector) {
        g_string_append(row, ",,,");
        return;
    }
    ab_csv_float(row, vector->x);
    ab_csv_float(row, vector->y);
    ab_csv_float(row, vector->z);
}

static void put_pose(const Table *table, const AbCharacterView *character, const Body *body) {
    const AbRig *rig = character->info->rig;
    const AbTransform root = {character->position, character->rotation, AB_VEC3_ONE};
    ab_pose_unpack(character->layout, character->pose, body->pose);
    ab_local_pose_to_model(body->pose, rig, body->model);
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        int joint = rig->role_joints[role];
        AbVec3 place = joint < 0 ? root.t : ab_transform_point(root, body->model[joint].t);
        if (table->has_role[role]) {
            put_vector(table->text, joint < 0 ? NULL : &place);
        }
    }
    AbVec3 gaze = {0};
    gboolean has_gaze = ab_gaze_reader_read(body->gaze, body->model, body->pose->shapes, &gaze);
    gaze = ab_quat_rotate(root.r, gaze);
    put_vector(table->text, has_gaze ? &gaze : NULL);
    for (int i = 0; i < ab_name_index_count(table->shape_columns); i++) {
        if (body->shapes[i] < 0) {
            g_string_append_c(table->text, ',');
        } else {
            ab_csv_float(table->text, body->pose->shapes[body->shapes[i]]);
        }
    }
}

static void put_vector_heads(GString *row, const char *name) {
    g_string_append_printf(row, "%s_x,%s_y,%s_z,", name, name, name);
}

/* Gives whether the character's name is plain ASCII. */
static gboolean add_columns(Table *table, const AbCharacterInfo *character, GString *shape_heads) {
    const AbRig *rig = character->rig;
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        table->has_role[role] |= rig->role_joints[role] >= 0;
    }
    for (int i = 0; i < rig->shape_count; i++) {
        const char *name = rig->shapes[i].name;
        if (ab_name_index_find(table->shape_columns, name) < 0) {
            ab_name_index_set(table->shape_columns, name,
                              ab_name_index_count(table->shape_columns));
            ab_csv_text(shape_heads, name);
        }
    }
    return g_str_is_ascii(character->name);
}

static void put_head(Table *table, const AbBlueprint *blueprint) {
    g_autoptr(GString) shape_heads = g_string_new(NULL);
    const AbCharacterInfo *chosen = table->output.character;
    gboolean is_ascii = TRUE;
    for (int i = 0; i < ab_blueprint_character_count(blueprint); i++) {
        const AbCharacterInfo *character = ab_blueprint_character(blueprint, i);
        if (!chosen || g_str_equal(character->name, chosen->name)) {
            is_ascii &= add_columns(table, character, shape_heads);
        }
    }
    g_string_append(table->text, is_ascii && g_str_is_ascii(shape_heads->str) ? "" : AB_CSV_MARK);
    g_string_append(table->text, "time,character,");
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        if (table->has_role[role]) {
            put_vector_heads(table->text, ab_role_name(role));
        }
    }
    put_vector_heads(table->text, "gaze");
    ab_csv_end_row(g_string_append(table->text, shape_heads->str));
}

static gboolean add_frame(AbBakeWriter *writer, const AbBakeFrame *frame, GError **error) {
    Table *table = (Table *)writer;
    g_string_truncate(table->text, 0);
    if (!table->shape_columns) {
        table->shape_columns = ab_name_index_new();
        put_head(table, ab_scene_blueprint(frame->scene));
    }
    for (int i = 0; i < ab_scene_character_count(frame->scene); i++) {
        const AbCharacterView *character = ab_scene_character(frame->scene, i);
        if (!ab_bake_output_has(&table->output, character)) {
            continue;
        }
        const Body *body = body_of(table, character, error);
        if (!body) {
            return FALSE;
        }
        ab_csv_seconds(table->text, frame->time_us);
        ab_csv_text(table->text, character->name);
        put_pose(table, character, body);
        ab_csv_end_row(table->text);
    }
    return ab_output_file_write(table->output.file, table->text->str, table->text->len, error);
}

static void free_table(AbBakeWriter *writer) {
    Table *table = (Table *)writer;
    g_clear_pointer(&table->shape_columns, ab_name_index_free);
    g_hash_table_unref(table->bodies);
    g_string_free(table->text, TRUE);
    g_free(table);
}

AbBakeWriter *ab_bake_csv_new(const AbBakeOutput *output) {
    Table *table = g_new(Table, 1);
    *table = (Table){
        .base = {.add_frame = add_frame, .free = free_table},
        .output = *output,
        .bodies = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)ab_rig_unref, body_free),
        .text = g_string_new(NULL),
    };
    return &table->base;
}
