kernel void k(read_only image2d_t src, global int *out) { *out = get_image_width(src); }
