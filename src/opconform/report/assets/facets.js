// A row's params, dtype, layouts and regime, and which of them a set of failures shares.

const SEGMENTS = /(?:"(?:[^"\\]|\\.)*"|[^/"])+/g;
const TOKENS = /"(?:[^"\\]|\\.)*"|[^]/g;

function splitSettings(segment) {
  const settings = [""];
  let depth = 0;
  for (const [token] of segment.matchAll(TOKENS)) {
    depth += "[{".includes(token) - "]}".includes(token);
    if (token === "," && !depth) settings.push("");
    else settings[settings.length - 1] += token;
  }
  return settings.map((setting) => setting.split(/=(.*)/s, 2)).filter((pair) => pair.length === 2);
}

// Follows the grammar in ids.py. Names that no param can have keep the two apart.
const facetsOfCase = new Map();

function caseFacets(row) {
  const id = get("case", row);
  if (facetsOfCase.has(id)) return facetsOfCase.get(id);
  const facets = new Map();
  const segments = id.match(SEGMENTS)?.slice(1) ?? [];
  if (segments.includes(get("dtype", row))) {
    for (const [name, choices] of Object.entries(report.ops[columns.op[row]].params)) facets.set(name, choices[0]);
    facets.set("value regime", "normal").set("input layout", "c").set("gy layout", "c");
    for (const segment of segments) {
      const [name, value] = segment.split(":");
      if (segment.includes("=")) for (const setting of splitSettings(segment)) facets.set(...setting);
      else if (value) facets.set({ in: "input layout", gy: "gy layout" }[name] ?? `dtype of ${name}`, value);
      else if (segment !== get("dtype", row)) facets.set("value regime", segment);
    }
  }
  facetsOfCase.set(id, facets);
  return facets;
}

function facetsOf(row) {
  const facets = new Map([["case dtype", get("dtype", row)], ...caseFacets(row)]);
  if (get("check", row) === "forward") facets.delete("gy layout");
  if (get("layout_reached", row) === false) {
    for (const name of ["input layout", "gy layout"]) {
      if ((facets.get(name) ?? "c") !== "c") facets.set(name, `${facets.get(name)} (copied: not tested)`);
    }
  }
  return facets.set("check variant", get("variant", row) || "plain");
}

const UNSET = "default";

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
    return { name, counts: [...counts.values()].sort((a, b) => b.bad / b.judged - a.bad / a.judged) };
  }).filter(({ counts }) => counts.length > 1 || counts[0].value.endsWith("not tested)"));
}

// The facets in which the failures keep to one or two values, the rarest first.
function shared(facets) {
  const share = ({ counts }) => total(counts.filter((c) => c.bad).map((c) => c.judged)) / total(counts.map((c) => c.judged));
  return facets
    .filter((facet) => facet.counts.filter((c) => c.bad).length <= 2 && share(facet) > 0 && share(facet) < 0.75)
    .sort((a, b) => share(a) - share(b))
    .map(({ name, counts }) => `${name} ${counts.filter((c) => c.bad).map((c) => c.value).join(" or ")}`);
}

// Where there are failures, known deviations are not mixed in with them.
const badness = (tally) =>
  tally.counts[CRASH] + tally.counts[FAIL]
    ? (row) => columns.status[row] <= FAIL
    : (row) => columns.status[row] === KNOWN;
