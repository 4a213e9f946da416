/* The kernels of kernel.h. */
#include "anim/kernel.h"
#include "anim/kernel_math.h"

#define SAMPLE_LENGTH ((float)AB_KEY_ONE * AB_FRACTION_ONE)

/* Visits `blocks` a vector at a time. `lane` is the first of the vector's lanes. */
#define FOR_VECTORS(blocks)                                                                        \
    for (gsize lane = (gsize)(blocks).first * AB_LANES, end = (gsize)(blocks).end * AB_LANES;      \
         lane < end; lane += WIDTH)

/* Where a vector of lanes starts, among blocks that have `parts` floats for each lane. */
INLINE gsize at(gsize lane, gsize parts) {
    return WIDTH == AB_LANES ? lane * parts : lane / AB_LANES * AB_LANES * parts + lane % AB_LANES;
}

/* A sample or a whole pose, so that each blend is written once. `is_sample` is a constant wherever
 * this is inlined. */
typedef struct {
    gboolean is_sample;
    AbBlocks rotations, scalars;
    const float *rotation_data, *scalar_data;
    Floats fraction;
    Ints pair_weights;
} Input;

INLINE Input sample_input(const AbSample *sample) {
    /* Rounds to nearest; the offset keeps a negative fraction from rounding the other way. */
    gint32 high = (gint32)((sample->fraction + 1) * AB_FRACTION_ONE + 0.5F) - AB_FRACTION_ONE;
    guint32 pair = (guint32)high << 16 | (guint16)(AB_FRACTION_ONE - high);
    int rotation_blocks = sample->rotations.end - sample->rotations.first;
    return (Input){TRUE,
                   sample->rotations,
                   sample->scalars,
                   sample->row,
                   sample->row + rotation_blocks * AB_QUAT_BLOCK,
                   splat(sample->fraction),
                   (Ints){0} + (gint32)pair};
}

INLINE Input pose_input(const AbLayout *layout, const float *pose) {
    return (Input){.rotations = {0, layout->rotation_blocks},
                   .scalars = {0, layout->scalar_blocks},
                   .rotation_data = pose,
                   .scalar_data = pose + layout->scalar_offset};
}

/* Of about input_length(). */
INLINE Quats input_quats(const Input *in, gsize lane) {
    Quats q = load_quats(in->rotation_data + at(lane - in->rotations.first * AB_LANES, 4));
    if (!in->is_sample) {
        return q;
    }
    return (Quats){mix_pairs((Ints)q.x, in->pair_weights), mix_pairs((Ints)q.y, in->pair_weights),
                   mix_pairs((Ints)q.z, in->pair_weights), mix_pairs((Ints)q.w, in->pair_weights)};
}

INLINE float input_length(const Input *in) {
    return in->is_sample ? SAMPLE_LENGTH : 1;
}

INLINE Floats input_scalars(const Input *in, gsize lane) {
    if (!in->is_sample) {
        return load(in->scalar_data + lane);
    }
    const float *start = in->scalar_data + at(lane - in->scalars.first * AB_LANES, 2);
    return load(start) + load(start + AB_LANES) * in->fraction;
}

static void set_sample(const AbLayout *layout, float *pose, const AbSample *sample) {
    Input in = sample_input(sample);
    float *scalars = pose + layout->scalar_offset;
    FOR_VECTORS (in.rotations) {
        store_quats(pose + at(lane, 4), scaled(input_quats(&in, lane), splat(1 / SAMPLE_LENGTH)));
    }
    FOR_VECTORS (in.scalars) {
        store(scalars + lane, input_scalars(&in, lane));
    }
}

/* For the blocks that a sample lacks. */
INLINE void rest_around(const AbLayout *layout, float *pose, const Input *in) {
    AbBlocks rotations[] = {{0, in->rotations.first}, {in->rotations.end, layout->rotation_blocks}};
    AbBlocks scalars[] = {{0, in->scalars.first}, {in->scalars.end, layout->scalar_blocks}};
    gsize offset = layout->scalar_offset;
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        FOR_VECTORS (rotations[i]) {
            store_quats(pose + at(lane, 4), load_quats(layout->rest + at(lane, 4)));
        }
        FOR_VECTORS (scalars[i]) {
            store(pose + offset + lane, load(layout->rest + offset + lane));
        }
    }
}

