// A page that outlives an upgrade is sent HTML that its styles and scripts do not know, so it loads afresh.
import { hear } from "./dom.js";

hear("painted", () => {
  const assets = document.querySelector("[data-assets]")?.dataset.assets;
  // Once for each release, since two may be serving side by side.
  if (!assets || import.meta.url.includes(assets) || sessionStorage.reloadedFor === assets) return;
  if (document.querySelector("dialog[open], .card.mine :checked, .card input:focus")) return;
  sessionStorage.reloadedFor = assets;
  location.reload();
});
