// Print and Copy.

document.querySelector("[data-print]")?.addEventListener("click", () => print());

document.querySelector("[data-copy]")?.addEventListener("click", ({ currentTarget: button }) => {
  const source = document.getElementById(button.dataset.copy);
  source.select();
  source.setSelectionRange(0, source.value.length); // iOS selects nothing without this.
  // Plain http has no navigator.clipboard.
  button.textContent = document.execCommand("copy") ? "Copied ✓" : "Selected: copy it by hand";
});
