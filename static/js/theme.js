// Loaded before the first paint, so that a dark room never gets a flash of white.
{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    root.dataset.theme = chosen() ?? (system.matches ? "dark" : "light");
  };
  const chosen = () => document.cookie.match(/(?:^|; )theme=(dark|light)/)?.[1];

  apply();
  system.addEventListener("change", apply);
  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-switch-theme]")) return;
    const other = root.dataset.theme === "dark" ? "light" : "dark";
    document.cookie = `theme=${other}; path=/; max-age=31536000; samesite=lax`;
    fetch(location.href, { method: "HEAD", headers: { Accept: "text/html" } }).catch(() => {});
    apply();
  });
}
