// Which rows a search finds.

const NAMED = ["op", "backend", "check", "dtype", "known"];
const lower = (text) => (text ?? "").toLowerCase();
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const wordsOf = (query) => lower(query).split(/\s+/).filter(Boolean);

const names = new Set([...NAMED.flatMap((field) => values[field]), ...report.ops.map((op) => op.family)].map(lower));
const readsTexts = (query) => wordsOf(query).length > 1 || wordsOf(query).some((word) => !names.has(word));

// Asks once for each of a column's values, and only for those that a row has.
function byValue(field, test) {
  const column = columns[field], answers = [];
  return (row) => (answers[column[row]] ??= test(row));
}

const anyOf = (tests) => (row) => tests.some((test) => test(row));

// A name finds only itself: float16 is not bfloat16, nor elu gelu, nor backward double_backward.
const nameTest = (word) => anyOf([
  ...NAMED.map((field) => byValue(field, (row) => lower(get(field, row)) === word)),
  byValue("op", (row) => lower(report.ops[columns.op[row]].family) === word),
  byValue("case", (row) => get("case", row).includes(`:${word}`) && [...(caseOf(row)?.mixed.values() ?? [])].includes(word)),
]);

function caseText(row) {
  const found = caseOf(row);
  const unsaid = found ? [...[...found.params].map((pair) => pair.join("=")), found.regime, `in:${found.layouts.in}`] : [];
  return [get("case", row), ...unsaid].join(" ");
}

// axis=1 is found neither in axis=10 nor in channel_axis=1.
function patternOf(text) {
  const start = /^\w+=/.test(text) ? "(?<!\\w)" : /^\d/.test(text) ? "(?<!\\d)" : "";
  return new RegExp(start + escaped(text).replaceAll(" ", "\\s+") + (/\d$/.test(text) ? "(?!\\.?\\d)" : ""), "i");
}

const saidTests = (pattern) => [
  byValue("cause", (row) => pattern.test(get("cause", row) ?? "")),
  byValue("text", (row) => columns.text[row] > LEFT_OUT && [textsOf(row).message, textsOf(row).traceback].some((text) => pattern.test(text))),
];

function wordTest(word) {
  const pattern = patternOf(word);
  const inField = (field) => byValue(field, (row) => pattern.test(get(field, row) ?? ""));
  return anyOf([
    byValue("case", (row) => pattern.test(caseText(row))),
    byValue("op", (row) => pattern.test(`${get("op", row)} ${report.ops[columns.op[row]].family}`)),
    ...["backend", "check", "variant", "known", "symptom", "place"].map(inField),
    ...saidTests(pattern),
  ]);
}

// A row needs every word, or else the whole phrase in what it says.
function searcher(query) {
  const words = wordsOf(query);
  if (!words.length) return null;
  const tests = words.map((word) => (names.has(word) ? nameTest(word) : wordTest(word)));
  const hasAll = (row) => tests.every((test) => test(row));
  return words.length > 1 ? anyOf([hasAll, ...saidTests(patternOf(words.join(" ")))]) : hasAll;
}
