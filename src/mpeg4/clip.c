/* A .bap or .fap file as a clip. It starts at the file's first frame, and holds through gaps. */
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/mpeg4/file.h"
#include "animblend/mpeg4/mapper.h"

/* A body clip has only the parts that the file sets, so that others show through it. */
static void add_tracks(AbRawClip *clip, const AbMapper *mapper, const AbMpeg4File *file,
                       int key_count) {
    const AbRig *rig = ab_mapper_rig(mapper);
    const AbChannels *channels =
        file->is_face ? ab_mapper_face_channels(mapper) : ab_mapper_body_channels(mapper);
    AbPartSet parts = 0;
    for (int i = 0; !file->is_face && i < file->frame_count; i++) {
        parts |= ab_mapper_parts_set_by(mapper, &file->frames[i].baps);
    }
    for (AbChannelKind kind = 0; kind < AB_CHANNEL_KINDS; kind++) {
        for (int i = 0; i < ab_channel_count(rig, kind); i++) {
            if (channels->has[kind][i] &&
                (file->is_face || ab_parts_have(parts, rig->joints[i].part))) {
                ab_raw_clip_add_track(clip, kind, i, AB_INTERPOLATION_LINEAR, key_count);
            }
        }
    }
}

static void write_keys(AbRawClip *clip, int key, const AbLocalPose *pose) {
    for (guint i = 0; i < clip->tracks->len; i++) {
        AbTrack *track = ab_raw_clip_track(clip, i);
        const void *value = track->kind == AB_CHANNEL_SHAPE ? &pose->shapes[track->target]
                            : track->kind == AB_CHANNEL_ROTATION
                                ? (const void *)&pose->joints[track->target].r
                            : track->kind == AB_CHANNEL_SCALE ? &pose->joints[track->target].s
                                                              : &pose->joints[track->target].t;
        int width = ab_channel_width(track->kind);
        track->times[key] = (float)key / AB_MPEG4_RATE;
        memcpy(track->values + key * width, value, width * sizeof(float));
    }
}

static void fill_tracks(AbRawClip *clip, const AbMapper *mapper, const AbMpeg4File *file) {
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(ab_mapper_rig(mapper));
    g_autoptr(AbFaceSolver) solver = ab_face_solver_new(mapper);
    AbBaps body = {0};
    AbHeldFace face = {0};
    const AbMpeg4Frame *end = file->frames + file->frame_count;
    const AbMpeg4Frame *frame = file->frames;
    for (int key = 0; frame < end; key++) {
        for (; frame < end && frame->number - file->frames->number == key; frame++) {
            if (file->is_face) {
                ab_held_face_merge(&face, &frame->faps);
            } else {
                ab_baps_merge(&body, &frame->baps);
            }
        }
        if (file->is_face) {
            ab_mapper_map_face(mapper, solver, &face, pose);
        } else {
            ab_mapper_map_body(mapper, &body, pose);
        }
        write_keys(clip, key, pose);
    }
}

AbRawClip *ab_mapper_load_clip(const AbMapper *mapper, const char *path, GError **error) {
    g_autoptr(AbMpeg4File) file = ab_mpeg4_file_load(path, error);
    if (!file) {
        return NULL;
    }
    g_autofree char *name = g_filename_display_basename(path);
    char *dot = strrchr(name, '.');
    if (dot && dot != name) {
        *dot = '\0';
    }
    int last_key = file->frames[file->frame_count - 1].number - file->frames[0].number;
    g_autoptr(AbRawClip) clip = ab_raw_clip_new(name, (float)last_key / AB_MPEG4_RATE);
    add_tracks(clip, mapper, file, last_key + 1);
    if (clip->tracks->len == 0) {
        ab_error_set(error, AB_ERROR_UNSUPPORTED, "%s: it moves nothing that this avatar has",
                     path);
        return NULL;
    }
    fill_tracks(clip, mapper, file);
    return g_steal_pointer(&clip);
}
