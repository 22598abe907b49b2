// What belongs to the browser tab: the key to its workspace, and its history.

const STORE = "thetalab visit";

// Streamlit makes an entry for every change of the address, and one click can make several.
let acted = false;
for (const type of ["pointerdown", "keydown", "change", "drop"]) {
  addEventListener(type, () => { acted = true; }, { capture: true });
}
addEventListener("popstate", () => { acted = false; });
const push = history.pushState.bind(history);
history.pushState = (...entry) => {
  if (acted) push(...entry);
  else history.replaceState(...entry);
  acted = false;
};

// After a lost connection the server may be a new one, and Streamlit would not ask it for the page
// until the next click or upload, which would then be lost.
let askForPage;
const app = document.querySelector("[data-testid=stApp]");
new MutationObserver(() => app.dataset.testConnectionState === "CONNECTED" && askForPage?.())
  .observe(app, { attributeFilter: ["data-test-connection-state"] });

export default function ({ data: { key, hasData, resumed }, setTriggerValue }) {
  askForPage = () => setTriggerValue("action", { key });
  const earlier = JSON.parse(sessionStorage.getItem(STORE));
  const resuming = Boolean(earlier) && earlier.key !== key && earlier.key !== resumed;
  document.body.classList.toggle("resuming", resuming);
  if (resuming) setTriggerValue("action", earlier);
  else sessionStorage.setItem(STORE, JSON.stringify({ key, hadData: hasData }));
}
