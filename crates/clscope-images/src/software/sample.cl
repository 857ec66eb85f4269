/* Addressing and filtering. No coordinate, not even NaN, reaches memory outside the image. */

enum {
    CLSCOPE_NORMALIZED = 0x01,
    CLSCOPE_ADDRESSING = 0x0E,
    CLSCOPE_CLAMP = 0x04,
    CLSCOPE_REPEAT = 0x06,
    CLSCOPE_MIRRORED_REPEAT = 0x08,
    CLSCOPE_LINEAR = 0x20,
};

/* A pixel's place along one axis. Where the border stands in for it, `at` is the nearest edge. */
typedef struct {
    int at;
    bool is_border;
} clscope_place;

/* The two pixels between which a coordinate lies, and the share of the second. */
typedef struct {
    clscope_place low, high;
    float share;
} clscope_span;

/* CLK_ADDRESS_NONE clamps to the edge too: programs do read outside, and GPUs let them. */
CLSCOPE_INLINE clscope_place clscope_address(int at, int size, uint sampler)
{
    clscope_place place;
    place.at = max(min(at, size - 1), 0);
    place.is_border = (sampler & CLSCOPE_ADDRESSING) == CLSCOPE_CLAMP && (uint)at >= (uint)size;
    return place;
}

CLSCOPE_INLINE bool clscope_repeats(uint sampler)
{
    return (sampler & (CLSCOPE_ADDRESSING | CLSCOPE_NORMALIZED)) ==
           (CLSCOPE_REPEAT | CLSCOPE_NORMALIZED);
}

/* Keeps a coordinate within the range of an int, and outside the image if it was. */
CLSCOPE_INLINE float clscope_bound(float u)
{
#ifdef CLSCOPE_NVIDIA
    return fmin(fmax(u, -2.0f), 0x1p30f);
#else
    u = u > -2.0f ? u : -2.0f;
    return u < 0x1p30f ? u : 0x1p30f;
#endif
}

CLSCOPE_INLINE float clscope_unnormalize(float s, int size, uint sampler)
{
    if (!(sampler & CLSCOPE_NORMALIZED))
        return s;
    if (clscope_repeats(sampler))
        s -= floor(s);
    else if ((sampler & CLSCOPE_ADDRESSING) == CLSCOPE_MIRRORED_REPEAT)
        s = fabs(s - 2.0f * rint(0.5f * s));
    return s * size;
}

CLSCOPE_INLINE clscope_place clscope_nearest(float s, int size, uint sampler)
{
    int at = (int)floor(clscope_bound(clscope_unnormalize(s, size, sampler)));
    if (clscope_repeats(sampler) && at >= size)
        at -= size;
    return clscope_address(at, size, sampler);
}

CLSCOPE_INLINE clscope_span clscope_between(float s, int size, uint sampler)
{
    float u = clscope_bound(clscope_unnormalize(s, size, sampler)) - 0.5f;
    float below = floor(u);
    int low = (int)below;
    int high = low + 1;
    if (clscope_repeats(sampler)) {
        low = low < 0 ? low + size : low;
        high = high >= size ? high - size : high;
    }
    clscope_span span;
    span.low = clscope_address(low, size, sampler);
    span.high = clscope_address(high, size, sampler);
    span.share = u - below;
    return span;
}

/* A pixel of the image, or the border. */
typedef struct {
    int index;
    bool is_border;
} clscope_texel;

CLSCOPE_INLINE clscope_texel clscope_texel_at(clscope_box box, clscope_place x, clscope_place y,
                                              clscope_place z)
{
    clscope_texel texel;
    texel.index = clscope_index(box, x.at, y.at, z.at);
    texel.is_border = x.is_border | y.is_border | z.is_border;
    return texel;
}

/* Below, the sampler applies to the first `axes` coordinates. Of the others y is 0, and z is an
 * array's layer or 0. */

CLSCOPE_INLINE clscope_place clscope_layer(float z, int layers)
{
    return clscope_address((int)rint(clscope_bound(z)), layers, 0);
}

CLSCOPE_INLINE __attribute__((overloadable)) clscope_texel
clscope_find(clscope_box box, uint sampler, int axes, int x, int y, int z)
{
    return clscope_texel_at(box, clscope_address(x, box.width, sampler),
                            clscope_address(y, box.height, sampler),
                            clscope_address(z, box.depth, axes == 3 ? sampler : 0));
}

CLSCOPE_INLINE __attribute__((overloadable)) clscope_texel
clscope_find(clscope_box box, uint sampler, int axes, float x, float y, float z)
{
    clscope_place column = clscope_nearest(x, box.width, sampler);
    clscope_place row = clscope_nearest(y, box.height, axes >= 2 ? sampler : 0);
    if (axes == 3)
        return clscope_texel_at(box, column, row, clscope_nearest(z, box.depth, sampler));
    return clscope_texel_at(box, column, row, clscope_layer(z, box.depth));
}

CLSCOPE_INLINE float4 clscope_filter(clscope_box box, uint sampler, int axes, float x, float y,
                                     float z)
{
    clscope_span columns = clscope_between(x, box.width, sampler);
    clscope_span rows = clscope_between(y, box.height, sampler);
    clscope_span slices = clscope_between(z, box.depth, sampler);
    if (axes < 2) {
        rows.low = clscope_address(0, 1, 0);
        rows.share = 0.0f;
    }
    if (axes < 3) {
        slices.low = clscope_layer(z, box.depth);
        slices.share = 0.0f;
    }

    float4 sum = -0.0f;
#ifdef CLSCOPE_SPECIALIZED
#pragma unroll
#endif
    for (int corner = 0; corner < 1 << axes; corner++) {
        clscope_texel texel = clscope_texel_at(box, corner & 1 ? columns.high : columns.low,
                                               corner & 2 ? rows.high : rows.low,
                                               corner & 4 ? slices.high : slices.low);
        float weight = (corner & 1 ? columns.share : 1.0f - columns.share) *
                       (corner & 2 ? rows.share : 1.0f - rows.share) *
                       (corner & 4 ? slices.share : 1.0f - slices.share);
        sum += weight * clscope_load_float(box, texel.index, texel.is_border);
    }
    return sum;
}

/* Filtering is defined for neither integer coordinates nor integer colours. */

CLSCOPE_INLINE __attribute__((overloadable)) float4
clscope_sample_float(clscope_box box, uint sampler, int axes, int x, int y, int z)
{
    clscope_texel texel = clscope_find(box, sampler, axes, x, y, z);
    return clscope_load_float(box, texel.index, texel.is_border);
}

CLSCOPE_FOLDED __attribute__((overloadable)) float4
clscope_sample_float(clscope_box box, uint sampler, int axes, float x, float y, float z)
{
    if (sampler & CLSCOPE_LINEAR)
        return clscope_filter(box, sampler, axes, x, y, z);
    clscope_texel texel = clscope_find(box, sampler, axes, x, y, z);
    return clscope_load_float(box, texel.index, texel.is_border);
}

CLSCOPE_INLINE __attribute__((overloadable)) uint4
clscope_sample_integer(clscope_box box, uint sampler, int axes, int x, int y, int z)
{
    clscope_texel texel = clscope_find(box, sampler, axes, x, y, z);
    return clscope_load_integer(box, texel.index, texel.is_border);
}

CLSCOPE_FOLDED __attribute__((overloadable)) uint4
clscope_sample_integer(clscope_box box, uint sampler, int axes, float x, float y, float z)
{
    clscope_texel texel = clscope_find(box, sampler, axes, x, y, z);
    return clscope_load_integer(box, texel.index, texel.is_border);
}
