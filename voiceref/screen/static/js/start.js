// Loads the page's modules, or says that the browser is too old for them. Any browser can run this file.

(function () {
  // It came with Safari 15, Chrome 88 and Firefox 89, which have all else that the pages use.
  if (window.CSS && CSS.supports && CSS.supports("aspect-ratio", "1")) {
    var script = document.createElement("script");
    script.type = "module";
    script.src = document.currentScript.getAttribute("data-main");
    document.head.appendChild(script);
    return;
  }
  var request = new XMLHttpRequest();
  request.onload = function () {
    var page = document.getElementById("page");
    page.className = "too-old";
    page.textContent = JSON.parse(request.responseText).too_old;
  };
  request.open("GET", "labels.json");
  request.send();
})();
