// A picture in a frame that scrolls and zooms. The scrolling is the browser's own.
/* global Picture, clamp, rectsMeet */
/* exported Pane, READABLE_SCALE, LEAST_FITTED_SCALE, MOST_FITTED_SCALE */

const READABLE_SCALE = 0.9; // Code is 12 px.
const LEAST_FITTED_SCALE = 0.83; // Code is 11 px, which will do if the whole width then shows.
const MOST_FITTED_SCALE = 1.5;
const MOST_SCALE = 6;
const LEAST_SCALE = 0.25; // Unless the whole picture needs less.
const SUBJECT_MARGIN = 24;

class Pane {
  /**
   * @param {Data} data
   * @param {PictureData} shape
   * @param {{isSlide: boolean, heading: string | undefined, parent: Element}} place
   */
  constructor(data, shape, { isSlide, heading, parent }) {
    const figure = parent.appendChild(document.createElement("figure"));
    if (heading) figure.appendChild(document.createElement("figcaption")).textContent = heading;
    this.picture = new Picture(data, shape);
    this.isSlide = isSlide;
    this.element = figure.appendChild(document.createElement("div"));
    this.element.className = shape.isListing ? "pane listing" : "pane";
    this.element.append(this.picture.svg);
    this.scale = 1;
    this.frame = 0;
    this.tick = 0;
    this.isZoomed = false;
    /** @type {Rect} What was in sight when the picture was last put together. */
    this.drawn = [0, 0, 0, 0];
    /** @type {Rect[]} */
    this.subject = [];
    /** @type {Pane | null} One that goes wherever this does. */
    this.twin = null;
    this.element.addEventListener("scroll", () => this.scrolled());
  }

  /** @returns {Rect} What is in sight, in the picture's units. */
  seen() {
    const { element, scale } = this;
    const frame = element.getBoundingClientRect();
    const picture = this.picture.svg.getBoundingClientRect();
    return [
      (frame.left - picture.left) / scale,
      (frame.top - picture.top) / scale,
      element.clientWidth / scale,
      element.clientHeight / scale,
    ];
  }

  draw(frame = this.frame) {
    const [x, y, width, height] = (this.drawn = this.seen());
    this.frame = frame;
    this.picture.show(frame, [x - width, y - height, 3 * width, 3 * height], this.scale);
  }

  scrolled() {
    const [x, y, width, height] = this.seen();
    const way = Math.max(Math.abs(x - this.drawn[0]) / width, Math.abs(y - this.drawn[1]) / height);
    if (way > 1 / 2 && this.picture.isLarge) this.draw();
    if (this.twin && this.twin !== Pane.leader) this.twin.element.scrollTo(this.position());
  }

  position() {
    return { left: this.element.scrollLeft, top: this.element.scrollTop };
  }

  scaleOfWidth() {
    return this.element.clientWidth / this.picture.width;
  }

  scaleOfWhole() {
    const { offsetWidth, offsetHeight } = this.element;
    return Math.min(offsetWidth / this.picture.width, offsetHeight / this.picture.height);
  }

  // A slide shows whole. A graph fills the width, unless its code could not be read then.
  fittedScale() {
    const whole = this.scaleOfWhole();
    if (this.isSlide) return whole;
    const across = this.scaleOfWidth();
    if (across < LEAST_FITTED_SCALE) return READABLE_SCALE;
    return Math.min(whole >= 1 ? whole : across, MOST_FITTED_SCALE);
  }

  /** @param {number} scale */
  resize(scale) {
    this.scale = scale;
    this.picture.svg.style.width = `${Math.floor(this.picture.width * scale)}px`;
    this.picture.svg.style.height = `${Math.floor(this.picture.height * scale)}px`;
  }

  // Twice, since the first may bring a scroll bar, which takes some of the width.
  fit() {
    this.isZoomed = false;
    this.resize(this.fittedScale());
    this.resize(this.fittedScale());
  }

  /**
   * Keeps in its place the point that is at (x, y) in the window; by default, the middle.
   * @param {number} scale
   * @param {{x: number, y: number}} [point]
   */
  zoomTo(scale, point) {
    const frame = this.element.getBoundingClientRect();
    const { x, y } = point || { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 };
    const before = this.picture.svg.getBoundingClientRect();
    const old = this.scale;
    const least = Math.min(this.scaleOfWhole(), this.isSlide ? Infinity : LEAST_SCALE);
    const panes = this.twin ? [this, this.twin] : [this];
    for (const pane of panes) pane.resize(clamp(scale, least, MOST_SCALE));
    const after = this.picture.svg.getBoundingClientRect();
    const growth = this.scale / old;
    this.element.scrollBy(
      after.x + (x - before.x) * growth - x,
      after.y + (y - before.y) * growth - y
    );
    if (this.twin) this.twin.element.scrollTo(this.position());
    for (const pane of panes) {
      pane.isZoomed = true;
      pane.draw();
    }
  }

  showsSubject() {
    return this.subject.length === 0 || rectsMeet(this.subject[1], this.seen());
  }

  /**
   * Brings the step's subject into sight, and moves only if it must.
   * @param {boolean} glides
   */
  follow(glides) {
    const seen = this.seen();
    const [all, heart] = this.subject;
    const margin = SUBJECT_MARGIN / this.scale;
    /** @param {0 | 1} axis */
    const way = (axis) => {
      const size = seen[axis + 2];
      const rect = all[axis + 2] + 2 * margin <= size ? all : heart;
      const [start, length] = [rect[axis] - seen[axis], rect[axis + 2]];
      if (start >= 0 && start + Math.min(length, size - 2 * margin) <= size) return 0;
      return (start - Math.max((size - length) / 2, margin / 2)) * this.scale;
    };
    if (!all) return;
    const [left, top] = [way(0), way(1)];
    const isNear = Math.hypot(left, top) < 2 * this.element.clientHeight;
    Pane.leader = this;
    this.element.scrollBy({ left, top, behavior: glides && isNear ? "smooth" : "auto" });
  }

  /**
   * Scrolls by so many times its size, and says whether there was anywhere to go.
   * @param {number} across
   * @param {number} down
   */
  pan(across, down) {
    const { left, top } = this.position();
    Pane.leader = this;
    this.element.scrollBy(across * this.element.clientWidth, down * this.element.clientHeight);
    return left !== this.element.scrollLeft || top !== this.element.scrollTop;
  }
}

/** @type {Pane | null} The one that the reader or a step moved last, which its twin follows. */
Pane.leader = null;
