#include "cli/demo_room.h"

#include "animblend/base/file.h"

#define ROOM "config/demo/room.xml"

gboolean ab_demo_room_fits(const AbConfig *config) {
    int characters = 0;
    AB_XML_FOR_EACH (child, config->root) {
        characters += ab_xml_is(child, "character");
        if (ab_xml_is(child, "object") || ab_xml_is(child, "cue") ||
            ab_xml_number(child, "x", 0) != 0 || ab_xml_number(child, "y", 0) != 0 ||
            ab_xml_number(child, "z", 0) != 0) {
            return FALSE;
        }
    }
    return characters == 1;
}

void ab_demo_room_add(AbConfig *config) {
    if (!ab_demo_room_fits(config)) {
        return;
    }
    const xmlNode *character = ab_xml_child(config->root, "character");
    g_autofree char *name = g_uri_escape_string(ab_xml_text(character, "name", ""), NULL, FALSE);
    g_autoptr(GBytes) stock = ab_resource_load(ROOM);
    g_autoptr(GString) text =
        g_string_new_len(g_bytes_get_data(stock, NULL), (gssize)g_bytes_get_size(stock));
    g_autofree char *folder = g_strconcat("/", name, "/", NULL);
    g_string_replace(text, "/NAME/", folder, 0);
    g_autoptr(GBytes) bytes = g_bytes_new_static(text->str, text->len);
    g_autoptr(AbConfig) room = ab_config_parse(bytes, ROOM, NULL);
    g_assert(room);
    AB_XML_FOR_EACH (child, room->root) {
        xmlAddChild(config->root, xmlDocCopyNode((xmlNode *)child, config->document, 1));
    }
}
