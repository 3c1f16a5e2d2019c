// Runs an exported animation: shows the elements of one frame, and steps from stop to stop.
"use strict";

(() => {
  const TWEEN_MILLISECONDS = 700;
  const SMALLEST_SCALE = 0.6;
  const LARGEST_SCALE = 1.6;

  /**
   * @template {Element} T
   * @param {string} selector
   * @param {new () => T} type
   * @returns {T}
   */
  function find(selector, type) {
    const element = document.querySelector(selector);
    if (!(element instanceof type)) throw new Error(`The page has no ${selector}`);
    return element;
  }

  const main = find("main", HTMLElement);
  const picture = find("main > svg", SVGSVGElement);
  const position = find("#position", HTMLInputElement);
  const notes = find("#notes", HTMLElement);
  const spoken = find("#spoken", HTMLElement);
  const notesButton = find("#show-notes", HTMLElement);

  const stops = [...document.querySelectorAll("#stops li")].map((item) => ({
    view: Number(item.getAttribute("data-view")),
    first: Number(item.getAttribute("data-first")),
    last: Number(item.getAttribute("data-last")),
    width: Number(item.getAttribute("data-width")),
    height: Number(item.getAttribute("data-height")),
    sentence: item.children[0].textContent,
    notes: item.children[1].textContent,
  }));
  const timed = [...picture.querySelectorAll("[data-frames]")].map((element) => {
    const [from, to] = String(element.getAttribute("data-frames")).split(" ").map(Number);
    return { element, from, to, shown: !element.hasAttribute("display") };
  });

  let current = Number(position.defaultValue) - 1;
  let animation = 0;

  /** @param {number} frame */
  function showFrame(frame) {
    for (const part of timed) {
      const shown = part.from <= frame && frame < part.to;
      if (shown !== part.shown) part.element.setAttribute("display", shown ? "inline" : "none");
      part.shown = shown;
    }
  }

  // The stops of a view share a scale, so the graph holds still while its caption changes.
  function fit() {
    const { view, width, height } = stops[current];
    const tallest = stops
      .filter((stop) => stop.view === view && stop.width === width)
      .reduce((most, stop) => Math.max(most, stop.height), 0);
    spoken.classList.remove("shown");
    spoken.classList.toggle("shown", tallest * SMALLEST_SCALE > main.offsetHeight);
    const fitting = Math.min(main.offsetWidth / width, main.offsetHeight / tallest);
    const scale = Math.min(Math.max(fitting, SMALLEST_SCALE), LARGEST_SCALE);
    picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
    picture.setAttribute("width", String(Math.floor(width * scale)));
    picture.setAttribute("height", String(Math.floor(height * scale)));
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  function play(from, to) {
    const start = performance.now();
    const tick = () => {
      const t = Math.min((performance.now() - start) / TWEEN_MILLISECONDS, 1);
      showFrame(Math.round(from + (to - from) * t));
      if (t < 1) animation = requestAnimationFrame(tick);
    };
    tick();
  }

  /** @param {number} index */
  function goTo(index) {
    const left = current;
    current = Math.min(Math.max(index, 0), stops.length - 1);
    const stop = stops[current];
    position.value = String(current + 1);
    find("#count", HTMLElement).textContent = `${current + 1} / ${stops.length}`;
    spoken.textContent = stop.sentence;
    notes.textContent = stop.notes;
    fit();
    cancelAnimationFrame(animation);
    if (current === left + 1 && !matchMedia("(prefers-reduced-motion)").matches) {
      play(stop.first, stop.last);
    } else {
      showFrame(stop.last);
    }
  }

  // A page that opens on the finished diff goes on from there to the first step.
  const wraps = stops[0].view === stops[stops.length - 1].view;
  const forward = () => goTo(wraps ? (current + 1) % stops.length : current + 1);
  const back = () => goTo(current - 1);
  const toggleNotes = () => {
    notes.hidden = !notes.hidden;
    fit();
  };

  /** @type {Map<string, () => void>} */
  const keys = new Map([
    ["ArrowRight", forward],
    ["PageDown", forward],
    [" ", forward],
    ["ArrowLeft", back],
    ["PageUp", back],
    ["Home", () => goTo(0)],
    ["End", () => goTo(stops.length - 1)],
    ["n", toggleNotes],
  ]);

  addEventListener("keydown", (event) => {
    const action = keys.get(event.key);
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    if (!action || pressesButton || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
  addEventListener("resize", fit);
  find("#next", HTMLElement).addEventListener("click", forward);
  find("#previous", HTMLElement).addEventListener("click", back);
  position.addEventListener("input", () => goTo(Number(position.value) - 1));
  notesButton.addEventListener("click", toggleNotes);
  notesButton.hidden = !stops.some((stop) => stop.notes);
  const linked = Number.parseInt(location.hash.slice(1), 10);
  goTo(linked > 0 ? linked - 1 : current);
})();
