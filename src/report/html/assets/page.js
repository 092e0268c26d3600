// The page works without this, but for the opening of what a link leads to, and the copy buttons.
"use strict";

const links = [...document.querySelectorAll("a")];

function openAround(element) {
  for (let e = element.closest("details"); e; e = e.parentElement.closest("details")) {
    e.open = true;
  }
}

// Opens what the address names, and puts the keyboard there.
function showTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target) return;

  openAround(target.querySelector(":scope > .own") ?? target);
  const stop = target instanceof HTMLDetailsElement ? target.querySelector("summary") : target;
  if (stop === target && !stop.hasAttribute("tabindex")) stop.tabIndex = -1;
  target.scrollIntoView();
  stop.focus({preventScroll: true});
}

// A place in the history remembers the link by which it was left, and Back returns to that link.
function arrive() {
  const link = links[history.state?.leftBy];
  if (!link) return showTarget();

  openAround(link);
  link.focus({preventScroll: true});
  scrollBy(0, link.getBoundingClientRect().top - history.state.top);
}

links.forEach((link, leftBy) => link.addEventListener("click", event => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;

  history.replaceState({leftBy, top: link.getBoundingClientRect().top}, "");
  openAround(document.getElementById(link.hash.slice(1)));

  // A browser makes no new place, and sends no event, for a link to the address that it is at.
  if (link.hash === location.hash) {
    history.pushState(null, "");
    setTimeout(showTarget);
  }
}));

// A browser sets the scroll and the focus itself after these events, so ours come later.
for (const event of ["popstate", "hashchange"]) addEventListener(event, () => setTimeout(arrive));
addEventListener("pageshow", () => {
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (reloaded) history.replaceState(null, "");
  setTimeout(arrive);
});
showTarget();

for (const button of document.querySelectorAll(".snippet button")) {
  const code = button.closest(".snippet").querySelector("pre");
  button.hidden = false;
  button.addEventListener("click", async () => {
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected";
    }
  });
}
