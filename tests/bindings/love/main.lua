-- Checks the module's calls, draws each scene of scenes.lua into a PNG, and then drives the sample.
local acc = require("acc")

local function expect(actual, expected)
  if actual ~= expected then
    error(("expected %s, got %s"):format(tostring(expected), tostring(actual)), 2)
  end
end

local function expect_error(part, call, ...)
  local worked, message = pcall(call, ...)
  assert(not worked and message:find(part, 1, true), message)
end

local function picture(draw, background)
  local canvas = love.graphics.newCanvas(800, 600)
  canvas:renderTo(function()
    love.graphics.clear(background or { 0, 0, 0, 0 })
    draw()
  end)
  return canvas:newImageData()
end

local function left_edge(world, layer)
  local pixels = picture(function()
    world:draw(layer)
  end)
  for x = 0, 799 do
    if select(4, pixels:getPixel(x, 5)) > 0 then
      return x
    end
  end
end

local function check_objects(assets)
  expect_error("a world has no option 'object'", assets.world, assets, { object = 16 })
  local world = assets:world({ objects = 16 })
  local runner, wall = world:start("Runner"), world:start("Wall", 25, 0)
  runner:set("speed", 20)
  runner:set("name", "한글")
  world:set("wind", 300)
  world:set("title", 12345)
  world:step()
  collectgarbage()
  local cue = world:cues()[1]
  expect(cue.name .. cue.value .. runner:get("name"), "go327한글")
  expect(cue.object, runner)
  local pair = world:overlaps("body", "wall")[1]
  assert(pair.a == runner and pair.b == wall)

  runner:freeze(2)
  for _ = 1, 3 do
    world:step()
  end
  expect(runner:pose().x, 40)
  expect(#world:overlaps("body", "wall"), 0)
  expect(runner:pose({ sx = 2, depth = 3 }).depth + runner:pose().sx, 5)

  world:update(1.25 / 60)
  expect(left_edge(world), 45)
  runner:move(400, 0)
  runner:snap()
  world:update(1 / 60)
  expect(left_edge(world), 420)
  expect(left_edge(world, 3), 420)
  expect(left_edge(world, 2), nil)
  expect(left_edge(world, 4), nil)
  expect(runner:pose({ facing = -1, scale = 3 }).facing * runner:pose().sy, -3)
  expect(wall:parent(), nil)
  expect(world:overlaps("wall", "brick")[1].b:parent(), wall)

  assert(world:adopt(acc.load("./checks/")))
  collectgarbage()
  expect(runner:get("speed"), 20)
  runner:fire("Broken")
  world:step()
  assert(world:faults()[1]:find("^obj.txt:%d+: there is no sprite"))
  wall:remove()
  expect(wall:alive(), false)
end

local function check_errors(assets)
  local world = assets:world()
  expect_error("checks/obj.oc has no event 'Nope'", world.start, world, "Nope")
  expect_error("no folder 'missing'", acc.load, "missing")
  expect_error("sprites.dat", acc.load, "damaged")
  expect_error("wind must be a number, not a string", world.set, world, "wind", "3")
  expect_error("what acc.load gives", world.adopt, world, "checks")
  expect_error("UTF-8", world.set, world, "title", "\255")
end

local function check_poses(assets)
  local world = assets:world()
  local wall = world:start("Wall", 10, 20)
  local pose = wall:pose()
  pose.scale = 3
  expect(wall:pose(pose).sx + wall:pose().sy, 6)
  expect(wall:pose({ scale = 2, sx = -2 }).sx .. wall:pose().sy, "-42")
  expect(wall:pose({ color = bit.bor(0xff000000, 0x102030) }).color, 0xff102030)
  expect_error("x must be finite", wall.pose, wall, { x = 0 / 0, y = 99 })
  expect_error("a pose has no 'rotation'", wall.pose, wall, { rotation = 1, y = 99 })
  expect(wall:pose().y, 20)
  expect_error("whole number of steps", wall.freeze, wall, 0.1)
  wall:freeze(math.huge)
end

local function check_own_fields(assets)
  local world = assets:world()
  local runner = world:start("Runner")
  runner.alive = true
  runner:set("name", "Bo")
  world:update(-1)
  world:update(2.5 / 60)
  expect(runner:get("name") .. runner:pose().x, "Bo2")
end

local function check_state_is_kept(assets)
  local world = assets:world()
  world:start("Modes", 400, 300)
  world:step()
  love.graphics.setBlendMode("replace")
  world:draw()
  expect(love.graphics.getBlendMode(), "replace")
  expect(love.graphics.getShader(), nil)
  love.graphics.setBlendMode("alpha")
end

local function save(name, pixels)
  local file = assert(io.open(name .. ".png", "wb"))
  file:write(pixels:encode("png"):getString())
  file:close()
end

local function draw_scenes()
  for _, scene in ipairs(require("scenes")) do
    local world = acc.load(scene.folder):world()
    world:start(scene.event, 400, 300)
    for _ = 1, scene.frames do
      world:step()
    end
    save(scene.name, picture(function()
      world:draw()
    end, scene.background))
  end
end

local function drive_sample()
  require("sample")
  love.load()
  love.keypressed("right")
  love.keypressed("left")
  love.mousepressed(200, 200)
  for _ = 1, 100 do
    love.update(1 / 144)
  end
  love.keypressed("f5")
  save("sample", picture(love.draw))
end

function love.errorhandler(message)
  print(debug.traceback(message))
end

function love.run()
  local assets = acc.load("checks")
  check_objects(assets)
  check_errors(assets)
  check_poses(assets)
  check_own_fields(assets)
  check_state_is_kept(assets)
  draw_scenes()
  drive_sample()
  print("finished")
end
