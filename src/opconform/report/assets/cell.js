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
  if (!items.length) return [heading, h("p.empty", "No rows match.")];
  const item = items.find(({ check }) => values.check[check] === now.get("at"))
    ?? items.toSorted((a, b) => !!b.picked - !!a.picked || !!b.fresh - !!a.fresh || a.rank - b.rank)[0];

  const facet = now.get("facet"), value = now.get("is");
  const rows = item.rows
    .filter((row) => selection.picks(row) && (facet === null || (facetsOf(row).get(facet) ?? UNSET) === value))
    .sort(byUrgency);
  const asked = rows.findIndex((row) => get("case", row) === now.get("case") && get("variant", row) === (now.get("variant") ?? ""));
  if (asked > 0) rows.unshift(...rows.splice(asked, 1));
  const opened = asked >= 0 || columns.status[rows[0]] !== PASS ? rows[0] : null;

  return [
    heading,
    h("nav.tabs", { "aria-label": "Checks" }, items.map((each) =>
      h("a", { href: itemLink(each), "aria-current": each === item && "true" },
        h("b", labelled(each.status, values.check[each.check]), each.fresh > 0 && h("span.badge.new", "new")),
        h("span.small", each.text)))),
    h("div.columns",
      h("section.cases",
        h("h2", plural(rows.length, "row"), facet !== null && [` with ${facet} ${value} `, h("a", { href: itemLink(item) }, "show all")]),
        paged(rows, 50, (some) => h("div", some.map((row) => rowLine(row, row === opened))))),
      h("aside", facetPanel(item, facet, value), bindings(op, [name]))),
  ];
}

function facetPanel(item, chosenFacet, chosenValue) {
  const isBad = badness(item);
  const facets = breakdown(item.rows, isBad);
  const bad = item.rows.filter((row) => isVerdict(columns.status[row]) && isBad(row)).length;
  const chip = (name, { value, judged, bad: wrong }) =>
    h(`a.chip${!wrong ? "" : item.failures ? ".bad" : ".explained"}`, {
      href: amended({ at: values.check[item.check], facet: name, is: value, case: null, variant: null }),
      "aria-current": name === chosenFacet && value === chosenValue && "true",
      style: `--share: ${(100 * wrong) / judged}%`,
    }, h("span", value), h("span.small", bad ? `${wrong}/${judged}` : judged));
  return facets.length > 0 && h("section.facets",
    h("h2", bad ? "What the failures share" : "What was judged"),
    bad > 0 && h("p.finding", bad === item.judged ? "Every case fails" : pattern(facets), "."),
    facts(facets.map(({ name, counts }) => [name, counts.map((count) => chip(name, count))])));
}
