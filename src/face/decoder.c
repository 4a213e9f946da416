#include "face/decoder.h"

#include <string.h>

#include "animblend/base/limits.h"

#define SMOOTHING_RATE 60 /* `smoothing` is the share kept per 1/60 s */
#define OPEN_LID 0.8F     /* on the scale of the EyeLidExpanded parameters */
#define HUGE_INPUT 1e6
#define STREAM_UPDATES 4

static const AbReading UNHEARD = {0, AB_UNHEARD};

void ab_face_decoder_init(AbFaceDecoder *decoder, const AbFaceMap *map, double rate) {
    guint value_count = map->vocabulary->value_names->len;
    *decoder = (AbFaceDecoder){map,
                               g_new(float, map->inputs->len),
                               g_new(float, map->parameters->len),
                               g_new(AbReading, map->parameters->len),
                               g_new0(AbReading, value_count),
                               g_new0(AbReading, value_count),
                               g_new(AbReading, map->outputs->len),
                               g_new0(AbArrivals, map->parameters->len),
                               FALSE};
    for (guint i = 0; i < map->parameters->len; i++) {
        decoder->keeps[i] = (float)pow(ab_face_parameter(map, i)->smoothing, SMOOTHING_RATE / rate);
    }
    for (guint i = 0; i < value_count; i++) {
        decoder->direct[i] = decoder->values[i] = UNHEARD;
    }
    ab_face_decoder_forget(decoder);
}

void ab_face_decoder_destroy(AbFaceDecoder *decoder) {
    g_free(decoder->inputs);
    g_free(decoder->keeps);
    g_free(decoder->parameters);
    g_free(decoder->direct);
    g_free(decoder->values);
    g_free(decoder->outputs);
    g_free(decoder->arrivals);
}

static const AbFaceInput *input_of(const AbFaceDecoder *decoder, int index) {
    return &g_array_index(decoder->map->inputs, AbFaceInput, index);
}

void ab_face_decoder_copy(AbFaceDecoder *decoder, const AbFaceDecoder *earlier) {
    for (guint i = 0; i < decoder->map->inputs->len; i++) {
        const AbFaceInput *input = input_of(decoder, (int)i);
        int old = ab_name_index_find(earlier->map->input_indices, input->name);
        decoder->inputs[i] = old < 0 ? NAN : earlier->inputs[old];
        if (old >= 0 && input->parameter >= 0 && input_of(earlier, old)->parameter >= 0) {
            decoder->arrivals[input->parameter] =
                earlier->arrivals[input_of(earlier, old)->parameter];
        }
    }
    decoder->streaming = earlier->streaming;
    ab_face_decoder_run(decoder);
}

void ab_face_decoder_forget(AbFaceDecoder *decoder) {
    for (guint i = 0; i < decoder->map->inputs->len; i++) {
        decoder->inputs[i] = NAN;
    }
    for (guint i = 0; i < decoder->map->parameters->len; i++) {
        decoder->arrivals[i] = (AbArrivals){0};
    }
    decoder->streaming = FALSE;
    ab_face_decoder_run(decoder);
}

/* Beside a float, the app sends the sign that its bits would need. */
static gboolean is_sign_of_float(const AbFaceMap *map, const char *address) {
    char stem[2 * AB_MAX_NAME_BYTES];
    if (!g_str_has_suffix(address, AB_SIGN_SUFFIX) || strlen(address) > sizeof stem) {
        return FALSE;
    }
    const char *name = NULL;
    g_strlcpy(stem, address, strlen(address) - strlen(AB_SIGN_SUFFIX) + 1);
    return ab_parameter_match(map->input_indices, stem, &name) >= 0;
}

AbFaceVerdict ab_face_decoder_receive(AbFaceDecoder *decoder, const char *address, double value,
                                      gboolean is_boolean) {
    if (!g_str_has_prefix(address, AB_FACE_ADDRESS_PREFIX)) {
        return AB_FACE_UNKNOWN;
    }
    const char *name = address + strlen(AB_FACE_ADDRESS_PREFIX);
    int index = ab_parameter_match(decoder->map->input_indices, name, &name);
    if (index < 0) {
        return is_boolean && is_sign_of_float(decoder->map, address) ? AB_FACE_DUPLICATE
                                                                     : AB_FACE_UNKNOWN;
    }
    const AbFaceInput *input = input_of(decoder, index);
    gboolean is_flag = input->is_flag;
    if (is_boolean && !is_flag) {
        return AB_FACE_DUPLICATE;
    }
    if (isnan(value)) {
        return AB_FACE_INVALID;
    }
    decoder->inputs[index] =
        (float)(is_flag ? value >= 0.5 : CLAMP(value, -HUGE_INPUT, HUGE_INPUT));
    if (input->parameter >= 0) {
        decoder->arrivals[input->parameter].fresh = TRUE;
    }
    return AB_FACE_USED;
}

