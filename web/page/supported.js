// Tells a browser that is too old that it is. It is a plain script in old syntax, which any can read.

(function () {
  var loading = document.getElementById("loading");
  // Chromium has had `replaceAll` since 85. The other two mark the first Safari and Firefox that will do.
  var isRecent =
    "replaceAll" in String.prototype && "OffscreenCanvas" in self && "HTMLDialogElement" in self;
  if (!loading || (isRecent && "WebAssembly" in self)) return;
  var cause = isRecent
    ? "This browser has WebAssembly switched off, and the game needs it. Switch it on, use another browser"
    : "This browser is too old for the game. Use Chrome 85, Safari 16.4, Firefox 114 or later";
  loading.textContent = cause + ", or play in a terminal with: minoduel join " + location.host;
  loading.setAttribute("data-unsupported", "true");
})();
