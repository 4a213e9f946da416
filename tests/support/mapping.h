/* Mappers made from a few lines of XML, and the poses that they give. */
#pragma once

#include "animblend/mpeg4/mapper.h"

/* `settings` is a <mapper> element, or NULL. If `rows` is not NULL it becomes "table.xml", beside
 * the settings. */
AbMapper *test_mapper_new(const AbRig *rig, const char *settings, const char *rows, GError **error);

/* Sets a list of "NUMBER=VALUE". */
void test_set_parameters(const char *list, gint32 *values, guint8 *mask);
