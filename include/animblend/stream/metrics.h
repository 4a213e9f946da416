/* The status in Prometheus's text format. */
#pragma once

#include <json-glib/json-glib.h>

#define AB_METRICS_CONTENT_TYPE "text/plain; version=0.0.4; charset=utf-8"

char *ab_metrics_format(JsonNode *status);
