// Marks words and differences in one frame, and scrolls to them.
// This runs in the application's own world. The page's scripts never run.
window.marks = (() => {
  const HIDDEN = new Set(["SCRIPT", "STYLE", "TITLE", "NOFRAMES", "TEXTAREA", "OPTION", "IFRAME"]);
  const TELLING_CHARACTERS = 60;
  let hits = [];
  let differences = [];

  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    ::highlight(differs) { background: #c9ecff; color: #000; text-decoration: underline dotted; }
    ::highlight(word) { background: #ffe94d; color: #000; }
    ::highlight(current) { background: #ff8c1a; color: #000; text-decoration: underline; }`);
  document.adoptedStyleSheets.push(sheet);

  function* textNodes() {
    const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      if (!HIDDEN.has(walker.currentNode.parentNode.nodeName)) yield walker.currentNode;
    }
  }

  const isVisible = (node) => node.parentElement.checkVisibility({ visibilityProperty: true });

  // The browser would keep a live range up to date, which is slow for thousands of them.
  const span = (node, startOffset = 0, endOffset = node.length) =>
    new StaticRange({ startContainer: node, endContainer: node, startOffset, endOffset });

  function boxOf({ startContainer, startOffset, endOffset }) {
    const range = new Range();
    range.setStart(startContainer, startOffset);
    range.setEnd(startContainer, endOffset);
    return range.getBoundingClientRect();
  }

  function highlight(name, spans) {
    const all = new Highlight();
    for (const each of spans) all.add(each);
    CSS.highlights.set(name, all);
  }

  function scrollToSpan(found, share) {
    found.startContainer.parentElement.scrollIntoView({ block: "nearest", inline: "nearest" });
    scrollBy({ top: boxOf(found).top - innerHeight * share, behavior: "instant" });
  }

  // A date or a counter at the top must not keep the real difference out of sight.
  function firstTellingDifference() {
    const total = differences.reduce((sum, each) => sum + each.endOffset, 0);
    const needed = Math.min(TELLING_CHARACTERS, total / 2);
    const tops = differences.slice(0, TELLING_CHARACTERS * 4).map((each) => boxOf(each).top);
    const charactersNear = (top) =>
      tops.reduce((sum, other, n) => {
        const isNear = other >= top && other < top + innerHeight / 2;
        return sum + (isNear ? differences[n].endOffset : 0);
      }, 0);
    return differences[Math.max(0, tops.findIndex((top) => charactersNear(top) >= needed))];
  }

  return {
    // Marks what matches a regular expression, and returns the number of hits.
    words(source) {
      const pattern = new RegExp(source, "gi");
      hits = [];
      for (const node of textNodes()) {
        for (const match of node.data.matchAll(pattern)) {
          if (isVisible(node)) hits.push(span(node, match.index, match.index + match[0].length));
        }
      }
      highlight("word", hits);
      highlight("current", []);
      return hits.length;
    },

    // Scrolls to a hit. With a number that this frame does not have, it only drops its cursor.
    reveal(number) {
      const hit = hits[number];
      highlight("current", hit ? [hit] : []);
      if (hit) scrollToSpan(hit, 1 / 3);
    },

    // Finds the pieces of text that another page lacks, and brings the first into view.
    differences(pieces, isMarked) {
      const wanted = new Set(pieces);
      const isWanted = (node) => wanted.has(node.data.trim().replace(/\s+/g, " "));
      differences = [...textNodes()].filter(isWanted).filter(isVisible).map((node) => span(node));
      highlight("differs", isMarked ? differences : []);
      scrollTo({ top: 0, behavior: "instant" });
      const first = firstTellingDifference();
      if (first && boxOf(first).bottom > innerHeight / 2) scrollToSpan(first, 1 / 6);
    },

    // Scrolls to the nearest difference that is out of view, and then round again.
    nextDifference() {
      const next = differences.find((each) => boxOf(each).bottom > innerHeight) ?? differences[0];
      if (next) scrollToSpan(next, 1 / 6);
    },

    turn(screens) {
      scrollBy({ top: screens * innerHeight * 0.85, behavior: "instant" });
    },
  };
})();
