#include "animblend/control/face_driver.h"

#include <string.h>

#include "animblend/base/json.h"
#include "animblend/face/tracker.h"

#define NEVER (-1)

/* Without a `timeout`: the silence that ends a stream, and that which ends any other burst. */
#define STREAM_TIMEOUT_US (3 * G_USEC_PER_SEC)
#define BURST_TIMEOUT_US (G_USEC_PER_SEC / 2)

#define MOST_UNKNOWN_NAMES 8

struct AbFaceDriver {
    AbBinding *binding;
    const AbFaceMap *map;
    AbFeed *feed;
    AbFaceTracker *tracker;
    gint64 stepped_us;
    gint64 pending_us; /* of the first message since the last step */
    gint64 heard_us;   /* of the last message */
    gboolean connected, in_burst;
    guint64 counts[AB_FACE_VERDICTS];
    GPtrArray *unknown_names; /* the first few that no tracker sends */
};

static void fill_feed(const AbFaceDriver *driver) {
    const AbLayout *layout = driver->binding->character->layout;
    AbFeed *feed = driver->feed;
    int count = 0;
    const AbFaceChannel *channels = ab_face_tracker_channels(driver->tracker, &count);
    for (const AbFaceChannel *channel = channels; count-- > 0; channel++) {
        int lane = layout->lanes[channel->kind][channel->target];
        if (lane < 0) {
            continue;
        }
        if (channel->kind == AB_CHANNEL_SHAPE) {
            feed->from[layout->scalar_offset + lane] = channel->weight;
            feed->to[layout->scalar_offset + lane] = channel->weight;
        } else {
            ab_lanes_set_quat(feed->from, lane, channel->rotation);
            ab_lanes_set_quat(feed->to, lane, channel->rotation);
        }
        int index = ab_weights_index(layout, channel->kind, channel->target);
        feed->active[index] = feed->held[index] = channel->coverage;
    }
}

static void fill_feed_fading(const AbFaceDriver *driver, float fade) {
    ab_mixer_begin_change(driver->binding->mixer);
    fill_feed(driver);
    ab_mixer_end_change(driver->binding->mixer, fade);
}

static gpointer load_shared(const AbAvatarLoading *loading, GError **error) {
    AbFaceMap *map = ab_face_map_new(loading->rig, loading->element, loading->warnings, error);
    if (map && loading->shown) {
        ab_channels_add_all(loading->live, ab_face_map_channels(map), loading->rig);
    }
    return map;
}

/* A reload keeps the values received. */
static gpointer bind(gpointer self, gconstpointer map, AbBinding *binding) {
    AbFaceDriver *driver = self;
    if (!driver) {
        driver = g_new(AbFaceDriver, 1);
        *driver = (AbFaceDriver){.binding = binding,
                                 .pending_us = NEVER,
                                 .heard_us = NEVER,
                                 .unknown_names = g_ptr_array_new_with_free_func(g_free)};
    }
    g_autoptr(AbFaceTracker) earlier = driver->tracker;
    driver->tracker = ab_face_tracker_new(map, binding->around->rate, earlier);
    driver->map = map;
    driver->feed = ab_binding_add_feed(binding, &AB_FACE_CONTROLLER);
    fill_feed(driver);
    return driver;
}

static void free_driver(gpointer self) {
    ab_face_tracker_free(((AbFaceDriver *)self)->tracker);
    g_ptr_array_unref(((AbFaceDriver *)self)->unknown_names);
    g_free(self);
}

/* These messages are never answered, so a misspelling would otherwise go unnoticed. */
static void report_unknown(AbFaceDriver *driver, const char *address) {
    GPtrArray *names = driver->unknown_names;
    if (names->len == MOST_UNKNOWN_NAMES || ab_face_address_is_known(address)) {
        return;
    }
    const char *path = address + strlen(AB_FACE_ADDRESS_PREFIX);
    g_autofree char *name = g_utf8_make_valid(path, (gssize)MIN(strlen(path), AB_MAX_NAME_BYTES));
    if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) {
        const char *near = ab_face_map_nearest_name(driver->map, address);
        g_warning("%s: unknown face parameter \"%s\"%s%s%s", driver->binding->character->name, name,
                  near ? "; did you mean \"" : "", near ? near : "", near ? "\"?" : "");
        g_ptr_array_add(names, g_steal_pointer(&name));
    }
}

void ab_face_driver_receive(AbFaceDriver *driver, gint64 time_us, const AbCommand *message) {
    const AbArgument *argument = message->argument_count > 0 ? message->arguments : NULL;
    gboolean is_boolean = argument && argument->type == AB_ARGUMENT_BOOLEAN;
    gboolean is_number = is_boolean || (argument && argument->type == AB_ARGUMENT_NUMBER);
    if (time_us - driver->heard_us >= BURST_TIMEOUT_US && driver->in_burst &&
        !ab_face_tracker_is_streaming(driver->tracker)) {
        driver->in_burst = FALSE;
        ab_face_tracker_end_burst(driver->tracker);
    }
    AbFaceVerdict verdict = ab_face_tracker_receive(driver->tracker, message->address,
                                                    is_number ? argument->number : NAN, is_boolean);
    driver->counts[verdict]++;
    if (verdict == AB_FACE_USED) {
        driver->pending_us = driver->pending_us == NEVER ? time_us : driver->pending_us;
        driver->heard_us = time_us;
        driver->in_burst = TRUE;
    } else if (verdict == AB_FACE_UNKNOWN) {
        report_unknown(driver, message->address);
    }
}

