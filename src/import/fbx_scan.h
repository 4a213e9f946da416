/* The few things that must be read from an FBX file's own bytes, because assimp drops or misuses
 * them. Each is found by the bytes around it, in the binary form and the text form. */
#pragma once

#include <glib.h>

/* assimp cuts a take's keys to its declared range, which is often stale, and may then crash. So it
 * is shown this range instead, in seconds, and the true one is applied afterwards. */
#define AB_FBX_EARLIEST (-1e6)
#define AB_FBX_LATEST 2e6

typedef struct {
    char *name;
    double start, stop; /* as declared, in seconds; both 0 if they are not */
} AbFbxTake;

/* assimp drops those that were exported without normals, and the weights of all. */
typedef struct {
    char *name;
    float weight;
} AbFbxShape;

typedef struct {
    GByteArray *widened; /* the file, with that range for every take */
    GArray *takes;       /* of AbFbxTake */
    GArray *shapes;      /* of AbFbxShape, in the file's order and with repeats */
    GArray *layers;      /* of guint: where each animation layer's record is named in `widened` */
} AbFbxScan;

AbFbxScan ab_fbx_scan(const char *data, gsize size);

/* assimp cannot blend a take's layers: it plays the last one's values as if they were the whole.
 * This hides all but the first from it, and tells whether there were any. Only in a file with one
 * take is it known which layers are whose. */
gboolean ab_fbx_hide_layers(AbFbxScan *scan);

void ab_fbx_scan_clear(AbFbxScan *scan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AbFbxScan, ab_fbx_scan_clear)
