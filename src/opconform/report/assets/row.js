// One row: a line that opens to why it did not pass, and how to run it again.

function rowLine(row, open) {
  const change = get("change", row);
  const tags = [
    get("place", row)?.[0], get("variant", row), get("composed", row) && "composed", get("layout_reached", row) === false && "layout copied",
    get("known", row), get("symptom", row) !== "value" && get("symptom", row),
  ];
  const summary = h("summary",
    mark(get("status", row)),
    h("span.case", h("code", get("case", row) || `every case of ${get("op", row)}`),
      change && (columns.change[row] === NEW_FAILURE ? h("span.badge.new", "new") : h("span.badge", change.toLowerCase())),
      tags.filter(Boolean).map((tag) => h("span.badge", tag))),
    h("span.ratio", { title: "error / tolerance" }, ratios[row] >= 0 && short(ratios[row])));
  const line = h("details.row", { open }, summary, open && rowBody(row));
  summary.addEventListener("click", (event) => {
    event.preventDefault();
    toggleRow(line, row);
  });
  return line;
}

// One row is open at a time, so that the address can say which.
function toggleRow(line, row) {
  const opens = !line.open, top = line.getBoundingClientRect().top;
  for (const other of main.querySelectorAll(".row[open]")) {
    other.open = false;
    other.querySelector(".body").remove();
  }
  if (opens) fill(line, { open: true }, [rowBody(row)]);
  scrollBy(0, line.getBoundingClientRect().top - top);
  remember({}, amended(opens ? rowPlace(row) : { ...NO_ROW, open: "none" }));
}

// As tensor_of in text.py: a derivative is filed under its input's or its output's name.
function tensorInWords(row, name) {
  const derivative = !get("inner", row) && report.words.derivatives[get("check", row)];
  return [derivative && `The ${derivative} of `, h("code", name)];
}

function rowBody(row) {
  const { message, traceback, change } = textsOf(row), detail = detailOf(row);
  const [judged, elements] = get("judged", row);
  const id = get("known", row);
  // Only a model's call has these.
  const [module, source, call] = get("place", row) || [];
  const known = report.deviations.find((each) => each.id === id && each.backend === get("backend", row));
  const isCut = columns.text[row] === LEFT_OUT || columns.detail[row] === LEFT_OUT;
  return h("div.body",
    message && h("pre.message", message),
    traceback && h("pre.traceback", `Traceback, most recent call last:\n${traceback}`),
    isCut && h("p.muted", "Some details were left out to keep this page small; results.json has them."),
    h("div.findings", facts([
      ["Status", get("status", row) + (change ? ` (${change})` : "")],
      ["Module", module && h("code", module)],
      ["Source", source && h("code", source)],
      ["Call", call && h("code", call)],
      ["Rule broken", get("rule", row)],
      ["Likely cause", get("cause", row)],
      ["Known deviation", id && [h("b", id), known && ` (${known.kind}): ${known.cause}`]],
      ["Error / tolerance", ratios[row] >= 0 && short(ratios[row])],
      ["Smallest error caught", get("resolution", row) && share(get("resolution", row))],
      ["Judged", judged != null && (elements == null ? plural(judged, "element") : `${number(judged)} of ${plural(elements, "element")}`)],
      ["Host", get("host", row)],
    ])),
    h("div.about", facts(caseFacts(row))),
    copyable(rerunCommand(row)),
    detail && [
      h("h3", tensorInWords(row, detail.tensor), `, of shape [${detail.shape.join(", ")}]: ${plural(detail.wrong, "wrong element")}`),
      h("div.evidence", worstElements(detail), heatMap(detail)),
    ]);
}

function worstElements({ worst }) {
  const exact = (value) => (Object.is(value, -0) ? "-0" : String(value));
  return worst.length > 0 && table(["Worst at", "Expected", "Actual", "Tolerance"], worst.map((element) =>
    [`[${element.index.join(", ")}]`, exact(element.expected), exact(element.actual), short(element.tolerance)]
      .map((text) => h("code.nowrap", text))));
}

// The characters are those of Detail.heat in results.py.
function heatCell(character) {
  const [kind, text, title] = /[1-9]/.test(character)
    ? [`over${Math.ceil(character / 3)}`, character, `over by up to 1e${character}`]
    : { 0: ["within", "", "within tolerance"], "!": ["infinite", "!", "not finite"] }[character] ?? ["unjudged", "·", "not judged"];
  return h(`span.${kind}`, { title }, text);
}

function heatMap({ heat }) {
  if (!heat.length) return null;
  const characters = [...heat.join("")];
  const wrong = characters.filter((character) => /[1-9!]/.test(character)).length;
  const key = (character, text) => h("span.labelled", h("span.heat", heatCell(character)), text);
  return h("figure",
    h("div.scroll", h("div.heat", {
      role: "img", "aria-label": `Heat map: ${wrong} of ${characters.length} regions are wrong`,
      style: `grid-template-columns: repeat(${heat[0].length}, max-content)`,
    }, characters.map(heatCell))),
    h("figcaption.legend",
      h("span", "Last axis runs across"), key("0", "within tolerance"), key("2", "over by up to 10², and so on"),
      characters.includes("!") && key("!", "not finite"), characters.includes(".") && key(".", "not judged")));
}
