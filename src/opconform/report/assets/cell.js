// One op on one backend: its checks, what the failures share, and the cases.

const crumbs = (...parts) => h("p.crumbs", h("a", { href: link() }, "Matrix"), parts.map((part) => [" / ", part]));

function cellView(op, backend, selection, now) {
  const { name, versions, device } = report.backends[backend];
  const items = selection.cells[op][backend].filter(Boolean);
  const heading = [
    crumbs(h("a", { href: link({ op: values.op[op] }) }, values.op[op]), name),
    h("h1", `${values.op[op]} on ${name}`),
    h("p.muted", [pairs(versions), device].filter(Boolean).join(" · ")),
  ];
  const named = now.has("case") ? rowNamed(op, backend, now) : undefined;
  const missing = now.has("case") && named === undefined
    && h("p.empty", "This run has no row for ", h("code", now.get("case") || values.op[op]), ".");
  if (!items.length) return [heading, missing, strayRow(named), noMatch()];
  const item = items.find(({ check }) => values.check[check] === now.get("at"))
    ?? items.toSorted((a, b) => !!b.picked - !!a.picked || !!b.fresh - !!a.fresh || a.rank - b.rank)[0];

  const facet = now.get("facet"), value = now.get("is"), fault = values.fault[Number(now.get("fault"))];
  const rows = item.rows
    .filter((row) => selection.picks(row) && (!fault || get("fault", row) === fault))
    .filter((row) => facet === null || (facetsOf(row).get(facet) ?? UNSET) === value)
    .sort(byUrgency);
  const opensFirst = !now.has("case") && !now.has("open") && rows.length > 0 && columns.status[rows[0]] !== PASS;
  const opened = opensFirst ? rows[0] : named;
  // Or another filter would make another row the first.
  if (opensFirst) remember({}, amended(rowPlace(opened)));
  const narrowing = facet !== null ? ` with ${facet} ${value} ` : fault && ` in which ${fault.headline} `;

  return [
    heading,
    h("nav.tabs", { "aria-label": "Checks" }, items.map((each) =>
      h("a", { href: itemLink(each), "aria-current": each === item && "true" },
        h("b", labelled(each.status, values.check[each.check]), each.fresh > 0 && h("span.badge.new", "new")),
        h("span.small", each.text)))),
    h("div.columns",
      h("section.cases",
        missing, !rows.includes(opened) && strayRow(opened),
        h("h2", plural(rows.length, "row"), narrowing && [narrowing, h("a", { href: itemLink(item) }, "show all")]),
        rows.length ? paged("rows", rows, Math.max(50, rows.indexOf(opened) + 1), (row) => rowLine(row, row === opened)) : noMatch()),
      h("aside", facetPanel(item, facet, value), resolutionOfCell(items), bindings(op, [name]))),
  ];
}

// Whatever the filters.
function rowNamed(op, backend, now) {
  for (let [row, end] = spanOf(op); row < end; row++) {
    const isInItem = columns.backend[row] === backend && get("check", row) === (now.get("at") ?? get("check", row));
    if (isInItem && get("case", row) === now.get("case") && get("variant", row) === (now.get("variant") ?? "")) return row;
  }
}

const strayRow = (row) => row !== undefined
  && h("section", h("h2", `The opened row of ${get("check", row)}, which the filters leave out`), h("div", rowLine(row, true)));

function facetPanel(item, chosenFacet, chosenValue) {
  const isBad = badness(item);
  const facets = breakdown(item.rows, isBad);
  const bad = item.rows.filter((row) => isVerdict(columns.status[row]) && isBad(row)).length;
  const chip = (name, { value, judged, bad: wrong }) =>
    h(`a.chip${!wrong ? "" : item.failures ? ".bad" : ".explained"}`, {
      href: amended({ at: values.check[item.check], facet: name, is: value, fault: null, ...NO_ROW }),
      "aria-current": name === chosenFacet && value === chosenValue && "true",
      style: `--share: ${(100 * wrong) / judged}%`,
    }, h("span", value), h("span.small", bad ? `${wrong}/${judged}` : judged));
  return facets.length > 0 && h("section.facets",
    h("h2", bad ? "What the failures share" : "What was judged"),
    bad > 0 && h("p.finding", bad === item.judged ? "Every case fails" : pattern(facets), "."),
    facts(facets.map(({ name, counts }) => [name, counts.map((count) => chip(name, count))])));
}