/* These two give the rest pose in the lanes that a sample does not cover. */
INLINE Quats quats_or_rest(const AbLayout *layout, const Input *in, const float *coverage,
                           gsize lane) {
    Quats q = input_quats(in, lane);
    q = scaled(q, unit_factor(q, SAMPLE_LENGTH));
    Ints bare = load(coverage + lane) == 0;
    return any(bare) ? choose4(bare, load_quats(layout->rest + at(lane, 4)), q) : q;
}

INLINE Floats scalars_or_rest(const AbLayout *layout, const Input *in, const float *coverage,
                              gsize lane) {
    return choose(load(coverage + layout->rotation_blocks * AB_LANES + lane) == 0,
                  load(layout->rest + layout->scalar_offset + lane), input_scalars(in, lane));
}

static void start_sample(const AbLayout *shared, float *pose, const AbSample *sample) {
    const AbLayout layout = *shared; /* so that stores are known to leave it alone */
    const float *coverage = sample->coverage;
    Input in = sample_input(sample);
    rest_around(&layout, pose, &in);
    FOR_VECTORS (in.rotations) {
        store_quats(pose + at(lane, 4), quats_or_rest(&layout, &in, coverage, lane));
    }
    FOR_VECTORS (in.scalars) {
        store(pose + layout.scalar_offset + lane, scalars_or_rest(&layout, &in, coverage, lane));
    }
}

static void start_samples(const AbLayout *shared, float *pose, const AbSample *first,
                          const AbSample *second, float share) {
    const AbLayout layout = *shared;
    const float *coverages[] = {first->coverage, second->coverage};
    Input in[] = {sample_input(first), sample_input(second)};
    rest_around(&layout, pose, &in[0]);
    FOR_VECTORS (in[0].rotations) {
        Quats a = quats_or_rest(&layout, &in[0], coverages[0], lane);
        Quats b = quats_or_rest(&layout, &in[1], coverages[1], lane);
        store_quats(pose + at(lane, 4),
                    add_scaled(scaled(a, splat(1 - share)), b, flip(splat(share), dot(a, b))));
    }
    FOR_VECTORS (in[0].scalars) {
        store(pose + layout.scalar_offset + lane,
              mix(scalars_or_rest(&layout, &in[0], coverages[0], lane),
                  scalars_or_rest(&layout, &in[1], coverages[1], lane), splat(share)));
    }
}

/* Returns the lanes that are near a flip, and marks those that matter if the blend asks. */
INLINE Ints note_flips(const AbBlend *blend, gsize lane, Floats cosine, Floats k, float length) {
    Ints near = absolute(cosine) < AB_NEAR_FLIP * length;
    if (blend->near_flip) {
        store(blend->near_flip + lane,
              choose(near & (k > 0) & (k < 1), splat(1), load(blend->near_flip + lane)));
    }
    return near;
}

INLINE gboolean override(const AbLayout *layout, float *pose, Input in, const float *coverage,
                         AbBlend blend) {
    gsize scalar_weights = (gsize)layout->rotation_blocks * AB_LANES;
    float *scalars = pose + layout->scalar_offset;
    Ints any_near = {0};
    FOR_VECTORS (in.rotations) {
        Floats k = load(blend.mask + lane) * load(coverage + lane) * blend.weight;
        Quats below = load_quats(pose + at(lane, 4));
        Quats q = input_quats(&in, lane);
        Floats keep = (1 - k) * unit_factor(below, 1);
        Floats cosine = dot(below, q);
        Floats take = flip(k * unit_factor(q, input_length(&in)), cosine);
        store_quats(pose + at(lane, 4), add_scaled(scaled(below, keep), q, take));
        any_near |= note_flips(&blend, lane, cosine, k, input_length(&in));
    }
    FOR_VECTORS (in.scalars) {
        gsize weight = scalar_weights + lane;
        Floats k = load(blend.mask + weight) * load(coverage + weight) * blend.weight;
        Floats below = load(scalars + lane);
        store(scalars + lane, below + (input_scalars(&in, lane) - below) * k);
    }
    return any(any_near);
}

