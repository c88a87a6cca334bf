// A browser never asks again for a module or a style that failed to load. So this file has no
// static imports, and after a failure it reloads the page once the server answers.

const links = /** @type {NodeListOf<HTMLLinkElement>} */ (
  document.querySelectorAll("link[rel=stylesheet]")
);

try {
  if (![...links].every((link) => link.sheet?.cssRules.length))
    throw new Error("A style is missing");
  await import("./app.js");
} catch (error) {
  console.error(error);
  // If a reload did not help, the browser may be too old. Then wait longer.
  const wasReloaded = performance.getEntriesByType("navigation")[0]?.toJSON().type === "reload";
  setInterval(
    async () => {
      if ((await fetch(import.meta.url).catch(() => null))?.ok) location.reload();
    },
    wasReloaded ? 20_000 : 3000,
  );
}
