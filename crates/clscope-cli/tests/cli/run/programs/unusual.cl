/* Valid code that a rewriter can get wrong. Each value is 1 where all is as the compiler has it. */
#define STRING_(x) #x
#define STRING(x) STRING_(x)
#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define CALL(f, a, ...) f(a __VA_OPT__(,) __VA_ARGS__)
#define END_LINE(a) __LINE__
#define BYTE_8 1
#define SAVED 1
#pragma push_macro("SAVED")
#undef SAVED
#pragma pop_macro("SAVED")

typedef struct { int get_image_width, read_imagef; } members;
typedef sampler_t own_sampler;
constant own_sampler nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

int __attribute__((overloadable)) which(uint a) { return 1; }
int __attribute__((overloadable)) which(sampler_t a) { return 2; }
int __attribute__((overloadable)) which(read_only image2d_t a) { return get_image_width(a); }
int __attribute__((overloadable)) which(int a, int b) { return a + b; }

kernel void values(read_only image2d_t image, global int *out)
{
    *out++ = sizeof STRING(__OPENCL_VERSION__) == 4 && STRING(CHAR_BIT bits)[0] == '8';
    *out++ = sizeof STRING_(__OPENCL_VERSION__) == 19 && sizeof STRING(NOT_A_MACRO) == 12;
    *out++ = JOIN(BYTE_, CHAR_BIT) && JOIN(CHAR_BIT, 0) == 80 && JOIN(FLT_, RADIX) == 2;
    *out++ = CALL(which, 1, 2) == 3 && CALL(which, image) == 3 && SAVED;
    *out++ = which(3u) == 1 && which(nearest) == 2;
    *out++ = (get_image_width)(image) == 3 && get_image_height((image)) == 5;
    *out++ = ((float2)get_image_dim(image).y).x == 5;
    *out++ = END_LINE(
        0) == __LINE__;
    members own = { 7, 8 };
    *out++ = own.get_image_width + own.read_imagef == 15;
    for (int image = 1; image < 2; image++)
        *out++ = which(image, image) == 2 && which((uint)image) == 1;
    out??(0??) = sizeof (read_imagef)(image, nearest, (int2)(0)) == 16;
    out<:1:> = ({ __typeof__(get_image_width(image)) width = which(image); width; }) == 3;
}
