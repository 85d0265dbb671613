// The package's worlds, in Chromium: the same draws as the native runtime, its calls, and its errors.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { BUILD, SOURCE, WORK, acc, buildScript, launch, openBlankPage, run, samples, write } from "./browser.js";

const browser = await launch("--enable-precise-memory-info");
const page = await openBlankPage(browser);
after(() => browser.close());

const FRAMES = 240;

/** Runs in the browser, and gives what native_draws prints. It reads the draws' very bytes. */
async function checksums([folder, frames]: readonly [string, number]): Promise<string> {
  const { World, load } = await import("acc-web");
  const table = Uint32Array.from({ length: 256 }, (_, crc) => {
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    return crc;
  });
  const assets = await load(folder);
  let lines = "";
  for (let event = 0; event < assets.events.length; event++) {
    const world = new World(assets, { seed: 7 });
    world.onFault = () => {};
    world.calls.start(world.address, event, 12.5, -3); // by number, as an event may have no name
    const crcs = Array.from({ length: frames }, () => {
      world.step();
      const { bytes, words } = assets.core;
      const [draws, drawCount, , , clips, clipCount] = words.subarray(world.drawList() / 4);
      let crc = -1;
      for (const [start, size] of [[draws, 56 * drawCount], [clips, 16 * clipCount]])
        for (let i = start; i < start + size; i++) crc = (crc >>> 8) ^ table[(crc ^ bytes[i]) & 255];
      return ~crc >>> 0;
    });
    lines += `${crcs.join(" ")}\n`;
    world.destroy();
  }
  return lines;
}

async function assertNativeDraws(folder: string): Promise<void> {
  const native = run(join(BUILD, "tests/bindings/web/native_draws"), folder, `${FRAMES}`, "7");
  assert.match(native, /[1-9]/);
  assert.equal(await page.evaluate(checksums, [folder, FRAMES] as const), native);
}

for (const sample of samples())
  test(`every event of ${sample} gives the native runtime's draws, bit for bit`, async () => {
    acc("build", join(SOURCE, "samples", sample), "-o", `built/${sample}`);
    await assertNativeDraws(`built/${sample}`);
  });

test("files of format version 1 give the native runtime's draws", async () => {
  const fixture = join(SOURCE, "tests/runtime/format/version1");
  const [program] = run("find", fixture, "-name", "obj.oc").split("\n");
  run("cp", "-R", "--no-preserve=mode", join(program, ".."), "version1");
  await assertNativeDraws("version1");
});

buildScript(
  "game",
  `input hp = 3, name = "Ada", tint = 0xff102030
global beat = 2
on Ship { spawn Part 5 0 attached
  hold { draw slime 0 0 tint\n box hurt -8 -8 8 8\n setdata 4 hp beat } }
on Part { hold { draw spark 0 0 rot=(frame / 9) } }
on Shot { hold { box hit -1 -1 1 1\n move 10 0\n draw spark 0 0 } }
on Die { emit died 50 }
on Faulty { hold { text digits name 0 0 } }
`,
);

