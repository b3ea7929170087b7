// The fused LSTM cell: everything in a step but its matrix product.

// In the order of NAMES in nonlinearity.py.
enum Kind { LINEAR, SIGMOID, TANH, RELU, HARD_SIGMOID };

struct Nonlinearity {
  int64 kind;
  double slope;

  // Comparisons, because fmin and fmax drop a NaN.
  __device__ real operator()(real z) const {
    switch (kind) {
      case SIGMOID: return 1 / (1 + exp(-z));
      case TANH: return tanh(z);
      case RELU: return z < 0 ? 0 : z;
      case HARD_SIGMOID: z = z * (real)slope + (real)0.5; return z < 0 ? 0 : z > 1 ? 1 : z;
      default: return z;
    }
  }
};

struct CellActivations {
  Nonlinearity gate, candidate, output;
};

extern "C" __global__ void lstm_cell(int64 total, int64 cells, CellActivations squash, In from_h, In peepholes,
                                     Out h, Out cell, Out gates, Out squashed, int64 t) {
  FOR_EACH(index, total) {
    int64 n = index, k = pop(n, cells);
    real z[4], c = cell(t, n, k);
    for (int gate = 0; gate < 4; ++gate) z[gate] = gates(t, gate, n, k) + from_h(gate, n, k);
    if (peepholes.data) {
      z[0] += peepholes(0, k) * c;
      z[1] += peepholes(1, k) * c;
    }
    real i = squash.gate(z[0]), f = squash.gate(z[1]), g = squash.candidate(z[2]);
    c = f * c + i * g;
    if (peepholes.data) z[3] += peepholes(2, k) * c;
    real o = squash.gate(z[3]), s = squash.output(c);
    gates(t, 0, n, k) = i;
    gates(t, 1, n, k) = f;
    gates(t, 2, n, k) = g;
    gates(t, 3, n, k) = o;
    cell(t + 1, n, k) = c;
    squashed(t, n, k) = s;
    h(t + 1, n, k) = o * s;
  }
}
