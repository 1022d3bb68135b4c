// @ts-check
// Turns the drawing of a night into a PNG, here in the browser, which has the fonts and the emoji.
import { query } from "./dom.js";

const WIDTH = 1080;
const SMALLEST_SCALE = 0.65;
// A picture has no style sheet, so these go into it as attributes.
const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linejoin"];
const FONT = ["font-family", "font-size", "font-weight"];
// A title can hold such a character, and the picture would then not load.
const NOT_IN_XML = /[\p{Control}\p{Noncharacter_Code_Point}]/gu;

const drawing = /** @type {SVGSVGElement} */ (document.querySelector("#drawing"));

/**
 * Fit a text to its `data-width`: shrink it, and then cut it short. An amount (`data-whole`) is never cut.
 * @param {SVGTextElement} text
 */
function fitText(text) {
  const width = Number(text.dataset.width);
  const scaleToFit = width / text.getComputedTextLength();
  if (scaleToFit >= 1) return;
  const mayCut = !("whole" in text.dataset);
  const scale = mayCut ? Math.max(scaleToFit, SMALLEST_SCALE) : scaleToFit;
  const size = Number.parseFloat(getComputedStyle(text).fontSize);
  text.style.fontSize = `${Math.floor(size * scale)}px`;
  if (mayCut) truncate(text, width);
}

/** @param {SVGTextElement} text @param {number} width */
function truncate(text, width) {
  const segments = new Intl.Segmenter().segment(text.textContent ?? "");
  const letters = Array.from(segments, ({ segment }) => segment);
  while (letters.length > 0 && text.getComputedTextLength() > width) {
    letters.pop();
    text.textContent = `${letters.join("")}…`;
  }
}

/** The drawing as an SVG that needs no style sheet. */
function drawingAsDataUrl() {
  const copy = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
  const originals = drawing.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((element, index) => {
    if (element.hasAttribute("fill")) return;
    const style = getComputedStyle(originals[index]);
    for (const name of [...PAINT, ...FONT]) element.setAttribute(name, style.getPropertyValue(name));
  });
  copy.setAttribute("width", String(WIDTH));
  copy.setAttribute("height", String(drawing.viewBox.baseVal.height));
  const xml = new XMLSerializer().serializeToString(copy).replace(NOT_IN_XML, " ");
  return `data:image/svg+xml,${encodeURIComponent(xml)}`;
}

/** @param {string} url */
async function loadImage(url) {
  const image = new Image();
  image.src = url;
  await image.decode();
  return image;
}

async function replaceDrawingWithPng() {
  for (const text of drawing.querySelectorAll("text")) {
    if (text.dataset.width) fitText(text);
  }
  const canvas = document.createElement("canvas");
  canvas.width = WIDTH;
  canvas.height = drawing.viewBox.baseVal.height;
  const svg = await loadImage(drawingAsDataUrl());
  canvas.getContext("2d")?.drawImage(svg, 0, 0);

  const png = await loadImage(canvas.toDataURL("image/png"));
  png.id = "recap";
  png.alt = query("#picture").dataset.alt ?? "";
  drawing.replaceWith(png);
  query("#download").setAttribute("href", png.src);
  query("#download").hidden = false;
  if ("share" in navigator) canvas.toBlob(offerToShare);
}

/** Show the Send button, if this device's share sheet takes a picture. @param {Blob | null} png */
function offerToShare(png) {
  if (!png) return;
  const files = [new File([png], query("#download").getAttribute("download") ?? "", { type: png.type })];
  if (!navigator.canShare?.({ files })) return;
  const button = query("#share-picture");
  button.addEventListener("click", () => navigator.share({ files }).catch(() => {})); // Closing the sheet rejects.
  button.hidden = false;
  query("#download").classList.remove("primary");
}

// WebKit runs a module without waiting for the style sheets.
addEventListener("load", replaceDrawingWithPng);
