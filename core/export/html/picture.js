// Puts a picture together from its parts, for one frame. Of a large one, only what is near the
// reader's view is in the document.
/* global joinPieces */
/* exported Picture, rectsMeet */

const SVG = "http://www.w3.org/2000/svg";
const MOST_PARTS_AT_ONCE = 2500;
const TALLEST_PART = 300;
const SCALE_OF_ROWS = 0.2; // From further away, a large graph shows only the heads of its blocks.

/**
 * @param {Rect} a
 * @param {Rect} b
 */
function rectsMeet([ax, ay, aWidth, aHeight], [bx, by, bWidth, bHeight]) {
  return ax <= bx + bWidth && bx <= ax + aWidth && ay <= by + bHeight && by <= ay + aHeight;
}

/**
 * @param {Version[]} versions
 * @param {number} frame
 */
function versionAt(versions, frame) {
  let low = 0;
  for (let high = versions.length; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (versions[middle][0] <= frame) low = middle;
    else high = middle;
  }
  return versions[low];
}

class Picture {
  /**
   * @param {Data} data
   * @param {PictureData} shape
   */
  constructor(data, shape) {
    this.data = data;
    this.width = shape.width;
    this.height = shape.height;
    this.isListing = shape.isListing;
    this.svg = document.createElementNS(SVG, "svg");
    this.svg.setAttribute("viewBox", `0 0 ${shape.width} ${shape.height}`);
    this.stacks = shape.stacks.map(([bounds, parts]) => {
      const element = this.svg.appendChild(document.createElementNS(SVG, "g"));
      return { bounds, parts, element, markup: "" };
    });
    const count = shape.stacks.reduce((sum, [, parts]) => sum + parts.length, 0);
    this.isLarge = count > MOST_PARTS_AT_ONCE;
  }

  /**
   * @param {Stack} stack With the bounds that it has now.
   * @param {number} frame
   * @param {Rect | null} area Where its rows are wanted.
   */
  boxMarkup([[x, top], parts], frame, area) {
    /** @param {PieceList} list */
    const join = (list) => joinPieces(this.data, list);
    const [, headHeight, head] = versionAt(parts[0], frame);
    const base = this.isListing ? top : 0;
    let markup = join(head);
    let y = top + headHeight;
    for (let i = 1; area && i < parts.length - 1 && y < area[1] + area[3]; i++) {
      const [, advance, list] = versionAt(parts[i], frame);
      if (list.length > 0 && y + TALLEST_PART > area[1]) {
        markup += `<g transform="translate(${x} ${y - base})">${join(list)}</g>`;
      }
      y += advance;
    }
    markup += join(versionAt(parts[parts.length - 1], frame)[2]);
    return this.isListing ? `<g transform="translate(0 ${top})">${markup}</g>` : markup;
  }

  /**
   * @param {number} frame
   * @param {Rect} near
   * @param {number} scale
   */
  show(frame, near, scale) {
    /** @type {Rect} */
    const area = this.isLarge ? near : [0, 0, this.width, this.height];
    const rows = this.isLarge && scale < SCALE_OF_ROWS ? null : area;
    let top = 0;
    for (const stack of this.stacks) {
      const { parts } = stack;
      const last = versionAt(parts[parts.length - 1], frame);
      /** @type {Rect} */
      const bounds = [...stack.bounds];
      if (this.isListing && parts.length > 1) {
        bounds[1] = top;
        top += last[1];
      }
      let markup = "";
      if (rectsMeet(bounds, area)) {
        markup =
          parts.length > 1
            ? this.boxMarkup([bounds, parts], frame, rows)
            : joinPieces(this.data, last[2]);
      }
      if (markup !== stack.markup) stack.element.innerHTML = stack.markup = markup;
    }
  }
}