static void receive(gpointer self, gint64 time_us, const AbCommand *message) {
    ab_face_driver_receive(self, time_us, message);
}

static void set_connected(AbFaceDriver *driver, gboolean connected) {
    if (connected != driver->connected) {
        driver->connected = connected;
        ab_binding_emit(driver->binding, "source", "face", connected ? "connected" : "lost", "");
    }
}

static double in_ticks(const AbFaceDriver *driver, gint64 duration_us) {
    return (double)duration_us * driver->binding->around->rate / G_USEC_PER_SEC;
}

/* Where ticks were skipped, new messages count only for those since they came. */
static gboolean advance(AbFaceDriver *driver, gint64 tick_time_us) {
    gint64 ticks = MAX(llround(in_ticks(driver, tick_time_us - driver->stepped_us)), 1);
    driver->stepped_us = tick_time_us;
    if (driver->pending_us == NEVER) {
        return ab_face_tracker_advance(driver->tracker, ticks);
    }
    /* Tick times are rounded to microseconds. */
    gint64 since = 1 + (gint64)in_ticks(driver, MAX(tick_time_us - driver->pending_us - 1, 0));
    since = MIN(since, ticks);
    driver->pending_us = NEVER;
    ab_face_tracker_advance(driver->tracker, ticks - since);
    set_connected(driver, TRUE);
    ab_face_tracker_pause(driver->tracker, FALSE);
    ab_face_tracker_decode(driver->tracker);
    return ab_face_tracker_advance(driver->tracker, since);
}

static gboolean can_be_lost(const AbFaceDriver *driver) {
    gint64 timeout_us = ab_face_map_timeout_us(driver->map);
    return driver->connected &&
           (timeout_us < 0 ? ab_face_tracker_is_streaming(driver->tracker) : timeout_us > 0);
}

static void note_silence(AbFaceDriver *driver, gint64 time_us) {
    gint64 timeout_us = ab_face_map_timeout_us(driver->map);
    gint64 silent_us = time_us - driver->heard_us;
    if (!can_be_lost(driver) || silent_us < (timeout_us < 0 ? STREAM_TIMEOUT_US : timeout_us)) {
        return;
    }
    set_connected(driver, FALSE);
    if (timeout_us < 0) {
        ab_face_tracker_end_burst(driver->tracker);
    } else {
        ab_face_tracker_pause(driver->tracker, TRUE);
    }
}

static gboolean prepare(gpointer self, G_GNUC_UNUSED float seconds) {
    AbFaceDriver *driver = self;
    gint64 tick_time_us = ab_binding_now_us(driver->binding);
    if (advance(driver, tick_time_us)) {
        fill_feed(driver);
    }
    note_silence(driver, tick_time_us);
    if (ab_face_tracker_release(driver->tracker)) {
        fill_feed_fading(driver, AB_DEFAULT_FADE);
    }
    return TRUE;
}

static void reset(gpointer self, float fade) {
    AbFaceDriver *driver = self;
    ab_face_tracker_clear(driver->tracker);
    fill_feed_fading(driver, fade);
}

static gboolean is_quiet(gconstpointer self) {
    const AbFaceDriver *driver = self;
    return driver->pending_us == NEVER && !can_be_lost(driver);
}

/* A tracker only ever shows what it has been sent. */
static gboolean has_work(G_GNUC_UNUSED gconstpointer self) {
    return FALSE;
}

static void describe(gconstpointer self, JsonBuilder *json) {
    static const char *const COUNTS[AB_FACE_VERDICTS] = {"used", "unknown", "duplicate", "invalid"};
    const AbFaceDriver *driver = self;
    ab_json_begin_object(json, "face");
    ab_json_add_boolean(json, "connected", driver->connected);
    ab_json_add_boolean(json, "on", ab_face_tracker_is_on(driver->tracker));
    ab_json_add_int(json, "parameters", ab_face_tracker_parameter_count(driver->tracker));
    if (driver->heard_us != NEVER) {
        gint64 silent_us = MAX(ab_binding_now_us(driver->binding) - driver->heard_us, 0);
        ab_json_add_double(json, "silent_seconds", (double)silent_us / G_USEC_PER_SEC);
    }
    for (AbFaceVerdict verdict = 0; verdict < AB_FACE_VERDICTS; verdict++) {
        ab_json_add_int(json, COUNTS[verdict], (gint64)driver->counts[verdict]);
    }
    ab_json_begin_array(json, "unknown_names");
    for (guint i = 0; i < driver->unknown_names->len; i++) {
        json_builder_add_string_value(json, driver->unknown_names->pdata[i]);
    }
    json_builder_end_object(json_builder_end_array(json));
}

const AbControllerClass AB_FACE_CONTROLLER = {
    .name = "face",
    .load_shared = load_shared,
    .free_shared = (GDestroyNotify)ab_face_map_free,
    .element_is_shared = TRUE,
    .bind = bind,
    .free = free_driver,
    .reset = reset,
    .streamed_prefixes = (const char *const[]){AB_FACE_ADDRESS_PREFIX, "/tracking/eye/", NULL},
    .receive = receive,
    .prepare = prepare,
    .is_quiet = is_quiet,
    .has_work = has_work,
    .describe = describe,
};
