// A worker that wakes a hidden page twice a second. Its timers are not slowed as the page's are.

let timer = 0;

onmessage = (/** @type {MessageEvent<boolean>} */ { data: isWanted }) => {
  clearInterval(timer);
  if (isWanted) timer = setInterval(() => postMessage(null), 500);
};
