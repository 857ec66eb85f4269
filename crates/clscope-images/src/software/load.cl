/* Reads one pixel: from memory to words, to channels, to a colour. */

/* Each case is one aligned load, but for three words, which have no alignment. */
#define CLSCOPE_LOAD(word, pixels, index, count)                                                   \
    switch (count) {                                                                               \
    case 1: return (uint4)(((__global const word *)pixels)[index], 0, 0, 0);                       \
    case 2: return (uint4)(convert_uint2(((__global const word##2 *)pixels)[index]), 0, 0);        \
    case 3: return (uint4)(convert_uint3(vload3(index, (__global const word *)pixels)), 0);        \
    default: return convert_uint4(((__global const word##4 *)pixels)[index]);                      \
    }

CLSCOPE_INLINE uint4 clscope_load_words(clscope_box box, int index)
{
    int count = clscope_word_count(box);
    switch (clscope_word_size(box.type)) {
    case 1: CLSCOPE_LOAD(uchar, box.pixels, index, count)
    case 2: CLSCOPE_LOAD(ushort, box.pixels, index, count)
    default: CLSCOPE_LOAD(uint, box.pixels, index, count)
    }
}

CLSCOPE_INLINE int4 clscope_extend_sign(uint4 words, int bits)
{
    return as_int4(words << (uint)(32 - bits)) >> (32 - bits);
}

/* For each `most` in use, the rounded reciprocal takes `most` itself to exactly 1. */
CLSCOPE_INLINE float4 clscope_from_unorm(uint4 channels, float4 reciprocal)
{
#ifdef CLSCOPE_NVIDIA
    /* The same product without the slow conversion: these are the bits of 2^23 + channel. */
    return fma(as_float4(channels | 0x4B000000u), reciprocal, -0x1p23f * reciprocal);
#else
    return convert_float4(as_int4(channels)) * reciprocal;
#endif
}

CLSCOPE_INLINE float4 clscope_from_snorm(uint4 words, int bits, float reciprocal)
{
    float4 channels = convert_float4(clscope_extend_sign(words, bits)) * reciprocal;
    return channels < -1.0f ? (float4)(-1.0f) : channels;
}

CLSCOPE_INLINE float4 clscope_from_packed(uint word, uint4 shift, uint4 most, float4 reciprocal)
{
    return clscope_from_unorm(((uint4)(word) >> shift) & most, reciprocal);
}

CLSCOPE_INLINE float4 clscope_from_half(uint4 words)
{
    ushort4 halves = convert_ushort4(words);
    return vload_half4(0, (__private const half *)&halves);
}

/* An integer type, which the specification leaves undefined, gives its bits, as on a GPU. */
CLSCOPE_INLINE float4 clscope_decode_float(uint4 words, int type)
{
    switch (type) {
    case CLSCOPE_SNORM_INT8: return clscope_from_snorm(words, 8, 1.0f / 127);
    case CLSCOPE_SNORM_INT16: return clscope_from_snorm(words, 16, 1.0f / 32767);
    case CLSCOPE_UNORM_INT8: return clscope_from_unorm(words, (float4)(1.0f / 255));
    case CLSCOPE_UNORM_INT16: return clscope_from_unorm(words, (float4)(1.0f / 65535));
    case CLSCOPE_UNORM_SHORT_565:
        return clscope_from_packed(words.x, (uint4)(11, 5, 0, 0), (uint4)(31, 63, 31, 0),
                                   (float4)(1.0f / 31, 1.0f / 63, 1.0f / 31, 0.0f));
    case CLSCOPE_UNORM_SHORT_555:
        return clscope_from_packed(words.x, (uint4)(10, 5, 0, 0), (uint4)(31, 31, 31, 0),
                                   (float4)(1.0f / 31));
    case CLSCOPE_UNORM_INT_101010:
        return clscope_from_packed(words.x, (uint4)(20, 10, 0, 0), (uint4)(1023, 1023, 1023, 0),
                                   (float4)(1.0f / 1023));
    case CLSCOPE_UNORM_INT_101010_2:
        return clscope_from_packed(words.x, (uint4)(22, 12, 2, 0), (uint4)(1023, 1023, 1023, 3),
                                   (float4)((float3)(1.0f / 1023), 1.0f / 3));
    case CLSCOPE_HALF_FLOAT: return clscope_from_half(words);
    default: return as_float4(words);
    }
}

CLSCOPE_INLINE uint4 clscope_decode_integer(uint4 words, int type)
{
    switch (type) {
    case CLSCOPE_SIGNED_INT8: return as_uint4(clscope_extend_sign(words, 8));
    case CLSCOPE_SIGNED_INT16: return as_uint4(clscope_extend_sign(words, 16));
    default: return words;
    }
}

/* Puts the channels in the order red, green, blue, alpha. `one` is 1 in the colour's type. */
CLSCOPE_INLINE uint4 clscope_to_rgba(uint4 channels, int order, uint one)
{
    switch (order) {
    case CLSCOPE_R:
    case CLSCOPE_Rx:
    case CLSCOPE_DEPTH:
        return (uint4)(channels.x, 0, 0, one);
    case CLSCOPE_RG:
    case CLSCOPE_RGx:
        return (uint4)(channels.xy, 0, one);
    case CLSCOPE_RGB:
    case CLSCOPE_RGBx:
    case CLSCOPE_sRGB:
    case CLSCOPE_sRGBx:
        return (uint4)(channels.xyz, one);
    case CLSCOPE_BGRA:
    case CLSCOPE_sBGRA:
        return channels.zyxw;
    case CLSCOPE_A: return (uint4)(0, 0, 0, channels.x);
    case CLSCOPE_RA: return (uint4)(channels.x, 0, 0, channels.y);
    case CLSCOPE_INTENSITY: return channels.xxxx;
    case CLSCOPE_LUMINANCE: return (uint4)(channels.xxx, one);
    case CLSCOPE_ARGB: return channels.yzwx;
    case CLSCOPE_ABGR: return channels.wzyx;
    default: return channels;
    }
}

CLSCOPE_INLINE uint4 clscope_border(int order, uint one)
{
    bool is_opaque = order == CLSCOPE_R || order == CLSCOPE_RG || order == CLSCOPE_RGB ||
                     order == CLSCOPE_sRGB || order == CLSCOPE_LUMINANCE;
    return (uint4)(0, 0, 0, is_opaque ? one : 0);
}

CLSCOPE_INLINE float4 clscope_from_srgb(uint4 words)
{
    __constant float *linear = clscope_srgb_to_linear;
    float alpha = (int)words.w * (1.0f / 255);
    return (float4)(linear[words.x], linear[words.y], linear[words.z], alpha);
}

#ifdef CLSCOPE_NVIDIA
/* Puts a byte into the bits of 2^23 with one instruction, where the compiler would use two. */
CLSCOPE_INLINE uint clscope_splice(uint pixel, uint nth)
{
    uint bits;
    __asm__("prmt.b32 %0, %1, 0x4B000000, %2;" : "=r"(bits) : "r"(pixel), "r"(0x7440 + nth));
    return bits;
}

/* One channel goes through the unit for conversions, which is slow but otherwise idle. */
CLSCOPE_INLINE float4 clscope_from_unorm8x4(uint pixel)
{
    const float reciprocal = 1.0f / 255;
    uint3 bits =
        (uint3)(clscope_splice(pixel, 1), clscope_splice(pixel, 2), clscope_splice(pixel, 3));
    float3 others = fma(as_float3(bits), (float3)(reciprocal), (float3)(-0x1p23f * reciprocal));
    return (float4)((float)(uchar)pixel * reciprocal, others);
}
#endif

CLSCOPE_INLINE float4 clscope_load_channels(clscope_box box, int index)
{
    bool is_srgb = clscope_is_srgb(box.order);
#ifdef CLSCOPE_NVIDIA
    if (box.type == CLSCOPE_UNORM_INT8 && clscope_word_count(box) == 4 && !is_srgb)
        return clscope_from_unorm8x4(((__global const uint *)box.pixels)[index]);
#endif
    uint4 words = clscope_load_words(box, index);
    return is_srgb ? clscope_from_srgb(words) : clscope_decode_float(words, box.type);
}

/* The pixel is loaded even for the border, since a choice costs less than a branch. */
CLSCOPE_FOLDED float4 clscope_load_float(clscope_box box, int index, bool is_border)
{
    float4 channels = clscope_load_channels(box, index);
    uint one = as_uint(1.0f);
    uint4 color = clscope_to_rgba(as_uint4(channels), box.order, one);
    return as_float4(is_border ? clscope_border(box.order, one) : color);
}

CLSCOPE_FOLDED uint4 clscope_load_integer(clscope_box box, int index, bool is_border)
{
    uint4 channels = clscope_decode_integer(clscope_load_words(box, index), box.type);
    uint4 color = clscope_to_rgba(channels, box.order, 1);
    return is_border ? clscope_border(box.order, 1) : color;
}
