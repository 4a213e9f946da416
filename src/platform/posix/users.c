#include "animblend/platform/users.h"

#include <glib-unix.h>
#include <grp.h>
#include <pwd.h>

#define ENTRY_BYTES 65536
#define MOST_GROUPS 65536 /* Linux's own limit */

gint64 ab_user_find(const char *name) {
    g_autofree struct passwd *user = g_unix_get_passwd_entry(name, NULL);
    guint64 number = 0;
    if (user) {
        return user->pw_uid;
    }
    return g_ascii_string_to_unsigned(name, 10, 0, G_MAXUINT32, &number, NULL) ? (gint64)number
                                                                               : -1;
}

/* NULL if there is no such user. */
static char *look_up(gint64 id, gid_t *primary_group) {
    g_autofree char *buffer = g_malloc(ENTRY_BYTES);
    struct passwd entry;
    struct passwd *user = NULL;
    if (getpwuid_r((uid_t)id, &entry, buffer, ENTRY_BYTES, &user) != 0 || !user) {
        return NULL;
    }
    *primary_group = user->pw_gid;
    return g_strdup(user->pw_name);
}

char *ab_user_name(gint64 id) {
    char *name = look_up(id, &(gid_t){0});
    return name ? name : g_strdup_printf("%" G_GINT64_FORMAT, id);
}

gboolean ab_user_is_in_our_group(gint64 id) {
    gid_t primary = 0;
    g_autofree char *name = look_up(id, &primary);
    g_autofree gid_t *groups = g_new(gid_t, MOST_GROUPS);
    int count = MOST_GROUPS;
    if (!name || getgrouplist(name, primary, groups, &count) < 0) {
        return FALSE;
    }
    for (int i = 0; i < count; i++) {
        if (groups[i] == getegid()) {
            return TRUE;
        }
    }
    return FALSE;
}

char *ab_user_our_group_name(void) {
    g_autofree char *buffer = g_malloc(ENTRY_BYTES);
    struct group entry;
    struct group *group = NULL;
    getgrgid_r(getegid(), &entry, buffer, ENTRY_BYTES, &group);
    return group ? g_strdup(group->gr_name) : g_strdup_printf("%u", getegid());
}

gboolean ab_user_is_us(gint64 id) {
    return id == 0 || id == geteuid();
}
