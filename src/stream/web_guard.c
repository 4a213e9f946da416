#include "stream/web_guard.h"

#include "animblend/base/error.h"

/* NULL unless the text is just "scheme://host[:port]". */
static GUri *parse_origin(const char *text) {
    g_autoptr(GUri) uri = g_uri_parse(text, G_URI_FLAGS_SCHEME_NORMALIZE, NULL);
    gboolean is_bare = uri && g_uri_get_host(uri) && !g_uri_get_userinfo(uri) &&
                       strlen(g_uri_get_path(uri)) <= 1 && !g_uri_get_query(uri);
    return is_bare ? g_steal_pointer(&uri) : NULL;
}

static GUri *parse_host(const char *scheme, const char *host) {
    g_autofree char *text = g_strconcat(scheme, "://", host, NULL);
    return parse_origin(text);
}

static gboolean is_listed(const xmlNode *root, const char *attribute, const char *value) {
    AB_XML_FOR_EACH (child, root) {
        const char *listed = ab_xml_is(child, "allow") ? ab_xml_text(child, attribute, NULL) : NULL;
        if (listed && g_ascii_strcasecmp(listed, value) == 0) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Another site can point a name of its own at this machine, but not a number or "localhost". */
static gboolean host_is_ours(const xmlNode *root, const char *host) {
    g_autoptr(GUri) uri = parse_host("http", host);
    const char *name = uri ? g_uri_get_host(uri) : NULL;
    return name && (g_hostname_is_ip_address(name) || g_ascii_strcasecmp(name, "localhost") == 0 ||
                    is_listed(root, "host", name));
}

static const char *canonical_name(GUri *uri) {
    const char *name = g_uri_get_host(uri);
    return g_str_equal(name, "127.0.0.1") ? "localhost" : name;
}

/* Whether the page came from the address that it is now calling. */
static gboolean origin_is_ours(const char *origin, const char *host) {
    g_autoptr(GUri) page = parse_origin(origin);
    g_autoptr(GUri) server = page ? parse_host(g_uri_get_scheme(page), host) : NULL;
    return server && g_uri_get_port(page) == g_uri_get_port(server) &&
           g_ascii_strcasecmp(canonical_name(page), canonical_name(server)) == 0;
}

gboolean ab_web_guard_check(const xmlNode *root, const char *host, const char *origin,
                            GError **error) {
    if (host && !host_is_ours(root, host)) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "Host \"%.255s\" is not allowed; list its name in <allow host=\"...\"/>",
                       host);
    }
    if (origin && !(host && origin_is_ours(origin, host)) && !is_listed(root, "origin", origin)) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "Origin \"%.255s\" is not allowed; list it in <allow origin=\"...\"/>",
                       origin);
    }
    return TRUE;
}
