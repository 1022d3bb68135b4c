// @ts-check
// Turns the drawing of a night into a PNG, here in the browser, which has the fonts and the emoji.
import { query } from "./dom.js";

const WIDTH = 1080;
const SMALLEST = 0.65;
// A picture has no style sheet, so these go into it as attributes.
const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linejoin"];
const TYPE = ["font-family", "font-size", "font-weight"];

const drawing = /** @type {SVGSVGElement} */ (document.querySelector("#drawing"));

/** Words first shrink, and are then cut short. An amount is never cut. @param {SVGTextElement} text */
function fit(text) {
  const room = Number(text.dataset.width);
  const share = room / text.getComputedTextLength();
  if (share >= 1) return;
  const isWhole = "whole" in text.dataset;
  const size = Number.parseFloat(getComputedStyle(text).fontSize);
  text.style.fontSize = `${Math.floor(size * (isWhole ? share : Math.max(share, SMALLEST)))}px`;
  const letters = [...new Intl.Segmenter().segment(text.textContent ?? "")].map(({ segment }) => segment);
  while (!isWhole && text.getComputedTextLength() > room && letters.pop()) text.textContent = `${letters.join("")}…`;
}

function standalone() {
  const copy = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
  const originals = drawing.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((element, at) => {
    const style = getComputedStyle(originals[at]);
    if (element.hasAttribute("fill")) return;
    for (const name of [...PAINT, ...TYPE]) element.setAttribute(name, style.getPropertyValue(name));
  });
  copy.setAttribute("width", String(WIDTH));
  copy.setAttribute("height", String(drawing.viewBox.baseVal.height));
  return `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
}

/** @param {string} src */
async function loaded(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image;
}

async function develop() {
  for (const text of drawing.querySelectorAll("text")) if (text.dataset.width) fit(text);
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: WIDTH, height: drawing.viewBox.baseVal.height });
  canvas.getContext("2d")?.drawImage(await loaded(standalone()), 0, 0);
  const picture = await loaded(canvas.toDataURL("image/png"));
  drawing.replaceWith(Object.assign(picture, { id: "recap", alt: query("#picture").dataset.alt }));
  Object.assign(query("#download"), { href: picture.src, hidden: false });
}

// WebKit runs a module without waiting for the style sheets.
addEventListener("load", develop);
