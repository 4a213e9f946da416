#include "scene/clip_fit.h"

#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/xml.h"
#include "animblend/curves/lead_in.h"
#include "animblend/curves/mirror.h"
#include "animblend/curves/retarget.h"

#define TRIM_SLACK 0.05 /* seconds by which a rounded `to` may pass the end */

const char *const AB_FIT_ATTRIBUTES[] = {"from", "to", "travel", "seam", NULL};

static AbTravelMode travel_mode(const xmlNode *element) {
    const char *mode = ab_xml_text(element, "travel", "auto");
    return strcmp(mode, "take") == 0   ? AB_TRAVEL_TAKE
           : strcmp(mode, "keep") == 0 ? AB_TRAVEL_KEEP
                                       : AB_TRAVEL_AUTO;
}

static AbRawClip *trim(const AbRawClip *clip, const AbRig *rig, const xmlNode *element,
                       GError **error) {
    double to = ab_xml_number(element, "to", clip->duration);
    float lead_in = ab_clip_find_lead_in(clip, rig).seconds;
    double from = ab_xml_number(element, "from", lead_in <= to ? lead_in : 0);
    if (from > to || from > clip->duration || to > clip->duration + TRIM_SLACK) {
        ab_error_set(error, AB_ERROR_INVALID,
                     "cannot trim \"%s\" from %g to %g: expected from <= to <= %g seconds",
                     clip->name, from, to, clip->duration);
        return NULL;
    }
    if (from == 0 && to >= clip->duration) {
        return ab_raw_clip_copy(clip);
    }
    return ab_raw_clip_trim(clip, (float)from, MIN((float)to, clip->duration));
}

static gboolean add_markers(AbRawClip *clip, const xmlNode *element, GError **error) {
    AB_XML_FOR_EACH (child, element) {
        if (!ab_xml_is(child, "marker")) {
            continue;
        }
        const char *name = ab_xml_text(child, "name", "");
        double time = ab_xml_number(child, "at", 0);
        if (time > clip->duration + TRIM_SLACK) {
            return ab_fail(
                error, AB_ERROR_INVALID,
                "the marker \"%s\" at %g is past the end of \"%s\", which lasts %g seconds", name,
                time, clip->name, clip->duration);
        }
        ab_raw_clip_add_marker(clip, name, MIN((float)time, clip->duration));
    }
    return TRUE;
}

AbRawClip *ab_fit_clip(const AbRawClip *source, const AbRig *source_rig, const AbRig *rig,
                       const xmlNode *element, gboolean plants_feet, AbClipOptions *options,
                       GError **error) {
    g_autoptr(AbRawClip) trimmed = trim(source, source_rig, element, error);
    if (!trimmed) {
        return NULL;
    }
    g_autoptr(AbRawClip) fitted = plants_feet ? ab_retarget_planted(trimmed, source_rig, rig, error)
                                              : ab_retarget(trimmed, source_rig, rig, error);
    if (!fitted || !add_markers(fitted, element, error)) {
        return NULL;
    }
    AbRawClip *clip = ab_xml_flag(element, "mirror", FALSE) ? ab_raw_clip_mirror(fitted, rig)
                                                            : g_steal_pointer(&fitted);
    options->path = ab_clip_path_find(clip, rig, travel_mode(element));
    options->seam = (float)ab_xml_number(element, "seam", 0);
    options->jumps_at_wrap =
        !ab_xml_text(element, "seam", NULL) && ab_clip_has_seam(clip, rig, &options->path);
    return clip;
}
