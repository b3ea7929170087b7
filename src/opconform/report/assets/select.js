// Which rows the filters leave, and their tallies.
//
// Search, backend, check and dtype narrow the rows that a mark stands for. Status and "only" merely pick
// among those, so that asking for passes cannot turn a failing cell green.

class Tally {
  counts = new Array(values.status.length).fill(0);
  rows = [];
  picked = 0;
  fresh = 0;
  composed = 0;
  worst = NaN;

  add(row, picked) {
    const status = columns.status[row];
    this.rows.push(row);
    this.counts[status]++;
    this.picked += picked;
    if (columns.change[row] === NEW_FAILURE) this.fresh++;
    if (isVerdict(status) && values.composed[columns.composed[row]]) this.composed++;
    if (status <= FAIL && !(ratios[row] <= this.worst) && ratios[row] >= 0) this.worst = ratios[row];
  }

  // As Group.status in items.py: the worst, except that what was cut short is no pass.
  get rank() {
    const worst = this.counts.findIndex(Boolean);
    return worst >= PASS && this.counts[NOT_RUN] ? NOT_RUN : worst;
  }
  get status() { return values.status[this.rank]; }
  get judged() { return total(this.counts.slice(CRASH, PASS + 1)); }
  get failures() { return total(this.counts.slice(0, FAIL + 1)); }
  get text() { return countsText(this.counts); }
}

const total = (numbers) => numbers.reduce((a, b) => a + b, 0);
const countsText = (counts) =>
  counts.flatMap((count, status) => (count ? `${number(count)} ${values.status[status]}` : [])).join(", ");
const sumCounts = (tallies) => values.status.map((_, status) => total(tallies.map((t) => t.counts[status])));

function allowed(field, now) {
  const chosen = now.getAll(field);
  return values[field].map((value) => !chosen.length || !value || chosen.includes(value));
}

// Every word must be found in one of the row's names.
function searcher(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean).slice(0, 30);
  if (!words.length) return () => true;
  const found = (text) => {
    const lower = (text ?? "").toLowerCase();
    return words.reduce((bits, word, i) => bits | (lower.includes(word) << i), 0);
  };
  const ops = report.ops.map((op) => found(`${op.name} ${op.family}`));
  const [backends, checks, cases, variants, knowns] =
    ["backend", "check", "case", "variant", "known"].map((field) => values[field].map(found));
  const all = 2 ** words.length - 1;
  return (row) => all === (ops[columns.op[row]] | backends[columns.backend[row]] | checks[columns.check[row]]
    | cases[columns.case[row]] | variants[columns.variant[row]] | knowns[columns.known[row]]);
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

// Gives cells[op][backend][check], a Tally wherever there are rows, and which rows are picked.
function select(now) {
  const [backends, checks, dtypes, statuses] = ["backend", "check", "dtype", "status"].map((f) => allowed(f, now));
  const matches = searcher(now.get("q") ?? "");
  const only = now.getAll("only");
  const rivals = backends.filter(Boolean).length > 1 ? backends : backends.map(() => true);
  const disputed = only.includes("disagree") ? disagreement(rivals) : () => true;
  const onlyNew = only.includes("new");
  const picks = (row) =>
    statuses[columns.status[row]] && (!onlyNew || columns.change[row] === NEW_FAILURE) && disputed(row);

  const cells = values.op.map(() => values.backend.map(() => []));
  const items = [];
  for (let row = 0; row < rowCount; row++) {
    const op = columns.op[row], backend = columns.backend[row], check = columns.check[row];
    if (!backends[backend] || !checks[check] || !dtypes[columns.dtype[row]] || !matches(row)) continue;
    const cell = cells[op][backend];
    if (!cell[check]) items.push((cell[check] = Object.assign(new Tally(), { op, backend, check })));
    cell[check].add(row, picks(row));
  }
  const used = (field) => [...new Set(items.map((item) => item[field]))].sort((a, b) => a - b);
  return { cells, items, picks, backends: used("backend"), checks: used("check") };
}

// New failures first, then the worst status, then the plainest case.
const byUrgency = (a, b) =>
  (columns.change[b] === NEW_FAILURE) - (columns.change[a] === NEW_FAILURE)
  || columns.status[a] - columns.status[b]
  || get("variant", a).length - get("variant", b).length
  || get("case", a).length - get("case", b).length;
