// Writes each colour to its pixel.
kernel void $name(write_only $image image, global const int4 *pixels, global const $carrier *colors) {
    size_t i = get_global_id(0);
#if $is_depth
    write_imagef(image, pixels[i].$axes, colors[i].x);
#else
    write_image$suffix(image, pixels[i].$axes, convert_$vector(colors[i]));
#endif
}
