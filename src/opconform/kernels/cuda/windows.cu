// im2col, col2im and pooling. engine.py says what each kernel computes, and windows.py what an Axis is.

struct Axis {
  int size, kernel, stride, dilation, before, count;

  // The element under a tap, or -1 in the padding.
  __device__ int element(int window, int tap) const {
    int at = window * stride + tap * dilation - before;
    return at >= 0 && at < size ? at : -1;
  }
  // The windows that span an element are first(at) to last(at).
  __device__ int first(int at) const {
    int beyond = at + before - (kernel - 1) * dilation;
    return beyond <= 0 ? 0 : (beyond - 1) / stride + 1;
  }
  __device__ int last(int at) const {
    int window = (at + before) / stride;
    return window < count ? window : count - 1;
  }
  // The tap of such a window that is on the element, or -1 if dilation steps over it.
  __device__ int tap(int window, int at) const {
    int offset = at + before - window * stride;
    return dilation == 1 ? offset : offset % dilation ? -1 : offset / dilation;
  }
};

struct Window {
  Axis rows, columns;
  int channels;
};

struct Place {
  int64 n;
  int c, row, column;

  __device__ Place(int64 index, int channels, int height, int width) {
    column = pop(index, width);
    row = pop(index, height);
    c = pop(index, channels);
    n = index;
  }
};

__device__ inline Place window_at(int64 index, const Window& w) {
  return Place(index, w.channels, w.rows.count, w.columns.count);
}

__device__ inline Place pixel_at(int64 index, const Window& w) {
  return Place(index, w.channels, w.rows.size, w.columns.size);
}

__device__ inline real read(const In& image, const Window& w, const Place& p, int i, int j, real padding) {
  int row = w.rows.element(p.row, i), column = w.columns.element(p.column, j);
  return row < 0 || column < 0 ? padding : image(p.n, p.c, row, column);
}

// The sum of term(kernel row, kernel column, window row, window column) over the taps on a pixel.
template <class Term> __device__ real sum_over_taps_on(const Place& p, const Window& w, Term term) {
  int top = w.rows.first(p.row), bottom = w.rows.last(p.row);
  int left = w.columns.first(p.column), right = w.columns.last(p.column);
  real sum = 0;
  for (int r = top; r <= bottom; ++r) {
    int i = w.rows.tap(r, p.row);
    if (i < 0) continue;
    for (int q = left; q <= right; ++q) {
      int j = w.columns.tap(q, p.column);
      if (j >= 0) sum += term(i, j, r, q);
    }
  }
  return sum;
}

extern "C" __global__ void im2col(int64 total, Window w, In image, Out patches) {
  FOR_EACH(index, total) {
    Place p = window_at(index, w);
    for (int i = 0; i < w.rows.kernel; ++i)
      for (int j = 0; j < w.columns.kernel; ++j)
        patches(p.n, p.c, i, j, p.row, p.column) = read(image, w, p, i, j, 0);
  }
}

extern "C" __global__ void col2im(int64 total, Window w, In patches, Out image) {
  FOR_EACH(index, total) {
    Place p = pixel_at(index, w);
    image(p.n, p.c, p.row, p.column) =
        sum_over_taps_on(p, w, [&](int i, int j, int r, int q) { return patches(p.n, p.c, i, j, r, q); });
  }
}

extern "C" __global__ void window_sum(int64 total, Window w, In image, Out pooled) {
  FOR_EACH(index, total) {
    Place p = window_at(index, w);
    real sum = 0;
    for (int i = 0; i < w.rows.kernel; ++i)
      for (int j = 0; j < w.columns.kernel; ++j) sum += read(image, w, p, i, j, 0);
    pooled(p.n, p.c, p.row, p.column) = sum;
  }
}

// NVRTC has no header that names infinity, so the padding is an argument.
extern "C" __global__ void max_pool(int64 total, Window w, In image, double padding, Out pooled,
                                    View<int64> taps) {
  FOR_EACH(index, total) {
    Place p = window_at(index, w);
    real best = padding;
    int64 tap = 0;
    for (int i = 0; i < w.rows.kernel; ++i)
      for (int j = 0; j < w.columns.kernel; ++j) {
        real x = read(image, w, p, i, j, padding);
        if (best == best && !(x <= best)) {  // x is larger, or the first NaN
          best = x;
          tap = (int64)i * w.columns.kernel + j;
        }
      }
    pooled(p.n, p.c, p.row, p.column) = best;
    taps(p.n, p.c, p.row, p.column) = tap;
  }
}

extern "C" __global__ void pick_taps(int64 total, Window w, In image, Indices taps, Out pooled) {
  FOR_EACH(index, total) {
    Place p = window_at(index, w);
    int64 i = taps(p.n, p.c, p.row, p.column), j = pop(i, w.columns.kernel);
    pooled(p.n, p.c, p.row, p.column) = read(image, w, p, i, j, 0);
  }
}

extern "C" __global__ void place_taps(int64 total, Window w, In pooled, Indices taps, Out image) {
  FOR_EACH(index, total) {
    Place p = pixel_at(index, w);
    image(p.n, p.c, p.row, p.column) = sum_over_taps_on(p, w, [&](int i, int j, int r, int q) {
      return taps(p.n, p.c, r, q) == (int64)i * w.columns.kernel + j ? pooled(p.n, p.c, r, q) : (real)0;
    });
  }
}
