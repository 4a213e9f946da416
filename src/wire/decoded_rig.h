/* A rig as a client holds it, and the frames that follow from it. */
#pragma once

#include "animblend/client.h"
#include "wire/reader.h"

typedef struct AbDecodedRig AbDecodedRig;

/* After a fault in `reader` the result is good only for releasing. */
AbDecodedRig *ab_decoded_rig_read(AbWireReader *reader);
AbDecodedRig *ab_decoded_rig_ref(AbDecodedRig *rig);
void ab_decoded_rig_unref(AbDecodedRig *rig);

const AbClientRig *ab_decoded_rig_view(const AbDecodedRig *rig);

/* Reads the values that follow a frame's head. The pose holds until the rig's next frame. */
const AbClientPose *ab_decoded_rig_read_pose(AbDecodedRig *rig, AbWireReader *reader,
                                             gboolean quantised);
