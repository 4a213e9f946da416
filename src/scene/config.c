#include "animblend/scene/config.h"

#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/limits.h"
#include "scene/controllers.h"

#define VERSION 1
#define DEFAULT_RATE 60

static const char DEFAULT_CONFIG[] =
    "<animblend><character name='agent'><greta/><alive/></character></animblend>";

static gboolean check_single(const xmlNode *parent, const char *name, GError **error) {
    const xmlNode *first = ab_xml_child(parent, name);
    AB_XML_FOR_EACH (child, parent) {
        if (child != first && ab_xml_is(child, name)) {
            return ab_xml_fail(error, child, "a second <%s>; there may be only one", name);
        }
    }
    return TRUE;
}

static gboolean check_singles(const xmlNode *parent, const char *const *names, GError **error) {
    while (*names && check_single(parent, *names, error)) {
        names++;
    }
    return !*names;
}

static gboolean check_character(const xmlNode *character, GError **error) {
    static const char *const SINGLE[] = {"humanoid", "mapper", "vmc", NULL};
    const AbControllerClass *const *class = AB_CONTROLLERS;
    while (*class && check_single(character, (*class)->name, error)) {
        class ++;
    }
    return !*class && check_singles(character, SINGLE, error);
}

/* What the schema cannot say. */
static gboolean check_counts(const xmlNode *root, GError **error) {
    static const char *const SINGLE[] = {"osc", "stream", "web", "recordings", NULL};
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    AB_XML_FOR_EACH (child, root) {
        if (!ab_xml_is(child, "character")) {
            continue;
        }
        const char *name = ab_xml_text(child, "name", "");
        if (!g_hash_table_add(names, (char *)name)) {
            return ab_xml_fail(error, child, "a second character named \"%s\"", name);
        }
        if (g_hash_table_size(names) > AB_MAX_CHARACTERS) {
            return ab_xml_fail(error, child, "past the limit of %d characters", AB_MAX_CHARACTERS);
        }
        if (!check_character(child, error)) {
            return FALSE;
        }
    }
    return check_singles(root, SINGLE, error);
}

static gboolean check(xmlDoc *document, GError **error) {
    const xmlNode *root = xmlDocGetRootElement(document);
    if (!ab_xml_is(root, "animblend")) {
        return ab_xml_fail(error, root, "not a configuration: expected <animblend>, found <%s>",
                           (const char *)root->name);
    }
    double version = ab_xml_number(root, "version", VERSION);
    if (version > VERSION) {
        return ab_xml_fail(error, root, "version %g needs a newer animblend; this one reads %d",
                           version, VERSION);
    }
    return TRUE;
}

AbConfig *ab_config_parse(GBytes *bytes, const char *path, GError **error) {
    g_autoptr(xmlDoc) start = ab_xml_parse_root(bytes, path, error);
    if (!start || !check(start, error)) {
        return NULL;
    }
    g_autoptr(xmlDoc) document = ab_xml_parse_valid(bytes, path, "animblend.xsd", error);
    if (!document || !check_counts(xmlDocGetRootElement(document), error)) {
        return NULL;
    }
    g_autofree char *relative = g_path_get_dirname(path);
    g_autofree char *folder = g_canonicalize_filename(relative, NULL);
    AbConfig *config = g_new(AbConfig, 1);
    config->root = xmlDocGetRootElement(document);
    config->document = g_steal_pointer(&document);
    config->folder = g_canonicalize_filename(ab_xml_text(config->root, "base", "."), folder);
    config->rate = ab_xml_number(config->root, "rate", DEFAULT_RATE);
    return config;
}

static gboolean set_path(xmlNode *element, const char *attribute, const char *path,
                         GError **error) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (!g_utf8_validate(absolute, -1, NULL)) {
        return ab_fail(error, AB_ERROR_INVALID, "%s: the path is not UTF-8; rename it", absolute);
    }
    xmlSetProp(element, (const xmlChar *)attribute, (const xmlChar *)absolute);
    return TRUE;
}

static xmlNode *add_child(xmlNode *parent, const char *name) {
    return xmlNewChild(parent, NULL, (const xmlChar *)name, NULL);
}

static gboolean set_controller(xmlNode *character, const char *path, GError **error) {
    xmlNode *element = ab_xml_child(character, "controller");
    return set_path(element ? element : add_child(character, "controller"), "file", path, error);
}

/* A recorded configuration may have it already. */
static gboolean add_clips(xmlNode *character, const char *path, GError **error) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    AB_XML_FOR_EACH (child, character) {
        if (ab_xml_is(child, "clips") && !ab_xml_text(child, "name", NULL) &&
            g_str_equal(ab_xml_text(child, "file", ""), absolute)) {
            return TRUE;
        }
    }
    return set_path(add_child(character, "clips"), "file", path, error);
}

gboolean ab_config_apply(xmlNode *character, const AbConfigSources *sources, GError **error) {
    gboolean applied = !sources->avatar || set_path(character, "avatar", sources->avatar, error);
    for (const char *const *path = sources->clips; applied && path && *path; path++) {
        applied = add_clips(character, *path, error);
    }
    if (sources->voice && character && !ab_xml_child(character, "voice")) {
        xmlSetProp(add_child(character, "voice"), (const xmlChar *)"command",
                   (const xmlChar *)sources->voice);
    }
    return applied &&
           (!sources->controller || set_controller(character, sources->controller, error));
}

gboolean ab_config_apply_to_first(AbConfig *config, const AbConfigSources *sources,
                                  GError **error) {
    xmlNode *character = ab_xml_child(config->root, "character");
    if (!character && (sources->avatar || sources->clips || sources->controller)) {
        return ab_xml_fail(error, config->root,
                           "--avatar, --clips and --controller need a <character>");
    }
    return ab_config_apply(character, sources, error);
}

static void forget_lines(xmlNode *element) {
    element->line = 0;
    AB_XML_FOR_EACH (child, element) {
        forget_lines(child);
    }
}

AbConfig *ab_config_load(const AbConfigSources *sources, GError **error) {
    g_autoptr(GBytes) bytes = sources->config
                                  ? ab_file_load(sources->config, AB_MAX_CONFIG_BYTES, error)
                                  : g_bytes_new_static(DEFAULT_CONFIG, strlen(DEFAULT_CONFIG));
    g_autoptr(AbConfig) config =
        bytes ? ab_config_parse(bytes, sources->config ? sources->config : "defaults", error)
              : NULL;
    if (!config || !ab_config_apply_to_first(config, sources, error)) {
        return NULL;
    }
    if (sources->amend) {
        sources->amend(config);
    }
    if (!sources->config) {
        forget_lines(config->root);
    }
    return g_steal_pointer(&config);
}

void ab_config_free(AbConfig *config) {
    if (config) {
        xmlFreeDoc(config->document);
        g_free(config->folder);
        g_free(config);
    }
}

xmlNode *ab_config_find_character(const AbConfig *config, const char *name) {
    AB_XML_FOR_EACH (child, config->root) {
        if (ab_xml_is(child, "character") && g_str_equal(ab_xml_text(child, "name", ""), name)) {
            return child;
        }
    }
    return NULL;
}

char *ab_config_path(const AbConfig *config, const xmlNode *element, const char *attribute) {
    const char *text = ab_xml_text(element, attribute, NULL);
    if (!text) {
        return NULL;
    }
    /* A configuration written on Windows separates folders with backslashes. */
    g_autofree char *path = g_strdelimit(g_strdup(text), "\\", '/');
    return g_canonicalize_filename(path, config->folder);
}
