// The results, as page.py packs them. A row is an index into the columns, which index into `values`.

const report = JSON.parse(document.getElementById("data").textContent);

// Browsers before 2025 lack Uint8Array.fromBase64, which is several times as fast.
function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

const unpack = (text) =>
  new Response(new Response(Uint8Array.fromBase64?.(text) ?? fromBase64(text)).body.pipeThrough(new DecompressionStream("deflate")));

const unpackColumn = async ({ bytes, data }) =>
  new { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array }[bytes](await unpack(data).arrayBuffer());

const [values, ratios, ...unpacked] = await Promise.all([
  unpack(report.values).json(),
  unpack(report.ratios).arrayBuffer().then((buffer) => new Float32Array(buffer)),
  ...Object.entries(report.columns).map(async ([field, packed]) => [field, await unpackColumn(packed)]),
]);
const columns = Object.fromEntries(unpacked);
const rowCount = ratios.length;

const get = (field, row) => values[field][columns[field][row]];
const runOf = (row) => report.runs[get("run", row) ?? 0];

// Statuses are numbered worst first, and new failures are the first kind of change.
const [CRASH, FAIL, KNOWN, PASS, NOT_RUN] =
  ["crash", "fail", "known", "pass", "not_run"].map((status) => values.status.indexOf(status));
const NEW_FAILURE = 1;
const isVerdict = (status) => status >= CRASH && status <= PASS;
const isWrong = (status) => status >= CRASH && status <= KNOWN;

// Notes are unpacked when a view first needs them. The places in their columns are those of Notes in packing.py.
const LEFT_OUT = 1;
const notes = { texts: null, ops: new Map() };
const unpackJson = (text) => (text ? unpack(text).json() : []);

async function loadTexts() {
  notes.texts ??= await unpackJson(report.texts);
}

async function loadOp(op) {
  if (notes.ops.has(op)) return;
  const [details, shapes] = await Promise.all([report.details[op], report.shapes[op]].map(unpackJson));
  notes.ops.set(op, { details, shapes: new Map(Object.entries(shapes)) });
}

function textsOf(row) {
  const [message = "", traceback, change] = notes.texts[columns.text[row] - LEFT_OUT - 1] ?? [];
  return { message, traceback, change };
}

const detailOf = (row) => notes.ops.get(columns.op[row]).details[columns.detail[row] - LEFT_OUT - 1];
const shapesOf = (row) => notes.ops.get(columns.op[row]).shapes.get(get("case", row));

// The same text as rerun_command in text.py.
function rerunCommand(row) {
  const run = runOf(row), id = get("case", row), check = get("check", row);
  if (run?.call) return `${run.call}(${JSON.stringify(id)})`;
  const quote = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`);
  const what = id ? `--case ${quote(id)}` : `--op ${quote(get("op", row))}`;
  const specs = (check === "identity" && run?.specs) || report.ops[columns.op[row]].option;
  return `opconform run${report.backends[columns.backend[row]].option}${specs} ${what} --check ${check}${run?.options ?? ""}`;
}
