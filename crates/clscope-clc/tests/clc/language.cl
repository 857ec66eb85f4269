/* Each construct of OpenCL C 2.0, and the extensions that Clang has. */
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define TWICE(x) ((x) + (x))
#define LANES(type, count) type##count

enum color { RED, GREEN = 'a', BLUE = GREEN << 1, };
typedef enum __attribute__((packed)) { SMALL = -1, LARGE = 300 } size_class;
typedef float wide __attribute__((ext_vector_type(8)));
typedef short spaced __attribute__((aligned(16)));
typedef struct node node;
typedef int row[3];

struct node {
    char tag;
    LANES(float, 3) position;
    global node *next;
    row cells[2];
    union {
        uchar bytes[BLUE % 5 + 1];
        struct { short low, high; };
    };
    spaced last;
};

typedef struct __attribute__((packed)) { char a; int b; long c __attribute__((aligned(2))); } packed;
typedef struct { char a; double b __attribute__((packed)); size_class c; } __attribute__((aligned(32))) padded;

#pragma pack(push, 2)
struct narrow { char a; int4 b; };
#pragma pack(pop)
struct plain { char a; int4 b; };

constant int count = sizeof(node) / sizeof(float4) + vec_step(float3);
constant float table[] = { 1, [4] = 2.5f, 3 };
constant char greeting[] = "a\tb\101" "\x41";
constant int2 pairs[] = { (int2)(1, 2), { 3, 4 } };
constant sampler_t nearest = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
atomic_int total;

int __attribute__((overloadable)) pick(int a) { return a; }
global float *__attribute__((overloadable)) pick(global float *a) { return a; }
static inline int (first)(const int values[2], int (*rows)[3], int *any) {
    return values[0] + (*rows)[1] + rows[1][2] + *any;
}

kernel __attribute__((reqd_work_group_size(8, 1, 1))) void memory(
    global node *restrict nodes, local volatile int *shared, constant packed *fixed, padded own,
    global struct narrow *narrow, global struct plain *plain, global float *out, global half *halves)
{
    local row rows[count];
    size_t id = get_global_id(0);
    int cells[2][3] = { { 1, 2, 3 }, { 4 } }, *cell = &cells[1][1];
    nodes[id].next->position.zx.y = table[id] + greeting[1] + pairs[1].y;
    (nodes + 1)->cells[1][2] = nodes->high + (*nodes).bytes[0] + nodes->last;
    2[shared] += rows[id][0] + fixed->b + fixed->c + own.b + own.c;
    narrow->b.hi = plain->b.odd;
    *pick(out + id) = pick(*cell++) + first(cells[0], cells, cell);
    *(id & 1 ? out : 0) = *(id ? cell : &cells[0][0]) + (out - &out[3]);
    *(global uchar *)out = to_global(cell)[0] + vload4(0, out).w + vload_half(0, halves);
    ((struct plain){ 1 }).a = ((int[]){ 1, 2 })[1] + sizeof(int[]){ 1, 2, 3 };
    atomic_fetch_add(&total, atomic_inc(shared));
}

kernel void arithmetic(global long *out, char c, uint u, float3 v, wide w, uchar16 b, double d,
                       read_only image2d_t image, read_only pipe int unread)
{
    typedef ushort T;
    __typeof__(u + c) same = (T)-c * (T)(u) - (u) - c;
    half h = 0.5h;
    out[0] = c + c * u >> 2 | u ^ 3 & ~c && !out || -1 < 1u == 4000000000 > 0xffffffff;
    out[1] = out[2] += c ? 1 << 33 : u ? TWICE(h) * 2 : d - 1e3 - 0x1p2f / (010 % 3);
    out[3] = (float4)(v.xy, 1, 2).s3 + (int2)(c).x + w.s7 + w[2] + b.sF + b.lo.even.s1 + v.hi.x;
    out[4] = (v < 1).x + (b + b).s0 + (b >> 1).s1 + (-b).s2 + (b == b).s3 + (v > 0 ? v : 1.0f).z;
    out[5] = read_imagef(image, nearest, (int2)(0)).a + convert_int3_sat(v).y + as_uint(v.x);
    out[6] = fmax(v, 0.0f).x + dot(v, v) + isnan(v).x + min(u, same) + native_sin(v.y), c++, --u;
    out[7] = ({ int T = 2; T * c; }) + (u ?: 3) + _Generic(u, uint: 1, default: 2.0) + true;
    out[8] = (uchar)300 + __alignof__(spaced) + __builtin_offsetof(node, last) + RED + LARGE;
    int (^add)(int) = ^int (int a) { return a + c; };
    out[9] = add(1) + __builtin_astype(u, float);
}

kernel void control(global int *out, int n)
{
    _Static_assert(sizeof(packed) == 14, "as declared");
    #pragma unroll 2
    for (int i = 0, j = n; i < j; i++, j--)
        if (i & 1) continue;
        else if (i > 8) break;
        else if (j) { if (n) out[i] = j; else out[j] = i; }
    __attribute__((opencl_unroll_hint(2)))
    while (n > 99) n /= 2;
    do n--; while (n > 50);
    switch (n) {
    case RED: case 1 ... 3: out[0] = 1;
    default: again: if (out[1]--) goto again;
    }
    for (;;) return;
}
