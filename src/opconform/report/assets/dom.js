// Small parts that every view uses. Text enters the page only as text nodes and attribute values.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

// h("a.mark.pass", {href}, "text", child); the attributes are optional, and false children are skipped.
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  return fill(node, children[0]?.constructor === Object ? children.shift() : {}, children);
}

const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const GLYPHS = {
  spec_error: "S", crash: "!", fail: "✕", known: "k", pass: "✓",
  inconclusive: "?", unsupported: "–", not_run: "…", unavailable: "∅",
};

const mark = (status) => h(`span.mark.${status}`, { role: "img", "aria-label": status }, GLYPHS[status]);
const labelled = (status, text = status) =>
  h("span.labelled", h(`span.mark.${status}`, { "aria-hidden": "true" }, GLYPHS[status]), text);

const NUMBERS = new Intl.NumberFormat("en");
const number = (count) => NUMBERS.format(count);
const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const commas = (nodes) => nodes.map((node, i) => [i > 0 && ", ", node]);
const pairs = (object) => Object.entries(object).map((pair) => pair.join(" ")).join(", ");

// Three digits; 1.0004 must not look like a pass, nor 0.9996 like a failure.
function short(value) {
  if (typeof value !== "number") return value;
  if (value === Infinity) return "> 1e38";
  if (value !== 0 && (value >= 1e4 || value < 1e-3)) return value.toExponential(1).replace("e+", "e");
  const rounded = Number(value.toPrecision(3));
  return String(rounded === 1 ? Number(value.toPrecision(8)) : rounded);
}

const tableRow = (cells) => h("tr", cells.map((cell) => h("td", cell)));

function tableOf(heads, drawn) {
  const top = h("tr", heads.map((head) => h("th", { scope: "col" }, head)));
  // In a narrow window a table may stack its cells, each behind its column's name.
  for (const line of drawn) for (const cell of line.cells) cell.dataset.head = top.cells[cell.cellIndex].textContent;
  return h("div.scroll", h("table.list", h("thead", top), h("tbody", drawn)));
}

const table = (heads, rows) => tableOf(heads, rows.map(tableRow));

const noMatch = () => h("p.empty", { role: "status" }, "No match: no row has all that the search and the filters ask for.");

const facts = (entries) =>
  h("dl", entries.filter(([, value]) => value).map(([name, value]) => [h("dt", name), h("dd", value)]));

// Does a slice of the tasks now, and the others between paints, for as long as `node` is in the page.
function inSlices(tasks, size, node) {
  tasks.splice(0, size).forEach((task) => task());
  if (tasks.length) requestAnimationFrame(() => setTimeout(() => node.isConnected && inSlices(tasks, size, node)));
}

function copyable(command) {
  const text = h("code", command);
  const button = h("button", { type: "button", "aria-live": "polite" }, "Copy");
  button.addEventListener("click", async () => {
    // A page served over plain HTTP has no clipboard; the selection is then left for the user to copy.
    getSelection().selectAllChildren(text);
    button.textContent = "Selected";
    await navigator.clipboard?.writeText(command).then(() => (button.textContent = "Copied"), () => {});
  });
  return h("div.command", text, button);
}
