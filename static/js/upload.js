// htmx is silent when a request fails.

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  document.querySelector("#failed").hidden = Boolean(detail.successful);
});
