// Keeps a page from being laid out and drawn again and again, while it loads and is rearranged.
// This runs in the application's own world, before the page has any content.
window.veil = (() => {
  const sheet = new CSSStyleSheet();
  if (window === top) document.adoptedStyleSheets.push(sheet); // it covers the frames within
  sheet.replaceSync(":root { display: none !important; }");

  return {
    // Lets the page be measured, though it is still not drawn.
    loosen: () => sheet.replaceSync(":root { opacity: 0 !important; }"),
    lift: () => sheet.replaceSync(""),
  };
})();