INLINE void add(const AbLayout *layout, float *pose, Input in, const float *coverage,
                AbBlend blend) {
    gsize scalar_offset = layout->scalar_offset;
    gsize scalar_weights = (gsize)layout->rotation_blocks * AB_LANES;
    gboolean turned = blend.reference && (blend.reference != layout->rest || layout->rest_turns);
    FOR_VECTORS (in.rotations) {
        Floats k = load(blend.mask + lane) * load(coverage + lane) * blend.weight;
        Quats q = input_quats(&in, lane);
        Floats take = k * unit_factor(q, input_length(&in));
        if (turned) {
            q = relative(load_quats(blend.reference + at(lane, 4)), q);
        }
        take = flip(take, q.w);
        Quats part = {q.x * take, q.y * take, q.z * take, q.w * take + (1 - k)};
        store_quats(pose + at(lane, 4), multiply(load_quats(pose + at(lane, 4)), part));
    }
    FOR_VECTORS (in.scalars) {
        gsize weight = scalar_weights + lane;
        Floats k = load(blend.mask + weight) * load(coverage + weight) * blend.weight;
        Floats value = input_scalars(&in, lane);
        if (blend.reference) {
            value -= load(blend.reference + scalar_offset + lane);
        }
        store(pose + scalar_offset + lane, load(pose + scalar_offset + lane) + value * k);
    }
}

static gboolean override_sample(const AbLayout *layout, float *pose, const AbSample *sample,
                                const AbBlend *blend) {
    return override(layout, pose, sample_input(sample), sample->coverage, *blend);
}

static void add_sample(const AbLayout *layout, float *pose, const AbSample *sample,
                       const AbBlend *blend) {
    add(layout, pose, sample_input(sample), sample->coverage, *blend);
}

static gboolean override_pose(const AbLayout *layout, float *pose, const float *in,
                              const float *coverage, const AbBlend *blend) {
    return override(layout, pose, pose_input(layout, in), coverage, *blend);
}

static void add_pose(const AbLayout *layout, float *pose, const float *in, const float *coverage,
                     const AbBlend *blend) {
    add(layout, pose, pose_input(layout, in), coverage, *blend);
}

static void accumulate(const AbLayout *layout, float *sum, float *total, const AbSample *sample,
                       const AbBlend *blend) {
    Input in = sample_input(sample);
    gsize scalar_offset = layout->scalar_offset;
    gsize scalar_weights = (gsize)layout->rotation_blocks * AB_LANES;
    FOR_VECTORS (in.rotations) {
        Floats k = load(sample->coverage + lane) * blend->weight;
        Quats q = input_quats(&in, lane);
        Floats take = k * unit_factor(q, SAMPLE_LENGTH);
        if (blend->reference) {
            q = relative(load_quats(blend->reference + at(lane, 4)), q);
        }
        Quats so_far = load_quats(sum + at(lane, 4));
        store_quats(sum + at(lane, 4), add_scaled(so_far, q, flip(take, dot(so_far, q))));
        store(total + lane, load(total + lane) + k);
    }
    FOR_VECTORS (in.scalars) {
        Floats k = load(sample->coverage + scalar_weights + lane) * blend->weight;
        Floats value = input_scalars(&in, lane);
        if (blend->reference) {
            value -= load(blend->reference + scalar_offset + lane);
        }
        store(sum + scalar_offset + lane, load(sum + scalar_offset + lane) + value * k);
        store(total + scalar_weights + lane, load(total + scalar_weights + lane) + k);
    }
}

static void complete(const AbLayout *layout, float *sum, const float *total, const float *below,
                     const float *neutral) {
    Input in = pose_input(layout, below);
    const float *scalar_totals = total + layout->rotation_blocks * AB_LANES;
    gsize scalar_offset = layout->scalar_offset;
    FOR_VECTORS (in.rotations) {
        Quats so_far = load_quats(sum + at(lane, 4));
        Quats q = input_quats(&in, lane);
        Floats missing = flip(maximum(1 - load(total + lane), splat(0)), dot(so_far, q));
        store_quats(sum + at(lane, 4), normalized(add_scaled(so_far, q, missing)));
    }
    FOR_VECTORS (in.scalars) {
        Floats missing = 1 - load(scalar_totals + lane);
        Floats filler =
            choose(missing > 0, input_scalars(&in, lane), load(neutral + scalar_offset + lane));
        store(sum + scalar_offset + lane, load(sum + scalar_offset + lane) + filler * missing);
    }
}

static void slerp(const AbLayout *layout, float *pose, const float *from, const float *to,
                  float fraction, const float *coverage) {
    Input in = pose_input(layout, from);
    gsize scalar_offset = layout->scalar_offset;
    SlerpSeries series[] = {slerp_series(1 - fraction), slerp_series(fraction)};
    FOR_VECTORS (in.rotations) {
        Quats a = input_quats(&in, lane);
        gboolean covered = any(load(coverage + lane) > 0);
        store_quats(pose + at(lane, 4),
                    covered ? slerp_quats(series, a, load_quats(to + at(lane, 4))) : a);
    }
    FOR_VECTORS (in.scalars) {
        Floats a = input_scalars(&in, lane);
        store(pose + scalar_offset + lane, a + (load(to + scalar_offset + lane) - a) * fraction);
    }
}

