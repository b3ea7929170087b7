// A row's params, dtype, layouts and regime, and which of them a set of failures shares.

const paramFacet = (name) => (["dtype", "regime", "layout", "variant"].includes(name) ? `param ${name}` : name);

function caseFacets(row) {
  const found = caseOf(row);
  return !found ? [] : [
    ...[...found.params].map(([name, value]) => [paramFacet(name), value]),
    ["regime", found.regime], ["layout", found.layouts.in], ["gy layout", found.layouts.gy],
    ...[...found.mixed].map(([name, dtype]) => [`dtype of ${name}`, dtype]),
  ];
}

function facetsOf(row) {
  const facets = new Map([["dtype", get("dtype", row)], ...caseFacets(row)]);
  if (get("check", row) === "forward") facets.delete("gy layout");
  if (get("layout_reached", row) === false) {
    for (const name of ["layout", "gy layout"]) {
      if ((facets.get(name) ?? "c") !== "c") facets.set(name, `${facets.get(name)} (copied: not tested)`);
    }
  }
  return facets.set("variant", get("variant", row) || "plain");
}

const UNSET = "default";
const worstFirst = (a, b) => b.bad / b.judged - a.bad / a.judged || a.value.localeCompare(b.value);

// For each facet that varies among the verdicts, each value's count of verdicts and of wrong ones.
function breakdown(rows, isBad) {
  const judged = rows.filter((row) => isVerdict(columns.status[row])).map((row) => [isBad(row), facetsOf(row)]);
  const names = new Set(judged.flatMap(([, facets]) => [...facets.keys()]));
  return [...names].map((name) => {
    const counts = new Map();
    for (const [bad, facets] of judged) {
      const value = facets.get(name) ?? UNSET;
      if (!counts.has(value)) counts.set(value, { value, judged: 0, bad: 0 });
      counts.get(value).judged++;
      counts.get(value).bad += bad;
    }
    return { name, counts: [...counts.values()].sort(worstFirst) };
  }).filter(({ counts }) => counts.length > 1 || counts[0].value.endsWith("not tested)"));
}

// The facets in which the failures keep to one or two values, or to values that mostly fail; the rarest first.
function shared(facets) {
  const sum = (counts, field) => total(counts.map((count) => count[field]));
  return facets
    .map(({ name, counts }) => {
      const hit = counts.filter((count) => count.bad);
      return { name, hit, share: sum(hit, "judged") / sum(counts, "judged") };
    })
    .filter(({ hit, share }) =>
      share > 0 && (hit.length <= 2 ? share < 0.75 : share < 0.5 && 2 * sum(hit, "bad") >= sum(hit, "judged")))
    .sort((a, b) => a.share - b.share)
    .map(({ name, hit }) => {
      const listed = hit.slice(0, 3).map((count) => count.value).join(" or ");
      return `${name} ${listed}${hit.length > 3 ? ` or ${hit.length - 3} more` : ""}`;
    });
}

// Failures of several causes share nothing, but each cause may have a value with which every case fails.
const fatal = (facets) => facets
  .flatMap(({ name, counts }) => counts.filter((c) => c.bad === c.judged && c.bad > 2).map((c) => ({ name, ...c })))
  .sort((a, b) => b.bad - a.bad)
  .map(({ name, value }) => `${name} ${value}`);

function pattern(facets) {
  const [common, always] = [shared(facets), fatal(facets)];
  const [lead, parts] = common.length ? ["Every failure has ", common]
    : always.length ? ["Every case fails with ", always.slice(0, 3)]
    : ["No single value sets the failures apart", []];
  return [lead, parts.slice(0, 4).map((text, i) => [i > 0 && (common.length ? ", " : " or "), h("b", text)])];
}

// Where there are failures, known deviations are not mixed in with them.
const badness = (item) =>
  item.counts[CRASH] + item.counts[FAIL]
    ? (row) => columns.status[row] <= FAIL
    : (row) => columns.status[row] === KNOWN;
