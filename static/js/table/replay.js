import { fit } from "./fit.js";

const refit = () => fit(document.querySelector(".say"));
addEventListener("resize", refit);
refit();
