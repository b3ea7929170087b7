// One row: a line that opens to why it did not pass, and how to run it again.

const rowPlace = (row) => ({ case: get("case", row), variant: get("variant", row) || null });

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
  const line = h("details.row", { open }, summary);
  line.addEventListener("toggle", async () => line.append(await rowBody(row)), { once: true });
  summary.addEventListener("click", () => {
    if (!line.open) history.replaceState(null, "", amended({ at: get("check", row), ...rowPlace(row) }));
  });
  return line;
}

async function rowBody(row) {
  const { message, cause, change, traceback, detail } = await noteOf(row);
  const [judged, elements] = get("judged", row);
  const id = get("known", row);
  // Only a model's call has these, and no command makes it again.
  const [module, source, call] = get("place", row) || [];
  const known = report.deviations.find((each) => each.id === id && each.backend === get("backend", row));
  return h("div.body",
    message && h("pre.message", message),
    traceback && h("pre.traceback", `Traceback, most recent call last:\n${traceback}`),
    facts([
      ["Status", get("status", row) + (change ? ` (${change})` : "")],
      ["Module", module && h("code", module)],
      ["Source", source && h("code", source)],
      ["Call", call && h("code", call)],
      ["Rule broken", get("rule", row)],
      ["Likely cause", cause],
      ["Known deviation", id && [h("b", id), known && ` (${known.kind}): ${known.cause}`]],
      ["Error / tolerance", ratios[row] >= 0 && short(ratios[row])],
      ["Smallest error caught", get("resolution", row)],
      ["Judged", judged != null && (elements == null ? plural(judged, "element") : `${number(judged)} of ${plural(elements, "element")}`)],
      ["Layout", get("layout_reached", row) === false && "The framework copied the strided array, so this layout was not tested."],
      ["Host", get("host", row)],
    ]),
    !call && copyable(rerunCommand(row)),
    detail && [
      h("h3", h("code", detail.tensor), ` of shape [${detail.shape.join(", ")}]: ${plural(detail.wrong, "wrong element")}`),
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

function heatMap({ heat, tensor }) {
  if (!heat.length) return null;
  const characters = [...heat.join("")];
  const wrong = characters.filter((character) => /[1-9!]/.test(character)).length;
  const key = (character, text) => h("span.labelled", h("span.heat", heatCell(character)), text);
  return h("figure",
    h("div.scroll", h("div.heat", {
      role: "img", "aria-label": `Error over ${tensor}: ${wrong} of ${characters.length} regions are wrong`,
      style: `grid-template-columns: repeat(${heat[0].length}, max-content)`,
    }, characters.map(heatCell))),
    h("figcaption.legend",
      h("span", "Last axis runs across"), key("0", "within tolerance"), key("2", "over by up to 10², and so on"),
      characters.includes("!") && key("!", "not finite"), characters.includes(".") && key(".", "not judged")));
}
