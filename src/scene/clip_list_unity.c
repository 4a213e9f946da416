/* Reads <controller>. */
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/unity/controller.h"
#include "scene/gather.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlNode, xmlFreeNode)

static void set(xmlNode *element, const char *attribute, const char *value) {
    xmlSetProp(element, (const xmlChar *)attribute, (const xmlChar *)value);
}

/* As in Unity, only a humanoid is mirrored. */
static const char *use_clip(const AbRawClip *clip, const AbRig *rig, const char *wanted_name,
                            gboolean mirrored, gpointer data, GError **error) {
    AbGatherer *gatherer = data;
    mirrored = mirrored && ab_rig_is_humanoid(gatherer->avatar->rig);
    const char *name = g_hash_table_lookup(gatherer->unchanged[mirrored], clip);
    if (name) {
        return name;
    }
    g_autoptr(xmlNode) element = xmlNewNode(NULL, (const xmlChar *)"clips");
    set(element, "name", wanted_name);
    set(element, "mirror", mirrored ? "on" : "off");
    const AbListedClip *listed = ab_gather_clip(gatherer, clip, rig, element, error);
    return listed ? listed->name : NULL;
}

gboolean ab_gather_controller(AbGatherer *gatherer, const xmlNode *element, GError **error) {
    AbClipList *clip_list = gatherer->clip_list;
    if (clip_list->controller) {
        return ab_fail(error, AB_ERROR_INVALID, "a second <controller>; a character has one");
    }
    g_autofree char *path = ab_config_path(gatherer->loading->config, element, "file");
    AbUnityHost host = {gatherer->avatar->unity, gatherer->names, use_clip, gatherer};
    clip_list->controller = ab_unity_translate(path, &host, error);
    if (!clip_list->controller) {
        return FALSE;
    }
    xmlNode *first = ab_xml_child(xmlDocGetRootElement(clip_list->controller), "layer");
    if (first && ab_xml_flag(element, "root-motion", FALSE)) {
        set(first, "root-motion", "on");
    }
    return TRUE;
}
