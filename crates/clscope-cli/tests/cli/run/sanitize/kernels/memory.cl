/* A comment that is an id says what must be found on its line. Nothing else may be, and the
   kernels named ok_ must give what they give without clscope. */
#define ID ((int)get_global_id(0))
#define AT(array, index) array[index]

typedef struct { int head; int body[4]; float3 tail; } Item;
typedef struct { global int *data; int start; } View;
typedef struct __attribute__((packed)) { char tag; int values[3]; } Packed;
typedef int4 __attribute__((aligned(4))) loose4;
constant int table[4] = {3, 1, 4, 1};

int get(global const int *from, int index) {
    return from[index]; // out-of-bounds-read
}

int peek(global const int *from, int index) { return from[index]; }

global int *advance(global int *pointer, int by) { return pointer + by; }

// launch 64 16 ints:64 ints:64
kernel void past_the_end(global const int *in, global int *out) {
    out[ID] = in[ID + 1]; // out-of-bounds-read
}

// launch 64 16 ints:65 ints:64
kernel void ok_up_to_the_end(global const int *in, global int *out) {
    out[ID] = in[ID + 1];
}

// launch 64 0 ints:64
kernel void far_away(global int *out) {
    out[ID == 5 ? 900000000 : ID] = 1; // out-of-bounds-write
    *(out + ID - 1 - 64 * (ID > 0)) += 1; // out-of-bounds-write
}

// launch 1 1 ints:64 ints:64
kernel void into_the_neighbour(global int *one, global int *two) {
    one[((size_t)two - (size_t)one) / 4] = 7; // out-of-bounds-write
}

// launch 64 16 ints:64 ints:64
kernel void through_a_helper(global const int *in, global int *out) {
    out[ID] = get(in + 32, ID);
}

// launch 64 16 ints:64 ints:8
kernel void through_a_macro_a_result_and_a_condition(global int *large, global int *small) {
    AT(large, ID - 64) = 0; // out-of-bounds-write
    *advance(small, 8 + ID) = 0; // out-of-bounds-write
    (ID < 32 ? large : small)[ID]++; // out-of-bounds-write
}

// launch 64 16 ints:64 ints:8
kernel void ok_pointers_may_leave_and_come_back(global int *large, global int *small) {
    global int *one_based = large - 1, *chosen = ID < 8 ? small : 0;
    one_based[ID + 1] += peek(advance(large, 1000), ID - 1000);
    if (chosen) chosen[ID] = 9;
    for (global int *at = large + ID, *end = at + 1; at != end;) *at++ *= 2;
}

// launch 8 8 ints:64 ints:8
kernel void through_a_struct(global int *large, global int *small) {
    View views[2] = {{large, 0}, {small, 4}};
    View copy = views[1];
    copy.data[copy.start + ID] = 1; // out-of-bounds-write
    views[0].data -= 100;
    views[0].data[ID] = 1; // out-of-bounds-write
}

// launch 8 8 ints:64 ints:8
kernel void ok_stored_pointers(global int *large, global int *small) {
    View before = {large - 5000, 5000}, end = {small + 8, -8};
    global int *variable = large, *private *indirect = &variable;
    int own[4] = {1, 2, 3, 4}, *rows[2] = {own, own + 2};
    *indirect += 8;
    before.data[before.start + ID] = rows[ID & 1][1];
    end.data[end.start + ID] = variable[ID];
    *(global int *)((size_t)large + 64 + 4 * ID) = 3;
}

// launch 4 4 ints:48
kernel void fields(global Item *items) {
    items[ID].body[ID + 1] = 1; // out-of-bounds-write
    (items + ID + 4)->tail.y = 1; // out-of-bounds-write
}

// launch 4 4 ints:48 ints:48 ints:13
kernel void ok_structs(global Item *items, global Item *copies, global Packed *packed) {
    Item own = items[ID];
    own.body[ID] += packed[ID].values[ID % 3]++;
    own.tail = (float3)(1, 2, 3);
    items[ID].tail.zx = own.tail.xy;
    copies[ID].head = own.body[ID];
}

// launch 16 16 ints:62 ints:64
kernel void vectors(global int *short_one, global int4 *whole) {
    int4 all = vload4(ID, short_one); // out-of-bounds-read
    whole[ID + 16].w = all.x; // out-of-bounds-write
    vstore2((int2)(1), 31 + ID, short_one); // out-of-bounds-write
}

