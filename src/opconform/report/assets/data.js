// The results, as page.py packs them. A row is an index into the columns, which index into `values`.

const report = JSON.parse(document.getElementById("data").textContent);

function unpack(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

const unpackColumn = async ({ bytes, data }) =>
  new { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array }[bytes](await unpack(data).arrayBuffer());

const [values, ratios, notePlaces, ...unpacked] = await Promise.all([
  unpack(report.values).json(),
  unpack(report.ratios).arrayBuffer().then((buffer) => new Float32Array(buffer)),
  unpackColumn(report.notePlaces),
  ...Object.entries(report.columns).map(async ([field, packed]) => [field, await unpackColumn(packed)]),
]);
const columns = Object.fromEntries(unpacked);
const rowCount = ratios.length;

const get = (field, row) => values[field][columns[field][row]];

// Statuses are numbered worst first, and new failures are the first kind of change.
const [CRASH, FAIL, KNOWN, PASS, NOT_RUN] =
  ["crash", "fail", "known", "pass", "not_run"].map((status) => values.status.indexOf(status));
const NEW_FAILURE = 1;
const isVerdict = (status) => status >= CRASH && status <= PASS;
const isWrong = (status) => status >= CRASH && status <= KNOWN;

const notesOfOp = new Map();

async function noteOf(row) {
  const place = notePlaces[row];
  if (place < 2) return { message: place ? "The details were left out to keep this page small; results.json has them." : "" };
  const op = columns.op[row];
  if (!notesOfOp.has(op)) notesOfOp.set(op, unpack(report.notes[op]).json());
  const [[message, cause, change, traceback], detail] = (await notesOfOp.get(op))[place - 2];
  return { message, cause, change, traceback, detail };
}

// The same text as rerun_command in text.py.
function rerunCommand(row) {
  const quote = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`);
  const what = get("case", row) ? `--case ${quote(get("case", row))}` : `--op ${quote(get("op", row))}`;
  const files = report.backends[columns.backend[row]].option + report.ops[columns.op[row]].option;
  const options = report.runs[get("run", row) ?? 0]?.options ?? "";
  return `opconform run${files} ${what} --check ${get("check", row)}${options}`;
}
