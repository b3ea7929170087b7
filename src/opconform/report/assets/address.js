// The address holds the whole view, as in #op=tanh&on=torch&at=backward&dtype=float32.

const FILTERS = ["q", "backend", "check", "dtype", "status", "only"];

const address = () => new URLSearchParams(location.hash.slice(1));

// A link to another view under the present filters; `place` may override those, and null drops one.
function link(place = {}) {
  const next = new URLSearchParams([...address()].filter(([key]) => FILTERS.includes(key) && !(key in place)));
  for (const [key, value] of Object.entries(place)) {
    for (const each of [value ?? []].flat()) next.append(key, each);
  }
  return `#${next}`;
}

// A link to the present view, with some keys changed.
function amended(changes) {
  const now = address();
  return link({ ...Object.fromEntries([...now.keys()].map((key) => [key, now.getAll(key)])), ...changes });
}

const NO_FILTERS = Object.fromEntries(FILTERS.map((key) => [key, null]));

const itemLink = ({ op, backend, check }, more) =>
  link({ op: values.op[op], on: values.backend[backend], at: values.check[check], ...more });

// Without a case, a cell opens its first failure; "open=none" says that the reader closed it.
const NO_ROW = { case: null, variant: null, open: null };
const rowPlace = (row) => ({ ...NO_ROW, at: get("check", row), case: get("case", row), variant: get("variant", row) || null });
const rowLink = (row) => link({ op: get("op", row), on: get("backend", row), ...rowPlace(row) });
