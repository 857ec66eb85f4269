/* An image whose pixels lie in a buffer, and what its format says about them. */

/* OpenCL C 1.1 has no `static`, and nothing to link with. */
#if __OPENCL_C_VERSION__ >= 120
#define CLSCOPE_PRIVATE static __attribute__((unused))
#else
#define CLSCOPE_PRIVATE
#endif

#define CLSCOPE_INLINE CLSCOPE_PRIVATE __attribute__((always_inline))

/* Where formats and samplers are constants, inlining folds all but one case away. Elsewhere it
 * would copy every case to every call, and the build would take minutes. */
#ifdef CLSCOPE_SPECIALIZED
#define CLSCOPE_FOLDED CLSCOPE_INLINE
#else
#define CLSCOPE_FOLDED CLSCOPE_PRIVATE __attribute__((noinline))
#endif

/* Where a GPU and a CPU want different code, this chooses what was measured to be best on NVIDIA. */
#if defined(__NV_CL_C_VERSION) || defined(cl_nv_pragma_unroll)
#define CLSCOPE_NVIDIA 1
#endif

/* The host's numbers. A compiler's own CLK_ macros may be missing. */
enum {
    CLSCOPE_R = 0x10B0,
    CLSCOPE_A = 0x10B1,
    CLSCOPE_RG = 0x10B2,
    CLSCOPE_RA = 0x10B3,
    CLSCOPE_RGB = 0x10B4,
    CLSCOPE_RGBA = 0x10B5,
    CLSCOPE_BGRA = 0x10B6,
    CLSCOPE_ARGB = 0x10B7,
    CLSCOPE_INTENSITY = 0x10B8,
    CLSCOPE_LUMINANCE = 0x10B9,
    CLSCOPE_Rx = 0x10BA,
    CLSCOPE_RGx = 0x10BB,
    CLSCOPE_RGBx = 0x10BC,
    CLSCOPE_DEPTH = 0x10BD,
    CLSCOPE_sRGB = 0x10BF,
    CLSCOPE_sRGBx = 0x10C0,
    CLSCOPE_sRGBA = 0x10C1,
    CLSCOPE_sBGRA = 0x10C2,
    CLSCOPE_ABGR = 0x10C3,

    CLSCOPE_SNORM_INT8 = 0x10D0,
    CLSCOPE_SNORM_INT16 = 0x10D1,
    CLSCOPE_UNORM_INT8 = 0x10D2,
    CLSCOPE_UNORM_INT16 = 0x10D3,
    CLSCOPE_UNORM_SHORT_565 = 0x10D4,
    CLSCOPE_UNORM_SHORT_555 = 0x10D5,
    CLSCOPE_UNORM_INT_101010 = 0x10D6,
    CLSCOPE_SIGNED_INT8 = 0x10D7,
    CLSCOPE_SIGNED_INT16 = 0x10D8,
    CLSCOPE_SIGNED_INT32 = 0x10D9,
    CLSCOPE_UNSIGNED_INT8 = 0x10DA,
    CLSCOPE_UNSIGNED_INT16 = 0x10DB,
    CLSCOPE_UNSIGNED_INT32 = 0x10DC,
    CLSCOPE_HALF_FLOAT = 0x10DD,
    CLSCOPE_FLOAT = 0x10DE,
    CLSCOPE_UNORM_INT_101010_2 = 0x10E0,
};

/* Every type of image is a box. An array's layers lie along z, whether they are 1D or 2D. Pitches
 * count pixels, and the host sees to it that every pixel's index fits an int. */
typedef struct {
    __global uchar *pixels;
    int width, height, depth;
    int row_pitch, slice_pitch;
    int order, type;
} clscope_box;

CLSCOPE_INLINE int clscope_index(clscope_box box, int x, int y, int z)
{
    return z * box.slice_pitch + y * box.row_pitch + x;
}

CLSCOPE_INLINE bool clscope_is_packed(int type)
{
    return type == CLSCOPE_UNORM_SHORT_565 || type == CLSCOPE_UNORM_SHORT_555 ||
           type == CLSCOPE_UNORM_INT_101010 || type == CLSCOPE_UNORM_INT_101010_2;
}

CLSCOPE_INLINE bool clscope_is_srgb(int order)
{
    return order >= CLSCOPE_sRGB && order <= CLSCOPE_sBGRA;
}

/* A pixel is stored as words: one for each channel, or one for all if its type is packed. */
CLSCOPE_INLINE int clscope_word_count(clscope_box box)
{
    if (clscope_is_packed(box.type))
        return 1;
    switch (box.order) {
    case CLSCOPE_R:
    case CLSCOPE_A:
    case CLSCOPE_INTENSITY:
    case CLSCOPE_LUMINANCE:
    case CLSCOPE_DEPTH:
        return 1;
    case CLSCOPE_RG:
    case CLSCOPE_RA:
    case CLSCOPE_Rx:
        return 2;
    case CLSCOPE_RGx:
    case CLSCOPE_sRGB:
        return 3;
    default:
        return 4;
    }
}

CLSCOPE_INLINE int clscope_word_size(int type)
{
    switch (type) {
    case CLSCOPE_SNORM_INT8:
    case CLSCOPE_UNORM_INT8:
    case CLSCOPE_SIGNED_INT8:
    case CLSCOPE_UNSIGNED_INT8:
        return 1;
    case CLSCOPE_UNORM_INT_101010:
    case CLSCOPE_UNORM_INT_101010_2:
    case CLSCOPE_SIGNED_INT32:
    case CLSCOPE_UNSIGNED_INT32:
    case CLSCOPE_FLOAT:
        return 4;
    default:
        return 2;
    }
}
