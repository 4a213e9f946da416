#include "control/hands/physique.h"

static void fit_to_mesh(AbPhysique *physique, const char *path) {
    g_autoptr(AbSkin) skin = ab_skin_load(path, physique->rig);
    AbSurface surface = {physique->rig, skin, physique->size};
    ab_flesh_fit(&physique->flesh, &surface);
    for (AbSide side = 0; side < AB_ARMS; side++) {
        AbHand *hand = &physique->hands[side];
        if (hand->exists) {
            ab_pads_fit(hand, &surface);
        }
    }
}

static void find_origins(AbPhysique *physique, const AbAvatarLoading *loading) {
    const AbRig *rig = physique->rig;
    for (guint i = 0; i < loading->clips->len; i++) {
        const AbLooseClip *clip = &g_array_index(loading->clips, AbLooseClip, i);
        AbClipOrigin *origin = &physique->clips[i];
        if (i > 0 && clip[-1].source == clip->source) {
            *origin = origin[-1];
        } else if (physique->has_contacts && !clip->source) {
            *origin = (AbClipOrigin){.foreign = TRUE, .build = physique->greta};
        } else if (physique->has_contacts && ab_rig_is_humanoid(clip->source) &&
                   !ab_rig_is_like(rig, clip->source)) {
            *origin = (AbClipOrigin){
                .foreign = TRUE, .build = ab_build_of_rig(&physique->carriers, rig, clip->source)};
        }
        origin->built_in = clip->built_in;
    }
}

AbPhysique *ab_physique_new(const AbAvatarLoading *loading) {
    const AbRig *rig = loading->rig;
    AbPhysique *physique = g_new0(AbPhysique, 1);
    AbHand *hands = physique->hands;
    physique->rig = rig;
    physique->clips = g_new0(AbClipOrigin, loading->clips->len);
    for (AbSide side = 0; side < AB_ARMS && !loading->exact; side++) {
        hands[side].exists = ab_arm_init(&hands[side].arm, rig, side);
        if (hands[side].exists) {
            ab_fingers_init(&hands[side].fingers, &hands[side].arm, rig);
            ab_arm_mark_live(&hands[side].arm, loading->live);
            ab_fingers_mark_live(&hands[side].fingers, loading->live);
            physique->size = hands[side].arm.limb.length / AB_ADULT_ARM;
        }
    }
    if (hands[AB_SIDE_LEFT].exists || hands[AB_SIDE_RIGHT].exists) {
        ab_spine_init(&physique->spine, rig);
        ab_spine_mark_live(&physique->spine, loading->live);
        fit_to_mesh(physique, loading->avatar_path);
    }
    physique->has_contacts =
        hands[AB_SIDE_LEFT].exists && hands[AB_SIDE_RIGHT].exists && ab_rig_is_humanoid(rig);
    for (AbBulk bulk = 0; bulk < AB_BULKS; bulk++) {
        physique->has_contacts &= ab_flesh_has(&physique->flesh, bulk);
    }
    if (physique->has_contacts) {
        physique->carriers =
            ab_carriers_find(rig, &hands[AB_SIDE_LEFT].arm, &hands[AB_SIDE_RIGHT].arm);
        physique->greta = ab_build_of_greta(&physique->carriers, loading->mapper);
    }
    find_origins(physique, loading);
    return physique;
}

void ab_physique_free(AbPhysique *physique) {
    g_free(physique->clips);
    g_free(physique);
}

static int heaviest_child(const AbTree *tree, const AbMixer *mixer) {
    float weights[AB_MAX_BLEND_CHILDREN];
    float at[2] = {0};
    int best = 0;
    if (tree->kind == AB_MOTION_DIRECT) {
        for (int i = 1; i < tree->child_count; i++) {
            gboolean heavier = ab_mixer_parameter(mixer, tree->children[i].parameter) >
                               ab_mixer_parameter(mixer, tree->children[best].parameter);
            best = heavier ? i : best;
        }
        return best;
    }
    for (int i = 0; i < 2; i++) {
        at[i] = tree->parameters[i] < 0 ? 0 : ab_mixer_parameter(mixer, tree->parameters[i]);
    }
    ab_tree_weigh(tree, at[0], at[1], weights);
    for (int i = 1; i < tree->child_count; i++) {
        best = weights[i] > weights[best] ? i : best;
    }
    return best;
}

/* Of the clip that has most say in a motion; or NULL. */
static const AbClipOrigin *origin_of(const AbPhysique *physique, const AbMixer *mixer,
                                     const AbMotion *motion) {
    while (motion && !motion->clip) {
        motion = motion->tree.children[heaviest_child(&motion->tree, mixer)].motion;
    }
    return motion && motion->origin >= 0 ? &physique->clips[motion->origin] : NULL;
}

AbMovers ab_physique_movers(const AbPhysique *physique, const AbBinding *binding, AbSide side,
                            gboolean with_clips) {
    const AbMixerSpec *spec = binding->spec;
    int joint = physique->hands[side].arm.limb.upper;
    float shares[AB_MAX_MIXER_LAYERS];
    ab_mixer_shares(binding->mixer, ab_weights_index(spec->layout, AB_CHANNEL_ROTATION, joint),
                    shares);
    AbMovers movers = {0};
    float most = 0;
    for (int i = 0; i < spec->layer_count; i++) {
        if (shares[i] <= 0) {
            continue;
        }
        const AbBuild *build = NULL;
        if (ab_layer_shows(&spec->layers[i], "greta")) {
            movers.greta += shares[i];
            build = physique->has_contacts ? &physique->greta : NULL;
        } else if (!spec->layers[i].additive) {
            const AbClipOrigin *origin =
                origin_of(physique, binding->mixer, ab_mixer_layer(binding->mixer, i).motion);
            movers.users += origin && !origin->built_in ? shares[i] : 0;
            build = with_clips && origin && origin->foreign ? &origin->build : NULL;
        }
        if (build && !spec->layers[i].additive) {
            movers.foreign += shares[i];
            movers.build = shares[i] > most ? build : movers.build;
            most = MAX(most, shares[i]);
        }
    }
    return movers;
}
