// Enough of CUDA to build the kernels with a C++17 compiler, and to run their threads one after another.

#include <cmath>
#include <cstddef>
#include <utility>

using std::exp;
using std::tanh;

#define __global__
#define __device__

struct Dim { unsigned x; };
static thread_local Dim gridDim, blockDim, blockIdx, threadIdx;

// As with cuLaunchKernel, `args` points at each argument's bytes. Their sizes are checked here too.
template <class... A, std::size_t... I>
bool run_grid(void (*kernel)(A...), std::index_sequence<I...>, unsigned blocks, unsigned threads,
              std::size_t count, void** args, const std::size_t* sizes) {
  if (count != sizeof...(A) || ((sizes[I] != sizeof(A)) || ...)) return false;
  gridDim.x = blocks;
  blockDim.x = threads;
  for (blockIdx.x = 0; blockIdx.x < blocks; ++blockIdx.x)
    for (threadIdx.x = 0; threadIdx.x < threads; ++threadIdx.x) kernel(*static_cast<A*>(args[I])...);
  return true;
}

template <class... A> std::index_sequence_for<A...> positions(void (*)(A...)) { return {}; }

#define LAUNCHER(kernel)                                                                             \
  extern "C" bool launch_##kernel(unsigned blocks, unsigned threads, std::size_t count, void** args, \
                                  const std::size_t* sizes) {                                        \
    return run_grid(kernel, positions(kernel), blocks, threads, count, args, sizes);                 \
  }