static gboolean is_set(const AbFaceDecoder *decoder, int input) {
    return input != AB_NO_INPUT && decoder->inputs[input] > 0;
}

/* NAN if no bit has been heard. An eyelid's bits carry its opening, widening or squeeze, as its
 * toggles say. */
static float decode_bits(const AbFaceDecoder *decoder, const AbFaceParameter *parameter) {
    int steps = 0;
    gboolean heard = FALSE;
    for (int bit = 0; bit < parameter->bits; bit++) {
        heard |= !isnan(decoder->inputs[parameter->first_bit + bit]);
        steps |= is_set(decoder, parameter->first_bit + bit) << bit;
    }
    float value = heard ? (float)steps / (float)((1 << parameter->bits) - 1) : NAN;
    if (is_set(decoder, parameter->widen)) {
        return OPEN_LID + (1 - OPEN_LID) * value;
    }
    if (is_set(decoder, parameter->negative) || is_set(decoder, parameter->squeeze)) {
        return -value;
    }
    return parameter->widen == AB_NO_INPUT ? value : OPEN_LID * value;
}

static AbReading decode_parameter(const AbFaceDecoder *decoder, guint index) {
    const AbFaceParameter *parameter = ab_face_parameter(decoder->map, index);
    float value = parameter->bits ? decode_bits(decoder, parameter) : NAN;
    if (isnan(value) && parameter->number != AB_NO_INPUT) {
        value = decoder->inputs[parameter->number];
    }
    return isnan(value) || decoder->arrivals[index].muted
               ? UNHEARD
               : (AbReading){value, decoder->keeps[index]};
}

/* The best rank that has been heard counts; of equals, the greatest. */
static AbReading read_sources(const AbFaceDecoder *decoder, const GArray *sources) {
    AbReading best = UNHEARD;
    int best_rank = G_MAXINT;
    for (guint i = 0; sources && i < sources->len; i++) {
        const AbFaceSource *source = &g_array_index(sources, AbFaceSource, i);
        int rank = ab_face_parameter(decoder->map, source->parameter)->rank;
        if (rank > best_rank) {
            break;
        }
        AbReading reading = decoder->parameters[source->parameter];
        float value = ab_clamp((reading.value - source->from) * source->slope, 0, 1);
        if (reading.keep >= 0 && (best.keep < 0 || value > best.value)) {
            best = (AbReading){value, reading.keep};
            best_rank = rank;
        }
    }
    return best;
}

static AbReading or_else(AbReading reading, const AbFormula *formula, const AbReading *values,
                         gboolean is_angle) {
    if (reading.keep < 0 && formula) {
        reading = ab_formula_evaluate(formula, values, is_angle);
        reading.value = ab_clamp(reading.value, is_angle ? -1 : 0, 1);
    }
    return reading;
}

/* A tracker sends only what changes, so when its stream goes on, all its values count again. */
static void count_arrivals(AbFaceDecoder *decoder) {
    guint count = decoder->map->parameters->len;
    for (AbArrivals *own = decoder->arrivals; own < decoder->arrivals + count; own++) {
        if (own->fresh) {
            *own = (AbArrivals){.updates = MIN(own->updates + 1, STREAM_UPDATES)};
            decoder->streaming |= own->updates == STREAM_UPDATES;
        }
    }
    for (guint i = 0; decoder->streaming && i < count; i++) {
        if (decoder->arrivals[i].muted) {
            decoder->arrivals[i] = (AbArrivals){.updates = 1};
        }
    }
}

void ab_face_decoder_end_burst(AbFaceDecoder *decoder) {
    for (guint i = 0; i < decoder->map->parameters->len; i++) {
        AbArrivals *own = &decoder->arrivals[i];
        own->muted |= decoder->streaming && own->updates > 0;
        own->updates = 0;
    }
    decoder->streaming = FALSE;
}

void ab_face_decoder_run(AbFaceDecoder *decoder) {
    count_arrivals(decoder);
    const AbFaceMap *map = decoder->map;
    const GPtrArray *conversions = map->vocabulary->conversions;
    for (guint i = 0; i < map->parameters->len; i++) {
        decoder->parameters[i] = decode_parameter(decoder, i);
    }
    for (guint i = 0; i < conversions->len; i++) {
        if (map->values[i].shown) {
            decoder->direct[i] = read_sources(decoder, map->values[i].sources);
        }
    }
    for (guint i = 0; i < conversions->len; i++) {
        if (map->values[i].shown) {
            decoder->values[i] =
                or_else(decoder->direct[i], conversions->pdata[i], decoder->direct, FALSE);
        }
    }
    for (guint i = 0; i < map->outputs->len; i++) {
        const AbFaceOutput *output = ab_face_output(map, i);
        decoder->outputs[i] = or_else(read_sources(decoder, output->sources), output->formula,
                                      decoder->values, output->joint >= 0);
    }
}
