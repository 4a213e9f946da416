#include "animblend/check/check_fml.h"

#include "animblend/check/check.h"
#include "animblend/greta/fml.h"

gboolean ab_check_fml(AbReport *report, GBytes *bytes, const char *path, GError **error) {
    g_autoptr(AbFml) fml = ab_fml_read(bytes, path, error);
    if (!fml) {
        return FALSE;
    }
    ab_report_text(report, "kind", fml->kind == AB_FML_BML ? "bml" : "fml");
    ab_report_text(report, "composition", ab_composition_name(fml->outline.composition));
    ab_report_text(report, "plays", ab_content_name(fml->outline.content));
    ab_check_warnings(report, fml->warnings);
    return TRUE;
}
