// Lays out one frame so that its own content can be seen.
// This runs in the application's own world. The page's scripts never run.
window.layout = (() => {
  const FIELDS = "input, textarea, select, button";
  const MARKUP = /<|&lt;/;
  const FAINT = 0.12;
  const TALL_IMAGE = 120;
  const SMALLEST_ZOOM = 0.5;
  const WIDEST_DESIGN = 1300;
  const USUAL_DESIGN = 1024;
  const MARGIN = 32;
  const SHOWN = { display: "block", visibility: "visible", opacity: 1, filter: "none" };
  const addedRules = new Set();
  const beacon = document.createElement("assessor-beacon");

  function addStyle(rules) {
    if (addedRules.has(rules)) return;
    addedRules.add(rules);
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(rules.replaceAll(";", " !important;"));
    document.adoptedStyleSheets.push(sheet);
  }

  function remembering(work) {
    const known = new Map();
    return (key) => (known.has(key) ? known : known.set(key, work(key))).get(key);
  }

  // A click in a text box would swallow the judging keys and wake the input method.
  for (const field of document.querySelectorAll(`${FIELDS}, [contenteditable]`)) {
    field.inert = field.matches(FIELDS);
    field.disabled = true;
    field.removeAttribute("contenteditable");
  }
  addStyle(`:is(${FIELDS}) { opacity: 0.45; } * { -webkit-user-modify: read-only; }`);

  // A browser that saves a page turns the markup in <noscript> into text.
  for (const element of document.querySelectorAll("noscript")) {
    for (const node of element.childNodes) {
      if (node.nodeType === Node.TEXT_NODE && MARKUP.test(node.data)) node.data = "";
    }
  }

  // Returns how far to the right nearly all the text ends. One stray banner must not shrink a page.
  function widthOfText() {
    const edges = [...document.querySelectorAll("body *")]
      .filter((element) => !element.firstElementChild && element.textContent.trim())
      .map((element) => element.getBoundingClientRect())
      .filter((box) => box.width && box.left < WIDEST_DESIGN)
      .map((box) => box.right + scrollX)
      .sort((a, b) => b - a);
    return (edges[Math.floor(edges.length / 50)] ?? Infinity) + MARGIN;
  }

  const missingImages = () => [...document.images].filter((image) => !image.naturalWidth);

  // Returns the lightness of a computed colour from 0 to 1, or nothing if it is see-through.
  function lightnessOf(colour) {
    const [red, green, blue, alpha = 1] = (colour.match(/[\d.]+/g) ?? []).map(Number);
    return alpha > 0.5 ? (0.3 * red + 0.6 * green + 0.1 * blue) / 255 : undefined;
  }

  // White text was often written over a picture, which the crawl did not keep.
  function backFaintText() {
    const lightness = remembering(lightnessOf);
    const groundOf = remembering((element) =>
      element
        ? (lightness(getComputedStyle(element).backgroundColor) ?? groundOf(element.parentElement))
        : 1,
    );
    const faint = new Set();
    const walker = document.createTreeWalker(document.body ?? document, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const element = walker.currentNode.data.trim() && walker.currentNode.parentElement;
      const ink = element && lightness(getComputedStyle(element).color);
      if (element && Math.abs(ink - groundOf(element)) < FAINT) faint.add(element);
    }
    for (const element of faint) {
      const backing = groundOf(element) > 0.5 ? "#667" : "#ddd";
      element.style.setProperty("background-color", backing, "important");
    }
  }

  // Running text would keep a core busy, even on a page that only waits its turn.
  function stopMarquees() {
    for (const marquee of document.querySelectorAll("marquee")) {
      const box = document.createElement("assessor-marquee");
      const length = (name) => marquee[name].replace(/^\d+$/, "$&px");
      const isUpright = /^(up|down)$/i.test(marquee.direction);
      Object.assign(box, { id: marquee.id, className: marquee.className });
      box.style.cssText = `display: inline-block; overflow: auto; scrollbar-width: thin;
        contain: inline-size; width: ${length("width") || "100%"}; background: ${marquee.bgColor};
        ${isUpright ? `height: ${length("height") || "200px"}` : "white-space: nowrap"};
        ${marquee.style.cssText}`;
      box.append(...marquee.childNodes);
      marquee.replaceWith(box);
    }
  }

  function dropFrames(missing) {
    for (const frame of document.querySelectorAll("iframe:not([srcdoc])")) {
      const written = (frame.getAttribute("src") ?? "").trim();
      const end = written.replace(/^[./]+|#.*/g, "");
      const isBlank = !written || written === "about:blank";
      if (isBlank || (end && missing.some((url) => url.endsWith(end)))) frame.remove();
    }
  }

  // Takes back the room of the missing pictures that `menus.compact` has not dealt with.
  function shortenImages() {
    const isTall = (image) => !image.dataset.assessor && image.height > TALL_IMAGE;
    for (const image of missingImages().filter(isTall)) {
      image.style.setProperty("height", `${TALL_IMAGE / 2}px`, "important");
    }
  }

  // Shrinks a wide page to the frame's width, and then applies the user's own zoom.
  function fit(zoom, mayShrink) {
    const root = document.documentElement;
    const view = document.scrollingElement;
    const isInline = frameElement?.nodeName === "IFRAME"; // it is zoomed with its parent
    if (!view || document.body?.nodeName !== "BODY" || isInline) return;
    root.style.zoom = 1;
    const overflows = mayShrink && view.scrollWidth > view.clientWidth;
    if (overflows && widthOfText() > WIDEST_DESIGN) {
      addStyle("* { text-wrap-mode: wrap; max-width: 100%; overflow-wrap: break-word; }");
    }
    const designed = () =>
      Math.min(view.scrollWidth, WIDEST_DESIGN, Math.max(USUAL_DESIGN, widthOfText()));
    const needed = overflows ? designed() + 1 : 0;
    root.style.zoom = zoom * Math.max(SMALLEST_ZOOM, Math.min(1, view.clientWidth / needed));
  }

  return {
    // The engine learns the size of its view some time after the window has set it.
    hasSize: (width, height) => Math.abs(innerWidth - width) + Math.abs(innerHeight - height) < 5,

    // All that needs no measuring is done under the veil, so the page is laid out only once for it.
    arrange(lacksStyles, missingFrames) {
      try {
        dropFrames(missingFrames);
        stopMarquees();
        if (lacksStyles) addStyle(menus.compact(missingImages()));
      } finally {
        veil.loosen();
      }
      backFaintText();
      shortenImages();
      menus.openIfThereIsRoom();
    },

    leaveUntouched() {
      veil.loosen();
      for (const marquee of document.querySelectorAll("marquee")) marquee.start();
    },

    fit,

    // The window knows that all before this call is painted once it sees the colour in its corner.
    showBeacon(colour) {
      veil.lift();
      beacon.popover = "manual";
      beacon.style.cssText = `display: block; inset: 0 auto auto 0; width: 8px; height: 8px;
        margin: 0; border: 0; padding: 0; background: ${colour};`.replaceAll(";", " !important;");
      const { style } = document.documentElement;
      for (const name in SHOWN) style.setProperty(name, SHOWN[name], "important");
      document.documentElement.append(beacon);
      beacon.showPopover();
    },

    hideBeacon() {
      beacon.remove();
    },
  };
})();
