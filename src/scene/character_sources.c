/* A character's live sources: their drivers, and the feeds that its layers read. */
#include "animblend/base/limits.h"
#include "scene/character.h"

static AbGretaBinding bind_greta(AbCharacter *character) {
    AbFeeds *feeds = &character->feeds;
    feeds->body = ab_feed_new(character->view.layout);
    feeds->face = ab_feed_new(character->view.layout);
    ab_mixer_connect(character->mixer, AB_SOURCE_GRETA, feeds->body, feeds->face);
    return (AbGretaBinding){.character = &character->view,
                            .listener = &character->scene->listener,
                            .mixer = character->mixer,
                            .body = feeds->body,
                            .face = feeds->face,
                            .exact = character->plan->exact};
}

static AbFaceBinding bind_face(AbCharacter *character) {
    character->feeds.tracking = ab_feed_new(character->view.layout);
    ab_mixer_connect(character->mixer, AB_SOURCE_FACE, character->feeds.tracking, NULL);
    return (AbFaceBinding){.character = &character->view,
                           .listener = &character->scene->listener,
                           .map = character->plan->cast->face_map,
                           .rate = character->scene->rate,
                           .mixer = character->mixer,
                           .feed = character->feeds.tracking};
}

AbGretaDriver *ab_scene_greta(G_GNUC_UNUSED AbScene *scene, const AbCharacterView *view) {
    AbCharacter *character = ab_character_of(view);
    if (!character->greta) {
        ab_character_wake(character);
        AbGretaBinding binding = bind_greta(character);
        character->greta = ab_greta_driver_new(&binding);
    }
    return character->greta;
}

AbFaceDriver *ab_scene_face(G_GNUC_UNUSED AbScene *scene, const AbCharacterView *view) {
    AbCharacter *character = ab_character_of(view);
    if (!character->face) {
        ab_character_wake(character);
        AbFaceBinding binding = bind_face(character);
        character->face = ab_face_driver_new(&binding);
    }
    return character->face;
}

static void free_feeds(const AbFeeds *feeds) {
    ab_feed_free(feeds->body);
    ab_feed_free(feeds->face);
    ab_feed_free(feeds->tracking);
}

void ab_character_rebind_sources(AbCharacter *character) {
    AbFeeds old = character->feeds;
    if (character->greta) {
        AbGretaBinding binding = bind_greta(character);
        ab_greta_driver_rebind(character->greta, &binding);
    }
    if (character->face) {
        AbFaceBinding binding = bind_face(character);
        ab_face_driver_rebind(character->face, &binding);
    }
    free_feeds(&old);
}

void ab_character_free_sources(AbCharacter *character) {
    const AbScene *scene = character->scene;
    if (character->greta) {
        ab_greta_driver_free(g_steal_pointer(&character->greta),
                             ab_scene_tick_time_us(scene, scene->now));
    }
    g_clear_pointer(&character->face, ab_face_driver_free);
    free_feeds(&character->feeds);
    character->feeds = (AbFeeds){0};
}

static float greta_share(const AbCharacter *character, int weight_index) {
    const AbMixerSpec *spec = &character->plan->mixer;
    float shares[AB_MAX_LAYERS];
    float share = 0;
    ab_mixer_shares(character->mixer, weight_index, shares);
    for (int i = 0; i < spec->layer_count; i++) {
        share += spec->layers[i].source == AB_SOURCE_GRETA ? shares[i] : 0;
    }
    return MIN(share, 1);
}

void ab_character_update_greta_weights(AbCharacter *character, float seconds) {
    float fade = character->plan->exact ? 0 : ab_mixer_last_fade(character->mixer);
    float reach = fade > seconds ? seconds / fade : 1;
    for (AbPart part = 0; part < AB_PART_COUNT; part++) {
        int probe = character->plan->cast->probes[part];
        float *weight = &character->view.greta_weights[part];
        *weight = ab_clamp(probe < 0 ? 0 : greta_share(character, probe), *weight - reach,
                           *weight + reach);
    }
}
