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
} AbFbxScan;

AbFbxScan ab_fbx_scan(const char *data, gsize size);
void ab_fbx_scan_clear(AbFbxScan *scan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AbFbxScan, ab_fbx_scan_clear)