test("objects are started, set, fired and read by name, and keep one handle", async () => {
  const seen = await page.evaluate(async () => {
    const { World, load } = await import("acc-web");
    const world = new World(await load("game/build/"));
    const ship = world.start("Ship", 100, 50);
    ship.userValue = 2 ** 40;
    ship.set("hp", 9);
    ship.set("name", "새 게임 🙂");
    ship.set("tint", 0xff000000 | 0x445566); // negative, in JavaScript
    world.set("beat", 7);
    Object.assign(ship, { sx: 2, depth: 3, facing: -1, color: 0x80ffffff });
    world.step();
    const part = world.objects()[1];
    const [{ object, ...box }] = world.boxes();
    const [datum] = world.data();
    const alive = {
      inputs: [ship.get("hp"), ship.get("name"), ship.get("tint"), world.get("beat")],
      fields: [ship.x, ship.y, ship.sx, ship.depth, ship.facing, ship.color, ship.frame],
      part: [part.event, part.userValue, part.parent === ship, object === ship],
      box,
      datum: [datum.slot, datum.x, datum.y],
    };
    const cues: unknown[] = [];
    world.on("died", (cue) => cues.push([cue.object === ship, cue.value, cue.userValue, cue.x]));
    world.on("died", () => cues.push("removed"))();
    ship.fire("Die");
    world.step();
    ship.x = 5; // an object that has ended takes any call
    return { ...alive, cues, ended: [ship.alive, ship.event ?? null, world.objectCount] };
  });
  assert.deepEqual(seen, {
    inputs: [9, "새 게임 🙂", 0xff445566, 7],
    fields: [100, 50, 2, 3, -1, 0x80ffffff, 1],
    part: ["Part", 2 ** 40, true, true],
    box: { kind: "hurt", userValue: 2 ** 40, left: 84, top: 42, right: 116, bottom: 58 },
    datum: [4, 9, 7],
    cues: [[true, 50, 2 ** 40, 100]],
    ended: [false, null, 0],
  });
});

test("overlaps, freezing, snapshots, time and blending work as the manual says", async () => {
  const seen = await page.evaluate(async () => {
    const { World, load } = await import("acc-web");
    const assets = await load("game/build");
    const world = new World(assets, { smooth: true });
    const [first] = [world.start("Ship"), world.start("Ship")];
    const shot = world.start("Shot");
    world.step();
    const hits: boolean[] = [];
    world.overlaps("hit", "hurt", (a, b) => {
      hits.push(a === shot && b === first);
      a.end();
    });

    const alone = new World(assets, { smooth: true });
    const mover = alone.start("Shot");
    let updates = 0;
    for (let frame = 0; frame < 144; frame++) alone.advance(1000 / 144, () => updates++);
    const blended = new Float32Array(assets.core.bytes.buffer, assets.core.words[alone.drawList() / 4], 1)[0];
    const snapshot = alone.save();
    mover.frozen = 2;
    for (let step = 0; step < 3; step++) alone.step();
    const thawed = mover.x;
    alone.restore(snapshot);
    const restored = mover.x;
    alone.advance(60_000);
    const late = mover.x;
    alone.destroy();
    alone.step();
    return { hits, updates, blended: Math.round(blended), thawed, restored, late, left: alone.objectCount };
  });
  assert.deepEqual(seen, { hits: [true], updates: 60, blended: 595, thawed: 610, restored: 600, late: 680, left: 0 });
});

