// The op x backend matrix.

// An op that none of the backends binds has no line of its own.
function matrixSection(selection) {
  const picked = selection.items.filter((item) => item.picked);
  const isBound = (item) => !report.ops[item.op].unbound.includes(values.backend[item.backend]);
  const bound = new Set(selection.items.filter(isBound).map((item) => item.op));
  const ops = [...new Set(picked.map((item) => item.op))].sort((a, b) => a - b);
  const [shown, others] = [true, false].map((wanted) => ops.filter((op) => bound.has(op) === wanted));
  const where = selection.backends.length > 3 ? "any backend" : selection.backends.map((b) => values.backend[b]).join(" or ");
  const checks = selection.checks.filter((check) => selection.items.some((item) => item.check === check && bound.has(item.op)));
  return h("section",
    shown.length > 0 && [legend(checks), matrix(shown, { ...selection, checks })],
    others.length > 0 && h("details.unbound",
      h("summary", `Not checked, for want of a binding in ${where}: ${plural(others.length, "op")}`),
      h("p", others.map((op) => [h("a", { href: link({ op: values.op[op] }) }, values.op[op]), " "]))));
}

function legend(checks) {
  return h("p.legend",
    checks.map((check) => h("span", h("b", report.letters[check]), ` ${values.check[check]}`)),
    h("span", "Beside the marks: rows judged, ", h("b", "†"), " if composed from other ops, and the smallest error caught by the weakest pass"));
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

const cellLink = (op, backend, attributes) =>
  h("a.cell", { href: link({ op: values.op[op], on: values.backend[backend] }), ...attributes });

function fillCell(node, op, backend, { cells, checks }) {
  const cell = cells[op][backend];
  const items = cell.filter(Boolean);
  const [judged, composed, fresh, picked] =
    ["judged", "composed", "fresh", "picked"].map((field) => total(items.map((item) => item[field])));
  const how = !composed ? "" : composed < judged ? "partly composed" : "composed";
  const lines = items.map((item) => `${values.check[item.check]}: ${item.text}`);
  const caught = weakest(items);
  const label = [
    `${values.op[op]} on ${values.backend[backend]}`, fresh && "new failure", how, ...lines,
    caught && `the weakest pass catches an error of ${share(caught)}`,
  ].filter(Boolean);
  const idle = items.every((item) => item.rank > PASS && item.status === items[0].status && !item.judged);
  const glyph = (item) => item ? h(`span.mark.${item.status}`, GLYPHS[item.status]) : h("span.mark");
  node.classList.toggle("dim", !picked);
  node.classList.toggle("fresh", fresh > 0);
  return fill(node, { title: label.join("\n"), "aria-label": label.join("; ") }, idle ? [h("span.small", labelled(items[0].status))] : [
    h("span.marks", checks.map((check) => glyph(cell[check]))),
    h("span.small.judged", number(judged), how && (composed < judged ? "(†)" : "†")),
    caught && h("span.small.caught", share(caught)),
  ]);
}

// More than fill a large screen. A cell's size does not depend on its marks, so the others can wait.
const CELLS_AT_ONCE = 600;

function matrix(shown, selection) {
  const { items, backends, checks } = selection;
  const fresh = new Set(items.filter((item) => item.fresh).map((item) => item.op));
  const ops = shown.toSorted((a, b) => fresh.has(b) - fresh.has(a));
  const groups = Map.groupBy(ops, (op) => (fresh.has(op) ? "New failures" : report.ops[op].family || "ops"));
  const fillings = [];
  const cell = (op, backend) => {
    if (!selection.cells[op][backend].length) return null;
    const node = cellLink(op, backend, { tabindex: -1 });
    fillings.push(() => fillCell(node, op, backend, selection));
    return node;
  };
  const grid = h("table.matrix", { "aria-label": "Ops by backend; the arrow keys move between cells", style: `--checks: ${checks.length}` },
    h("thead", h("tr", h("td"), backends.map((b) => h("th", { scope: "col" }, backendHead(b), letters(checks))))),
    [...groups].map(([family, members]) => h("tbody",
      h("tr.family", h("th", { scope: "rowgroup", colspan: backends.length + 1 }, h("span", family))),
      members.map((op) => h("tr.op",
        h("th", { scope: "row" },
          h("a", { href: link({ op: values.op[op] }), title: report.ops[op].summary, tabindex: -1 }, values.op[op])),
        backends.map((backend) => h("td", cell(op, backend))))))));
  inSlices(fillings, CELLS_AT_ONCE, grid);
  walkWithArrows(grid);
  return h("div.frame", grid);
}

// Headers stick to the window, unless the matrix is wider and must scroll in a frame of its own.
function fitFrames() {
  for (const frame of main.querySelectorAll(".frame")) frame.classList.toggle("wide", frame.firstChild.offsetWidth > frame.offsetWidth);
}
addEventListener("resize", fitFrames);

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
