#include "support/mapping.h"

#include <glib/gstdio.h>
#include <string.h>

#include "animblend/base/xml.h"
#include "support/data.h"

AbMapper *test_mapper_new(const AbRig *rig, const char *settings, const char *rows,
                          GError **error) {
    g_autofree char *table =
        g_strdup_printf("<mapper-table version='1'>\n%s</mapper-table>", rows ? rows : "");
    g_autofree char *path = test_write_file("table.xml", table, -1);
    g_autofree char *folder = g_path_get_dirname(path);
    if (!settings) {
        settings = rows ? "<mapper><table file='table.xml'/></mapper>" : "<mapper/>";
    }
    g_autoptr(GBytes) bytes = g_bytes_new(settings, strlen(settings));
    g_autoptr(xmlDoc) document = ab_xml_parse(bytes, "scene.xml", NULL);
    AbMapperOptions options = {.element = xmlDocGetRootElement(document), .folder = folder};
    AbMapper *mapper = ab_mapper_new(rig, &options, error);
    g_remove(path);
    return mapper;
}

void test_set_parameters(const char *list, gint32 *values, guint8 *mask) {
    for (char *rest = (char *)list; *rest;) {
        gint64 number = g_ascii_strtoll(rest, &rest, 10);
        values[number] = (gint32)g_ascii_strtoll(rest + 1, &rest, 10);
        mask[number] = 1;
    }
}
