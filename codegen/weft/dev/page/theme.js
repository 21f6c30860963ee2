// Light or dark. The page follows the system until the user chooses.

const KEY = "weft-theme";

function apply() {
  document.documentElement.dataset.theme = localStorage.getItem(KEY) ?? "system";
}

export function startTheme() {
  apply();
  window.addEventListener("storage", apply);
}

/** Choosing what the system has goes back to following it. */
export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  if ((localStorage.getItem(KEY) ?? system) === system) {
    localStorage.setItem(KEY, system === "dark" ? "light" : "dark");
  } else {
    localStorage.removeItem(KEY);
  }
  apply();
}
