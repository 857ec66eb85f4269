/* Writes one pixel: from a colour to channels, to words, to memory. */

#define CLSCOPE_STORE(word, words, pixels, index, count)                                           \
    switch (count) {                                                                               \
    case 1: ((__global word *)pixels)[index] = (word)words.x; return;                              \
    case 2: ((__global word##2 *)pixels)[index] = convert_##word##2(words.xy); return;             \
    case 3: vstore3(convert_##word##3(words.xyz), index, (__global word *)pixels); return;         \
    default: ((__global word##4 *)pixels)[index] = convert_##word##4(words); return;               \
    }

/* A write outside the image is undefined, but GPUs drop it, and programs rely on that. */
CLSCOPE_INLINE void clscope_store_words(clscope_box box, int x, int y, int z, uint4 words)
{
    if ((uint)x >= (uint)box.width || (uint)y >= (uint)box.height || (uint)z >= (uint)box.depth)
        return;
    int index = clscope_index(box, x, y, z);
    int count = clscope_word_count(box);
    switch (clscope_word_size(box.type)) {
    case 1: CLSCOPE_STORE(uchar, words, box.pixels, index, count)
    case 2: CLSCOPE_STORE(ushort, words, box.pixels, index, count)
    default: CLSCOPE_STORE(uint, words, box.pixels, index, count)
    }
}

CLSCOPE_INLINE uint4 clscope_from_rgba(uint4 color, int order)
{
    switch (order) {
    case CLSCOPE_BGRA:
    case CLSCOPE_sBGRA:
        return color.zyxw;
    case CLSCOPE_A: return color.wwww;
    case CLSCOPE_RA: return color.xwww;
    case CLSCOPE_ARGB: return color.wxyz;
    case CLSCOPE_ABGR: return color.wzyx;
    default: return color;
    }
}

/* To between 0 and 1, and NaN to 0. */
CLSCOPE_INLINE float4 clscope_saturate(float4 channels)
{
#ifdef CLSCOPE_NVIDIA
    return fmin(fmax(channels, 0.0f), 1.0f);
#else
    channels = channels > 0.0f ? channels : (float4)(0.0f);
    return channels < 1.0f ? channels : (float4)(1.0f);
#endif
}

CLSCOPE_INLINE uint4 clscope_round(float4 numbers)
{
#ifdef CLSCOPE_NVIDIA
    return as_uint4(convert_int4_rte(numbers));
#else
    return as_uint4(convert_int4(rint(numbers)));
#endif
}

CLSCOPE_INLINE uint4 clscope_to_unorm(float4 channels, float4 most)
{
    return clscope_round(clscope_saturate(channels) * most);
}

CLSCOPE_INLINE uint4 clscope_to_snorm(float4 channels, float most)
{
    float4 numbers = channels * most;
    numbers = numbers > most ? (float4)(most) : numbers;
    numbers = numbers < -most - 1.0f ? (float4)(-most - 1.0f) : numbers;
    return clscope_round(isnan(numbers) ? (float4)(0.0f) : numbers);
}

CLSCOPE_INLINE uint4 clscope_to_packed(float4 channels, uint4 shift, float4 most)
{
    uint4 fields = clscope_to_unorm(channels, most) << shift;
    return (uint4)(fields.x | fields.y | fields.z | fields.w);
}

CLSCOPE_INLINE uint4 clscope_to_half(float4 channels)
{
    ushort4 halves;
    vstore_half4_rte(channels, 0, (__private half *)&halves);
    return convert_uint4(halves);
}

CLSCOPE_INLINE float4 clscope_to_srgb(float4 linear)
{
    linear = clscope_saturate(linear);
    float4 curve = 1.055f * powr(linear, (float4)(1.0f / 2.4f)) - 0.055f;
    float4 encoded = linear < 0.0031308f ? 12.92f * linear : curve;
    return (float4)(encoded.xyz, linear.w);
}

CLSCOPE_INLINE uint4 clscope_encode_float(float4 channels, int type)
{
    switch (type) {
    case CLSCOPE_SNORM_INT8: return clscope_to_snorm(channels, 127.0f);
    case CLSCOPE_SNORM_INT16: return clscope_to_snorm(channels, 32767.0f);
    case CLSCOPE_UNORM_INT8: return clscope_to_unorm(channels, (float4)(255.0f));
    case CLSCOPE_UNORM_INT16: return clscope_to_unorm(channels, (float4)(65535.0f));
    case CLSCOPE_UNORM_SHORT_565:
        return clscope_to_packed(channels, (uint4)(11, 5, 0, 0), (float4)(31, 63, 31, 0));
    case CLSCOPE_UNORM_SHORT_555:
        return clscope_to_packed(channels, (uint4)(10, 5, 0, 0), (float4)(31, 31, 31, 0));
    case CLSCOPE_UNORM_INT_101010:
        return clscope_to_packed(channels, (uint4)(20, 10, 0, 0), (float4)(1023, 1023, 1023, 0));
    case CLSCOPE_UNORM_INT_101010_2:
        return clscope_to_packed(channels, (uint4)(22, 12, 2, 0), (float4)(1023, 1023, 1023, 3));
    case CLSCOPE_HALF_FLOAT: return clscope_to_half(channels);
    default: return as_uint4(channels);
    }
}

CLSCOPE_FOLDED void clscope_store_float(clscope_box box, int x, int y, int z, float4 color)
{
    if (clscope_is_srgb(box.order))
        color = clscope_to_srgb(color);
    float4 channels = as_float4(clscope_from_rgba(as_uint4(color), box.order));
    clscope_store_words(box, x, y, z, clscope_encode_float(channels, box.type));
}

CLSCOPE_FOLDED void clscope_store_int(clscope_box box, int x, int y, int z, int4 color)
{
    int most = INT_MAX >> (32 - 8 * clscope_word_size(box.type));
    uint4 saturated = as_uint4(clamp(color, (int4)(-most - 1), (int4)(most)));
    clscope_store_words(box, x, y, z, clscope_from_rgba(saturated, box.order));
}

CLSCOPE_FOLDED void clscope_store_uint(clscope_box box, int x, int y, int z, uint4 color)
{
    uint most = UINT_MAX >> (32 - 8 * clscope_word_size(box.type));
    uint4 saturated = min(color, (uint4)(most));
    clscope_store_words(box, x, y, z, clscope_from_rgba(saturated, box.order));
}
