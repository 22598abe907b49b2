import random
import time

from scripts.harness import settle, text_box


def part(page, name):
    return page.locator(f"[data-part={name}]")


def type_in(page, label, text):
    text_box(page, label).fill(text)
    page.keyboard.press("Enter")
    settle(page)


def delay_replies(page, seed, most=0.4):
    """Hold back each of the server's messages, in order, as a slow network does."""
    page.add_init_script(
        f"""{{
        let seed = {random.Random(seed).randrange(1, 2**31)};
        const random = () => (seed = seed * 48271 % 2147483647) / 2147483647;
        const listen = WebSocket.prototype.addEventListener;
        window.heldBack = 0;
        WebSocket.prototype.addEventListener = function (type, handler, ...rest) {{
          let due = 0, chain = Promise.resolve();
          const late = (event) => {{
            const at = due = Math.max(due, Date.now() + (random() < 0.1) * {1000 * most});
            window.heldBack += 1;
            chain = chain.then(() => at > Date.now() && new Promise((go) => setTimeout(go, at - Date.now())))
              .then(() => {{ window.heldBack -= 1; handler(event); }});
          }};
          return listen.call(this, type, type === "message" ? late : handler, ...rest);
        }};
        }}"""  # noqa: E501
    )


def wait_until(holds, seconds):
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.2)
