-- Plays the folder `build`, which lies beside this file and acc.lua.
local acc = require("acc")

local HELP = "Left and Right choose an event, a click starts it there, Space slows time, and F5 reloads."
local assets, world, object
local chosen = 1

local function show(step)
  local events = assets:events()
  chosen = (chosen - 1 + step) % #events + 1
  world = assets:world()
  object = world:start(events[chosen], 400, 300)
end

function love.load()
  assets = acc.load("build")
  show(0)
end

local function keep_playing()
  if not object:alive() then
    object = world:start(assets:events()[chosen], 400, 300)
  end
end

local function report_faults()
  for _, fault in ipairs(world:faults()) do
    print(fault)
  end
end

function love.update(seconds)
  world:update(love.keyboard.isDown("space") and seconds / 5 or seconds, keep_playing, report_faults)
end

function love.draw()
  love.graphics.clear(0.07, 0.08, 0.14)
  world:draw()
  love.graphics.print(assets:events()[chosen], 16, 16)
  love.graphics.print(HELP, 16, 570)
end

function love.keypressed(key)
  if key == "left" or key == "right" then
    show(key == "left" and -1 or 1)
  elseif key == "f5" then
    assets = acc.load("build")
    chosen = math.min(chosen, #assets:events())
    world:adopt(assets)
  elseif key == "escape" then
    love.event.quit()
  end
end

function love.mousepressed(x, y)
  world:start(assets:events()[chosen], x, y)
end
