/* text/picture.h - the number formats of to_number and to_char, such as 'S$9,990.00'. */
#ifndef VN_TEXT_PICTURE_H
#define VN_TEXT_PICTURE_H

#include "text/writer.h"

typedef enum {
    VN_SIGN_NONE,
    VN_SIGN_ALWAYS,   /* S */
    VN_SIGN_MINUS,    /* MI */
    VN_SIGN_BRACKETS, /* PR, which stands at the end and shows on both sides */
} vn_picture_sign;

typedef struct {
    vn_picture_sign leading_sign;
    bool has_dollar;
    vn_bytes whole; /* the digits and separators before the point, borrowed */
    bool has_point;
    vn_picture_sign trailing_sign;
    int precision;
    int scale;
} vn_picture;

VN_MUST_USE vn_status vn_picture_compile(vn_bytes text, vn_picture *out, vn_error *err);

/* The result has the picture's precision and scale. */
bool vn_picture_parse(const vn_picture *picture, vn_bytes text, vn_i128 *out);

/* A value with more digits than the picture, on either side, shows as # signs. */
void vn_picture_format(const vn_picture *picture, vn_i128 unscaled, int scale, vn_writer *out);

#endif
