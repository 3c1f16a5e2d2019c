// Steps from stop to stop, by the presenter's keys and by the address.
/* global Opening, Pane, READABLE_SCALE, LEAST_FITTED_SCALE, clamp, copySelection, query,
   joinPieces, listenToPointer, loadData */

const TWEEN_MILLISECONDS = 700;
const ADDRESS_DELAY_MILLISECONDS = 250; // Browsers refuse to change it many times a second.
const ZOOM_STEP = 1.25;
const PAN_STEP = 0.2;
const PAGE_STEP = 0.9;
const NARROW_PANE = 600;
const SCROLL_BAR = 16;

class Player {
  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.main = query("main", HTMLElement);
    this.position = query("#position", HTMLInputElement);
    this.veil = query("#veil", HTMLElement);
    this.opening = new Opening(data);
    this.current = -1;
    this.layout = 0;
    /** @type {Pane[]} */
    this.panes = [];
    this.pagesScrolled = 0; // By Page Down, at the last stop.
    this.animation = 0;
    this.addressTimer = 0;
  }

  get stop() {
    return this.data.stops[this.current];
  }

  get view() {
    return this.data.views[this.stop.view];
  }

  // The widest layout that can be read across a pane. If none can, the reader has to pan.
  chooseLayout() {
    const { layouts } = this.view;
    const abreast = getComputedStyle(this.main).flexDirection === "row" ? layouts[0].length : 1;
    const width = this.main.clientWidth / abreast - SCROLL_BAR;
    const spares = width >= NARROW_PANE && this.view.hasPhoneLayout;
    const choices = spares ? layouts.slice(0, -1) : layouts;
    const fitting = choices.findIndex((layout) =>
      layout.every((picture) => picture.width * LEAST_FITTED_SCALE <= width)
    );
    return fitting >= 0 ? fitting : choices.length - 1;
  }

  makePanes() {
    const { view, data, main } = this;
    this.layout = this.chooseLayout();
    main.replaceChildren();
    this.panes = view.layouts[this.layout].map(
      (shape, i) =>
        new Pane(data, shape, { isSlide: view.isSlide, heading: view.headings[i], parent: main })
    );
    this.panes.forEach((pane, i) => {
      pane.twin = (view.inStep && this.panes[1 - i]) || null;
      pane.fit();
      listenToPointer(pane);
      this.opening.listen(pane);
    });
    Pane.leader = null;
  }

  showWords() {
    const { view, stop, data } = this;
    document.body.classList.toggle("slide", view.isSlide);
    query("header", HTMLElement).innerHTML = joinPieces(data, view.title);
    query("#legend", HTMLElement).innerHTML = joinPieces(data, view.legend);
    query("#caption", HTMLElement).innerHTML = joinPieces(data, stop.caption);
    query("#notes", HTMLElement).textContent = view.notes;
    query("#count", HTMLElement).textContent = `${this.current + 1} / ${data.stops.length}`;
    this.position.value = String(this.current + 1);
  }

  /** @param {{follows: boolean, plays: boolean}} manner */
  showPanes({ follows, plays }) {
    const { first, last, ticks, subjects } = this.stop;
    this.panes.forEach((pane, i) => {
      pane.tick = ticks[i];
      pane.subject = subjects.length > 0 ? subjects[this.layout][i] : [];
    });
    const followers = this.view.inStep ? this.panes.slice(-1) : this.panes;
    if (follows) followers.forEach((pane) => pane.follow(plays));
    cancelAnimationFrame(this.animation);
    const start = performance.now();
    const draw = () => {
      const t = plays ? Math.min((performance.now() - start) / TWEEN_MILLISECONDS, 1) : 1;
      const frame = Math.round(first + (last - first) * t);
      this.panes.forEach((pane) => pane.draw(frame));
      if (frame < last) this.animation = requestAnimationFrame(draw);
    };
    draw();
  }

  /** @param {number} index */
  show(index, follows = true) {
    const left = this.current;
    this.current = clamp(index, 0, this.data.stops.length - 1);
    if (this.current === left) return;
    const isNewView = left < 0 || this.stop.view !== this.data.stops[left].view;
    this.pagesScrolled = 0;
    this.opening.close();
    this.showWords();
    if (isNewView) this.makePanes();
    const moves = !matchMedia("(prefers-reduced-motion)").matches;
    const plays = moves && left >= 0 && this.current === left + 1;
    this.showPanes({ follows: follows || isNewView, plays });
  }

  /**
   * @param {number} index
   * @param {{hurried?: boolean, follows?: boolean}} manner If `hurried`, more is about to come.
   */
  goTo(index, { hurried = false, follows = true } = {}) {
    const left = this.current;
    this.show(index, follows);
    if (this.current === left) return;
    const writeAddress = () => (location.hash = String(this.current + 1));
    clearTimeout(this.addressTimer);
    if (hurried) this.addressTimer = setTimeout(writeAddress, ADDRESS_DELAY_MILLISECONDS);
    else writeAddress();
  }

  followAddress() {
    const linked = Number.parseInt(location.hash.slice(1), 10);
    this.show((linked > 0 ? linked : Number(this.position.defaultValue)) - 1);
  }

  // The pane that keys and buttons act on.
  get pane() {
    return Pane.leader || this.panes[this.panes.length - 1];
  }

  /**
   * A reader who has scrolled away from the step stays there. Where no step is left, this scrolls.
   * @param {1 | -1} way
   * @param {boolean} hurried
   */
  turnPage(way, hurried) {
    const scrolls = way > 0 ? this.current === this.data.stops.length - 1 : this.pagesScrolled > 0;
    if (scrolls && this.pane.pan(0, way * PAGE_STEP)) this.pagesScrolled += way;
    else if (way < 0 && this.current === 0) this.pane.pan(0, -PAGE_STEP);
    else this.goTo(this.current + way, { hurried, follows: this.pane.showsSubject() });
  }

  /** @param {number} factor */
  zoom(factor) {
    this.opening.close();
    this.pane.zoomTo(this.pane.scale * factor);
  }

  returnToStep() {
    this.opening.close();
    this.panes.forEach((pane) => pane.fit());
    this.showPanes({ follows: true, plays: false });
  }

  toggleFit() {
    const whole = this.pane.scaleOfWhole();
    if (this.pane.isZoomed || whole >= READABLE_SCALE) this.returnToStep();
    else this.panes.forEach((pane) => pane.zoomTo(pane.scaleOfWhole()));
  }

  resized() {
    const isNewLayout = this.chooseLayout() !== this.layout;
    if (isNewLayout) this.makePanes();
    this.panes.filter((pane) => !pane.isZoomed).forEach((pane) => pane.fit());
    this.showPanes({ follows: isNewLayout, plays: false });
  }

  toggleNotes() {
    const notes = query("#notes", HTMLElement);
    notes.hidden = !notes.hidden;
    this.resized();
  }

  escape() {
    if (this.opening.card.hidden) this.toggleVeil("");
    this.opening.close();
  }

  /** @param {"blank" | "spotlight" | ""} kind */
  toggleVeil(kind) {
    this.veil.className = this.veil.className === kind ? "" : kind;
    this.veil.hidden = !this.veil.className;
  }
}

