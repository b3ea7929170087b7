// What a pass proves: the smallest error that would have been caught, and what was not checked.
// As in resolution.py, a check counts once in each dtype, with the finest resolution of its passing rows.

// As share in text.py.
function share(size) {
  const digits = (value) => Number(value.toPrecision(3));
  if (size < 1e-4) return digits(size).toExponential().replace(/e-(\d)$/, "e-0$1");
  return size < 10 ? `${digits(100 * size)}%` : String(digits(size));
}

// Of these items' checks and dtypes, the one that proves least. Undefined where no pass has a resolution.
function weakest(items) {
  const figures = items.flatMap((item) => item.finest.filter(Boolean));
  return figures.length ? Math.max(...figures) : undefined;
}

function median(sorted) {
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

const withoutVerdict = (counts) => counts.map((count, status) => (isVerdict(status) ? 0 : count));

function resolutionByDtype({ items, byDtype }) {
  const line = (counts, dtype) => {
    const sharp = items.filter((item) => item.finest[dtype]).sort((a, b) => a.finest[dtype] - b.finest[dtype]);
    const last = sharp.at(-1), name = values.dtype[dtype];
    const narrowed = name ? { dtype: name } : {};
    const unchecked = withoutVerdict(counts).flatMap((count, status) => (count
      ? [h("a.nowrap", { href: link({ ...narrowed, status: values.status[status] }) }, `${number(count)} ${values.status[status]}`)] : []));
    return [
      name || "whole checks",
      last ? share(median(sharp.map((item) => item.finest[dtype]))) : name && (counts[PASS] ? "no figure" : "no pass"),
      last && [share(last.finest[dtype]), " in ",
        h("a", { href: itemLink(last, narrowed) }, `${values.op[last.op]} ${values.check[last.check]} on ${values.backend[last.backend]}`)],
      commas(unchecked),
    ];
  };
  // The rows that stand for a whole check have no dtype, and come last.
  const lines = byDtype.flatMap((counts, dtype) => (total(dtype ? counts : withoutVerdict(counts)) ? [[counts, dtype]] : []))
    .sort(([, a], [, b]) => !a - !b);
  const selections = new Set(report.runs.map((run) => run.selection));
  return h("section.resolution.stacks",
    h("h2", "What a pass proves"),
    h("p.muted", "The smallest error that would have been caught, as a share of the right result."),
    table(["Dtype", "Median check", "Weakest check", "Rows not checked"], lines.map((pair) => line(...pair))),
    selections.size > 0 && !selections.has("") && h("p.muted", "The run was narrowed by ", h("code", [...selections].join(" or ")), "."));
}

// For one op on one backend. Its texts must have been loaded.
function resolutionOfCell(items) {
  const groups = items.map((item) => Map.groupBy(item.rows, (row) => columns.dtype[row]));
  const dtypes = [...values.dtype.keys()].filter((dtype) => dtype && groups.some((group) => group.has(dtype)));
  const figure = (item, rows, dtype) => {
    const counts = values.status.map((_, status) => rows.filter((row) => columns.status[row] === status).length);
    const status = values.status[rankOf(counts)];
    return rows.length > 0 && h("span.nowrap", { title: countsText(counts) }, mark(status), item.finest[dtype] && ` ${share(item.finest[dtype])}`);
  };
  const unchecked = Map.groupBy(
    items.flatMap((item) => item.rows).filter((row) => !isVerdict(columns.status[row])),
    (row) => `${get("status", row)}: ${textsOf(row).message.split("\n")[0] || "no reason given"}`);
  const reason = ([text, rows]) => h("li", h("a", { href: rowLink(rows[0]) }, plural(rows.length, "row")), ` ${text}`);
  return h("section.resolution",
    dtypes.length > 0 && [
      h("h2", "Smallest error that a pass would have caught"),
      table(["Check", ...dtypes.map((dtype) => values.dtype[dtype])], items.map((item, i) =>
        [values.check[item.check], ...dtypes.map((dtype) => figure(item, groups[i].get(dtype) ?? groups[i].get(0) ?? [], dtype))])),
    ],
    unchecked.size > 0 && [h("h2", "Not checked"), paged("unchecked", [...unchecked], 5, reason, (drawn) => h("ul.unchecked", drawn))]);
}
