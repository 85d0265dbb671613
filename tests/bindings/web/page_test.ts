// The pages that `acc render -o x.html` writes, opened from a file and driven as a person would.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { PATIENCE, SOURCE, WORK, acc, launch, samples, write } from "./browser.js";

const browser = await launch();
after(() => browser.close());

const DESKTOP = { viewport: { width: 1100, height: 640 } };
const PHONE = { viewport: { width: 390, height: 664 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** Opens the page paused, and afterwards checks that it asked for nothing and had no error. */
async function visit(name: string, device: BrowserContextOptions, use: (page: Page) => Promise<void>, host: Browser = browser): Promise<void> {
  const page = await host.newPage({ ...device, reducedMotion: "reduce" });
  page.setDefaultTimeout(PATIENCE);
  const address = pathToFileURL(join(WORK, name)).href;
  const mishaps: string[] = [];
  page.on("request", (request) => request.url() !== address && mishaps.push(request.url()));
  page.on("pageerror", (error) => mishaps.push(error.message));
  page.on("console", (message) => message.type() === "error" && mishaps.push(message.text()));
  await page.goto(address);
  await use(page);
  await page.close();
  assert.deepEqual(mishaps, []);
}

/** Waits until the page has drawn what it was last told, and knows the whole run. */
async function settle(page: Page): Promise<void> {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.waitForSelector("#viewport[aria-busy=false]");
}

async function frameOf(page: Page): Promise<number> {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return Number(await page.getAttribute("#timeline", "aria-valuenow"));
}

async function currentEvent(page: Page): Promise<string | null> {
  return page.getAttribute(".start[aria-current=true]", "data-number");
}

async function picture(page: Page): Promise<Buffer> {
  await settle(page);
  return page.screenshot({ clip: (await page.locator("#picture").boundingBox()) ?? undefined });
}

for (const sample of samples()) {
  acc("render", join(SOURCE, "samples", sample), "-o", `${sample}.html`);

  test(`the page of ${sample} is driven by clicks and keys`, () =>
    visit(`${sample}.html`, DESKTOP, async (page) => {
      await settle(page);
      assert.equal(await frameOf(page), 0);
      assert.equal(await page.title(), sample);
      await page.click("#forward");
      await page.keyboard.press("Shift+ArrowRight");
      const last = Number(await page.getAttribute("#timeline", "aria-valuemax"));
      assert.equal(await frameOf(page), Math.min(11, last));
      await page.click("#timeline");
      assert.ok(Math.abs((await frameOf(page)) - last / 2) <= 1 + last / 400);
      await page.screenshot({ path: join(WORK, `${sample}-desktop.png`) });

      await page.keyboard.press("ArrowDown");
      assert.deepEqual([await frameOf(page), await currentEvent(page)], [0, "1"]);
      await page.click(".start[data-number='0']");
      await page.keyboard.press("Space");
      await page.waitForSelector("#timeline:not([aria-valuenow='0'])");
      await page.keyboard.press("Home");
      assert.deepEqual([await frameOf(page), await currentEvent(page)], [0, "0"]);
    }));

  test(`the page of ${sample} is driven by touch, and is sharp on a phone`, () =>
    visit(`${sample}.html`, PHONE, async (page) => {
      await page.tap("#timeline");
      assert.ok((await frameOf(page)) > 0);
      await page.screenshot({ path: join(WORK, `${sample}-phone.png`) });
      assert.equal(await page.getAttribute("#picture", "width"), "780");
      const overflows = (id: string) => page.$eval(id, (part) => part.scrollWidth > part.clientWidth);
      assert.deepEqual([await overflows("#app"), await overflows("#clock")], [false, false]);
      await page.tap(".start[data-number='1']");
      assert.deepEqual([await frameOf(page), await currentEvent(page)], [0, "1"]);
      await page.tap("#pause");
      await page.waitForSelector("#pause[aria-label=Pause]");
    }));
}

const MARKUP = `</script><!--<script><img src=x onerror="document.title=1">&amp; '"\\ 한글 \u2028`;
const FOLDER = `<b onclick=x>&lt;"한'`;
acc("init", FOLDER);
write(FOLDER, {
  "obj.txt": `input size = 1, tint = 0xffffffff, words = "1"
global note = "</script><h1>"
on Rest { hold { draw slime 0 0 tint scale=size
  if length(words) < 9 { text digits words 0 0 }
  rect 0 0 length(note) 1 } }
on Jump { hold { draw slime 0 -20 } }
`,
});
acc("render", FOLDER, "-o", "inputs.html", "--set", `words=${MARKUP}`, "--seed", "12", "--at", "300:Jump");

test("names and text from the project stay text", () =>
  visit("inputs.html", DESKTOP, async (page) => {
    await settle(page);
    assert.deepEqual([await page.title(), await page.textContent("h1")], [FOLDER, FOLDER]);
    const texts = await page.$$eval("textarea", (areas) => areas.map((area) => area.value));
    assert.deepEqual(texts, [MARKUP, "</script><h1>"]);
    assert.equal(await page.locator("img, b, h1").count(), 1);
    assert.deepEqual([await page.textContent("#seed"), await page.textContent("#marks")], ["Seed 12", "Jump"]);
  }));

test("each control changes the picture, and Reset puts it back", () =>
  visit("inputs.html", DESKTOP, async (page) => {
    const pictures = [await picture(page)];
    const changes = [
      () => page.press("[type=range][aria-label=size]", "PageDown"),
      () => page.fill("[type=color]", "#ff0000"),
      () => page.fill("textarea", "123"),
    ];
    for (const change of changes) {
      await change();
      pictures.push(await picture(page));
    }
    await page.click("#reset");
    await page.click("#fit");
    assert.ok((await picture(page)).equals(pictures[0]));
    for (const button of ["[aria-label='Checkered background']", "[aria-label='Fire Jump']"]) {
      await page.click(button);
      pictures.push(await picture(page));
    }
    assert.equal(new Set(pictures.map((png) => png.toString("hex"))).size, pictures.length);
  }));

acc("init", "level");
write("level", {
  "obj.txt": `input score = 0, speed = 2
on Level { over 2000 { rect 0 0 6000 200\n rect score speed 9 9 } }
on Burst { over 1000 { emit bang\n rect 0 0 9 9 } }
`,
});
acc("render", "level", "-o", "level.html", "--at", "900:Burst");

test("a long level opens at its start with a hint, and Fit shows it whole", () =>
  visit("level.html", DESKTOP, async (page) => {
    const view = async (): Promise<[number, string]> => {
      await settle(page);
      return [parseInt(await page.innerText("#actual-size")), await page.innerText("#message")];
    };
    const [zoom, hint] = await view();
    assert.ok(zoom >= 100 && hint.includes("--size"), `${zoom} ${hint}`);
    await page.click("#fit");
    assert.deepEqual(await view(), [14, ""]);
  }));

test("a slider has room and can be widened, and a refused number says why", () =>
  visit("level.html", DESKTOP, async (page) => {
    const range = (name: string) =>
      page.$eval(`[aria-label=${name}]`, ({ min, value, max }: HTMLInputElement) => `${min} ${value} ${max}`);
    await settle(page);
    assert.deepEqual([await range("score"), await range("speed")], ["0 0 10", "0 2 5"]);
    await page.click("[aria-label='Ten times the range for score']");
    await page.click("[aria-label='Negative values for score']");
    assert.equal(await range("score"), "-100 0 100");
    await page.focus("#input-1");
    await page.keyboard.type("1,500\n");
    await page.waitForSelector("#message:has-text('speed takes a number')");
    assert.deepEqual([await page.inputValue("#input-1"), await range("speed")], ["2", "0 2 5"]);
  }));

test("on the narrowest phone the counter is whole, and cues lie below a fire's label", () =>
  visit("level.html", { ...PHONE, viewport: { width: 320, height: 568 } }, async (page) => {
    await settle(page);
    await page.screenshot({ path: join(WORK, "level-phone.png") });
    for (const id of ["#clock", "#transport"])
      assert.ok(await page.$eval(id, (part) => part.scrollWidth <= part.clientWidth), id);
    const labelBottom = await page.$eval("#marks .fire", (label) => {
      const text = new Range();
      text.selectNodeContents(label);
      return text.getBoundingClientRect().bottom;
    });
    assert.ok((await page.$eval("#marks .cue", (cue) => cue.getBoundingClientRect().top)) >= labelBottom);
  }));

test("two fingers zoom", () =>
  visit("inputs.html", PHONE, async (page) => {
    await settle(page);
    const zoom = async () => parseInt((await page.textContent("#actual-size")) ?? "");
    const before = await zoom();
    const input = await page.context().newCDPSession(page);
    for (const [type, reach] of [["touchStart", 30], ["touchMove", 60], ["touchMove", 90]] as const) {
      const touchPoints = [{ x: 195 - reach, y: 200 }, { x: 195 + reach, y: 200 }];
      await input.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await settle(page);
    assert.ok(Math.abs((await zoom()) / before - 3) < 0.2);
  }));

test("a page that was cut short says so", async () => {
  write(".", { "cut.html": fs.readFileSync(join(WORK, "inputs.html")).subarray(0, -3000) });
  await visit("cut.html", DESKTOP, async (page) => void (await page.waitForSelector("text=cut short")));
});

test("without WebGL 2, the page says so", async (context) => {
  const plain = await launch("--disable-webgl2");
  context.after(() => plain.close());
  await visit("inputs.html", DESKTOP, async (page) => void (await page.waitForSelector("text=needs WebGL 2")), plain);
});