/**
 * What each key does; one with Shift is named with that first. The first ones are the presenter's.
 * @param {Player} player
 * @param {boolean} hurried
 * @returns {[string[], () => void][]}
 */
function listKeys(player, hurried) {
  return [
    [["ArrowRight", "ArrowDown", " "], () => player.goTo(player.current + 1, { hurried })],
    [
      ["ArrowLeft", "ArrowUp", "Backspace", "Shift "],
      () => player.goTo(player.current - 1, { hurried }),
    ],
    [["PageDown"], () => player.turnPage(1, hurried)],
    [["PageUp"], () => player.turnPage(-1, hurried)],
    [["Home"], () => player.goTo(0)],
    [["End"], () => player.goTo(Infinity)],
    [["b", "."], () => player.toggleVeil("blank")],
    [["s"], () => player.toggleVeil("spotlight")],
    [["r"], () => player.returnToStep()],
    [["n"], () => player.toggleNotes()],
    [["Escape"], () => player.escape()],
    [["+", "="], () => player.zoom(ZOOM_STEP)],
    [["-"], () => player.zoom(1 / ZOOM_STEP)],
    [["0"], () => player.toggleFit()],
    [["ShiftArrowRight"], () => player.pane.pan(PAN_STEP, 0)],
    [["ShiftArrowLeft"], () => player.pane.pan(-PAN_STEP, 0)],
    [["ShiftArrowDown"], () => player.pane.pan(0, PAN_STEP)],
    [["ShiftArrowUp"], () => player.pane.pan(0, -PAN_STEP)],
  ];
}

/** @param {Player} player */
function listenToKeys(player) {
  addEventListener("keydown", (event) => {
    const name = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const keys = listKeys(player, event.repeat);
    /** @param {string} key */
    const entryOf = (key) => keys.find(([names]) => names.includes(key));
    const entry = (event.shiftKey && entryOf(`Shift${name}`)) || entryOf(name);
    if (!entry || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (player.veil.className === "blank") player.toggleVeil("");
    else entry[1]();
  });
  // Or Space would also press the button that was clicked last.
  addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
}

/** @param {Player} player */
function listenToControls(player) {
  const clicks = {
    first: () => player.goTo(0),
    previous: () => player.goTo(player.current - 1),
    next: () => player.goTo(player.current + 1),
    "zoom-out": () => player.zoom(1 / ZOOM_STEP),
    "zoom-in": () => player.zoom(ZOOM_STEP),
    fit: () => player.toggleFit(),
    "show-notes": () => player.toggleNotes(),
    veil: () => player.toggleVeil(""),
  };
  for (const [id, action] of Object.entries(clicks)) {
    query(`#${id}`, HTMLElement).addEventListener("click", action);
  }
  const { position, veil, opening } = player;
  position.addEventListener("input", () => {
    player.goTo(position.valueAsNumber - 1, { hurried: true });
  });
  addEventListener("pointermove", ({ clientX, clientY }) => {
    veil.style.setProperty("--spot", `${clientX}px ${clientY}px`);
  });
  addEventListener("copy", (event) => {
    /** @param {Element} row */
    const paneOf = (row) => player.panes.find((pane) => pane.element.contains(row)) || player.pane;
    const copy = /** @type {ClipboardEvent} */ (event);
    copySelection(copy, (row) => opening.linesOf(row, paneOf(row)).join("\n"));
  });
  addEventListener("resize", () => player.resized());
  addEventListener("hashchange", () => player.followAddress());
}

loadData((data) => {
  document.head.appendChild(document.createElement("style")).textContent = data.style;
  query("footer", HTMLElement).hidden = false;
  query("#show-notes", HTMLElement).hidden = !data.views.some((view) => view.notes);
  document.body.classList.toggle("still", data.stops.length === 1);
  const player = new Player(data);
  listenToKeys(player);
  listenToControls(player);
  player.followAddress();
});
