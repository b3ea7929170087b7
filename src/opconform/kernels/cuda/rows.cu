// Picking rows of a matrix, and its adjoint.

extern "C" __global__ void take_rows(int64 total, int64 width, In matrix, Indices rows, Out picked) {
  FOR_EACH(index, total) {
    int64 row = index, column = pop(row, width);
    picked(row, column) = matrix(rows(row), column);
  }
}

// Row r of the result sums the rows order[starts[r]] to order[starts[r + 1] - 1].
extern "C" __global__ void add_rows(int64 total, int64 width, In matrix, Indices order, Indices starts,
                                    Out sums) {
  FOR_EACH(index, total) {
    int64 row = index, column = pop(row, width);
    real sum = 0;
    for (int64 k = starts(row); k < starts(row + 1); ++k) sum += matrix(order(k), column);
    sums(row, column) = sum;
  }
}
