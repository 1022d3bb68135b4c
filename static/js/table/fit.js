const SMALLEST = 12;

/** Shrink the words in the middle of the table until they fit their space. */
export function fit(box) {
  box.style.fontSize = "";
  const needed = () => [...box.children].reduce((sum, child) => sum + child.offsetHeight, 0);
  let size = parseFloat(getComputedStyle(box).fontSize);
  while (needed() > box.clientHeight && size > SMALLEST) {
    size *= 0.88;
    box.style.fontSize = `${size}px`;
  }
}
