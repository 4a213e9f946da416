/* Writes the built-in mannequin as a binary glTF file. The build runs it and embeds the result. */
#include "mannequin/body.h"
#include "mannequin/head.h"
#include "mannequin/write.h"

#define CLOTH_ROUGHNESS 0.8F
#define SKIN_ROUGHNESS 0.7F
#define HAIR_ROUGHNESS 0.6F
#define EYE_ROUGHNESS 0.35F

static void write_face(AbGlb *glb) {
    g_autoptr(Mesh) neutral = head_build_face(&(Expression){.action = NEUTRAL});
    JsonObject *object = write_mesh(glb, "Face", neutral, SKIN_ROUGHNESS);
    for (int i = 0; i < EXPRESSION_COUNT; i++) {
        g_autoptr(Mesh) changed = head_build_face(&expressions[i]);
        write_blendshape(glb, object, expressions[i].name, neutral, changed);
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        g_printerr("Usage: make_mannequin OUT.glb\n");
        return 2;
    }
    g_autoptr(AbGlb) glb = ab_glb_new(NULL);
    g_autoptr(Mesh) body = body_build();
    g_autoptr(Mesh) hair = head_build_hair();
    g_autoptr(Mesh) eyes = head_build_eyes();
    write_skeleton(glb);
    write_mesh(glb, "Body", body, CLOTH_ROUGHNESS);
    write_mesh(glb, "Hair", hair, HAIR_ROUGHNESS);
    write_mesh(glb, "Eyes", eyes, EYE_ROUGHNESS);
    write_face(glb);
    for (int i = 0; i < CLIP_COUNT; i++) {
        write_clip(glb, &clips[i]);
    }

    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = ab_glb_pack(glb);
    if (!g_file_set_contents(argv[1], g_bytes_get_data(bytes, NULL),
                             (gssize)g_bytes_get_size(bytes), &error)) {
        g_printerr("make_mannequin: %s\n", error->message);
        return 1;
    }
    return 0;
}