static gboolean override_between(const AbLayout *layout, float *pose, const float *from,
                                 const float *to, float fraction, const float *coverage,
                                 const AbBlend *shared) {
    const AbBlend blend = *shared;
    Input in = pose_input(layout, from);
    gsize scalar_offset = layout->scalar_offset;
    gsize scalar_weights = (gsize)layout->rotation_blocks * AB_LANES;
    SlerpSeries series[] = {slerp_series(1 - fraction), slerp_series(fraction)};
    Ints any_near = {0};
    FOR_VECTORS (in.rotations) {
        Floats k = load(blend.mask + lane) * load(coverage + lane) * blend.weight;
        if (any(k > 0)) {
            Quats below = normalized(load_quats(pose + at(lane, 4)));
            Quats q = slerp_quats(series, input_quats(&in, lane), load_quats(to + at(lane, 4)));
            Floats cosine = dot(below, q);
            store_quats(pose + at(lane, 4),
                        add_scaled(scaled(below, 1 - k), q, flip(k * unit_factor(q, 1), cosine)));
            any_near |= note_flips(&blend, lane, cosine, k, 1) & (k > 0) & (k < 1);
        }
    }
    FOR_VECTORS (in.scalars) {
        gsize weight = scalar_weights + lane;
        Floats k = load(blend.mask + weight) * load(coverage + weight) * blend.weight;
        Floats value =
            mix(input_scalars(&in, lane), load(to + scalar_offset + lane), splat(fraction));
        store(pose + scalar_offset + lane, mix(load(pose + scalar_offset + lane), value, k));
    }
    return any(any_near);
}

/* The cubic that starts with the gap and its velocity, and ends with neither. */
INLINE Floats gap_now(const AbGaps *gaps, int component, gsize lane, float elapsed) {
    Floats t = load(gaps->age + lane) + elapsed;
    Floats gap_left = maximum(1 - t * load(gaps->gap_rate + lane), splat(0));
    Floats velocity_left = maximum(1 - t * load(gaps->velocity_rate + lane), splat(0));
    return load(gaps->gap[component] + lane) * (gap_left * gap_left * (3 - 2 * gap_left)) +
           load(gaps->velocity[component] + lane) * (velocity_left * velocity_left * t);
}

static void add_gaps(const AbLayout *layout, float *pose, const AbGaps *gaps, float elapsed) {
    Input in = pose_input(layout, pose);
    gsize scalar_weights = (gsize)layout->rotation_blocks * AB_LANES;
    float *scalars = pose + layout->scalar_offset;
    FOR_VECTORS (in.rotations) {
        Quats gap =
            exponential((Vec3s){gap_now(gaps, 0, lane, elapsed), gap_now(gaps, 1, lane, elapsed),
                                gap_now(gaps, 2, lane, elapsed)});
        store_quats(pose + at(lane, 4), multiply(gap, input_quats(&in, lane)));
    }
    FOR_VECTORS (in.scalars) {
        store(scalars + lane,
              input_scalars(&in, lane) + gap_now(gaps, 0, scalar_weights + lane, elapsed));
    }
}

static void normalize(const AbLayout *layout, float *pose) {
    Input in = pose_input(layout, pose);
    FOR_VECTORS (in.rotations) {
        store_quats(pose + at(lane, 4), normalized(input_quats(&in, lane)));
    }
}

static void finish(const AbLayout *layout, float *pose) {
    Input in = pose_input(layout, pose);
    float *scalars = pose + layout->scalar_offset;
    const float *lowest = layout->lowest;
    const float *highest = layout->highest;
    FOR_VECTORS (in.rotations) {
        store_quats(pose + at(lane, 4), normalized(input_quats(&in, lane)));
    }
    FOR_VECTORS (in.scalars) {
        store(scalars + lane,
              minimum(maximum(load(scalars + lane), load(lowest + lane)), load(highest + lane)));
    }
}

const AbKernel KERNEL(ab_blending) = {
    .set_sample = set_sample,
    .start_sample = start_sample,
    .start_samples = start_samples,
    .override_between = override_between,
    .override_sample = override_sample,
    .add_sample = add_sample,
    .override_pose = override_pose,
    .add_pose = add_pose,
    .accumulate = accumulate,
    .complete = complete,
    .slerp = slerp,
    .add_gaps = add_gaps,
    .normalize = normalize,
    .finish = finish,
};
