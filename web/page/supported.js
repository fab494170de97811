// Tells a browser that is too old that it is. It is a plain script in old syntax, which any can read.

(function () {
  var trouble = document.getElementById("trouble");
  if (!trouble) return;
  var code = navigator.language.replace(/-.*/, "");
  trouble.lang = trouble.querySelector('[lang="' + code + '"]') ? code : "en";
  // Chromium has had `replaceAll` since 85. The other two mark the first Safari and Firefox that will do.
  var isRecent =
    "replaceAll" in String.prototype && "OffscreenCanvas" in self && "HTMLDialogElement" in self;
  if (isRecent && "WebAssembly" in self) return;
  var cause = isRecent ? "wasm" : "old";
  var words = trouble.querySelector('[lang="' + trouble.lang + '"][data-cause="' + cause + '"]');
  if (!words) return;
  var instead = words.querySelector("span");
  // An exported page has no server to join.
  if (instead && !document.head.hasAttribute("data-exported")) {
    instead.textContent += " minoduel join " + location.host;
    instead.removeAttribute("hidden");
  }
  words.removeAttribute("hidden");
  trouble.setAttribute("data-unsupported", "true");
})();