test("a mistake is an error that names the file, the name or the line", async () => {
  const files = (): Record<string, Buffer> =>
    Object.fromEntries(
      fs.readdirSync(join(WORK, "game/build")).filter((name) => name[0] !== ".")
        .map((name) => [name, fs.readFileSync(join(WORK, "game/build", name))]),
    );
  const png = Object.keys(files()).find((name) => name.endsWith(".png")) ?? "";
  const list = Buffer.concat([Buffer.from([1, 0, 0, 0, 8, 0, 0, 0]), Buffer.from("..\\a.png", "utf16le")]);
  write("cut", { ...files(), "obj.oc": files()["obj.oc"].subarray(0, 99) });
  write("text", { ...files(), [png]: "<!doctype html><title>Not here</title>" });
  write("half", { ...files(), [png]: files()[png].subarray(0, 99) });
  write("fallback", { "sprites.dat": '\ufeff\n<script type="module" src="/@vite/client"></script>' });
  write("other", { ...files(), [png]: fs.readFileSync(join(WORK, "game/art/spark.png")) });
  write("outside", { ...files(), "textures.str": list });
  const messages = await page.evaluate(async () => {
    const { World, load } = await import("acc-web");
    const assets = await load("game/build");
    const world = new World(assets, { objects: 1 });
    const messages: string[] = [];
    world.onFault = (message) => messages.push(message);
    const faulty = world.start("Faulty");
    const mistakes = [
      ...["absent", "cut", "text", "half", "fallback", "other", "outside"].map((folder) => () => load(folder)),
      () => world.start("Shipp"),
      () => faulty.set("name", 3),
      () => faulty.set("hp", NaN),
      () => (faulty.x = Infinity),
      () => new World(assets, { draws: 2 ** 31 }),
      () => world.start("Ship"),
      () => [world.step(), world.step()],
    ];
    for (const mistake of mistakes)
      await (async () => mistake())().catch((error: Error) => messages.push(error.message));
    return messages;
  });
  const expected = [
    /^absent\/sprites.dat: the server answered 404$/,
    /^cut\/obj.oc: this file is damaged/,
    /^text\/\S+png: not found; the server answered with a web page$/,
    /^half\/\S+png: this is not a whole PNG file$/,
    /^fallback\/sprites.dat: not found;/,
    /^other\/\S+png: the image is \d+x\d+, but sprites.dat is for/,
    /^outside\/..\/a.png: this leads outside/,
    /^game\/build\/obj.oc has no event "Shipp"; it has .*Ship/,
    /^name .* takes a string$/,
    /^hp .* takes a finite number$/,
    /^x cannot be set to Infinity$/,
    /^out of memory$/,
    /no room to start Ship$/,
    /^obj.txt:\d+: .*: A$/,
  ];
  assert.equal(messages.length, expected.length, messages.join("\n"));
  expected.forEach((pattern, i) => assert.match(messages[i], pattern));
});

test("a call that the types would refuse says what it takes, and changes nothing", async () => {
  const { messages, color } = await page.evaluate(async () => {
    const { Renderer, World, load } = await import("acc-web");
    const assets = await load((path) => fetch(`game/build/${path}`));
    const world = new World(assets);
    const ship = world.start("Ship");
    world.restore(world.save().buffer as ArrayBuffer);
    const renderer = new Renderer(new OffscreenCanvas(8, 8));
    const flat = new OffscreenCanvas(8, 8);
    flat.getContext("2d");
    const wrong = (value: unknown) => value as never;
    const mistakes = [
      () => (ship.color = wrong("#ff0000")),
      () => (ship.color = NaN),
      () => (ship.rot = wrong(null)),
      () => ship.set("tint", 2 ** 40),
      () => ship.set("hp", wrong(true)),
      () => world.advance(wrong(undefined)),
      () => new World(wrong(load("game/build"))),
      () => new World(assets, { seed: 0.5 }),
      () => new World(assets, wrong({ object: 5 })),
      () => new Renderer(wrong(null)),
      () => new Renderer(wrong("#canvas")),
      () => new Renderer(flat),
      () => renderer.clear(wrong("#ff0000")),
      () => renderer.draw(wrong(assets)),
      () => renderer.draw(world, wrong({ scale: 2 })),
      () => load((path) => fetch(`absent/${path}`)),
      () => load(async () => wrong(undefined)),
      () => {
        const gone = new World(assets);
        gone.destroy();
        gone.start("Ship");
      },
      () => world.start("Ship", wrong("5"), 6),
      () => world.restore(new Uint8Array(9)),
    ];
    const messages: string[] = [];
    for (const mistake of mistakes)
      messages.push(await (async () => mistake())().then(() => "", (error: Error) => error.message));
    return { messages, color: ship.color };
  });
  assert.equal(color, 0xffffffff);
  assert.deepEqual(messages, [
    "color takes a number, 0xAARRGGBB",
    "color cannot be set to NaN",
    "rot takes a number",
    "tint cannot be set: it takes 0xAARRGGBB",
    "hp cannot be set: it takes a finite number",
    "advance takes a number",
    "a World takes what `await load(...)` gives",
    "seed takes a whole number",
    'there is no option "object"; there are objects, reserved, draws, boxes, cues, data, clips, textBytes, seed, smooth',
    "a Renderer takes a canvas or a WebGL 2 context",
    "a Renderer takes a canvas or a WebGL 2 context",
    "the canvas has another kind of context, or the browser lacks WebGL 2",
    "clear takes a number, 0xAARRGGBB",
    "draw takes a World",
    'there is no option "scale"; there are x, y, zoom, layers, transform, tint',
    "sprites.dat: the server answered 404",
    "sprites.dat: not found",
    "this world was destroyed",
    "Ship cannot start at 5, 6",
    "the snapshot is of another script, has too many objects, or is damaged",
  ]);
});

