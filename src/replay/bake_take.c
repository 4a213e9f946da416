#include "animblend/base/error.h"
#include "animblend/export/take.h"
#include "animblend/replay/bake_writer.h"

typedef struct {
    AbBakeWriter base;
    AbOutputFile *file;
    const AbCharacterInfo *info;
    AbTake *take;
    /* The last seen, which stand for a character that has been removed. */
    AbLocalPose *pose;
    AbVec3 position;
    AbQuat rotation;
} TakeWriter;

static gboolean has_same_avatar(const AbCharacterInfo *a, const AbCharacterInfo *b) {
    return a->rig->joint_count == b->rig->joint_count &&
           a->rig->shape_count == b->rig->shape_count &&
           g_strcmp0(a->avatar_path, b->avatar_path) == 0;
}

static gboolean check_length(AbBakeWriter *base, double seconds, GError **error) {
    const AbTake *take = ((TakeWriter *)base)->take;
    return ab_take_check_length(take->rig, (gint64)(seconds * take->rate) + 1, error);
}

static gboolean add_frame(AbBakeWriter *base, const AbBakeFrame *frame, GError **error) {
    TakeWriter *writer = (TakeWriter *)base;
    const AbCharacterView *character = ab_scene_find_character(frame->scene, writer->info->name);
    if (character && !has_same_avatar(character->info, writer->info)) {
        return ab_fail(error, AB_ERROR_UNSUPPORTED,
                       "%s's avatar changes during the recording, which only .jsonl can hold",
                       character->name);
    }
    if (character) {
        ab_pose_unpack(character->layout, character->pose, writer->pose);
        writer->position = character->position;
        writer->rotation = character->rotation;
    }
    return ab_take_add(writer->take, writer->pose, writer->position, writer->rotation, error);
}

static gboolean write_bytes(const TakeWriter *writer, GBytes *bytes, GError **error) {
    return ab_output_file_write(writer->file, g_bytes_get_data(bytes, NULL),
                                g_bytes_get_size(bytes), error);
}

static gboolean finish_glb(AbBakeWriter *base, GError **error) {
    const TakeWriter *writer = (TakeWriter *)base;
    g_autoptr(GBytes) bytes = ab_take_to_glb(writer->take, writer->info->avatar_path, error);
    return bytes && write_bytes(writer, bytes, error);
}

static gboolean finish_bvh(AbBakeWriter *base, GError **error) {
    const TakeWriter *writer = (TakeWriter *)base;
    g_autoptr(GBytes) bytes = ab_take_to_bvh(writer->take);
    return write_bytes(writer, bytes, error);
}

static void free_writer(AbBakeWriter *base) {
    TakeWriter *writer = (TakeWriter *)base;
    ab_take_free(writer->take);
    ab_local_pose_free(writer->pose);
    g_free(writer);
}

static AbBakeWriter *take_writer_new(const AbBakeOutput *output,
                                     gboolean (*finish)(AbBakeWriter *, GError **)) {
    const AbCharacterInfo *info =
        output->character ? output->character : ab_blueprint_character(output->blueprint, 0);
    TakeWriter *writer = g_new(TakeWriter, 1);
    *writer = (TakeWriter){
        .base = {.check_length = check_length,
                 .add_frame = add_frame,
                 .finish = finish,
                 .free = free_writer},
        .file = output->file,
        .info = info,
        .take = ab_take_new(info->rig, output->rate),
        .pose = ab_local_pose_new(info->rig),
        .rotation = AB_QUAT_IDENTITY,
    };
    return &writer->base;
}

AbBakeWriter *ab_bake_glb_new(const AbBakeOutput *output) {
    return take_writer_new(output, finish_glb);
}

AbBakeWriter *ab_bake_bvh_new(const AbBakeOutput *output) {
    return take_writer_new(output, finish_bvh);
}
