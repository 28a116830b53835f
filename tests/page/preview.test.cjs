// Drives the preview's page in headless Chromium. scripts/test-page sets FXBATCH and CHROMIUM.

const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const readline = require("node:readline");
const { test } = require("node:test");
const { chromium } = require("playwright-core");

const { FXBATCH, CHROMIUM } = process.env;
const SPRITE = "it's <b>$a cat.png";

const grey = (level) =>
  `//! Paints.\nfn effect(p: Pixel) -> vec4f {\n    return vec4f(vec3f(${level}), p.color.a);\n}\n`;

async function open(context, ...specs) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "fxbatch-page-"));
  fs.copyFileSync(path.join(__dirname, "../../testdata/sprite.png"), path.join(cwd, SPRITE));
  fs.writeFileSync(path.join(cwd, "grey.wgsl"), grey("0.2"));
  const env = {
    ...process.env,
    TMPDIR: cwd,
    PATH: path.dirname(FXBATCH) + path.delimiter + process.env.PATH,
  };
  const flags = ["preview", "--no-open", "--port", "0", ...specs.flatMap((spec) => ["-e", spec]), SPRITE];
  const server = spawn(FXBATCH, flags, { cwd, env });
  context.after(() => server.kill());
  const [url] = await once(readline.createInterface(server.stdout), "line");
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  const page = await browser.newPage();
  const mishaps = [];
  page.on("pageerror", (error) => mishaps.push(error));
  page.on("request", (request) => request.url().includes(new URL(url).host) || mishaps.push(request.url()));
  context.after(async () => {
    await browser.close();
    fs.rmSync(cwd, { recursive: true });
    assert.deepEqual(mishaps, []);
  });
  await page.goto(url);

  const commandHas = (hasText) => page.locator("#command", { hasText }).waitFor();
  const shown = () =>
    page
      .evaluate(async () => {
        const file = await fetch(document.getElementById("after").src);
        return [...new Uint8Array(await file.arrayBuffer())];
      })
      .then(Buffer.from);
  const assertCommandWritesWhatIsShown = async () => {
    execFileSync("sh", ["-c", await page.textContent("#command")], { cwd, env, stdio: "pipe" });
    fs.writeFileSync(path.join(cwd, "shown.png"), await shown());
    execFileSync(FXBATCH, ["compare", "--exact", "shown.png", `out/${SPRITE}`], { cwd, stdio: "pipe" });
  };
  await commandHas("fxbatch");
  return { page, cwd, shown, commandHas, assertCommandWritesWhatIsShown };
}

async function clickAt(locator, across, down) {
  const { width, height } = await locator.boundingBox();
  await locator.click({ position: { x: width * across, y: height * down } });
}

test(
  "a slider changes the picture, and the command writes the same pixels",
  { timeout: 120_000 },
  async (context) => {
    const { page, shown, commandHas, assertCommandWritesWhatIsShown } = await open(context, "outline");
    const before = await shown();
    await clickAt(page.getByRole("slider", { name: "width", exact: true }), 0.4, 0.5);
    await commandHas("outline:width=");
    assert.notDeepEqual(await shown(), before);
    await assertCommandWritesWhatIsShown();
  },
);

test("effects are added, tuned, reordered and removed", { timeout: 120_000 }, async (context) => {
  const { page, cwd, commandHas, assertCommandWritesWhatIsShown } = await open(context, "tint");
  await page.getByLabel("color", { exact: true }).fill("#20c040");
  await commandHas("tint:color=#20c040");
  await page.selectOption("#add", "twist");
  await page.locator("#stage.aiming").waitFor();
  await clickAt(page.locator("#stage"), 0.25, 0.75);
  await commandHas(/twist:center=0\.2[45]\d*,0\.7[45]/);
  await page.getByTitle("Move up").last().click();
  await commandHas(/twist.*tint/);
  await page.selectOption("#add", "blend");
  await page.getByLabel("image", { exact: true }).setInputFiles(path.join(cwd, SPRITE));
  await commandHas("fxbatch-uploads-");
  await page.getByTitle("Remove").nth(1).click();
  await commandHas(/twist\S* -e blend/);
  await assertCommandWritesWhatIsShown();
});

test("playing moves the time on, and scrubbing stops it", { timeout: 120_000 }, async (context) => {
  const { page, commandHas, assertCommandWritesWhatIsShown } = await open(context, "wave");
  await page.click("#play");
  await commandHas(/--time 0\.[0-46-9]/);
  await page.fill("#time", "0.5");
  await commandHas("--time 0.5 ");
  assert.equal(await page.textContent("#play"), "Play");
  await assertCommandWritesWhatIsShown();
});

test(
  "a broken effect file shows its line over the last good picture",
  { timeout: 120_000 },
  async (context) => {
    const { page, cwd, shown, assertCommandWritesWhatIsShown } = await open(context, "grey.wgsl");
    const good = await shown();
    fs.writeFileSync(path.join(cwd, "grey.wgsl"), grey("oops"));
    await page.locator("#error", { hasText: "grey.wgsl:3" }).waitFor();
    assert.deepEqual(await shown(), good);
    fs.writeFileSync(path.join(cwd, "grey.wgsl"), grey("0.8"));
    await page.locator("#error").waitFor({ state: "hidden" });
    assert.notDeepEqual(await shown(), good);
    await assertCommandWritesWhatIsShown();
  },
);
