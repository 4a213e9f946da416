#include "animblend/wire/float_text.h"

#include <math.h>
#include <string.h>

#define MAX_DIGITS 9 /* enough for any float */
#define MIN_DIGITS 6 /* any shorter decimal is one of these with zeros at its end */

/* Between these the scaling below needs only powers of ten that a double holds exactly. */
#define SMALLEST 1e-12F
#define LARGEST 1e5F

static const double POWERS[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* digits / 10^decimals */
typedef struct {
    guint32 digits;
    int decimals;
} Decimal;

static float neighbour(float positive, int step) {
    guint32 bits;
    memcpy(&bits, &positive, sizeof bits);
    bits += step;
    memcpy(&positive, &bits, sizeof bits);
    return positive;
}

/* The shortest decimal that is strictly nearer to `value` than to either neighbour. */
static Decimal shortest(float value) {
    double low = ((double)value + neighbour(value, -1)) / 2;
    double high = ((double)value + neighbour(value, 1)) / 2;
    Decimal decimal = {0};
    while (value * POWERS[decimal.decimals] < POWERS[MIN_DIGITS - 1]) {
        decimal.decimals++;
    }
    for (int length = MIN_DIGITS;; length++, decimal.decimals++) {
        decimal.digits = (guint32)lrint(value * POWERS[decimal.decimals]);
        double read_back = decimal.digits / POWERS[decimal.decimals];
        if (length == MAX_DIGITS || (read_back > low && read_back < high)) {
            break;
        }
    }
    for (; decimal.decimals > 0 && decimal.digits % 10 == 0; decimal.decimals--) {
        decimal.digits /= 10;
    }
    return decimal;
}

static char *put_decimal(char *out, Decimal decimal) {
    int whole_digits = 1;
    while (decimal.digits >= POWERS[decimal.decimals + whole_digits]) {
        whole_digits++;
    }
    char *point = out + whole_digits;
    char *end = decimal.decimals > 0 ? point + 1 + decimal.decimals : point;
    for (char *next = end; next-- > out;) {
        if (next == point) {
            *next = '.';
        } else {
            *next = (char)('0' + decimal.digits % 10);
            decimal.digits /= 10;
        }
    }
    return end;
}

char *ab_float_text(char *out, float value) {
    float size = fabsf(value);
    if (size == 0 || value == 1) { /* most of a pose */
        *out = size == 0 ? '0' : '1';
        return out + 1;
    }
    if (!isfinite(value)) {
        return g_stpcpy(out, "null");
    }
    if (size < SMALLEST || size > LARGEST) {
        return out + strlen(g_ascii_formatd(out, AB_FLOAT_TEXT_BYTES, "%.9g", value));
    }
    if (value < 0) {
        *out++ = '-';
    }
    return put_decimal(out, shortest(size));
}