// launch 16 16 ints:65 ints:64 ints:48
kernel void ok_vectors(global int *in, global int4 *whole, global float *three) {
    whole[ID] = vload4(ID, in + 1) + *(global loose4 *)(in + 1 + 4 * ID);
    whole[ID].hi.x += 2;
    vstore3(convert_float3(whole[ID].xyz), ID, three);
    three[3 * ID] += vload_half(2 * ID, (global half *)in) * 0.25f;
}

// launch 16 16 ints:64 ints:8 ints:8
kernel void built_ins(global int *out, global int *counters, global float *parts) {
    atomic_inc(&counters[ID]); // out-of-bounds-write
    out[ID] = modf(1.5f, parts + ID); // out-of-bounds-write
}

// launch 16 16 ints:16 ints:16 ints:16
kernel void ok_built_ins(global int *out, global int *counters, global float *parts) {
    float cosine, sine = sincos(0.0f, &cosine);
    atomic_add(counters + ID % 4, ID);
    out[ID] = 4 * modf(1.5f, parts + ID) + sine + cosine;
}

// launch 16 16 ints:16 ints:8 local:32
kernel void every_address_space(global int *out, constant int *fixed, local int *given) {
    local int tile[8];
    int own[4] = {0}, scalar = 1;
    tile[ID] = 1; // out-of-bounds-write
    given[ID] = 1; // out-of-bounds-write
    own[ID] = 1; // out-of-bounds-write
    out[ID] = fixed[ID]; // out-of-bounds-read
    out[ID] += table[ID]; // out-of-bounds-read
    out[ID] += (&scalar)[ID] + own[0]; // out-of-bounds-read
}

// launch 8 8 ints:8 ints:8 local:32
kernel void ok_every_address_space(global int *out, constant int *fixed, local int *given) {
    local int tile[2][4];
    int own[4] = {0};
    tile[0][ID] = given[ID] = ID;
    barrier(CLK_LOCAL_MEM_FENCE);
    own[ID % 4] = tile[ID / 4][3 - ID % 4] + given[7 - ID];
    out[ID] = fixed[ID] + table[ID % 4] + own[1] + sizeof peek(out, 99);
}

// launch 4 4 null ints:4
kernel void null(global int *absent, global int *out) {
    global int *none = 0;
    out[ID] = absent[ID]; // null-access
    none[ID] = 1; // null-access
}

// launch 4 4 null ints:4
kernel void ok_null_is_tested(global int *absent, global int *out) {
    out[ID] = absent ? absent[ID] : 5;
}

// launch 4 4 ints:4
kernel void ok_private_array_as_vectors(global int *out) {
    volatile short odd[1] = {1}, values[2][16];
    for (int i = 0; i < 32; i++) values[i / 16][i % 16] = i + odd[0];
    out[ID] = ((volatile short16 *)values)[ID & 1].s3;
}

// launch 4 4 ints:64 ints:4
kernel void misaligned(global char *bytes, global int *out) {
    out[ID] = *(global int *)(bytes + 2); // misaligned-access
    ((global int4 *)(bytes + 68))[ID] = 0; // misaligned-access
}

// launch 4 4 ro:4 wo:4
kernel void forbidden(global int *readable, global int *writable) {
    readable[ID] = 1; // forbidden-access
    writable[ID] += 1; // forbidden-access
}

// launch 4 4 ro:4 wo:4
kernel void ok_allowed(global int *readable, global int *writable) {
    writable[ID] = readable[ID];
}

// launch 16 16 sub:16 host:16
kernel void other_kinds_of_buffer(global int *part, global int *own) {
    part[ID - 16] = 0; // out-of-bounds-write
    own[ID + 16] = 0; // out-of-bounds-write
}

// launch 16 16 sub:16 host:16
kernel void ok_other_kinds_of_buffer(global int *part, global int *own) {
    own[ID] = part[ID]++;
}

int next(global int *counter) { return ++*counter; }

// launch 1 1 ints:8 ints:8
kernel void ok_order_and_rounding(global int *numbers, global float *reals) {
    numbers[numbers[1]] = next(numbers + 1);
    numbers[3] += next(numbers + 3);
    reals[0] = 1.0f / 3;
    reals[1] = -1;
    reals[1] += reals[0] * (float)next(numbers + 2);
    numbers[7] = as_uchar(((global char *)numbers)[16]) + popcount(((global short *)numbers)[10]);
}
