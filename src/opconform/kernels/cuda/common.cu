// Every kernel gathers: one thread computes one element of the result, in a fixed order. There are no
// atomics and no shared memory, so results are deterministic, and the same source builds for the host.
// The build defines `real` as float or double.

typedef long long int64;

// An array with its strides in elements, which may be zero or negative. launch.py fills it.
template <class T> struct View {
  T* data;
  int64 stride[6];

  __device__ T& operator()(int64 a, int64 b = 0, int64 c = 0, int64 d = 0, int64 e = 0, int64 f = 0) const {
    return data[a * stride[0] + b * stride[1] + c * stride[2] + d * stride[3] + e * stride[4] + f * stride[5]];
  }
};
typedef View<const real> In;
typedef View<real> Out;
typedef View<const int64> Indices;

#define FOR_EACH(i, total) \
  for (int64 i = (int64)blockIdx.x * blockDim.x + threadIdx.x; i < total; i += (int64)gridDim.x * blockDim.x)

// Takes the fastest coordinate off a flat index.
__device__ inline int64 pop(int64& index, int64 size) {
  int64 rest = index / size, coordinate = index - rest * size;
  index = rest;
  return coordinate;
}
