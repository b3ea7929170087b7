// Draws the view that the address names.

const main = document.querySelector("main");
const PAGES = new Map([
  report.changes && ["changes", ["Changes", changesView]],
  report.deviations.length && ["known", [`Known deviations (${report.deviations.length})`, deviationsView]],
  ["run", ["What ran", runView]],
].filter(Boolean));

function view(now) {
  if (PAGES.has(now.get("view"))) return PAGES.get(now.get("view"))[1]();
  if (!now.has("op")) return matrixView(select(now));
  const op = values.op.indexOf(now.get("op")), backend = values.backend.indexOf(now.get("on"));
  if (op < 0 || (now.has("on") && backend < 0)) {
    return [crumbs(), h("h1", `This report has no ${now.get(op < 0 ? "op" : "on")}`)];
  }
  return backend < 0 ? opView(op, select(now)) : cellView(op, backend, select(now), now);
}

function render() {
  const now = address();
  const page = PAGES.has(now.get("view")) ? now.get("view") : null;
  const tab = (key, title) => h("a", { href: link({ view: key }), "aria-current": key === page && "page" }, title);
  document.querySelector("header nav").replaceChildren(tab(null, "Matrix"), ...[...PAGES].map(([key, [title]]) => tab(key, title)));
  form.hidden = page !== null;
  showFilters(now);
  main.replaceChildren();
  fill(main, { "aria-busy": "false" }, [view(now)]);
  document.title = `${main.querySelector("h1").lastChild.textContent} · opconform`;
}

// The focus goes to the link that leads back to where the reader was, else to the heading.
addEventListener("hashchange", ({ oldURL }) => {
  const was = new URLSearchParams(new URL(oldURL).hash.slice(1));
  render();
  const origin = was.has("op") && link({ op: was.get("op"), on: was.get("on") });
  const back = [...main.querySelectorAll(".matrix a")].find((a) => a.getAttribute("href") === origin);
  if (back) {
    back.focus({ preventScroll: true });
    back.scrollIntoView({ block: "nearest", inline: "nearest" });
  } else {
    fill(main.querySelector("h1"), { tabindex: -1 }, []).focus({ preventScroll: true });
    scrollTo(0, 0);
  }
});

const [firstRun] = report.runs;
document.getElementById("stamp").textContent = report.runs.length > 1
  ? `${report.runs.length} runs merged`
  : firstRun ? [`tier ${firstRun.tier}`, `seed ${firstRun.seed}`, firstRun.started].filter(Boolean).join(" · ") : "";
buildFilters(render);
render();
