// Which rows the filters leave, and their tallies.
//
// Search, backend, check and dtype narrow the rows that a mark stands for. Status and "only" merely pick
// among those, so that asking for passes cannot turn a failing cell green.

// As Group.status in items.py: the worst, except that what was cut short is no pass.
function rankOf(counts) {
  const worst = counts.findIndex(Boolean);
  return worst >= PASS && counts[NOT_RUN] ? NOT_RUN : worst;
}

// The rows that are left of one op, backend and check. They stand together in the columns.
class Item {
  counts = noCounts();
  // By dtype, the finest resolution of a passing row.
  finest = [];
  picked = 0;
  fresh = 0;
  composed = 0;

  constructor(first, keeps) {
    this.op = columns.op[first];
    this.backend = columns.backend[first];
    this.check = columns.check[first];
    this.first = this.last = first;
    this.keeps = keeps;
  }

  add(row, picked) {
    const status = columns.status[row];
    this.last = row;
    this.counts[status]++;
    if (picked) this.picked++;
    if (columns.change[row] === NEW_FAILURE) this.fresh++;
    if (isVerdict(status) && values.composed[columns.composed[row]]) this.composed++;
    const size = status === PASS && values.resolution[columns.resolution[row]], dtype = columns.dtype[row];
    if (size && !(this.finest[dtype] <= size)) this.finest[dtype] = size;
  }

  get rows() { return Array.from({ length: this.last - this.first + 1 }, (_, i) => this.first + i).filter(this.keeps); }
  get rank() { return rankOf(this.counts); }
  get status() { return values.status[this.rank]; }
  get judged() { return total(this.counts.slice(CRASH, PASS + 1)); }
  get failures() { return total(this.counts.slice(0, FAIL + 1)); }
  get text() { return countsText(this.counts); }
}

const noCounts = () => values.status.map(() => 0);
const total = (numbers) => numbers.reduce((a, b) => a + b, 0);
const countsText = (counts) =>
  counts.map((count, status) => count && `${number(count)} ${values.status[status]}`).filter(Boolean).join(", ");

function allowed(field, now) {
  const chosen = now.getAll(field);
  return values[field].map((value) => !chosen.length || !value || chosen.includes(value));
}

// Whether one of these backends is right and another wrong on a row's case, check and variant.
function disagreement(backends) {
  const key = (row) =>
    (columns.case[row] * values.check.length + columns.check[row]) * values.variant.length + columns.variant[row];
  const wrong = new Map();
  for (let row = 0; row < rowCount; row++) {
    if (isWrong(columns.status[row]) && backends[columns.backend[row]]) wrong.set(key(row), false);
  }
  for (let row = 0; row < rowCount; row++) {
    if (columns.status[row] === PASS && backends[columns.backend[row]] && wrong.has(key(row))) wrong.set(key(row), true);
  }
  return (row) => isVerdict(columns.status[row]) && wrong.get(key(row)) === true;
}

function filtersOf(now) {
  const [backends, checks, dtypes, statuses] = ["backend", "check", "dtype", "status"].map((f) => allowed(f, now));
  const matches = searcher(now.get("q"));
  const only = now.getAll("only");
  const rivals = backends.filter(Boolean).length > 1 ? backends : backends.map(() => true);
  const disputed = only.includes("disagree") && disagreement(rivals);
  const onlyNew = only.includes("new");
  return {
    keeps: (row) =>
      backends[columns.backend[row]] && checks[columns.check[row]] && dtypes[columns.dtype[row]] && (!matches || matches(row)),
    picks: (row) =>
      statuses[columns.status[row]] && (!onlyNew || columns.change[row] === NEW_FAILURE) && (!disputed || disputed(row)),
  };
}

// The rows of one op, or of all, from the first to just past the last.
const spanOf = (op) => (op === undefined ? [0, rowCount] : [columns.op.indexOf(op), columns.op.lastIndexOf(op) + 1]);

// Gives cells[op][backend][check], an Item wherever there are rows; each dtype's counts; and each fault's picked rows.
function select(now, onlyOp) {
  const { keeps, picks } = filtersOf(now);
  const cells = values.op.map(() => values.backend.map(() => []));
  const items = [], byDtype = values.dtype.map(noCounts), faults = new Map();
  const [start, end] = spanOf(onlyOp);
  for (let row = start; row < end; row++) {
    if (!keeps(row)) continue;
    const cell = cells[columns.op[row]][columns.backend[row]], check = columns.check[row];
    const picked = picks(row), fault = columns.fault[row];
    if (!cell[check]) items.push((cell[check] = new Item(row, keeps)));
    cell[check].add(row, picked);
    byDtype[columns.dtype[row]][columns.status[row]]++;
    if (!fault || !picked) continue;
    if (!faults.has(fault)) faults.set(fault, { picked: 0, fresh: 0 });
    faults.get(fault).picked++;
    faults.get(fault).fresh += columns.change[row] === NEW_FAILURE;
  }
  const used = (field) => [...new Set(items.map((item) => item[field]))].sort((a, b) => a - b);
  return { cells, items, picks, byDtype, faults, backends: used("backend"), checks: used("check") };
}

const isSmallest = (row) => get("fault", row)?.smallest === row;

// New failures first, then the worst status, then each fault's smallest case, then the plainest.
const byUrgency = (a, b) =>
  (columns.change[b] === NEW_FAILURE) - (columns.change[a] === NEW_FAILURE)
  || columns.status[a] - columns.status[b]
  || isSmallest(b) - isSmallest(a)
  || get("variant", a).length - get("variant", b).length
  || get("case", a).length - get("case", b).length;
