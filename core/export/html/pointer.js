// Dragging pans, and the wheel with Ctrl or two fingers zoom. One finger and the plain wheel scroll
// as they do in any page.
/* global Pane, beginSelection, selection */
/* exported listenToPointer, followDrag */

const WHEEL_PIXELS_PER_DOUBLING = 300;
const MOST_WHEEL_PIXELS = 100;
const PIXELS_PER_WHEEL_LINE = 30;

/** @param {(event: MouseEvent) => void} moved Is called until the button is let go. */
function followDrag(moved) {
  addEventListener("mousemove", moved);
  addEventListener("mouseup", () => removeEventListener("mousemove", moved), { once: true });
}

/**
 * @param {Pane} pane
 * @param {MouseEvent} press
 */
function beginPan(pane, press) {
  const { left, top } = pane.position();
  selection.removeAllRanges();
  followDrag((event) =>
    pane.element.scrollTo(left + press.clientX - event.clientX, top + press.clientY - event.clientY)
  );
}

/** @param {TouchList} touches */
function measurePinch(touches) {
  const [a, b] = [touches[0], touches[1]];
  return {
    x: (a.clientX + b.clientX) / 2,
    y: (a.clientY + b.clientY) / 2,
    span: Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1),
  };
}

/** @param {Pane} pane */
function listenToPinch(pane) {
  let last = { x: 0, y: 0, span: 1 };
  /** @param {TouchEvent} event */
  const pinched = (event) => {
    if (event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const pinch = measurePinch(event.touches);
    pane.element.scrollBy(last.x - pinch.x, last.y - pinch.y);
    pane.zoomTo((pane.scale * pinch.span) / last.span, pinch);
    last = pinch;
  };
  // Zooming may take what was touched out of the document. Its events then no longer rise.
  /** @param {TouchEvent} event */
  const touched = (event) => {
    if (event.touches.length === 2) last = measurePinch(event.touches);
    const target = /** @type {HTMLElement} */ (event.target);
    target.addEventListener("touchmove", pinched, { passive: false });
  };
  pane.element.addEventListener("touchstart", touched, { passive: true });
}

/** @param {Pane} pane */
function listenToPointer(pane) {
  const { element } = pane;
  for (const type of ["pointerdown", "wheel"]) {
    element.addEventListener(type, () => (Pane.leader = pane), { passive: true });
  }
  element.addEventListener("mousedown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const isOnScrollBar =
      target === element &&
      (event.offsetX >= element.clientWidth || event.offsetY >= element.clientHeight);
    const selectsWord = event.detail > 1 && target.closest("text");
    if (event.button > 1 || isOnScrollBar || selectsWord || target.closest("#opening")) return;
    event.preventDefault();
    if (event.button === 1 || !beginSelection(event)) beginPan(pane, event);
  });
  /** @param {WheelEvent} event */
  const turned = (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? PIXELS_PER_WHEEL_LINE : 1);
    const turn = Math.sign(pixels) * Math.min(Math.abs(pixels), MOST_WHEEL_PIXELS);
    const point = { x: event.clientX, y: event.clientY };
    pane.zoomTo(pane.scale * 2 ** (-turn / WHEEL_PIXELS_PER_DOUBLING), point);
  };
  element.addEventListener("wheel", turned, { passive: false });
  listenToPinch(pane);
}
