/* See memory.cl for the comments. */
#define HERE (int2)(get_global_id(0), get_global_id(1))

constant sampler_t clamped = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

uint below(read_only image2d_t from, int2 at) {
    return read_imageui(from, at + (int2)(0, 1)).x; // out-of-bounds-read
}

// launch 8x8 4x4 image:8 image:8
kernel void outside(read_only image2d_t in, write_only image2d_t out) {
    write_imageui(out, HERE - (int2)(1, 0), (uint4)(below(in, HERE))); // out-of-bounds-write
}

// launch 8x8 4x4 image:8 image:8 ints:64
kernel void ok_a_sampler_takes_any_coordinate(read_only image2d_t in, write_only image2d_t out, global uint *sums) {
    uint4 pixel = read_imageui(in, clamped, HERE * 3 - 5) + read_imageui(in, HERE);
    write_imageui(out, HERE, pixel);
    sums[HERE.y * 8 + HERE.x] = pixel.x;
}
