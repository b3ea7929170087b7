// The search box and filters. They are built once, so that they keep the focus while the view changes.

const form = document.getElementById("filters");

function menu(field, label = (value) => value) {
  const choices = values[field].filter((value, index) => value && columns[field].includes(index));
  return h("details.menu", { name: "menu", "data-field": field },
    h("summary", field, h("span.chosen")),
    h("div", choices.map((value) => h("label", h("input", { type: "checkbox", name: field, value }), label(value)))));
}

// Each change of a filter is one step for Back, and so is each stretch of typing.
let isTyping = false;

function applyFilters({ target }) {
  const chosen = new FormData(form);
  const href = amended(Object.fromEntries(FILTERS.map((key) => [key, chosen.getAll(key).filter(Boolean)])));
  if (isTyping && target === form.elements.q) {
    remember({}, href);
  } else {
    rememberPlace();
    history.pushState({ shown: history.state?.shown }, "", href);
  }
  isTyping = target === form.elements.q;
  render();
}

function buildFilters() {
  const only = (value, label) => h("label", h("input", { type: "checkbox", name: "only", value }), label);
  fill(form, {}, [
    h("input", { type: "search", name: "q", placeholder: "Search ops, params, errors  ( / )", "aria-label": "Search" }),
    menu("backend"), menu("check"), menu("dtype"), menu("status", labelled),
    values.backend.length > 1 && only("disagree", "backends disagree"),
    report.changes && only("new", "new failures"),
    h("button.clear", { type: "button", onclick: () => go(amended(NO_FILTERS)) }, "Clear filters"),
  ]);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", applyFilters);
  for (const ending of ["change", "focusout", "popstate"]) addEventListener(ending, () => (isTyping = false));
  const closeMenus = (except) =>
    form.querySelectorAll(".menu[open]").forEach((open) => (open.open = open.contains(except)));
  document.addEventListener("click", (event) => closeMenus(event.target));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      event.target.closest(".menu")?.querySelector("summary").focus();
      closeMenus(null);
    } else if (event.key === "/" && event.target !== form.elements.q && !form.hidden) {
      event.preventDefault();
      form.elements.q.focus();
    }
  });
}

function showFilters(now) {
  if (form.elements.q.value !== (now.get("q") ?? "")) form.elements.q.value = now.get("q") ?? "";
  for (const box of form.querySelectorAll("[type=checkbox]")) box.checked = now.getAll(box.name).includes(box.value);
  for (const open of form.querySelectorAll(".menu")) {
    const chosen = now.getAll(open.dataset.field);
    open.querySelector(".chosen").textContent = chosen.length > 2 ? chosen.length : chosen.join(", ");
  }
  form.querySelector(".clear").hidden = !FILTERS.some((key) => now.has(key));
}
