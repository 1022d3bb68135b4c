// @ts-check
// One tap does one thing. After a tap, its control rests, and a small shield covers the spot, so
// that a second tap cannot land on whatever moves under the finger, on this page or the next.
// It is no module, so that it runs before anything can be tapped.
{
  const REST = 400;
  const COVER = 500;
  const STORED = "latest-tap";
  const CONTROLS = "button, a[href], summary";
  const TOGGLES = "[data-seat], [data-won], [data-card]";

  const shield = Object.assign(document.createElement("div"), { className: "tap-shield" });
  /** @type {Element | null} */
  let shielded = null;
  let timer = 0;

  /** @param {{x: number, y: number, at: number}} tap */
  const cover = ({ x, y, at }) => {
    const left = COVER - Math.abs(Date.now() - at);
    if (left <= 0) return;
    Object.assign(shield.style, { left: `${x}px`, top: `${y}px` });
    document.documentElement.append(shield);
    clearTimeout(timer);
    timer = setTimeout(uncover, left);
  };

  /** @param {(storage: Storage) => void} use */
  const withStorage = (use) => {
    try {
      use(sessionStorage);
    } catch {
      // Without storage, only this page is shielded.
    }
  };

  const uncover = () => {
    shield.remove();
    withStorage((storage) => storage.removeItem(STORED));
  };

  /** @param {Element} control @param {MouseEvent} event */
  const arm = (control, { detail, clientX, clientY }) => {
    shielded?.classList.remove("resting");
    shielded = control;
    control.classList.add("resting");
    setTimeout(() => control.classList.remove("resting"), REST);
    if (!detail) return; // No finger was there.
    const tap = { x: clientX, y: clientY, at: Date.now() };
    cover(tap);
    withStorage((storage) => storage.setItem(STORED, JSON.stringify(tap)));
  };

  /** The same control, once it has rested, is meant. @param {MouseEvent} event */
  const passOn = (event) => {
    const beneath = document.elementsFromPoint(event.clientX, event.clientY).find((each) => each !== shield);
    if (shielded?.contains(beneath ?? null) && !shielded.matches(".resting, :disabled")) {
      shielded.dispatchEvent(new MouseEvent("click", event));
    }
  };

  document.addEventListener(
    "click",
    (event) => {
      if (event.target === shield) return passOn(event);
      const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
      const isByKey = event.isTrusted && !event.detail;
      if (!control || isByKey || control.matches(TOGGLES)) return;
      if (!control.matches(".resting")) return arm(control, event);
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    true,
  );

  // Whoever has typed something since was not tapping twice.
  addEventListener("input", ({ isTrusted, target }) => {
    if (!isTrusted || (target instanceof Element && target.matches("[type=checkbox], [type=radio]"))) return;
    uncover();
    shielded?.classList.remove("resting");
  });

  withStorage((storage) => {
    const tap = storage.getItem(STORED);
    storage.removeItem(STORED);
    if (tap) cover(JSON.parse(tap));
  });
}
