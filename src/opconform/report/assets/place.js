// The reader's place in a view: how far each list is unfolded, what has the focus, and where it is scrolled.
// It is kept with the history's entry, so that Back, Forward and a reload return to it.

history.scrollRestoration = "manual";

const main = document.querySelector("main");
const stops = () => [...main.querySelectorAll("a, summary, button")];
const frames = () => [document.scrollingElement, ...main.querySelectorAll(".frame")];

// Changes the present entry, and its address if one is given.
const remember = (changes, href) => history.replaceState({ ...history.state, ...changes }, "", href);

function rememberPlace(focused = document.activeElement) {
  if (main.ariaBusy === "true") return;
  remember({ focus: stops().indexOf(focused), scroll: frames().map((frame) => [frame.scrollLeft, frame.scrollTop]) });
}

function focusOn(node) {
  if (!node.matches("a, summary")) node.tabIndex = -1;
  node.focus({ preventScroll: true });
}

function restorePlace({ focus, scroll }) {
  // A reader who goes back over filters stays in their form.
  const stays = document.activeElement.closest("#filters:not([hidden]) :not([hidden])");
  if (!stays) focusOn(stops()[focus] ?? main.querySelector("h1"));
  frames().forEach((frame, i) => frame.scrollTo(...(scroll[i] ?? [0, 0])));
}

// Draws the first `first` of a long list, and more on request. `name` tells it from the view's other lists.
function paged(name, things, first, draw, wrap = (drawn) => h("div", drawn)) {
  const holder = h("div");
  const show = (count) => {
    const drawn = things.slice(0, count).map(draw);
    const more = h("button.more", {
      type: "button",
      onclick: () => {
        remember({ shown: { ...history.state?.shown, [name]: count + 100 } });
        const next = show(count + 100)[count];
        focusOn(next.querySelector("a, summary") ?? next);
        rememberPlace();
      },
    }, `Show more (${number(things.length - count)} left)`);
    holder.replaceChildren(wrap(drawn), things.length > count ? more : "");
    return drawn;
  };
  show(Math.max(first, history.state?.shown?.[name] ?? 0));
  return holder;
}

// Browsers limit how often an entry may change, so this waits for the scrolling to rest.
let resting;
addEventListener("scroll", () => {
  clearTimeout(resting);
  resting = setTimeout(() => rememberPlace(), 150);
}, { capture: true });
