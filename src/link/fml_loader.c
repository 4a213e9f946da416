#include "link/fml_loader.h"

#include "animblend/base/error.h"

struct AbFmlLoader {
    AbQueue *queue;
    GThreadPool *reader; /* of one thread, which keeps the order */
    GQueue loads;        /* the engine's thread's */
};

typedef struct {
    AbFmlSource source;
    AbFmlLoaded loaded;
    gpointer data;
    AbFmlDocument *document;
    GError *error;
} Load;

static void finish(Load *load, gint64 time_us) {
    load->loaded(&load->source, load->document, load->error, time_us, load->data);
    ab_fml_source_clear(&load->source);
    g_clear_pointer(&load->document, ab_fml_document_unref);
    g_clear_error(&load->error);
    g_free(load);
}

static void finish_oldest(gpointer data, gint64 time_us) {
    AbFmlLoader *loader = data;
    finish(g_queue_pop_head(&loader->loads), time_us);
}

static void read_document(gpointer item, gpointer data) {
    Load *load = item;
    AbFmlLoader *loader = data;
    load->document = ab_fml_source_load(&load->source, &load->error);
    ab_queue_post(loader->queue,
                  &(AbJob){.run = finish_oldest, .data = loader, .traffic = AB_TRAFFIC_CONTROL});
}

AbFmlLoader *ab_fml_loader_new(AbQueue *queue) {
    AbFmlLoader *loader = g_new0(AbFmlLoader, 1);
    loader->queue = queue;
    loader->reader = g_thread_pool_new(read_document, loader, 1, TRUE, NULL);
    return loader;
}

void ab_fml_loader_free(AbFmlLoader *loader) {
    g_thread_pool_free(loader->reader, TRUE, TRUE);
    for (Load *load = NULL; (load = g_queue_pop_head(&loader->loads));) {
        g_clear_pointer(&load->document, ab_fml_document_unref);
        g_clear_error(&load->error);
        ab_error_set(&load->error, AB_ERROR_IO, "the daemon is stopping");
        finish(load, 0);
    }
    g_free(loader);
}

void ab_fml_loader_add(AbFmlLoader *loader, const AbFmlSource *source, AbFmlLoaded loaded,
                       gpointer data) {
    Load *load = g_new(Load, 1);
    *load = (Load){.source = *source, .loaded = loaded, .data = data};
    g_queue_push_tail(&loader->loads, load);
    g_thread_pool_push(loader->reader, load, NULL);
}
