// The views that are plain tables: changes, known deviations, coverage, and what ran where.

function changesView() {
  const heads = ["Check", "Backend", "Rows", "The check in the baseline", "The check now", "Such as"];
  const line = (change) => {
    const name = `${change.op} ${change.check}`;
    const place = { op: change.op, on: change.backend, at: change.check, case: change.case, variant: change.variant || null };
    const present = values.op.includes(change.op) && values.backend.includes(change.backend);
    return tableRow([
      present ? h("a", { href: link({ ...NO_FILTERS, ...place }) }, name) : name,
      change.backend, number(change.size), ...change.counts,
      [h("code", change.case), change.variant && h("span.badge", change.variant), h("span.small", change.note)],
    ]);
  };
  return [
    h("h1", "Changes against the baseline"),
    h("p.baseline", "The baseline is ", h("b", report.changes.baseline), "."),
    h("p", `In rows: ${report.changes.headline}.`),
    Object.entries(report.changes.sections).map(([title, changes]) => changes.length > 0 && h("section.changes.stacks",
      h("h2", title), paged(title, changes, 30, line, (drawn) => tableOf(heads, drawn)))),
  ];
}

function deviationsView() {
  const line = (known) => [
    [h("a", { href: link({ ...NO_FILTERS, q: known.id, backend: known.backend }) }, known.id),
      known.stale && h("span.badge.new", "explains nothing"),
      h("span.small", [known.kind, known.versions].filter(Boolean).join(", "))],
    [h("div.cause", known.cause), known.example && h("code.small", known.example)],
    number(known.matched), number(known.explained), number(known.passing),
  ];
  return [
    h("h1", "Known deviations"),
    h("p.muted", "An entry that matches many rows which pass is wider than its fault."),
    [...Map.groupBy(report.deviations, (known) => known.backend)].map(([backend, entries]) => h("section.deviations.stacks",
      h("h2", backend), table(["Deviation", "Cause", "Matches", "Explains", "Pass"], entries.map(line)))),
  ];
}

function coverageView() {
  const { states, lists } = report.coverage;
  const named = (list, backend, name) => {
    const specs = new Map(Object.entries(list.specs)).get(name) ?? [];
    const reason = new Map(Object.entries(list.reasons)).get(name);
    if (!specs.length) return h("code", { title: reason }, name);
    const renamed = (op) => (op === name ? name : `${name} (${op})`);
    return commas(specs.map((op) => h("a", { href: link({ ...NO_FILTERS, view: null, op, on: backend }) }, renamed(op))));
  };
  const ofBackend = (list, [backend, digits]) => [h("h3", backend), states.map(([state, meaning], digit) => {
    const names = list.ops.filter((_, i) => digits[i] === String(digit));
    return names.length > 0 && h("details", { open: state === "fail" },
      h("summary", h("b", `${number(names.length)} ${state}`), `: ${meaning}`),
      h("p", commas(names.map((name) => named(list, backend, name)))));
  })];
  return [
    h("h1", "Coverage"),
    lists.map((list) => h("section.coverage",
      h("h2", list.title), h("p.muted", `${plural(list.ops.length, "op")}: ${list.source}.`),
      Object.entries(list.states).map((pair) => ofBackend(list, pair)))),
  ];
}

function runView() {
  const settings = (object) => Object.entries(object).map(([name, value]) => h("code.chip", `${name}=${value}`));
  return [
    h("h1", "What ran"),
    report.runs.map((run) => h("section", h("h2", run.host || "Run"), facts([
      ["Made by", run.function && h("code", `opconform.${run.function}`)], ["Started", run.started], ["Took", run.seconds], ["Tier", run.tier],
      ["Seed", run.seed], ["Partial", run.partial], ["Processor", run.processor], ["Platform", run.platform],
      ["Versions", pairs(run.versions)], ["Settings", Object.keys(run.settings).length > 0 && settings(run.settings)],
    ]))),
    h("h2", "Backends"),
    table(["Backend", "Versions", "Device", "Settings", "Known deviations in"], report.backends.map((backend) => [
      [h("b", backend.name), backend.source !== backend.name && h("code.small", backend.source)],
      backend.unavailable ? labelled("unavailable", backend.unavailable) : pairs(backend.versions),
      backend.device, settings(backend.settings), h("code", backend.known_file),
    ])),
  ];
}
