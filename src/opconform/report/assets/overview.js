// The first view: the run's verdict, its distinct faults, what its passes prove, and the matrix.

function overview(selection, now) {
  const notices = report.notices.length > 0 && h("section",
    h("h2", "Notices"), paged("notices", report.notices, 4, (text) => h("li", text), (drawn) => h("ul.notices", drawn)));
  const picked = total(selection.items.map((item) => item.picked));
  return [
    verdict(),
    FILTERS.some((key) => now.has(key)) && (picked
      ? h("p.matches", { role: "status" }, `The filters leave ${number(picked)} of ${plural(rowCount, "row")}. The verdict above is that of the whole run.`)
      : noMatch()),
    faultList(selection),
    h("div.halves", picked > 0 && resolutionByDtype(selection), notices),
    picked > 0 && matrixSection(selection),
  ];
}

// Of the whole run, whatever the filters.
function verdict() {
  const { status, text, reasons } = report.verdict;
  const counts = values.status.map(() => 0);
  for (let row = 0; row < rowCount; row++) counts[columns.status[row]]++;
  return h("section.verdict",
    h("h1", labelled(status, text)),
    reasons.length > 0 && h("ul.notices.reasons", reasons.map((reason) => h("li", reason))),
    h("p.counts", counts.map((count, i) => count > 0 && h("a",
      { href: link({ ...NO_FILTERS, status: values.status[i] }) }, labelled(values.status[i], `${number(count)} ${values.status[i]}`)))),
    report.changes && h("p",
      h("a", { href: link({ view: "changes" }) }, `Against the baseline: ${report.changes.headline}`),
      h("span.small", report.changes.baseline)));
}

function faultList({ faults }) {
  const found = [...faults].sort(([a], [b]) => a - b);
  return found.length > 0 && h("section.faults",
    h("h2", "What is broken"),
    paged("faults", found, 6, faultCard, (drawn) => h("div.cards", drawn)));
}

function faultCard([fault, { picked, fresh }]) {
  const { smallest, headline, evidence, checks, cause, common } = values.fault[fault];
  const [op, backend, check] = ["op", "backend", "check"].map((field) => get(field, smallest));
  const size = total(Object.values(checks));
  const rowsIn = (at, text) => h("a", { href: link({ op, on: backend, at, fault }) }, text);
  const rows = checks[check] === size ? rowsIn(check, plural(size, "row"))
    : [`${plural(size, "row")}: `, commas(Object.entries(checks).map(([at, count]) => rowsIn(at, `${number(count)} ${at}`)))];
  return h("article.fault",
    h("h3", h("a", { href: rowLink(smallest) }, labelled(get("status", smallest), `${op} ${check} on ${backend}: ${headline}`)),
      fresh > 0 && h("span.badge.new", fresh < picked ? `${number(fresh)} new` : "new")),
    facts([
      ["Fails in", [rows, picked < size && `; the filters leave ${number(picked)}`]],
      ["Only when", common.length > 0 && h("b", common.join("; "))],
      ["Likely cause", cause && h("b", cause)],
      ["Module", get("place", smallest)?.[0] && h("code", get("place", smallest)[0])],
      ["Smallest case", [h("code", get("case", smallest) || op), get("variant", smallest) && h("span.badge", get("variant", smallest)),
        h("span.small", evidence)]],
    ]),
    copyable(rerunCommand(smallest)));
}
