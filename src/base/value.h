/* A field that a scene's text can state. Its value travels as a double whatever its kind, so that
 * one table can serve for reading and writing many fields. */
#ifndef BASE_VALUE_H
#define BASE_VALUE_H

#include "base/number.h"

typedef enum {
    VALUE_NUMBER, /* this and the next are a double */
    VALUE_STOP,   /* a time, or below 0 a word */
    VALUE_SWITCH, /* a bool */
    VALUE_COUNT,  /* this and the next two are a uint32_t */
    VALUE_COLOR,
    VALUE_LABEL,
    VALUE_CHOICE, /* this and the next are a uint8_t */
    VALUE_GROUP
} ValueKind;

static inline double value_get(ValueKind kind, const void *field)
{
    return kind >= VALUE_CHOICE   ? *(const uint8_t *)field
           : kind >= VALUE_COUNT  ? *(const uint32_t *)field
           : kind == VALUE_SWITCH ? *(const bool *)field
                                  : *(const double *)field;
}

static inline void value_put(ValueKind kind, void *field, double value)
{
    if (kind >= VALUE_CHOICE)
        *(uint8_t *)field = (uint8_t)value;
    else if (kind >= VALUE_COUNT)
        *(uint32_t *)field = (uint32_t)value;
    else if (kind == VALUE_SWITCH)
        *(bool *)field = value != 0;
    else
        *(double *)field = number_unless_negligible(value);
}

#endif
