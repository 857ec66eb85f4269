kernel void blur(global float *rows) {
    rows[get_global_id(0)] /= 2*TILE;
}
