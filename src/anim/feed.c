#include "animblend/anim/feed.h"

AbFeed *ab_feed_new(const AbLayout *layout) {
    AbFeed *feed = g_new(AbFeed, 1);
    *feed = (AbFeed){.from = ab_pose_new(layout),
                     .to = ab_pose_new(layout),
                     .active = ab_weights_new(layout),
                     .held = ab_weights_new(layout)};
    return feed;
}

void ab_feed_free(AbFeed *feed) {
    if (feed) {
        g_aligned_free(feed->from);
        g_aligned_free(feed->to);
        g_aligned_free(feed->active);
        g_aligned_free(feed->held);
        g_free(feed);
    }
}
