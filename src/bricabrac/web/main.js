// A browser never asks again for a module or a style that failed to load. So this has no imports,
// and loads the page anew once the server answers.

const links = /** @type {NodeListOf<HTMLLinkElement>} */ (
  document.querySelectorAll("link[rel=stylesheet]")
);

try {
  if (![...links].every((link) => link.sheet?.cssRules.length))
    throw new Error("A style is missing");
  await import("./app.js");
} catch (error) {
  console.error(error);
  // If that did not help, the browser may be too old.
  const wasReloaded = performance.getEntriesByType("navigation")[0]?.toJSON().type === "reload";
  setInterval(
    async () => {
      if ((await fetch(import.meta.url).catch(() => null))?.ok) location.reload();
    },
    wasReloaded ? 20_000 : 3000,
  );
}
