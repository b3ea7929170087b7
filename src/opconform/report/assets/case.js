// A row's case: what its id says, with the defaults that the id leaves out.

const SEGMENTS = /(?:"(?:[^"\\]|\\.)*"|[^/"])+/g;
const TOKENS = /"(?:[^"\\]|\\.)*"|[^"[\]{},]+|[^]/g;

function splitSettings(segment) {
  const settings = [""];
  let depth = 0;
  for (const token of segment.match(TOKENS)) {
    depth += "[{".includes(token) - "]}".includes(token);
    if (token === "," && !depth) settings.push("");
    else settings[settings.length - 1] += token;
  }
  return settings.map((setting) => setting.split(/=(.*)/s, 2)).filter((pair) => pair.length === 2);
}

// Follows the grammar in ids.py. Null for an id in another form.
function parseCase(row) {
  const segments = get("case", row).match(SEGMENTS)?.slice(1) ?? [];
  if (!segments.includes(get("dtype", row))) return null;
  const found = { given: [], mixed: new Map(), layouts: { in: "c", gy: "c" }, regime: "normal" };
  for (const segment of segments) {
    const [name, value] = segment.split(":");
    if (segment.includes("=")) found.given = splitSettings(segment);
    else if (name === "in" || name === "gy") found.layouts[name] = value;
    else if (value) found.mixed.set(name, value);
    else if (segment !== get("dtype", row)) found.regime = segment;
  }
  const run = runOf(row);
  const defaults = run?.function ? Object.entries(run.arguments)
    : Object.entries(report.ops[columns.op[row]].params).map(([name, choices]) => [name, choices[0]]);
  return { ...found, params: new Map([...defaults, ...found.given]) };
}

// Merged runs may give one id different defaults.
const parsedCases = [];
const caseOf = (row) => (parsedCases[columns.case[row] * values.run.length + columns.run[row]] ??= parseCase(row));
const readsGy = (row) => ["backward", "double_backward"].includes(get("check", row));

// In words. The row's op must have been loaded.
function caseFacts(row) {
  const found = caseOf(row);
  if (!found) return [];
  const { params, given, mixed, layouts, regime } = found;
  const meaning = (kind, name) => [h("code", name), Object.hasOwn(report.words[kind], name) && `: ${report.words[kind][name]}`];
  const [kind, focus] = regime.split("@");
  const setting = ([name, value]) =>
    h("code.chip", given.some(([other]) => other === name) ? h("b", `${name}=${value}`) : `${name}=${value}`);
  const input = ([name, shape]) => h("code.chip", `${name} [${shape.join(", ")}]`, mixed.has(name) && ` ${mixed.get(name)}`);
  const copied = get("layout_reached", row) === false && ". The framework copied the strided array, so this layout was not tested.";
  // A model's call has its own arguments; its id only counts it.
  if (get("place", row)) return [["Values", "those that the model gave this call"]];
  return [
    ["Invalid call", get("check", row) === "invalid" && [h("code", get("variant", row)), ", made by changing this valid one"]],
    ["Params", params.size > 0 && [...params].map(setting)],
    ["Inputs", shapesOf(row) && Object.entries(shapesOf(row)).map(input)],
    ["Values", [meaning("regimes", kind), focus && [". Only ", h("code", focus), " has them"],
      !["example", "outside"].includes(kind) && h("span.small", "An input that has a range keeps to it.")]],
    ["Layout", [meaning("layouts", layouts.in), copied]],
    ["Layout of gy", readsGy(row) && meaning("layouts", layouts.gy)],
  ];
}
