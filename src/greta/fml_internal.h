#pragma once

#include "animblend/base/xml.h"
#include "animblend/greta/fml.h"

/* Fills in the outline and the warnings of a document whose kind is set. */
void ab_fml_examine(AbFml *fml, const xmlNode *root);
