// One op: its definition, how much of the tolerance each backend uses, and its bindings.

function opView(op, selection) {
  const { name, family, summary, reference, params } = report.ops[op];
  const backends = selection.backends.filter((backend) => selection.cells[op][backend].length);
  const choices = (list) => list.map((value, i) => h("code.chip", i ? value : h("b", value)));
  return [
    crumbs(family && h("a", { href: link({ q: family }) }, family) || "ops", name),
    h("h1", name),
    summary && h("p", summary),
    reference && [h("h2", "Definition"), h("pre", reference)],
    Object.keys(params).length > 0 && facts(Object.entries(params).map(([param, list]) => [param, choices(list)])),
    h("h2", "Error over tolerance"),
    backends.length ? errorPlot(op, backends, selection) : noMatch(),
    bindings(op, values.backend),
  ];
}

function bindings(op, backends) {
  const found = report.ops[op].bindings.filter((binding) => backends.includes(binding.backend));
  return found.length > 0 && h("section", h("h2", "Bindings"), h("div.bindings", found.map((binding) =>
    h("figure",
      h("figcaption", h("b", binding.backend), binding.variant && ` ${binding.variant}`,
        h("span.badge", binding.composed ? "composed" : "native")),
      h("pre", binding.code)))));
}

// A logarithmic axis from 1e-4 to 1e3, in bins; the first and last also hold what lies beyond.
const PLOT = { low: -4, high: 3, binsADecade: 6, bin: 4, height: 24 };
const BINS = (PLOT.high - PLOT.low) * PLOT.binsADecade;
const NARROW = 0.5;
const plotX = (exponent) => (exponent - PLOT.low) * PLOT.binsADecade * PLOT.bin;

function errorPlot(op, backends, selection) {
  const rowsOf = (backend) => selection.cells[op][backend].flatMap((item) => item.rows)
    .filter((row) => isVerdict(columns.status[row]) && (ratios[row] >= 0 || isWrong(columns.status[row])));
  const groups = backends.map((backend) => Map.groupBy(rowsOf(backend), (row) => get("dtype", row)));
  const dtypes = values.dtype.filter((dtype) => groups.some((group) => group.has(dtype)));
  const checks = selection.checks.filter((check) => backends.some((backend) => selection.cells[op][backend][check]));
  const axis = () => svg("svg", { width: plotX(PLOT.high), height: 14, "aria-hidden": "true" },
    [[-3, "0.001"], [-1, "0.1"], [0, "1"], [2, "100"]].map(([exponent, text]) => svg("text", { x: plotX(exponent), y: 11 }, text)));
  const cell = (backend) => fillCell(cellLink(op, backend), op, backend, { ...selection, checks });
  return h("div.plot",
    h("p.legend", `Bars count rows, and right of the line is wrong. The number is the largest ratio; a pass above ${NARROW} is narrow.`),
    table(
      ["Backend", letters(checks), ...dtypes.map((dtype) => [h("div", dtype), axis()])],
      backends.map((backend, i) => [
        backendHead(backend), cell(backend), ...dtypes.map((dtype) => groups[i].has(dtype) && strip(groups[i].get(dtype))),
      ])));
}

function strip(rows) {
  const measured = (row) => ratios[row] >= 0;
  const size = (row) => (measured(row) ? ratios[row] : Infinity);
  const binOf = (row) => Math.min(Math.max(Math.ceil((Math.log10(size(row)) - PLOT.low) * PLOT.binsADecade) - 1, 0), BINS - 1);
  const worst = rows.reduce((a, b) => (size(b) > size(a) ? b : a));
  const narrow = columns.status[worst] === PASS && size(worst) > NARROW;
  const text = measured(worst) ? short(ratios[worst]) : get("symptom", worst) ?? get("status", worst);
  const bars = [...Map.groupBy(rows, binOf)].map(([bin, members]) => {
    const height = Math.min(PLOT.height, 6 + 3 * Math.log2(members.length));
    const status = values.status[members.reduce((rank, row) => Math.min(rank, columns.status[row]), PASS)];
    return svg("rect", { class: status, x: bin * PLOT.bin, y: PLOT.height - height, width: PLOT.bin - 1, height });
  });
  return h("a.strip", { href: rowLink(worst), title: `${plural(rows.length, "row")}; the largest is ${get("case", worst)}` },
    svg("svg", { width: plotX(PLOT.high), height: PLOT.height, "aria-hidden": "true" },
      svg("rect", { class: "beyond", x: plotX(0), width: plotX(PLOT.high) - plotX(0), height: PLOT.height }),
      bars, svg("line", { x1: plotX(0), x2: plotX(0), y2: PLOT.height })),
    h(narrow ? "span.small.narrow" : "span.small", text, narrow && " narrow"));
}
