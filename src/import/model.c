#include "animblend/import/model.h"

AbModel *ab_model_new(const AbRig *rig) {
    AbModel *model = g_new0(AbModel, 1);
    model->rig = ab_rig_ref(rig);
    model->clips = g_ptr_array_new_with_free_func((GDestroyNotify)ab_raw_clip_free);
    model->warnings = g_ptr_array_new_with_free_func(g_free);
    model->notes = g_ptr_array_new_with_free_func(g_free);
    return model;
}

void ab_model_free(AbModel *model) {
    if (model) {
        g_ptr_array_unref(model->clips);
        g_ptr_array_unref(model->warnings);
        g_ptr_array_unref(model->notes);
        ab_rig_unref(model->rig);
        g_free(model);
    }
}
