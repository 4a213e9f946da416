#include "animblend/wire/request.h"

#include <math.h>

#include "wire/reader.h"

static GHashTable *read_names(AbWireReader *reader) {
    int count = ab_wire_get_count(reader, AB_MAX_CHARACTERS, "names more than 20,000 characters");
    if (count == 0) {
        return NULL;
    }
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < count && !reader->fault; i++) {
        g_hash_table_add(names, g_strdup(ab_wire_get_string(reader, strings)));
    }
    return names;
}

gboolean ab_wire_read_subscribe(const AbWireMessage *message, AbWireSubscription *subscription,
                                GError **error) {
    AbWireReader reader = ab_wire_reader(message);
    AbWireSubscription read = {.flags = ab_wire_get_u32(&reader)};
    ab_wire_get_floats(&reader, &read.rate, sizeof read.rate);
    ab_wire_require(&reader, read.rate >= 0, "has a negative rate");
    read.names = read_names(&reader);
    if (!ab_wire_check(&reader, message, error)) {
        ab_wire_subscription_clear(&read);
        return FALSE;
    }
    ab_wire_subscription_clear(subscription);
    *subscription = read;
    return TRUE;
}

void ab_wire_subscription_clear(AbWireSubscription *subscription) {
    g_clear_pointer(&subscription->names, g_hash_table_unref);
    *subscription = (AbWireSubscription){0};
}

gboolean ab_wire_subscription_has(const AbWireSubscription *subscription, const char *name) {
    return !subscription->names || g_hash_table_contains(subscription->names, name);
}

gboolean ab_wire_subscription_is_due(const AbWireSubscription *subscription, double daemon_rate,
                                     gint64 last_tick, gint64 tick) {
    if (subscription->rate == 0 || last_tick < 0) {
        return TRUE;
    }
    double rate = subscription->rate;
    return floor((double)tick * rate / daemon_rate) > floor((double)last_tick * rate / daemon_rate);
}

gboolean ab_wire_read_osc(const AbWireMessage *message, AbWireOsc *osc, GError **error) {
    AbWireReader reader = ab_wire_reader(message);
    osc->token = ab_wire_get_u32(&reader);
    osc->packet = ab_wire_get_bytes(&reader, &osc->size);
    return ab_wire_check(&reader, message, error);
}