test("after a restore, the handle of a later object does not pass to a new one", async () => {
  const seen = await page.evaluate(async () => {
    const { World, load } = await import("acc-web");
    const world = new World(await load("game/build"));
    const first = world.start("Ship");
    const snapshot = world.save();
    const later = world.start("Ship");
    first.end();
    world.restore(snapshot);
    const newest = world.start("Ship");
    later.end();
    return [first.alive, later.alive, newest.alive, newest === later];
  });
  assert.deepEqual(seen, [true, false, true, false]);
});

test("a restore drops the last step's cues, pairs, boxes and data", async () => {
  const seen = await page.evaluate(async () => {
    const { World, load } = await import("acc-web");
    const world = new World(await load("game/build"));
    const start = (): void => ["Ship", "Ship", "Shot"].forEach((event) => world.start(event, 0, 0));
    const empty = world.save();
    let calls = 0;
    const respawn = (): void => {
      calls++;
      world.restore(empty);
      start();
    };
    const made = (): number[] => [calls, world.boxes().length, world.data().length];
    start();
    world.step();
    const before = made();
    world.overlaps("hit", "hurt", respawn);
    world.overlaps("hit", "hurt", respawn);
    const afterVisitor = made();
    world.on("died", respawn);
    world.start("Die");
    world.start("Die");
    world.step();
    const afterListener = made();
    world.step();
    return [before, afterVisitor, afterListener, made()];
  });
  assert.deepEqual(seen, [
    [0, 3, 2],
    [1, 0, 0],
    [2, 0, 0],
    [2, 3, 2],
  ]);
});

test("through any starts, ends, steps and restores, a handle means one object", async () => {
  const wrong = await page.evaluate(async () => {
    const { World, load } = await import("acc-web");
    const assets = await load("game/build");
    let seed = 1;
    const random = (count: number): number => (seed = (seed * 48271) % 2147483647) % count;
    for (let round = 0; round < 200; round++) {
      const world = new World(assets);
      // Each object's user value is its handle's index here.
      const handles: ReturnType<typeof world.start>[] = [];
      let live: number[] = [];
      const saves = [{ bytes: world.save(), live }];
      for (let turn = 0; turn < 40; turn++) {
        const action = random(5);
        if (action === 0 || handles.length === 0) {
          const object = world.start("Ship");
          live = [...live, (object.userValue = handles.push(object) - 1)];
        } else if (action === 1) {
          const ended = random(handles.length);
          handles[ended].end();
          live = live.filter((index) => index !== ended);
        } else if (action === 2) {
          world.step();
        } else if (action === 3) {
          saves.push({ bytes: world.save(), live });
        } else {
          const save = saves[random(saves.length)];
          world.restore(save.bytes);
          live = save.live;
        }
        const listed = world.objects();
        const isRight = handles.every((handle, index) =>
          live.includes(index) ? handle.userValue === index && listed.includes(handle) : !handle.alive,
        );
        if (!isRight) return `round ${round}, turn ${turn}`;
      }
      const [copy, count] = [world.save().slice(), world.objectCount];
      world.restore(copy);
      if (handles.some((handle) => handle.alive) || world.objects().length !== count) return "a copy";
      world.destroy();
    }
    return "";
  });
  assert.equal(wrong, "");
});

