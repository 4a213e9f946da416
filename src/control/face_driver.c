#include "animblend/control/face_driver.h"

#include "animblend/face/tracker.h"

#define NEVER (-1)

struct AbFaceDriver {
    AbFaceBinding binding;
    AbFaceTracker *tracker;
    gint64 stepped_us;
    gint64 pending_us; /* of the first message since the last step */
    gint64 heard_us;   /* of the last message */
    gboolean connected;
    guint64 counts[AB_FACE_VERDICTS];
};

static void fill_feed(const AbFaceDriver *driver) {
    const AbLayout *layout = driver->binding.character->layout;
    AbFeed *feed = driver->binding.feed;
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
    ab_mixer_begin_change(driver->binding.mixer);
    fill_feed(driver);
    ab_mixer_end_change(driver->binding.mixer, fade);
}

AbFaceDriver *ab_face_driver_new(const AbFaceBinding *binding) {
    g_assert(binding->rate > 0);
    AbFaceDriver *driver = g_new(AbFaceDriver, 1);
    *driver = (AbFaceDriver){.binding = *binding,
                             .tracker = ab_face_tracker_new(binding->map, binding->rate, NULL),
                             .pending_us = NEVER,
                             .heard_us = NEVER};
    return driver;
}

void ab_face_driver_free(AbFaceDriver *driver) {
    if (driver) {
        ab_face_tracker_free(driver->tracker);
        g_free(driver);
    }
}

void ab_face_driver_rebind(AbFaceDriver *driver, const AbFaceBinding *binding) {
    g_autoptr(AbFaceTracker) earlier = driver->tracker;
    driver->tracker = ab_face_tracker_new(binding->map, binding->rate, earlier);
    driver->binding = *binding;
    fill_feed(driver);
}

void ab_face_driver_receive(AbFaceDriver *driver, gint64 time_us, const AbCommand *message) {
    const AbArgument *argument = message->argument_count > 0 ? message->arguments : NULL;
    gboolean is_boolean = argument && argument->type == AB_ARGUMENT_BOOLEAN;
    gboolean is_number = is_boolean || (argument && argument->type == AB_ARGUMENT_NUMBER);
    AbFaceVerdict verdict = ab_face_tracker_receive(driver->tracker, message->address,
                                                    is_number ? argument->number : NAN, is_boolean);
    driver->counts[verdict]++;
    if (verdict == AB_FACE_USED) {
        driver->pending_us = driver->pending_us == NEVER ? time_us : driver->pending_us;
        driver->heard_us = time_us;
    }
}

static void set_connected(AbFaceDriver *driver, gboolean connected, gint64 time_us) {
    if (connected == driver->connected) {
        return;
    }
    driver->connected = connected;
    ab_face_tracker_pause(driver->tracker, !connected);
    const AbSceneListener *listener = driver->binding.listener;
    AbEvent event = {driver->binding.character,        "source", "face",
                     connected ? "connected" : "lost", "",       time_us};
    if (listener->event) {
        listener->event(&event, listener->data);
    }
}

static double in_ticks(const AbFaceDriver *driver, gint64 duration_us) {
    return (double)duration_us * driver->binding.rate / G_USEC_PER_SEC;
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
    set_connected(driver, TRUE, tick_time_us);
    ab_face_tracker_decode(driver->tracker);
    return ab_face_tracker_advance(driver->tracker, since);
}

void ab_face_driver_step(AbFaceDriver *driver, gint64 tick_time_us) {
    if (advance(driver, tick_time_us)) {
        fill_feed(driver);
    }
    gint64 timeout_us = ab_face_map_timeout_us(driver->binding.map);
    if (timeout_us > 0 && tick_time_us - driver->heard_us >= timeout_us) {
        set_connected(driver, FALSE, tick_time_us);
    }
    if (ab_face_tracker_release(driver->tracker)) {
        fill_feed_fading(driver, AB_DEFAULT_FADE);
    }
}

void ab_face_driver_reset(AbFaceDriver *driver, G_GNUC_UNUSED gint64 tick_time_us, float fade) {
    ab_face_tracker_clear(driver->tracker);
    fill_feed_fading(driver, fade);
}

gboolean ab_face_driver_is_quiet(const AbFaceDriver *driver) {
    return driver->connected ? ab_face_map_timeout_us(driver->binding.map) == 0
                             : driver->pending_us == NEVER;
}

void ab_face_driver_describe(const AbFaceDriver *driver, gint64 time_us, JsonBuilder *json) {
    static const char *const COUNTS[AB_FACE_VERDICTS] = {"used", "unknown", "duplicate", "invalid"};
    json_builder_set_member_name(json, "connected");
    json_builder_add_boolean_value(json, driver->connected);
    json_builder_set_member_name(json, "on");
    json_builder_add_boolean_value(json, ab_face_tracker_is_on(driver->tracker));
    json_builder_set_member_name(json, "parameters");
    json_builder_add_int_value(json, ab_face_tracker_parameter_count(driver->tracker));
    if (driver->heard_us != NEVER) {
        json_builder_set_member_name(json, "silent_seconds");
        json_builder_add_double_value(json,
                                      (double)MAX(time_us - driver->heard_us, 0) / G_USEC_PER_SEC);
    }
    for (AbFaceVerdict verdict = 0; verdict < AB_FACE_VERDICTS; verdict++) {
        json_builder_set_member_name(json, COUNTS[verdict]);
        json_builder_add_int_value(json, (gint64)driver->counts[verdict]);
    }
}
