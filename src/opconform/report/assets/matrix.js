// The first view: the verdict, what failed, and the op x backend matrix.

const itemLink = ({ op, backend, check }) =>
  link({ op: values.op[op], on: values.backend[backend], at: values.check[check] });

function matrixView(selection) {
  const { items } = selection;
  const failing = items.filter((item) => item.failures)
    .sort((a, b) => !!b.fresh - !!a.fresh || a.rank - b.rank || a.op - b.op || a.backend - b.backend || a.check - b.check);
  const picked = failing.filter((item) => item.picked);
  return [
    verdict(items, failing),
    report.notices.length > 0 && paged(report.notices, 4, (some) => h("ul.notices", some.map((text) => h("li", text)))),
    picked.length > 0 && h("section.failures", { "aria-label": "Failures" }, paged(picked, 6, failureTable)),
    items.some((item) => item.picked) ? [legend(selection), matrix(selection)] : h("p.empty", "No rows match."),
  ];
}

function verdict(items, failing) {
  const counts = sumCounts(items);
  const judged = items.filter((item) => item.judged);
  const distinct = (some, field) => new Set(some.map((item) => item[field])).size;
  const scope = (some) => `${plural(distinct(some, "op"), "op")} on ${plural(distinct(some, "backend"), "backend")}`;
  const fresh = failing.filter((item) => item.fresh).length;
  const partial = counts[NOT_RUN] || report.partial;
  const narrowed = ["q", "backend", "check", "dtype"].some((key) => address().has(key));
  const [status, headline] =
    failing.length ? ["fail", `${plural(failing.length, "failing check")}${fresh ? `, ${number(fresh)} new` : ""}: ${scope(failing)}`]
    : !judged.length ? ["not_run", "Nothing was checked"]
    : partial ? ["not_run", `No failure in a partial run of ${scope(judged)}`]
    : ["pass", `No ${counts[KNOWN] ? "unexplained " : ""}failure in ${scope(judged)}`];
  return h("section.verdict",
    h("h1", labelled(status, headline), narrowed && h("span.badge", "filtered")),
    h("p.counts", counts.map((count, i) => count > 0 &&
      h("a", { href: link({ status: values.status[i] }) }, labelled(values.status[i], `${number(count)} ${values.status[i]}`)))),
    report.changes && h("p", h("a", { href: link({ view: "changes" }) }, `Against the baseline: ${report.changes.headline}`)));
}

function failureTable(items) {
  return table(["Failing check", "Backend", "Rows", "Error / tolerance", "Pattern"], items.map((item) => {
    const failures = item.rows.filter((row) => columns.status[row] <= FAIL);
    const symptoms = [...new Set(failures.map((row) => get("symptom", row)))].filter((s) => s && s !== "value");
    const common = item.counts[0] ? "The spec is at fault"
      : failures.length < item.judged ? pattern(breakdown(item.rows, badness(item))) : "Every case fails";
    return [
      [h("a", { href: itemLink(item) }, labelled(item.status, `${values.op[item.op]} ${values.check[item.check]}`)),
        item.fresh > 0 && h("span.badge.new", "new")],
      values.backend[item.backend],
      h("span.nowrap", `${number(item.failures)} of ${number(item.judged + item.counts[0])}`),
      [item.worst > 1 && `up to ${short(item.worst)}`, ...symptoms].filter(Boolean).join(", "),
      h("span.muted", common),
    ];
  }));
}

function legend({ checks }) {
  return h("p.legend",
    checks.map((check) => h("span", h("b", report.letters[check]), ` ${values.check[check]}`)),
    h("span", "Beside the marks: rows judged, and ", h("b", "†"), " if composed from other ops"));
}

const letters = (checks) => h("span.marks.letters", { "aria-hidden": "true" },
  checks.map((check) => h("span", { title: values.check[check] }, report.letters[check])));

function backendHead(backend) {
  const { name, versions, device, unavailable } = report.backends[backend];
  return [
    h("span.name", name),
    h("span.small", { title: pairs(versions) }, unavailable ? "unavailable" : Object.values(versions)[0]),
    device && h("span.small.device", device),
  ];
}

function cellLink(op, backend, { cells, checks }) {
  const cell = cells[op][backend];
  const items = cell.filter(Boolean);
  if (!items.length) return null;
  const [judged, composed, fresh, picked] =
    ["judged", "composed", "fresh", "picked"].map((field) => total(items.map((item) => item[field])));
  const how = !composed ? "" : composed < judged ? "partly composed" : "composed";
  const lines = items.map((item) => `${values.check[item.check]}: ${item.text}`);
  const label = [`${values.op[op]} on ${values.backend[backend]}`, fresh && "new failure", how, ...lines].filter(Boolean);
  const idle = items.every((item) => item.rank > PASS && item.status === items[0].status && !item.judged);
  const glyph = (item) => item ? h(`span.mark.${item.status}`, GLYPHS[item.status]) : h("span.mark");
  return h(`a.cell${picked ? "" : ".dim"}${fresh ? ".fresh" : ""}`, {
    href: link({ op: values.op[op], on: values.backend[backend] }),
    title: label.join("\n"), "aria-label": label.join("; "), tabindex: -1,
  }, idle ? h("span.small", labelled(items[0].status)) : [
    h("span.marks", checks.map((check) => glyph(cell[check]))),
    h("span.small", number(judged), how && (composed < judged ? "(†)" : "†")),
  ]);
}

function matrix(selection) {
  const { items, backends, checks } = selection;
  const fresh = new Set(items.filter((item) => item.fresh).map((item) => item.op));
  const ops = [...new Set(items.filter((item) => item.picked).map((item) => item.op))]
    .sort((a, b) => fresh.has(b) - fresh.has(a) || a - b);
  const groups = Map.groupBy(ops, (op) => (fresh.has(op) ? "New failures" : report.ops[op].family || "ops"));
  const grid = h("table.matrix", { "aria-label": "Ops by backend; the arrow keys move between cells", style: `--checks: ${checks.length}` },
    h("thead", h("tr", h("td"), backends.map((b) => h("th", { scope: "col" }, backendHead(b), letters(checks))))),
    [...groups].map(([family, members]) => h("tbody",
      h("tr.family", h("th", { scope: "rowgroup", colspan: backends.length + 1 }, h("span", family))),
      members.map((op) => h("tr.op",
        h("th", { scope: "row" },
          h("a", { href: link({ op: values.op[op] }), title: report.ops[op].summary, tabindex: -1 }, values.op[op])),
        backends.map((backend) => h("td", cellLink(op, backend, selection))))))));
  walkWithArrows(grid);
  // Headers stick to the window, unless the matrix is wider and must scroll in a frame of its own.
  const frame = h("div.frame", grid);
  new ResizeObserver(() => frame.classList.toggle("wide", grid.offsetWidth > frame.offsetWidth)).observe(frame);
  return frame;
}

// The matrix is one stop for the tab key.
function walkWithArrows(grid) {
  let stop = grid.querySelector("a");
  stop.tabIndex = 0;
  grid.addEventListener("focusin", ({ target }) => {
    stop.tabIndex = -1;
    (stop = target).tabIndex = 0;
  });
  grid.addEventListener("keydown", (event) => {
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const rows = [...grid.querySelectorAll("tr.op")];
    let row = rows.indexOf(stop.closest("tr")), column = stop.parentElement.cellIndex, cell;
    do cell = rows[(row += step[0])]?.cells[(column += step[1])];
    while (cell && !cell.firstChild);
    cell?.firstChild.focus();
  });
}