test("worlds of any sizes share the memory of destroyed ones, and keep their own", async () => {
  const wrong = await page.evaluate(async () => {
    const { World, load } = await import("acc-web");
    const assets = await load("game/build");
    // Together these would take far more memory than WebAssembly has.
    const worlds = [0, 1, 2].map(() => new World(assets));
    const ships = worlds.map((world) => world.start("Ship"));
    let wrong = 0;
    for (let round = 1, seed = 1; round <= 600; round++) {
      seed = (seed * 48271) % 2147483647;
      const which = seed % worlds.length;
      const places = ships.map((ship) => ship.x);
      worlds[which].destroy();
      worlds[which] = new World(assets, { objects: round % 2 ? 20000 + 100 * round : 1 + (seed % 9000) });
      places[which] = round;
      ships[which] = worlds[which].start("Ship", round);
      wrong += ships.filter((ship, i) => !ship.alive || ship.x !== places[i]).length;
    }
    return wrong;
  });
  assert.equal(wrong, 0);
});

test("a texture's name is escaped in its URL only where it must be", async () => {
  buildScript("signs", "end\n");
  fs.copyFileSync(join(WORK, "signs/art/spark.png"), join(WORK, "signs/a b@2x+#.png"));
  fs.writeFileSync(join(WORK, "signs/textures.txt"), '"a b@2x+#.png"\n');
  acc("build", "signs");
  const request = page.waitForRequest(/2x/);
  await page.evaluate(async () => void (await (await import("acc-web")).load("signs/build")));
  assert.match((await request).url(), /\/a%20b@2x\+%23\.png$/);
});

test("art and text that are drawn at half size are exact at a zoom of 2", async () => {
  buildScript(
    "dense",
    `on Whole { hold { draw slime 60 100\n text digits "120" 8 8 left top } }
on Half { hold { draw slime 30 50 scale=0.5\n text digits "120" 4 4 left top scale=0.5 } }
`,
  );
  const [whole, half] = await page.evaluate(async () => {
    const { Renderer, World, load } = await import("acc-web");
    const assets = await load("dense/build");
    const renderer = new Renderer(new OffscreenCanvas(128, 128));
    return ["Whole", "Half"].map((event, i) => {
      const world = new World(assets);
      world.start(event);
      world.step();
      renderer.clear();
      renderer.draw(world, { zoom: i + 1 });
      const pixels = new Uint8Array(4 * 128 * 128);
      renderer.gl.readPixels(0, 0, 128, 128, renderer.gl.RGBA, renderer.gl.UNSIGNED_BYTE, pixels);
      return pixels.join();
    });
  });
  assert.match(whole, /255/);
  assert.ok(half === whole);
});

test("a frame makes no garbage", async () => {
  const bytesAFrame = await page.evaluate(async () => {
    const { Renderer, World, load } = await import("acc-web");
    const world = new World(await load("game/build"), { smooth: true });
    const renderer = new Renderer(new OffscreenCanvas(8, 8));
    // A lone sprite, out of sight until the end, so that the software GPU has nothing to do.
    const ship = world.start("Ship", -999, 0);
    const view = { x: 1, y: 2, zoom: 2 };
    const ignore = (): void => {};
    const frames = (count: number): void => {
      for (let i = 0; i < count; i++) {
        ship.move(i % 50 ? -999 : 0, 0);
        ship.set("hp", i & 7);
        world.advance(16);
        world.overlaps("hit", "hurt", ignore);
        renderer.draw(world, view);
      }
    };
    const used = () => (performance as unknown as { memory: { usedJSHeapSize: number } }).memory.usedJSHeapSize;
    // Until it is compiled, any JavaScript boxes its fractions. A collection makes a round negative.
    const rounds = [];
    for (let round = 0; round < 30; round++) {
      const before = used();
      frames(500);
      rounds.push((used() - before) / 500);
      await new Promise((later) => setTimeout(later, 10));
    }
    return rounds;
  });
  assert.ok(Math.min(...bytesAFrame.filter((bytes) => bytes >= 0)) < 8, `${bytesAFrame}`);
});
