// What any page's script needs of the document. Users' text enters it only as textContent.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** @param {string} tag @param {string} text */
const withText = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

const rootStyle = getComputedStyle(document.documentElement);
/** One of the stylesheet's colours, in the current theme. @param {string} name */
const colour = (name) => rootStyle.getPropertyValue(`--${name}`);

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** Clears a canvas, and sets it up to be drawn on in CSS pixels. @param {HTMLCanvasElement} canvas */
function freshPen(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "12px system-ui, sans-serif";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  return pen;
}

/** The least of 1, 2, 5, 10, 20... that is no less than a value. @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => power * factor >= least) ?? 10);
}
