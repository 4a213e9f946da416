/* The commands that add characters and remove them. */
#include <libxml/chvalid.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/base/names.h"
#include "scene/call.h"

gboolean ab_scene_check_name(const char *name, GError **error) {
    g_assert(g_utf8_validate(name, -1, NULL));
    for (const char *next = name; *next; next = g_utf8_next_char(next)) {
        gunichar character = g_utf8_get_char(next);
        if (!xmlIsCharQ(character)) {
            return ab_fail(error, AB_ERROR_INVALID,
                           "the name has the character U+%04X, which a configuration cannot hold",
                           character);
        }
    }
    return *name || ab_fail(error, AB_ERROR_INVALID, "the name is empty");
}

AbCharacter *ab_scene_need_character(const AbScene *scene, const char *name, GError **error) {
    AbCharacter *character = ab_character_of(ab_scene_find_character(scene, name));
    if (!character) {
        const char *names[AB_MOST_SUGGESTED];
        int count = MIN(ab_scene_character_count(scene), AB_MOST_SUGGESTED);
        for (int i = 0; i < count; i++) {
            names[i] = ab_scene_character(scene, i)->name;
        }
        ab_error_set_unknown(error, "character", name, names, count);
    }
    return character;
}

static const AbPlan *find_template(const AbScene *scene, const char *name, GError **error) {
    const char *names[AB_MOST_SUGGESTED];
    int count = ab_blueprint_character_count(scene->blueprint);
    for (int i = 0; i < count; i++) {
        const AbPlan *plan = ab_blueprint_plan(scene->blueprint, i);
        if (strcmp(plan->info.name, name) == 0) {
            return plan;
        }
        if (i < AB_MOST_SUGGESTED) {
            names[i] = plan->info.name;
        }
    }
    ab_error_set_unknown(error, "configured character", name, names, MIN(count, AB_MOST_SUGGESTED));
    return NULL;
}

static gboolean do_spawn(gpointer self, const AbCall *call, GError **error) {
    AbScene *scene = ((AbAddressee *)self)->scene;
    const char *name = call->arguments[0].data;
    if (!ab_scene_check_name(name, error)) {
        return FALSE;
    }
    if (ab_scene_find_character(scene, name)) {
        return ab_fail(error, AB_ERROR_INVALID, "there is already a character \"%s\"", name);
    }
    if (ab_scene_character_count(scene) >= AB_MAX_CHARACTERS) {
        return ab_fail(error, AB_ERROR_LIMIT, "past the limit of %d characters", AB_MAX_CHARACTERS);
    }
    const AbPlan *plan = find_template(scene, call->arguments[1].data, error);
    if (plan) {
        ab_scene_add(scene, plan, name);
    }
    return plan != NULL;
}

static gboolean do_remove(gpointer self, const AbCall *call, GError **error) {
    AbScene *scene = ((AbAddressee *)self)->scene;
    AbCharacter *character = ab_scene_need_character(scene, call->arguments[0].data, error);
    if (character) {
        ab_scene_remove(scene, character);
    }
    return character != NULL;
}

const AbCommandRow AB_SCENE_COMMANDS[] = {
    {{"/spawn", "name template"}, "ss", do_spawn, AB_ACTION_NONE},
    {{"/remove", "name"}, "s", do_remove, AB_ACTION_NONE},
    AB_END_OF_COMMANDS,
};
