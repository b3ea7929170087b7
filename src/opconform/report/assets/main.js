// Draws the view that the address names, and moves between views.

const PAGES = new Map([
  report.changes && ["changes", ["Changes", changesView]],
  report.deviations.length && ["known", [`Known deviations (${report.deviations.length})`, deviationsView]],
  report.coverage.lists.length && ["coverage", ["Coverage", coverageView]],
  ["run", ["What ran", runView]],
].filter(Boolean));

function view(now) {
  if (PAGES.has(now.get("view"))) return PAGES.get(now.get("view"))[1]();
  if (!now.has("op")) return overview(select(now), now);
  const op = values.op.indexOf(now.get("op")), backend = values.backend.indexOf(now.get("on"));
  if (op < 0 || (now.has("on") && backend < 0)) {
    return [crumbs(), h("h1", `This report has no ${now.get(op < 0 ? "op" : "on")}`)];
  }
  return backend < 0 ? opView(op, select(now, op)) : cellView(op, backend, select(now, op), now);
}

let latest;

// False if the reader moved on while it waited for its data.
async function render() {
  const now = (latest = address());
  const page = PAGES.has(now.get("view")) ? now.get("view") : null;
  const tab = (key, title) => h("a", { href: link({ view: key }), "aria-current": key === page && "page" }, title);
  document.querySelector("header nav").replaceChildren(tab(null, "Matrix"), ...[...PAGES].map(([key, [title]]) => tab(key, title)));
  form.hidden = page !== null;
  showFilters(now);
  main.ariaBusy = "true";
  await Promise.all([
    (now.has("on") || readsTexts(now.get("q"))) && loadTexts(),
    now.has("on") && loadOp(values.op.indexOf(now.get("op"))),
  ]);
  if (now !== latest) return false;
  main.replaceChildren();
  fill(main, { "aria-busy": "false" }, [view(now)]);
  fitFrames();
  document.title = `${main.querySelector("h1").lastChild.textContent} · opconform`;
  return true;
}

// The focus goes to where the reader left this view; else to the row that the address names, to the cell
// that the reader comes from, or to the heading. A page that has just been opened leaves it at the skip link.
async function arrive({ from, isFirst } = {}) {
  const place = history.state, namesRow = address().has("case");
  if (!(await render())) return;
  if (place?.scroll) return restorePlace(place);
  const origin = from?.has("op") && link({ op: from.get("op"), on: from.get("on") });
  const target = (namesRow && main.querySelector(".row[open] > summary"))
    || (origin && [...main.querySelectorAll(".matrix a")].find((a) => a.getAttribute("href") === origin));
  scrollTo(0, 0);
  if (!isFirst) focusOn(target || main.querySelector("h1"));
  if (target) (target.closest(".row") ?? target).scrollIntoView({ block: "nearest", inline: "nearest" });
}

function go(href, clicked) {
  const from = address();
  rememberPlace(clicked);
  history[href === (location.hash || "#") ? "replaceState" : "pushState"](null, "", href);
  arrive({ from });
}

addEventListener("popstate", () => arrive());
document.addEventListener("click", (event) => {
  const clicked = event.target.closest("a[href^='#']");
  if (!clicked || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // The skip link must leave the address as it is.
  if (clicked.matches(".skip")) main.querySelector("h1") && focusOn(main.querySelector("h1"));
  else go(clicked.getAttribute("href"), clicked);
});

const [firstRun] = report.runs;
document.getElementById("stamp").textContent = report.runs.length > 1
  ? `${report.runs.length} runs merged`
  : firstRun ? [firstRun.function, `tier ${firstRun.tier}`, `seed ${firstRun.seed}`, firstRun.started].filter(Boolean).join(" · ") : "";
buildFilters();
await arrive({ isFirst: true });
