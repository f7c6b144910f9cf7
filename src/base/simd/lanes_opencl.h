/* lanes.h in OpenCL C, with one lane, and the little of C's library that kernels use. A lane is the first
 * element of a two-element vector, since only vectors compare to -1. Compilers drop the second. */
#pragma once

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF

typedef uchar uint8_t;
typedef int int32_t;
typedef uint uint32_t;
typedef long int64_t;
typedef ulong uint64_t;

#define fabsf fabs
#define floorf floor
#define sqrtf sqrt
#define smoothstep smoothstep_float /* OpenCL has one of its own */

#define LANES 1
#define KERNEL(name) name##_opencl
#define LANES_INLINE static inline __attribute__((always_inline))

typedef float2 Floats;
typedef int2 Ints;
typedef uint2 Words;

LANES_INLINE Floats splat(float value) { return (Floats)(value); }
LANES_INLINE Ints splat_int(int32_t value) { return (Ints)(value); }
LANES_INLINE Floats lanes_load(__global const float *source) { return splat(*source); }
LANES_INLINE void lanes_store(__global float *target, Floats values) { *target = values.x; }
LANES_INLINE Ints lanes_count_from(int first) { return splat_int(first); }

LANES_INLINE Floats lanes_to_floats(Ints values) { return splat((float)values.x); }
LANES_INLINE Ints lanes_to_ints(Floats values) { return splat_int((int)values.x); }
LANES_INLINE Ints lanes_bits(Floats values) { return as_int2(values); }
LANES_INLINE Floats lanes_from_bits(Ints bits) { return as_float2(bits); }
LANES_INLINE Words lanes_unsigned(Ints values) { return as_uint2(values); }
LANES_INLINE Ints lanes_signed(Words values) { return as_int2(values); }

LANES_INLINE Ints lanes_select_ints(Ints mask, Ints yes, Ints no) { return splat_int(mask.x ? yes.x : no.x); }
LANES_INLINE Floats lanes_select(Ints mask, Floats yes, Floats no) { return splat(mask.x ? yes.x : no.x); }
LANES_INLINE Floats lanes_keep(Ints mask, Floats values) { return splat(mask.x ? values.x : 0.0f); }
LANES_INLINE bool lanes_any(Ints mask) { return mask.x != 0; }
LANES_INLINE bool lanes_all(Ints mask) { return mask.x != 0; }

LANES_INLINE Floats lanes_min(Floats a, Floats b) { return splat(a.x < b.x ? a.x : b.x); }
LANES_INLINE Floats lanes_max(Floats a, Floats b) { return splat(a.x > b.x ? a.x : b.x); }
LANES_INLINE Floats lanes_abs(Floats values) { return splat(fabs(values.x)); }
LANES_INLINE Floats lanes_sqrt(Floats values) { return splat(sqrt(values.x)); }
LANES_INLINE Ints lanes_floor(Floats values) { return splat_int((int)floor(values.x)); }
LANES_INLINE Floats lanes_round_down(Floats values) { return splat(floor(values.x)); }
LANES_INLINE Floats lanes_add_pairs(Floats first, Floats second) { return first + second; }

LANES_INLINE Floats lanes_gather(__global const float *values, Ints indices)
{
    return splat(values[indices.x]);
}
#define lanes_gather_near lanes_gather
