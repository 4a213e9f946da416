/* A configuration that has passed its schema. Each module reads its own elements from it. */
#pragma once

#include "animblend/base/xml.h"

typedef struct {
    xmlDoc *document;
    xmlNode *root;
    char *folder; /* absolute; paths in the document are relative to it */
    double rate;  /* ticks per second */
} AbConfig;

/* The SCENE part of a command line. Any may be NULL. */
typedef struct {
    const char *config;
    const char *avatar;       /* replaces the first character's */
    const char *const *clips; /* NULL-terminated; added to the first character's */
    const char *controller;   /* replaces the first character's */
    const char *voice;        /* a static command, for the first character if it has no <voice> */
    void (*amend)(AbConfig *config); /* changes what has been loaded, at each reload too */
} AbConfigSources;

/* Without a configuration file there is one character, "agent", on GRETA's stock ports. */
AbConfig *ab_config_load(const AbConfigSources *sources, GError **error);

/* Writes what the sources give besides `config` into a <character>, or into the first. */
gboolean ab_config_apply(xmlNode *character, const AbConfigSources *sources, GError **error);
gboolean ab_config_apply_to_first(AbConfig *config, const AbConfigSources *sources, GError **error);

/* `path` names the document in errors and gives its folder. */
AbConfig *ab_config_parse(GBytes *bytes, const char *path, GError **error);

void ab_config_free(AbConfig *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbConfig, ab_config_free)

/* Its element, or NULL. */
xmlNode *ab_config_find_character(const AbConfig *config, const char *name);

/* The absolute path that an attribute names, or NULL if the element lacks it. */
char *ab_config_path(const AbConfig *config, const xmlNode *element, const char *attribute);
