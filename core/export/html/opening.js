// Opens what a fold, a cut row or a node leaves out, on a card that lies over it.
/* global MOST_FITTED_SCALE, READABLE_SCALE, clamp, query */
/* exported Opening */

const CODE_SIZE = 40 / 3;
const CARD_MARGIN = 8;
const LEAST_CARD_HEIGHT = 260; // Of the room that a long card is moved up to get.
const MOST_CLICK_TRAVEL = 4;

class Opening {
  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.card = query("#opening", HTMLElement);
    this.code = query("#opening pre", HTMLElement);
    query("#close", HTMLElement).addEventListener("click", () => this.close());
  }

  /**
   * @param {Element} group
   * @param {Pane} pane
   */
  linesOf(group, pane) {
    const tick = Number(group.getAttribute("data-tick") || pane.tick);
    return this.data.openings[Number(group.getAttribute("data-opens"))]
      .filter(([, born = 0, died = Infinity]) => born <= tick && tick < died)
      .map(([text]) => text);
  }

  /**
   * @param {Element} group
   * @param {Pane} pane
   */
  open(group, pane) {
    const { card, code } = this;
    const frame = pane.element.getBoundingClientRect();
    const row = group.getBoundingClientRect();
    const width = pane.element.clientWidth - 2 * CARD_MARGIN;
    const height = pane.element.clientHeight - 2 * CARD_MARGIN;
    const lines = document.createDocumentFragment();
    for (const text of this.linesOf(group, pane)) {
      lines.appendChild(document.createElement("div")).textContent = text;
    }
    code.replaceChildren(lines);
    pane.element.append(card);
    card.hidden = false;
    const room = Math.max(frame.top + height - row.top, LEAST_CARD_HEIGHT);
    card.style.cssText = `min-width: ${Math.min(row.width, width)}px; max-width: ${width}px`;
    code.style.fontSize = `${CODE_SIZE * clamp(pane.scale, READABLE_SCALE, MOST_FITTED_SCALE)}px`;
    code.style.maxHeight = `${Math.min(room, height)}px`;
    const left = clamp(row.left - frame.left, CARD_MARGIN, CARD_MARGIN + width - card.offsetWidth);
    const top = clamp(row.top - frame.top, CARD_MARGIN, CARD_MARGIN + height - card.offsetHeight);
    card.style.left = `${left + pane.element.scrollLeft}px`;
    card.style.top = `${top + pane.element.scrollTop}px`;
    code.scrollTop = 0;
  }

  close() {
    this.card.hidden = true;
  }

  /** @param {Pane} pane */
  listen(pane) {
    let press = { clientX: 0, clientY: 0 };
    /** @param {Event} event */
    const activate = (event) => {
      const target = /** @type {Element} */ (event.target);
      const group = target.closest("[data-opens]");
      if (group) this.open(group, pane);
      else if (!this.card.contains(target)) this.close();
    };
    pane.element.addEventListener("pointerdown", (event) => (press = event));
    pane.element.addEventListener("click", (event) => {
      const travel = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      if (travel <= MOST_CLICK_TRAVEL || event.detail === 0) activate(event);
    });
    pane.element.addEventListener("keydown", (event) => event.key === "Enter" && activate(event));
  }
}
